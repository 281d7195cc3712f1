//! A solve's time and rank mean what they say.

use super::*;

const ONE_CAT: &str = ".c.. .... .... ....";
const THREE_CATS: &str = ".c.. ...c c... ....";

fn record(game: &Game) -> (Rank, u64) {
    let solve = game.history().solves.pop().unwrap();
    (solve.rank, solve.ms)
}

fn check_solve(game: &mut Game, seen: &str, expected: (Rank, u64)) {
    game.spend(10, winning(seen, WON));
    assert_eq!(record(game), expected);
    assert_eq!((game.board().rank, game.board().clock.ms), expected);
}

#[test]
fn until_the_first_solve_a_reset_clears_the_board_and_nothing_else() {
    let mut game = Game::new();
    game.play(edit(EMPTY, THREE_CATS))
        .spend(50, clear("two", THREE_CATS));
    let board = game.on(FIRST, "two").board();
    assert_eq!(
        (board.marks, board.clock.ms, board.clock.begun),
        (marks(EMPTY), 50_000, true)
    );
    check_solve(&mut game, EMPTY, (Rank::Ranked, 60_000));

    game.spend(30, clear("three", WON))
        .on(FIRST, "three")
        .spend(30, plain("time"));
    assert_eq!(
        (game.board().clock.ms, game.board().rank),
        (0, Rank::Repeat)
    );
    check_solve(
        game.play(edit(EMPTY, ONE_CAT)),
        ONE_CAT,
        (Rank::Repeat, 10_000),
    );
}

#[test]
fn a_reset_that_restarts_the_clock_leaves_the_solve_unranked() {
    let mut game = Game::new();
    game.play(edit(EMPTY, THREE_CATS))
        .spend(50, reset("two", THREE_CATS));
    check_solve(game.on(FIRST, "two"), EMPTY, (Rank::Untimed, 10_000));
}

#[test]
fn help_and_a_guests_move_carry_across_a_reset() {
    let mut game = Game::new();
    game.play(plain("hint"))
        .play(clear("two", EMPTY))
        .on(FIRST, "two");
    assert!(game.board().assisted && game.board().hint.is_none());
    check_solve(&mut game, EMPTY, (Rank::Assisted, 10_000));

    let mut game = Game::new();
    let guest = game.invite();
    game.by(guest).tab("g").play(edit(EMPTY, ONE_CAT));
    game.by(owner()).tab("a").play(clear("two", ONE_CAT));
    check_solve(game.on(FIRST, "two"), EMPTY, (Rank::Shared, 10_000));
}

#[test]
fn lost_hearts_carry_across_a_reset_and_cannot_be_switched_off() {
    for (cats, left, rank) in [
        ("c... .... .... ....", 2, Rank::Ranked),
        ("c.cc .... .... ....", 0, Rank::OutOfHearts),
    ] {
        let mut game = Game::new();
        game.play(json!({"type": "hearts", "on": true}))
            .play(edit(EMPTY, cats));
        game.play(clear("two", &cats.replace('c', "x")))
            .on(FIRST, "two");
        game.check(json!({"type": "hearts", "on": false}), Some(TooLate), EMPTY);
        check_solve(&mut game, EMPTY, (rank, 10_000));
        assert_eq!(game.history().solves[0].hearts, Some(left));
    }
}

#[test]
fn a_daily_is_timed_from_start_and_unranked_without_it() {
    let mut game = Game::new();
    game.on(DAILY, "first")
        .play(plain("select"))
        .spend(99, plain("time"));
    assert!(!game.board().clock.begun);
    game.play(plain("start"))
        .spend(20, winning(EMPTY, ALSO_WON));
    assert_eq!(record(&game), (Rank::Ranked, 20_000));

    let mut game = Game::new();
    game.on(DAILY, "first").play(winning(EMPTY, ALSO_WON));
    assert_eq!(record(&game), (Rank::Untimed, 0));
}

