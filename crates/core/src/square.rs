//! A place on the board, and what a player can put there.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of the board, counted from 0 at the top left.
///
/// Squares sort in reading order. They are serialised as `[row, column]` and displayed as a
/// player reads them, counting from 1.
///
/// ```
/// use meowdoku_core::Square;
///
/// assert_eq!(Square::new(1, 2).to_string(), "row 2, column 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS), ts(type = "[number, number]"))]
pub struct Square {
    /// The row, from the top.
    pub row: u8,
    /// The column, from the left.
    pub column: u8,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Whether two different squares share a side or a corner.
    pub fn touches(self, other: Self) -> bool {
        self != other
            && self.row.abs_diff(other.row) <= 1
            && self.column.abs_diff(other.column) <= 1
    }
}

impl From<(u8, u8)> for Square {
    fn from((row, column): (u8, u8)) -> Self {
        Self { row, column }
    }
}

impl From<Square> for (u8, u8) {
    fn from(square: Square) -> Self {
        (square.row, square.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (u16::from(self.row) + 1, u16::from(self.column) + 1);
        write!(f, "row {row}, column {column}")
    }
}

/// What a square holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
pub enum Mark {
    /// Nothing yet.
    #[default]
    Empty,
    /// A cat.
    Cat,
    /// The player's note that no cat goes here. It never counts for or against a win.
    Cross,
}
