//! Hearts: each cat is checked against the answer.

use super::*;

fn with_hearts() -> Game {
    let mut game = Game::new();
    game.play(json!({"type": "hearts", "on": true}));
    game
}

fn left(game: &Game) -> Option<u8> {
    game.board().hearts.map(|hearts| hearts.left)
}

#[test]
fn hearts_are_chosen_before_the_first_mark_or_with_a_reset() {
    let mut game = with_hearts();
    assert_eq!(left(&game), Some(3));
    assert_eq!(
        left(game.play(json!({"type": "hearts", "on": false}))),
        None
    );
    assert!(game.board().started && !game.board().edited);
    game.dither(2)
        .check(json!({"type": "hearts", "on": true}), Some(TooLate), EMPTY);
    assert!(game.board().edited);
    game.play(json!({"type": "reset", "newRun": "two", "marks": marks(EMPTY), "hearts": true}));
    assert_eq!(left(&game), Some(3));
    assert!(!game.board().edited);
}

#[test]
fn a_right_cat_and_a_miss_both_stay_for_good() {
    let checked = ".c.. x... .... ....";
    let mut game = with_hearts();
    game.check(edit(EMPTY, ".c.. c... .... ...."), None, checked);
    game.check(edit(checked, EMPTY), Some(SquaresChanged), checked);
    game.check(
        edit(checked, ".c.. c... .... ...."),
        Some(SquaresChanged),
        checked,
    );
    game.check(
        json!({"type": "hearts", "on": false}),
        Some(TooLate),
        checked,
    );
    assert_eq!(
        game.board().hearts,
        Some(Hearts {
            left: 2,
            misses: vec![Square::new(1, 0)],
            unranked: false
        })
    );
}

#[test]
fn crosses_are_free_and_a_wrong_cat_on_one_still_costs() {
    let crossed = "xx.. .... .... ....";
    let mut game = with_hearts();
    assert_eq!(
        left(game.check(edit(EMPTY, crossed), None, crossed)),
        Some(3)
    );
    assert_eq!(
        left(game.check(
            edit(crossed, "c... .... .... ...."),
            None,
            "x... .... .... ...."
        )),
        Some(2)
    );
}

#[test]
fn one_edit_cannot_try_more_squares_than_there_are_hearts() {
    let mut game = with_hearts();
    game.check(
        edit(EMPTY, "cccc cccc cccc cccc"),
        Some(SquaresChanged),
        "xcxx .... .... ....",
    );
    assert_eq!(left(&game), Some(0));
}

#[test]
fn out_of_hearts_the_player_carries_on_unranked() {
    let spent = "x.xx .... .... ....";
    let mut game = with_hearts();
    game.check(plain("carry-on"), Some(Invalid), EMPTY)
        .play(edit(EMPTY, "c.cc .... .... ...."));
    for action in [edit(EMPTY, WON), plain("hint"), plain("reveal")] {
        game.check(action, Some(OutOfHearts), spent);
    }
    game.play(plain("carry-on")).check(
        edit(EMPTY, ".... c... .... ...."),
        None,
        "x.xx x... .... ....",
    );
    let solve = game.play(edit(EMPTY, WON)).history().solves.remove(0);
    assert_eq!((solve.hearts, solve.unranked), (Some(0), true));
}

#[test]
fn a_winning_edit_gets_no_exception() {
    let action = winning(".c.. ...c c... ....", WON);
    with_hearts().check(action, None, ".... .... .... ..c.");
}