#[test]
fn a_solve_made_offline_is_recorded_although_another_device_has_reset_the_puzzle() {
    for (reset, rank) in [
        (clear("two", ONE_CAT), Rank::Ranked),
        (reset("two", ONE_CAT), Rank::Untimed),
    ] {
        let mut game = Game::new();
        game.play(edit(EMPTY, ONE_CAT))
            .tab("b")
            .play(reset)
            .tab("a");
        game.spend(20, edit(ONE_CAT, THREE_CATS))
            .spend(5, plain("time"))
            .spend(10, winning(THREE_CATS, WON));
        assert_eq!(record(&game), (rank, 35_000));
        let board = game.board();
        assert_eq!((board.marks, board.rank), (marks(EMPTY), Rank::Repeat));
    }
}

#[test]
fn a_pause_that_an_offline_solver_never_saw_makes_no_ranked_time_short() {
    let pause = json!({"type": "pause", "paused": true});
    let mut game = Game::new();
    game.play(edit(EMPTY, ONE_CAT)).tab("b").play(pause.clone());
    game.tab("a").spend(20, plain("time"));
    check_solve(&mut game, ONE_CAT, (Rank::Untimed, 0));

    let mut game = Game::new();
    game.play(edit(EMPTY, ONE_CAT)).tab("b");
    game.play(clear("two", ONE_CAT))
        .on(FIRST, "two")
        .play(pause);
    game.tab("a").on(FIRST, "first").spend(20, plain("time"));
    game.spend(10, winning(ONE_CAT, WON));
    assert_eq!(record(&game), (Rank::Ranked, 30_000));
    assert!(game.board().clock.paused);
}

#[test]
fn a_guest_who_is_late_for_a_reset_runs_no_clock_and_wins_only_once() {
    let mut game = Game::new();
    let guest = game.play(edit(EMPTY, ONE_CAT)).invite();
    game.play(clear("two", ONE_CAT)).by(guest).tab("g");
    game.spend(5, edit(ONE_CAT, THREE_CATS));
    let board = game.on(FIRST, "two").spend(60, plain("time")).board();
    assert_eq!((board.rank, board.clock.ms), (Rank::Ranked, 0));

    for _ in 0..3 {
        game.on(FIRST, "first").send(winning(THREE_CATS, WON));
    }
    assert_eq!(game.history().solves.len(), 1);
    assert_eq!(record(&game).0, Rank::Shared);
}

#[test]
fn a_move_dated_before_the_save_began_makes_no_record() {
    let mut game = Game::new();
    game.play(edit(EMPTY, ONE_CAT));
    game.send_with(winning(ONE_CAT, WON), |command| command.ago = u64::MAX);
    let solve = game.history().solves.remove(0);
    assert_eq!(
        (solve.rank, solve.at),
        (Rank::Untimed, START + 1000 - 86_400_000)
    );
}

#[test]
fn a_puzzle_is_a_repeat_even_after_its_board_has_gone() {
    let mut game = Game::with(Caps { runs: 2, ..ROOMY });
    game.play(winning(EMPTY, WON));
    for (puzzle, won) in [(SECOND, ALSO_WON), (CUSTOM, WON), (DAILY, ALSO_WON)] {
        game.on(puzzle, "first")
            .play(plain("select"))
            .play(winning(EMPTY, won));
    }
    assert!(!game.has_board(FIRST));
    assert_eq!(
        game.on(FIRST, "first").play(plain("select")).board().rank,
        Rank::Repeat
    );
}

#[test]
fn a_run_that_the_first_release_reset_is_not_ranked() {
    let mut game = Game::new();
    game.play(edit(EMPTY, THREE_CATS))
        .play(reset("two", THREE_CATS));
    let bytes = game
        .disk
        .0
        .get_mut(&format!("run/{}", id_of(FIRST)))
        .unwrap();
    let mut run: serde_json::Map<String, Value> = serde_json::from_slice(bytes).unwrap();
    run.retain(|name, _| name != "untimed" && name != "replaced");
    *bytes = serde_json::to_vec(&run).unwrap();
    game.on(FIRST, "two").play(winning(EMPTY, WON));
    assert_eq!(
        (record(&game).0, game.board().rank),
        (Rank::Untimed, Rank::Untimed)
    );
}
