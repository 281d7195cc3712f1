//! Edits, wins, resets, selections and layouts.

use super::*;

#[test]
fn any_placement_is_allowed() {
    let clashing = "cc.x c... .... ...x";
    let mut game = Game::new();
    game.check(edit(EMPTY, clashing), None, clashing);
    assert!(game.board().started && !game.board().solved);
}

#[test]
fn a_square_that_has_changed_is_left_alone_and_the_author_told() {
    let mut game = Game::new();
    game.play(edit(EMPTY, ".c.. .... .... ...."));
    let outcome = game
        .tab("b")
        .send(edit(EMPTY, "xxx. .... .... ...."))
        .unwrap();
    assert_eq!(outcome.skipped, [Square::new(0, 1)]);
    assert_eq!(refusal(Some(outcome)), Some(SquaresChanged));
    assert_eq!(game.board().marks, marks("xcx. .... .... ...."));
}

#[test]
fn an_edit_that_makes_no_sense_is_refused_whole() {
    let change = |row, column| json!({"square": [row, column], "from": "empty", "to": "cat"});
    let mut game = Game::new();
    for action in [
        json!({"type": "edit", "changes": [change(0, 0), change(0, 4)]}),
        json!({"type": "edit", "changes": [change(255, 0)]}),
        json!({"type": "edit", "changes": vec![change(0, 0); 17]}),
        json!({"type": "edit", "changes": [change(0, 0)], "cause": "reveal"}),
    ] {
        game.check(action, Some(Invalid), EMPTY);
    }
}

#[test]
fn crosses_count_neither_for_nor_against_a_win_and_removing_a_cat_can_win() {
    let (surplus, won) = ("ccx. ...c c.x. ..c.", ".cx. ...c c.x. ..c.");
    let mut game = Game::new();
    assert!(!game.play(edit(EMPTY, surplus)).board().solved);
    assert!(game.check(edit(surplus, won), None, won).board().solved);
    assert_eq!(game.frame().solves, 1);
}

#[test]
fn a_solved_board_is_frozen() {
    let mut game = Game::new();
    game.play(edit(EMPTY, WON));
    for action in [
        edit(WON, EMPTY),
        winning(EMPTY, WON),
        plain("hint"),
        plain("reveal"),
        plain("carry-on"),
        json!({"type": "pause", "paused": true}),
        json!({"type": "hearts", "on": true}),
    ] {
        game.check(action, Some(Solved), WON);
    }
    assert_eq!((game.board().assisted, game.frame().solves), (false, 1));
}

#[test]
fn a_winning_edit_stands_whatever_another_device_did_to_the_cats() {
    let nearly = ".c.. ...c c... ....";
    let mut game = Game::new();
    game.play(edit(EMPTY, nearly));
    game.tab("b").play(edit(nearly, "cx.x ...c c... ..x."));
    game.tab("a")
        .check(winning(nearly, WON), None, ".c.x ...c c... ..c.");
    assert!(game.board().solved);
    assert_eq!(end_of(&game.replay(None).unwrap()), game.board().marks);
}

#[test]
fn cats_that_do_not_solve_the_puzzle_impose_nothing() {
    for claimed in [
        json!([[0, 1], [0, 1], [0, 1], [0, 1]]),
        json!([[0, 2], [1, 0], [2, 3], [3, 1]]),
        json!([[0, 1], [1, 3], [2, 0], [3, 2], [0, 0]]),
    ] {
        let mut action = edit(EMPTY, ".c.. .... .... ....");
        action["cats"] = claimed;
        Game::new().check(action, None, ".c.. .... .... ....");
    }
}

#[test]
fn a_reset_starts_this_puzzle_afresh_and_keeps_its_solves() {
    let mut game = Game::new();
    game.on(SECOND, "first")
        .play(edit(EMPTY, "x... .... .... ...."));
    game.on(FIRST, "first")
        .play(plain("hint"))
        .play(edit(EMPTY, WON));
    let board = game.check(reset("two", WON), None, EMPTY).board();
    assert_eq!(
        (board.run, board.solved, board.assisted, board.clock.ms),
        (id("two"), false, false, 0)
    );
    assert_eq!(game.history().solves.len(), 1);
    assert_eq!(
        game.on(SECOND, "first").board().marks,
        marks("x... .... .... ....")
    );
}

#[test]
fn nothing_crosses_a_reset() {
    let mut game = Game::new();
    game.play(reset("two", EMPTY)).tab("b");
    for action in [
        edit(EMPTY, WON),
        winning(EMPTY, WON),
        plain("hint"),
        plain("reveal"),
        reset("three", EMPTY),
    ] {
        game.check(action, Some(WrongRun), EMPTY);
    }
    assert_eq!(
        (game.board().run, game.board().assisted),
        (id("two"), false)
    );
}

#[test]
fn a_stale_reset_wipes_nothing_and_takes_its_later_moves_with_it() {
    let theirs = "xx.. .... .... ....";
    let mut game = Game::new();
    game.play(edit(EMPTY, theirs));
    game.tab("b")
        .check(reset("two", EMPTY), Some(BoardChanged), theirs);
    game.on(FIRST, "two")
        .check(edit(EMPTY, WON), Some(WrongRun), theirs);
}

