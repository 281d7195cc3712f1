//! Counts a puzzle's solutions, as far as two.

use crate::bits::with_words;
use crate::budget::Budget;
use crate::grid::{COLUMN, Grid};
use crate::{Puzzle, Solution, TooHard, search};

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Solutions {
    /// The cats cannot be placed.
    None,
    /// Exactly one, as a proper puzzle has.
    One(Solution),
    /// More than one; these are two of them.
    Many(Solution, Solution),
}

/// The work that one puzzle may take: a second or two at the largest size.
const WORK: u64 = 2_000_000;

/// Finds whether the puzzle has no solution, one, or more.
///
/// ```
/// use meowdoku_core::{Puzzle, Solutions, solve};
///
/// let puzzle = Puzzle::from_rows(&[
///     "ABCC",
///     "AACC",
///     "AADC",
///     "DDDD",
/// ])?;
/// let Solutions::One(solution) = solve(&puzzle)? else { panic!("a proper puzzle") };
/// assert_eq!(solution.columns(), [1, 3, 0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the work budget runs out. It counts operations rather than time, so a puzzle gets the same
/// answer on every machine.
pub fn solve(puzzle: &Puzzle) -> Result<Solutions, TooHard> {
    with_words!(puzzle.size(), W => solve_grid(&Grid::<W>::of(puzzle), Budget::new(WORK)))
}

fn solve_grid<const W: usize>(grid: &Grid<W>, mut budget: Budget) -> Result<Solutions, TooHard> {
    let mut found = search::two_solutions(grid, &mut budget)?
        .into_iter()
        .map(|cats| {
            let columns: Vec<u8> = cats.iter().map(|cat| grid.homes[cat][COLUMN]).collect();
            Solution::trusted(&columns)
        });
    Ok(match (found.next(), found.next()) {
        (Some(first), Some(second)) => Solutions::Many(first, second),
        (Some(only), None) => Solutions::One(only),
        (None, _) => Solutions::None,
    })
}
