//! Counts a puzzle's solutions, as far as two.

use crate::bits::with_words;
use crate::grid::{COLUMN, Grid, Position};
use crate::{Puzzle, Solution};

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// The cats cannot be placed.
    None,
    /// Exactly one, as a proper puzzle has.
    One(Solution),
    /// More than one; these are two of them.
    Many(Solution, Solution),
}

/// The search used up its work budget before it could count the solutions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this puzzle is too hard to settle within the work budget")]
#[non_exhaustive]
pub struct TooHard;

/// Finds whether the puzzle has no solution, one, or more.
///
/// # Errors
/// If the work budget runs out.
pub fn solve(puzzle: &Puzzle) -> Result<Solutions, TooHard> {
    let mut found = Vec::new();
    with_words!(puzzle.size(), W => {
        let grid = Grid::<W>::new(puzzle.size(), puzzle.regions());
        search(&grid, grid.start(), &mut found, &mut 2_000_000)?;
    });
    let mut found = found.into_iter();
    Ok(match (found.next(), found.next()) {
        (Some(first), Some(second)) => Solutions::Many(first, second),
        (Some(only), None) => Solutions::One(only),
        _ => Solutions::None,
    })
}

fn search<const W: usize>(
    grid: &Grid<W>,
    at: Position<W>,
    found: &mut Vec<Solution>,
    budget: &mut u32,
) -> Result<(), TooHard> {
    *budget = budget.checked_sub(1).ok_or(TooHard)?;
    let Some((_, _, squares)) = grid.open_units(&at).min_by_key(|unit| unit.2.len()) else {
        let columns: Vec<u8> = at
            .cats
            .iter()
            .map(|cat| grid.home(cat, COLUMN) as u8)
            .collect();
        found.push(Solution::trusted(&columns));
        return Ok(());
    };
    for square in squares.iter() {
        if found.len() < 2 {
            search(grid, grid.place(at, square), found, budget)?;
        }
    }
    Ok(())
}