#[test]
fn a_reset_needs_a_new_run_id() {
    let mut game = Game::new();
    game.play(reset("two", EMPTY)).on(FIRST, "two");
    game.check(reset("two", EMPTY), Some(Invalid), EMPTY).check(
        reset("first", EMPTY),
        Some(Invalid),
        EMPTY,
    );
}

#[test]
fn a_selection_is_refused_if_another_tab_has_acted_since() {
    let select = |game: &mut Game, ago| {
        refusal(
            game.on(SECOND, "first")
                .send_with(plain("select"), |command| command.ago = ago),
        )
    };
    let mut game = Game::new();
    game.play(edit(EMPTY, "x... .... .... ...."));
    assert_eq!(select(game.tab("b"), 60_000), Some(StaleSelection));
    assert!(!game.has_board(SECOND));

    // Neither a tab's own later play nor another's clock stands in its way.
    game.now += 60_000;
    game.on(FIRST, "first").play(plain("hint"));
    game.tab("a").play(plain("time"));
    assert_eq!(select(game.tab("b"), 30_000), None);
    assert_eq!(game.frame().board.puzzle, id_of(SECOND));
}

#[test]
fn a_stroke_lands_on_the_puzzle_where_it_began() {
    let mut game = Game::new();
    game.on(SECOND, "first").play(plain("select"));
    game.tab("b").on(FIRST, "first").check(
        edit(EMPTY, "xx.. .... .... ...."),
        None,
        "xx.. .... .... ....",
    );
    assert_eq!(
        (game.frame().board.puzzle, game.frame().board.marks),
        (id_of(SECOND), marks(EMPTY))
    );
}

#[test]
fn a_puzzle_that_was_only_looked_at_is_dropped_unless_it_is_the_players_own_or_shared() {
    let mut game = Game::new();
    game.invite();
    for puzzle in [SECOND, DAILY, CUSTOM, FIRST] {
        game.on(puzzle, "first").play(plain("select"));
    }
    game.on(SECOND, "first").play(plain("select"));
    assert_eq!(
        [FIRST, DAILY, CUSTOM].map(|puzzle| game.has_board(puzzle)),
        [true, false, true]
    );
}

#[test]
fn settings_change_one_at_a_time_and_start_no_run() {
    let mut game = Game::new();
    game.play(json!({"type": "settings", "pieces": "crowns"}))
        .play(json!({"type": "settings", "autoCross": true}));
    assert_eq!(
        game.frame().settings,
        Settings {
            pieces: Pieces::Crowns,
            auto_cross: true
        }
    );
    assert!(!game.board().started);
}

#[test]
fn only_a_known_or_playable_layout_opens() {
    let mut game = Game::new();
    let mut check = |puzzle: &str, layout: Option<&str>, expected| {
        let layout = layout.map(|layout| Source {
            rows: rows(layout),
            origin: Origin::Custom,
        });
        let outcome = game
            .on(puzzle, "first")
            .send_with(plain("select"), |command| command.layout = layout);
        assert_eq!(refusal(outcome), Some(expected));
        assert!(!game.has_board(puzzle));
    };
    let (many, none) = ("AAAA BBBB CCCC DDDD", "ABCC CCCC CCCC DDDD");
    check(CUSTOM, None, UnknownPuzzle);
    check(CUSTOM, Some(DAILY), BadPuzzle);
    check(CUSTOM, Some("AAAA BAC"), BadPuzzle);
    check(many, Some(many), BadPuzzle);
    check(none, Some(none), BadPuzzle);
}

#[test]
fn only_a_daily_puzzle_is_recorded_as_one() {
    let origin = |puzzle: &str, claimed: Value| {
        let mut game = Game::new();
        let claim = |command: &mut Command| {
            command.layout.as_mut().unwrap().origin = serde_json::from_value(claimed).unwrap()
        };
        game.on(puzzle, "first").send_with(plain("select"), claim);
        game.disk.whole().scene(Role::Player).unwrap().info().origin
    };
    assert!(matches!(
        origin(DAILY, json!({"kind": "custom"})),
        Origin::Daily { .. }
    ));
    assert_eq!(
        origin(CUSTOM, json!({"kind": "daily", "date": "2026-11-03"})),
        Origin::Custom
    );
    assert_eq!(
        origin(CUSTOM, json!({"kind": "teaching", "lesson": "<b>"})),
        Origin::Custom
    );
    assert_eq!(
        origin(CUSTOM, json!({"kind": "generated"})),
        Origin::Generated
    );
}

#[test]
fn a_frame_tells_of_each_edit_since_the_last_one() {
    let mut game = Game::new();
    for _ in 0..30 {
        let earlier = game.disk.whole().scene(Role::Player).unwrap();
        let actions = [
            edit(EMPTY, "x... .... .... ...."),
            edit("x... .... .... ....", EMPTY),
        ];
        let commands = actions.map(|action| game.command(action));
        game.submit(&batch("a", commands.into())).unwrap();
        let frame = game
            .disk
            .whole()
            .scene(Role::Player)
            .unwrap()
            .state(Some(&earlier));
        let told: Vec<_> = frame
            .edits
            .iter()
            .map(|edit| (edit.seat, edit.changes[0].to))
            .collect();
        assert_eq!(
            told,
            [Mark::Cross, Mark::Empty].map(|to| (Seat::of(&id("a")), to))
        );
    }
}
