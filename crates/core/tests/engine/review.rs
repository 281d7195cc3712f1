//! The verdict on each cat of a finished run, and the steps behind it.

use meowdoku_core::{
    Board, Derivation, Grade, Mark, Square, Technique, Verdict, derive, easiest_cat, generate,
    justify, steps,
};
use oorandom::Rand32;
use proptest::prelude::*;

use crate::boards::{board, cases, only_solution, partly_solved, puzzle};
use crate::soundness::check_reason;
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

const TOE_BEANS: &str = "AAAABBAAA/ACCABBADD/ACCAAAADD/AAAAAAAAA/EEAAFFFGG/\
                         EEAFFFFFH/AAAFFFFFH/AAAFFHFFH/AAIIIHHHH";

#[test]
fn on_toe_beans_a_near_cat_stays_deduced_and_the_last_cat_is_a_guess_at_first() {
    let puzzle = puzzle(TOE_BEANS);
    let solution = only_solution(&puzzle);
    let (near, last) = (Square::new(6, 3), Square::new(5, 0));
    assert_eq!(
        justify(&Board::new(&puzzle), &solution, last),
        Verdict::Guess
    );
    let first = justify(&Board::new(&puzzle), &solution, near);
    assert_eq!(first, Verdict::Deduced(Technique::Pair));
    for placed in 0..1 << 9 {
        let mut board = Board::new(&puzzle);
        let cats = solution.cats().filter(|cat| placed >> cat.row & 1 == 1);
        cats.for_each(|cat| board.set(cat, Mark::Cat));
        let verdict = justify(&board, &solution, near);
        assert!(matches!(verdict, Verdict::Deduced(_)), "{board:?}");
    }
}

/// Of twelve 9×9 boards' 108 cats: the easiest next cats that pass, with no cross written down,
/// and the blind first cats that are called guesses.
fn passed_and_caught(grade: Grade) -> (usize, usize) {
    let (mut passed, mut caught) = (0, 0);
    for seed in 0..12 {
        let puzzle = generate(9, Some(grade), seed).unwrap();
        let solution = only_solution(&puzzle);
        let mut board = Board::new(&puzzle);
        let guess = |board: &Board, cat| justify(board, &solution, cat) == Verdict::Guess;
        caught += solution.cats().filter(|&cat| guess(&board, cat)).count();
        while let Some((cat, _)) = easiest_cat(&board, &solution) {
            passed += usize::from(!guess(&board, cat));
            board.set(cat, Mark::Cat);
        }
    }
    (passed, caught)
}

#[test]
fn easiest_cats_pass_and_most_blind_ones_do_not() {
    let found = Grade::ALL.map(passed_and_caught);
    assert_eq!(found, [(108, 40), (107, 59), (102, 72), (104, 69)]);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn more_right_marks_never_turn_a_deduction_into_a_guess(
        size in 6..=9usize,
        grade in 0..4usize,
        seed: u64,
    ) {
        let puzzle = generate(size, Some(Grade::ALL[grade]), seed).unwrap();
        let solution = only_solution(&puzzle);
        let (mut board, mut random) = (Board::new(&puzzle), Rand32::new(seed));
        let mut deduced = Vec::new();
        for _ in 0..12 {
            for cat in solution.cats() {
                match justify(&board, &solution, cat) {
                    Verdict::Deduced(_) => deduced.push(cat),
                    _ => prop_assert!(!deduced.contains(&cat), "{cat} on {board:?}"),
                }
            }
            for square in puzzle.squares().filter(|_| random.rand_range(0..20) == 0) {
                board.set(square, if solution.contains(square) { Mark::Cat } else { Mark::Cross });
            }
        }
    }

    #[test]
    fn a_derivation_proves_its_cat_step_by_step_with_the_verdicts_technique(
        size in 6..=9usize,
        grade in 0..4usize,
        seed: u64,
    ) {
        let puzzle = generate(size, Some(Grade::ALL[grade]), seed).unwrap();
        let solution = only_solution(&puzzle);
        let mut before = partly_solved(&puzzle, &solution.cats().collect::<Vec<_>>(), seed);
        // One mark that is likely to be wrong, and must not be built on.
        before.set(Square::new(0, (seed % 6) as u8), Mark::Cat);
        for cat in solution.cats() {
            let Derivation { marks, steps, .. } = derive(&before, &solution, cat).unwrap();
            let mut board = Board::with_marks(&puzzle, marks).unwrap();
            prop_assert!(board.cats().all(|it| solution.contains(it) && before.mark(it) == Mark::Cat));
            for step in &steps {
                check_reason(&board, step);
                board.apply(step);
            }
            prop_assert_eq!(&steps.last().unwrap().cats, &[cat]);
            if let Verdict::Deduced(technique) = justify(&before, &solution, cat) {
                prop_assert_eq!(steps.iter().map(|step| step.technique).max(), Some(technique));
            }
        }
    }

    #[test]
    fn the_easiest_cat_needs_what_the_hints_need_for_their_next_cat(
        size in 6..=9usize,
        grade in 0..4usize,
        seed: u64,
    ) {
        let puzzle = generate(size, Some(Grade::ALL[grade]), seed).unwrap();
        let solution = only_solution(&puzzle);
        let before = partly_solved(&puzzle, &solution.cats().collect::<Vec<_>>(), seed);
        let (mut board, mut needed) = (before.clone(), None);
        while let Some(step) = board.next_step().filter(|_| board.cats().eq(before.cats())) {
            needed = needed.max(Some(step.technique));
            board.apply(&step);
        }
        let easiest = easiest_cat(&before, &solution).map(|(_, technique)| technique);
        prop_assert_eq!(easiest, needed);
        if let Some((cat, technique)) = easiest_cat(&before, &solution).filter(|it| it.1 > Technique::Single) {
            let steps = derive(&before, &solution, cat).unwrap().steps;
            prop_assert_eq!(steps.iter().map(|step| step.technique).max(), Some(technique));
        }
    }
}

#[test]
fn a_derivation_leaves_out_steps_that_do_not_matter() {
    let puzzle = puzzle(TOE_BEANS);
    let solution = only_solution(&puzzle);
    let empty = Board::new(&puzzle);
    let (cat, _) = easiest_cat(&empty, &solution).unwrap();
    let hinted = steps(&puzzle)
        .take_while(|step| step.cats.is_empty())
        .count()
        + 1;
    let derived = derive(&empty, &solution, cat).unwrap().steps;
    let techniques: Vec<_> = derived.iter().map(|step| step.technique).collect();
    assert_eq!(
        techniques,
        [Technique::Confinement, Technique::Pair, Technique::Single]
    );
    assert!(derived.len() < hinted);
    assert_eq!(derive(&empty, &solution, Square::new(0, 0)), None);
}
