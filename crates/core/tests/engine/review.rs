//! The verdict on each cat of a finished run.

use meowdoku_core::{Board, Grade, Square, Technique, Verdict, generate, justify, steps};

use crate::boards::{board, only_solution, puzzle};
use crate::steps::DEEP;

#[test]
fn a_player_who_follows_the_steps_never_guesses_and_earns_the_puzzles_grade() {
    let generated = (0..400)
        .map(|seed| generate(6 + seed % 5, Some(Grade::ALL[seed % 4]), seed as u64).unwrap());
    for puzzle in generated.chain([puzzle(DEEP)]) {
        let solution = only_solution(&puzzle);
        let mut board = Board::new(&puzzle);
        let (mut used, mut credited) = (Technique::Single, Technique::Single);
        for step in steps(&puzzle) {
            used = used.max(step.technique);
            for &cat in &step.cats {
                let Verdict::Deduced(technique) = justify(&board, &solution, cat) else {
                    panic!("{cat} of {puzzle:?}");
                };
                credited = credited.max(technique);
            }
            board.apply(&step);
        }
        assert_eq!(credited, used, "{puzzle:?}");
    }
}

/// Its singles come in the order (2, 0), (1, 3), (0, 1), (3, 4), (4, 2).
const SINGLES: &str = "AABBB/AAACB/DCCCB/EEEEB/EEEEE";
/// Its cats are in columns 1, 4, 0, 2, 5 and 3.
const EASY: &str = "ABBBBB/ABCCDD/ACCEEE/CCCEEE/CEEEEE/CCFFFF";

fn verdict(layout: &str, picture: &str, row: u8, column: u8) -> Verdict {
    let puzzle = puzzle(layout);
    justify(
        &board(&puzzle, picture),
        &only_solution(&puzzle),
        Square::new(row, column),
    )
}

#[test]
fn crosses_and_one_cat_may_be_kept_in_mind() {
    let single = Verdict::Deduced(Technique::Single);
    assert_eq!(
        verdict(SINGLES, "...../...../...../...../.....", 1, 3),
        single
    );
    let confinement = Verdict::Deduced(Technique::Confinement);
    assert_eq!(
        verdict(EASY, "....../....../....../....../....../......", 2, 0),
        confinement
    );
}

#[test]
fn a_right_cat_is_a_guess_while_it_is_several_cats_away() {
    assert_eq!(
        verdict(EASY, "....../....../....../....../....../......", 4, 5),
        Verdict::Guess
    );
    let later = verdict(EASY, ".C..../....C./C...../....../....../......", 4, 5);
    assert_eq!(later, Verdict::Deduced(Technique::Single));
}

#[test]
fn crosses_that_leave_one_square_earn_the_technique_that_proves_them() {
    let crossed = verdict(EASY, "....../....../....../....../xxxxx./......", 4, 5);
    assert_eq!(crossed, Verdict::Deduced(Technique::Confinement));
}

#[test]
fn wrong_cats_prove_nothing() {
    assert_eq!(
        verdict(EASY, "....../....../....../.C..../...C../......", 4, 5),
        Verdict::Guess
    );
}

#[test]
fn a_cat_outside_the_solution_is_a_mistake() {
    assert_eq!(
        verdict(SINGLES, "...../...../...../...../.....", 0, 0),
        Verdict::Mistake
    );
    assert_eq!(
        verdict(SINGLES, "...../...../...../...../.....", 9, 9),
        Verdict::Mistake
    );
}
