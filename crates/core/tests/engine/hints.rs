//! Hints on boards with mistakes, with auto-cross, and the reveal.

use meowdoku_core::{
    Board, Grade, Hint, Mark, Mistake, Solution, Square, Technique, Unit, full_hint, generate,
    hint, reveal,
};
use proptest::prelude::*;

use crate::boards::{board, cases, only_solution, partly_solved, puzzle, squares};
use crate::oracle::attacks;

/// Its cats are `.C../...C/C.../..C.`.
const SMALL: &str = "ABCC/AACC/AADC/DDDD";

fn ask(picture: &str, auto_cross: bool) -> Hint {
    let puzzle = puzzle(SMALL);
    hint(
        &board(&puzzle, picture),
        &only_solution(&puzzle),
        auto_cross,
    )
}

fn mistake(picture: &str) -> Mistake {
    match ask(picture, false) {
        Hint::Mistake(mistake) => mistake,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_hidden_mistake_is_announced_without_its_square() {
    let mistake = mistake("..../..../..../..x.");
    assert_eq!(
        mistake.text,
        "The board holds a mistake, though no rule is broken yet. \
         Use Undo to step back, or Reset to start again."
    );
    assert!(mistake.units.is_empty() && mistake.squares.is_empty());
    assert_eq!(
        mistake.wrong_text,
        "The cross in row 4, column 3 is wrong: a cat belongs there."
    );
}

#[test]
fn an_emptied_unit_is_shown_and_traced_to_its_cause() {
    let mistake = mistake("..../...x/..../.C..");
    assert!(
        mistake
            .text
            .contains("region has no square left for its cat")
    );
    assert_eq!(
        (mistake.units, mistake.squares),
        (vec![Unit::Region(1)], squares(&[(0, 1)]))
    );
    assert_eq!(
        mistake.wrong_text,
        "The cat in row 4, column 2 is wrong: no cat belongs there."
    );
}

#[test]
fn cats_in_conflict_are_shown_and_the_wrong_one_is_kept_for_later() {
    let crowded = mistake(".x../..../C..C/....");
    assert!(
        crowded
            .text
            .starts_with("The board holds a mistake: row 3 has two cats.")
    );
    assert_eq!(
        (crowded.squares, crowded.wrong),
        (squares(&[(2, 0), (2, 3)]), Square::new(2, 3))
    );
    let touching = mistake(".C../..C./..../....");
    assert!(
        touching
            .text
            .contains("the cats in row 1, column 2 and in row 2, column 3 touch")
    );
    assert_eq!(touching.wrong, Square::new(1, 2));
}

#[test]
fn auto_cross_skips_what_the_cats_rule_out() {
    let technique = |auto_cross| match ask(".C../..../..../....", auto_cross) {
        Hint::Step(step) => step.technique,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        [technique(false), technique(true)],
        [Technique::RuledOut, Technique::Single]
    );
}

#[test]
fn a_full_hint_covers_all_the_cats_at_once_and_then_brings_each_cat_with_its_crosses() {
    let puzzle = generate(9, Some(Grade::Hard), 1).unwrap();
    let solution = only_solution(&puzzle);
    let mut board = Board::new(&puzzle);
    (solution.cats().take(3)).for_each(|cat| board.set(cat, Mark::Cat));
    let mut ruled_out = Vec::new();
    while let Hint::Step(step) = full_hint(&board, &solution, false) {
        if step.technique == Technique::RuledOut {
            ruled_out.push(step.reason.squares.clone());
        }
        board.apply(&step);
        let attacked = |&square: &Square| board.cats().any(|cat| attacks(&puzzle, cat, square));
        assert!((puzzle.squares().filter(attacked)).all(|it| board.mark(it) == Mark::Cross));
    }
    assert!(board.is_solved());
    assert_eq!(ruled_out, [solution.cats().take(3).collect::<Vec<_>>()]);
}

#[test]
fn there_is_no_step_on_a_solved_board_or_where_only_a_guess_is_left() {
    assert_eq!(ask(".C../...C/C.../..C.", false), Hint::NoStep);
    let stripes = puzzle("AAAA/BBBB/CCCC/DDDD");
    let solution = Solution::new(&stripes, &[1, 3, 0, 2]).unwrap();
    assert_eq!(
        hint(&board(&stripes, "x..x/.xx./.xx./x..x"), &solution, false),
        Hint::NoStep
    );
}

#[test]
fn a_reveal_clears_the_cats_that_contradict_it() {
    let puzzle = puzzle(SMALL);
    let edit = |picture| reveal(&board(&puzzle, picture), &only_solution(&puzzle));
    let (cat, cleared) = (
        |row, column| (Square::new(row, column), Mark::Cat),
        |row, column| (Square::new(row, column), Mark::Empty),
    );
    assert_eq!(edit(".C../...C/xC../..C."), [cat(2, 0), cleared(2, 1)]);
    assert_eq!(edit(".C../...C/C.../..CC").last(), Some(&cleared(3, 3)));
    assert_eq!(edit(".C../...C/C.../..C."), []);
}

fn any_marks(size: usize) -> impl Strategy<Value = Vec<Mark>> {
    let mark = prop_oneof![8 => Just(Mark::Empty), 2 => Just(Mark::Cross), 1 => Just(Mark::Cat)];
    prop::collection::vec(mark, size * size)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn hints_alone_mend_and_finish_any_board(
        marks in any_marks(7),
        auto_cross: bool,
        full: bool,
        seed: u64,
    ) {
        let hint = if full { full_hint } else { hint };
        let puzzle = generate(7, None, seed).unwrap();
        let solution = only_solution(&puzzle);
        let mut board = Board::with_marks(&puzzle, marks).unwrap();
        for _ in 0..2 * 49 {
            let wrong = |square| if solution.contains(square) { Mark::Cross } else { Mark::Cat };
            let is_wrong = |square| board.mark(square) == wrong(square);
            match hint(&board, &solution, auto_cross) {
                Hint::Mistake(mistake) => {
                    prop_assert!(is_wrong(mistake.wrong));
                    board.set(mistake.wrong, Mark::Empty);
                }
                Hint::Step(step) => {
                    prop_assert!(!puzzle.squares().any(is_wrong));
                    let shown = |&cross| board.cats().any(|cat| attacks(&puzzle, cat, cross));
                    prop_assert!(!auto_cross || !step.crosses.iter().any(shown));
                    board.apply(&step);
                }
                Hint::NoStep => break,
            }
        }
        prop_assert!(board.is_solved());
    }

    #[test]
    fn reveals_alone_finish_any_board(marks in any_marks(7), mixed: bool, seed: u64) {
        let puzzle = generate(7, None, seed).unwrap();
        let solution = only_solution(&puzzle);
        let mut board = partly_solved(&puzzle, &solution.cats().collect::<Vec<_>>(), seed);
        for (square, mark) in puzzle.squares().zip(marks) {
            if mixed && mark != Mark::Empty {
                board.set(square, mark);
            }
        }
        while !board.is_solved() {
            let (before, edit) = (board.clone(), reveal(&board, &solution));
            prop_assert!(solution.contains(edit[0].0) && edit[0].1 == Mark::Cat);
            for &(square, mark) in &edit[1..] {
                prop_assert!(mark == Mark::Empty && attacks(&puzzle, edit[0].0, square));
            }
            edit.into_iter().for_each(|(square, mark)| board.set(square, mark));
            prop_assert_ne!(&board, &before);
        }
    }
}
