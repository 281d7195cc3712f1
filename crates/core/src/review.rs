//! Judges a cat after the fact: what could have told the player to put it there?

use crate::bits::with_words;
use crate::grid::Grid;
use crate::route::Finder;
use crate::{Board, Solution, Square, Technique};

/// What stands behind a cat that a player placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The cat was forced. This is the hardest technique on the easiest way to see that.
    Deduced(Technique),
    /// The cat is right, but nothing in view forced it yet.
    Guess,
    /// The cat is not in the solution.
    Mistake,
}

/// Judges a cat placed on `square`, given the board just before.
///
/// Only right marks count as known. A *round* applies at once every step that the board allows, up
/// to sets, with short what-ifs too on a puzzle that needs what-ifs. The cat is deduced if two
/// rounds leave it the last candidate of a unit. So more right marks never turn a deduction into a
/// guess.
///
/// The technique is the hardest among the steps that [`derive`](crate::derive()) gives.
///
/// ```
/// use meowdoku_core::{Board, Puzzle, Solution, Square, Technique, Verdict, justify};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let verdict = |row, column| justify(&Board::new(&puzzle), &solution, Square::new(row, column));
/// assert_eq!(verdict(0, 1), Verdict::Deduced(Technique::Single));
/// assert_eq!(verdict(0, 0), Verdict::Mistake);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the solution belongs to a larger puzzle.
pub fn justify(board: &Board, solution: &Solution, square: Square) -> Verdict {
    if !solution.contains(square) {
        return Verdict::Mistake;
    }
    with_words!(board.puzzle().size(), W => {
        let grid = Grid::<W>::of(board.puzzle());
        let finder = Finder::new(&grid, board, solution, Some(square));
        let cat = board.puzzle().index(square);
        match finder.is_near(cat) {
            true => Verdict::Deduced(finder.route(cat).map_or(Technique::Single, |it| it.hardest())),
            false => Verdict::Guess,
        }
    })
}

/// The cat that is easiest to find next, with the hardest technique on the way to it.
///
/// Only right marks count as known. There is none if every cat is placed, or if no technique
/// leads to one within the work budget.
///
/// ```
/// use meowdoku_core::{Board, Puzzle, Solution, Square, Technique, easiest_cat};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let easiest = easiest_cat(&Board::new(&puzzle), &solution);
/// assert_eq!(easiest, Some((Square::new(0, 1), Technique::Single)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn easiest_cat(board: &Board, solution: &Solution) -> Option<(Square, Technique)> {
    with_words!(board.puzzle().size(), W => {
        let grid = Grid::<W>::of(board.puzzle());
        let route = Finder::new(&grid, board, solution, None).easiest()?;
        Some((grid.square(route.cat), route.hardest()))
    })
}
