//! Trying a line, taking a hint in two bites, and starting from a position.

use super::*;

const ONE_CAT: &str = ".c.. .... .... ....";
const WRONG: &str = ".c.. .... ...c x...";

fn verdicts(game: &mut Game) -> Vec<Verdict> {
    let review = game.replay(None).unwrap().review.unwrap();
    review.iter().map(|cat| cat.verdict).collect()
}

#[test]
fn going_back_restores_the_bookmark_and_a_tried_cat_is_no_mistake() {
    let mut game = Game::new();
    game.play(edit(EMPTY, ONE_CAT))
        .play(plain("try"))
        .play(edit(ONE_CAT, WRONG));
    game.tab("b").play(plain("try"));
    assert_eq!(game.frame().board.bookmark, Some(marks(ONE_CAT)));
    game.check(plain("go-back"), None, ONE_CAT)
        .check(plain("go-back"), None, ONE_CAT);
    game.play(edit(ONE_CAT, WRONG))
        .play(edit(WRONG, ONE_CAT))
        .play(winning(ONE_CAT, WON));
    assert_eq!(
        verdicts(&mut game)[..3],
        [Verdict::Deduced, Verdict::Tried, Verdict::Mistake]
    );
}

#[test]
fn keeping_a_reset_and_a_solve_each_end_the_line_and_hearts_allow_none() {
    for end in [plain("keep"), clear("two", WRONG), winning(WRONG, WON)] {
        let mut game = Game::new();
        game.play(plain("try")).play(edit(EMPTY, WRONG)).play(end);
        assert_eq!(game.board().bookmark, None);
    }
    let mut game = Game::new();
    game.play(plain("try"))
        .play(json!({"type": "hearts", "on": true}));
    assert_eq!(
        game.check(plain("try"), Some(Invalid), EMPTY)
            .board()
            .bookmark,
        None
    );
}

#[test]
fn undo_and_redo_are_not_reviewed_again() {
    let mut game = Game::new();
    let caused = |cause: &str, seen, wanted| {
        let mut action = edit(seen, wanted);
        action["cause"] = cause.into();
        action
    };
    game.play(edit(EMPTY, WRONG))
        .play(caused("undo", WRONG, EMPTY))
        .play(caused("redo", EMPTY, WRONG));
    game.play(winning(WRONG, WON));
    assert_eq!(verdicts(&mut game).len(), 5);
}

#[test]
fn a_hint_in_bites_is_help_at_once_and_stays_until_its_marks_are_made() {
    let bite = || json!({"type": "hint", "bites": true});
    let open = |game: &Game| match game.board().hint {
        Some(OpenHint::Step { step, look, .. }) => Some((step, look)),
        _ => None,
    };
    let mut game = Game::new();
    let (step, look) = open(game.play(bite())).unwrap();
    assert!(look && game.board().assisted && step.phrase.is_some());
    assert!(step.cats.len() == 1 && step.crosses.len() > 1);
    assert_eq!(open(game.play(bite())), Some((step.clone(), false)));

    let crosses = step.crosses.iter().map(|&square| (square, Mark::Cross));
    for (square, to) in crosses.chain([(step.cats[0], Mark::Cat)]) {
        assert!(open(&game).is_some());
        game.play(json!({"type": "edit", "changes": [Change { square, from: Mark::Empty, to }]}));
    }
    assert_eq!(open(&game), None);

    let mut game = Game::new();
    assert_eq!(
        open(game.play(bite()).play(edit(EMPTY, "c... .... .... ...."))),
        None
    );
}

#[test]
fn a_position_is_unranked_keeps_its_colours_and_gets_its_mistake_found() {
    let position = |drawn, colours: &[&str]| json!({"type": "position", "marks": marks(drawn), "colours": colours});
    let colours = ["red", "sky", "sand", "mint"];
    let mut game = Game::new();
    game.play(json!({"type": "hearts", "on": true}));
    for misfit in [
        position("c...", &[]),
        position(WRONG, &["red"; 4]),
        position(WRONG, &colours[1..]),
    ] {
        game.check(misfit, Some(Invalid), EMPTY);
    }
    game.check(position(WRONG, &colours), None, WRONG);
    game.check(position(ONE_CAT, &[]), Some(BoardChanged), WRONG);
    assert!(matches!(
        game.play(plain("hint")).board().hint,
        Some(OpenHint::Mistake { .. })
    ));
    game.play(winning(WRONG, WON));
    assert_eq!(
        (game.board().rank, game.board().colours),
        (Rank::Brought, colours.map(String::from).into())
    );
    assert_eq!(verdicts(&mut game).len(), 3);
}
