//! Hints, reveals and Assisted.

use super::*;

#[test]
fn a_hint_changes_no_mark_and_goes_when_the_board_changes() {
    let mut game = Game::new();
    let board = game.check(plain("hint"), None, EMPTY).board();
    let Some(OpenHint::Step { step, link: 0, .. }) = board.hint else {
        panic!("{:?}", board.hint)
    };
    assert_eq!((step.cats, board.assisted), (vec![Square::new(0, 1)], true));

    game.tab("b").check(
        edit("x... .... .... ....", EMPTY),
        Some(SquaresChanged),
        EMPTY,
    );
    assert!(game.board().hint.is_some());
    assert_eq!(
        game.play(edit(EMPTY, ".c.. .... .... ....")).board().hint,
        None
    );
}

#[test]
fn assisted_outlasts_dismissing_and_undoing() {
    let mut game = Game::new();
    assert_eq!(
        game.play(plain("hint")).play(plain("dismiss")).board().hint,
        None
    );
    game.dither(2);
    assert!(game.board().assisted);
}

#[test]
fn walking_stays_within_the_chain_and_minds_no_closed_hint() {
    let walk = || json!({"type": "walk", "link": 99});
    let mut game = Game::new();
    assert_eq!(game.play(walk()).board().hint, None);
    let hint = game.play(plain("hint")).play(walk()).board().hint;
    assert!(matches!(hint, Some(OpenHint::Step { link: 0, .. })));
}

#[test]
fn a_mistake_is_told_first_and_shown_on_a_further_press() {
    let mut game = Game::new();
    game.play(edit(EMPTY, ".x.. .... .... ...."));
    let mut press = || match game.play(plain("hint")).board().hint {
        Some(OpenHint::Mistake { wrong, .. }) => wrong,
        other => panic!("a hint was built on a wrong mark: {other:?}"),
    };
    assert_eq!([press(), press()], [None, Some(Square::new(0, 1))]);
    assert!(game.board().assisted);
}

#[test]
fn a_hint_does_not_repeat_what_auto_cross_shows() {
    let crosses_beside_the_cat = |auto_cross: bool| {
        let mut game = Game::new();
        game.play(json!({"type": "settings", "autoCross": auto_cross}));
        match game
            .play(edit(EMPTY, ".c.. .... .... ...."))
            .play(plain("hint"))
            .board()
            .hint
        {
            Some(OpenHint::Step { step, .. }) => step.crosses.contains(&Square::new(0, 0)),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!([false, true].map(crosses_beside_the_cat), [true, false]);
}

#[test]
fn a_reveal_clears_what_contradicts_it_in_one_edit_that_its_author_can_undo() {
    let before = ".c.. ...c c... .cx.";
    let mut game = Game::new();
    game.play(edit(EMPTY, before));
    let revealed = game.send(plain("reveal")).unwrap().revealed;
    let changed: Vec<_> = revealed
        .iter()
        .map(|change| (change.square.into(), change.from, change.to))
        .collect();
    assert_eq!(
        changed,
        [
            ((3, 2), Mark::Cross, Mark::Cat),
            ((3, 1), Mark::Cat, Mark::Empty)
        ]
    );
    let board = game.board();
    assert_eq!(
        (board.marks, board.solved, board.assisted),
        (marks(WON), true, true)
    );
    assert!(game.history().solves[0].assisted);
}

#[test]
fn a_first_solve_is_assisted_by_help_in_any_run_before_it_and_a_later_one_is_not() {
    let mut game = Game::new();
    game.play(plain("hint")).play(reset("two", EMPTY));
    game.on(FIRST, "two").play(reset("three", EMPTY));
    assert!(
        !game
            .on(FIRST, "three")
            .play(edit(EMPTY, WON))
            .board()
            .assisted
    );
    game.play(reset("four", WON));
    game.on(FIRST, "four")
        .play(plain("hint"))
        .play(reset("five", EMPTY));
    game.on(FIRST, "five").play(edit(EMPTY, WON));
    let solves = game
        .history()
        .solves
        .into_iter()
        .map(|solve| (solve.first, solve.assisted));
    assert_eq!(Vec::from_iter(solves), [(true, true), (false, false)]);
}

#[test]
fn finding_no_step_is_said_plainly_and_is_no_help() {
    // No small puzzle defeats the techniques, so one with two solutions is put in the store.
    const STRIPES: &str = "AAAA BBBB CCCC DDDD";
    let mut game = Game::new();
    game.play(edit(EMPTY, "x..x .xx. .xx. x..x"));
    let swap = |text: &str| {
        text.replace(&id_of(FIRST).to_string(), &id_of(STRIPES).to_string())
            .replace(
                &json!(rows(FIRST)).to_string(),
                &json!(rows(STRIPES)).to_string(),
            )
    };
    let parts = game.disk.0.iter();
    game.disk.0 = parts
        .map(|(name, bytes)| {
            (
                swap(name),
                swap(str::from_utf8(bytes).unwrap()).into_bytes(),
            )
        })
        .collect();

    let board = game.on(STRIPES, "first").play(plain("hint")).board();
    assert!(
        matches!(&board.hint, Some(OpenHint::None { text, .. }) if text.contains("reveal")),
        "{:?}",
        board.hint
    );
    assert!(!board.assisted);
}
