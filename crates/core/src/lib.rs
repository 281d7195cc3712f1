//! The rules of Meowdoku.

mod bits;
mod board;
mod budget;
mod colour;
mod deduce;
mod explain;
pub mod formats;
mod generate;
mod grid;
mod hint;
mod puzzle;
mod review;
mod search;
mod solution;
mod solve;
mod square;
mod step;
mod technique;
mod unit;
mod walk;
mod wording;

pub use board::{Board, Conflict, MarksError, Rule};
pub use budget::TooHard;
pub use colour::Colour;
pub use generate::{GenerateError, generate};
pub use hint::{Hint, Mistake, hint, reveal};
pub use puzzle::{Puzzle, PuzzleError};
pub use review::{Verdict, justify};
pub use solution::{Solution, SolutionError};
pub use solve::{Solutions, solve};
pub use square::{Mark, Square};
pub use step::{Link, Reason, Step};
pub use technique::{Grade, ParseGradeError, Technique};
pub use unit::Unit;
pub use walk::{grade, steps};
