//! A placement of all the cats that is known to keep the rules.

use crate::{Board, Mark, Puzzle, Rule, Square};

/// A place for every cat of a puzzle, breaking no rule.
///
/// ```
/// use meowdoku_core::{Puzzle, Solution, Square};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// assert!(solution.contains(Square::new(2, 0)));
/// assert!(Solution::new(&puzzle, &[0, 1, 2, 3]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    columns: Box<[u8]>,
}

/// Why a list of columns does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolutionError {
    /// There is not one column for each row.
    #[error("{found} cats were given for {size} rows")]
    #[non_exhaustive]
    Length {
        /// The number of columns given.
        found: usize,
        /// The number of rows.
        size: usize,
    },
    /// A column is past the edge.
    #[error("{square} is not on the board")]
    #[non_exhaustive]
    OffBoard {
        /// The first such cat.
        square: Square,
    },
    /// Two of the cats break a rule.
    #[error("{rule} ({} and {})", cats[0], cats[1])]
    #[non_exhaustive]
    Conflict {
        /// The first rule that is broken.
        rule: Rule,
        /// Two cats that break it.
        cats: [Square; 2],
    },
}

impl Solution {
    /// Checks the column of each row's cat against the rules.
    ///
    /// # Errors
    /// If there is not one cat on the board for each row, or two of them break a rule.
    pub fn new(puzzle: &Puzzle, columns: &[u8]) -> Result<Self, SolutionError> {
        let (found, size) = (columns.len(), puzzle.size());
        if found != size {
            return Err(SolutionError::Length { found, size });
        }
        let solution = Self::trusted(columns);
        let mut board = Board::new(puzzle);
        for square in solution.cats() {
            if !puzzle.contains(square) {
                return Err(SolutionError::OffBoard { square });
            }
            board.set(square, Mark::Cat);
        }
        match board.conflicts().first() {
            Some(conflict) => Err(SolutionError::Conflict {
                rule: conflict.rule,
                cats: [conflict.squares[0], conflict.squares[1]],
            }),
            None => Ok(solution),
        }
    }

    /// For columns that a search has found, and which therefore keep the rules.
    pub(crate) fn trusted(columns: &[u8]) -> Self {
        Self {
            columns: columns.into(),
        }
    }

    /// The column of each row's cat.
    pub fn columns(&self) -> &[u8] {
        &self.columns
    }

    /// The cats, from the top row down.
    pub fn cats(&self) -> impl Iterator<Item = Square> + Clone {
        (0..)
            .zip(&self.columns)
            .map(|(row, &column)| Square::new(row, column))
    }

    /// Whether a cat goes on this square.
    pub fn contains(&self, square: Square) -> bool {
        self.columns.get(usize::from(square.row)) == Some(&square.column)
    }
}
