//! The solver against brute force, and on boards that are awkward for a search.

use meowdoku_core::{Puzzle, Solution, Solutions, generate, grade, solve, steps};
use proptest::prelude::*;

use crate::boards::{cases, flooded, puzzle, scattered};
use crate::oracle;

/// The solutions that the solver gave, each checked against the rules.
fn found(puzzle: &Puzzle) -> Vec<Solution> {
    let found = match solve(puzzle).unwrap() {
        Solutions::None => vec![],
        Solutions::One(only) => vec![only],
        Solutions::Many(first, second) => {
            assert_ne!(first, second);
            vec![first, second]
        }
    };
    for solution in &found {
        assert_eq!(
            Solution::new(puzzle, solution.columns()).as_ref(),
            Ok(solution)
        );
    }
    found
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn the_solver_agrees_with_brute_force(size in 4..=8usize, each in 0..=6usize, seed: u64) {
        let puzzle = if each == 0 { flooded(size, seed) } else { scattered(size, each, seed) };
        prop_assert_eq!(found(&puzzle).len(), oracle::solutions(&puzzle).len().min(2));
    }
}

#[test]
fn boards_of_every_size_are_settled() {
    for size in Puzzle::SIZES {
        for puzzle in [
            flooded(size, 1),
            scattered(size, size, 2),
            scattered(size, 3, 3),
        ] {
            assert_eq!(
                found(&puzzle).len(),
                found(&transposed(&puzzle)).len(),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn large_unique_boards_are_proved_unique_either_way_up() {
    for seed in 0..8 {
        let puzzle = generate(15, None, seed).unwrap();
        assert_eq!(
            [found(&puzzle).len(), found(&transposed(&puzzle)).len()],
            [1, 1]
        );
    }
}

#[test]
fn more_regions_than_the_rows_they_lie_in_have_no_solution() {
    let crowded = lay_out(26, |row, column| {
        if row < 12 {
            column / 2
        } else {
            row.min(24) + 1
        }
    });
    assert_eq!(solve(&crowded), Ok(Solutions::None));
}

#[test]
fn a_board_past_the_work_budget_is_too_hard_to_settle_and_still_ends_its_steps() {
    // Thirteen regions within six rows and six columns, which no technique can count.
    let crossed = lay_out(26, |row, column| {
        let on_cross = |line: usize| line % 4 == 3;
        (row * 7 + column * 3) % 13
            + if on_cross(row) || on_cross(column) {
                0
            } else {
                13
            }
    });
    let error = solve(&crossed).unwrap_err();
    assert!(error.to_string().contains("too hard to settle"));
    assert_eq!(grade(&crossed), None);
    assert!(steps(&crossed).all(|step| step.cats.is_empty()));
}

#[test]
fn two_lone_squares_that_touch_have_no_solution() {
    assert_eq!(solve(&puzzle("ACCC/CBCC/CCCC/DDDD")), Ok(Solutions::None));
}

fn lay_out(size: usize, region: impl Fn(usize, usize) -> usize) -> Puzzle {
    let regions: Vec<u8> = (0..size * size)
        .map(|i| region(i / size, i % size) as u8)
        .collect();
    Puzzle::from_regions(size, &regions).unwrap()
}

fn transposed(puzzle: &Puzzle) -> Puzzle {
    lay_out(puzzle.size(), |row, column| {
        puzzle.region((column as u8, row as u8).into())
    })
}
