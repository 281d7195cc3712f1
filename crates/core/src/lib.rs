//! The rules of Meowdoku.

mod bits;
mod board;
mod colour;
mod grid;
mod puzzle;
mod solution;
mod solve;
mod square;
mod step;
mod technique;
mod unit;

pub use board::{Board, Conflict, MarksError, Rule};
pub use colour::Colour;
pub use puzzle::{Puzzle, PuzzleError};
pub use solution::{Solution, SolutionError};
pub use solve::{Solutions, TooHard, solve};
pub use square::{Mark, Square};
pub use step::{Link, Reason, Step};
pub use technique::{Grade, ParseGradeError, Technique};
pub use unit::Unit;
