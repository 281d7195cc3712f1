//! The rules of Meowdoku, with a solver, explained deductions, a generator and puzzle formats.
//!
//! An N×N [`Puzzle`] has N coloured regions. It is solved when each row, column and region holds
//! exactly one cat and no two cats touch, even at a corner. The game is also known as Queens, and
//! as Star Battle with one star.
//!
//! | To | Use |
//! |---|---|
//! | Read or write a puzzle | [`Puzzle::from_rows`], [`formats`] |
//! | Play by the rules | [`Board`] |
//! | Count solutions, and tell how hard a puzzle is | [`solve`], [`grade`], [`effort`] |
//! | Explain a solve | [`steps`], [`Board::next_step`] |
//! | Help a player | [`hint`], [`full_hint`], [`reveal`] |
//! | Review a run | [`justify`], [`derive()`], [`easiest_cat`] |
//! | Word a step in another language | [`Phrase`] |
//! | Make a puzzle | [`generate`] |
//!
//! ```
//! use meowdoku_core::{Board, Grade, Hint, Solutions, generate, hint, solve};
//!
//! let puzzle = generate(7, Some(Grade::Medium), 42)?;
//! let Solutions::One(solution) = solve(&puzzle)? else { panic!("generated puzzles have one") };
//! let mut board = Board::new(&puzzle);
//! while let Hint::Step(step) = hint(&board, &solution, false) {
//!     println!("{}", step.text);
//!     board.apply(&step);
//! }
//! assert!(board.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here reads a clock or starts a thread. Every search is bounded by a budget of work, so
//! each call ends, and gives the same answer on every machine. A budget can be a second or more of
//! work on the largest boards, so keep searches off an async runtime's threads.
//!
//! # Compatibility
//!
//! Every 1.x release keeps this API, the serialised form of its types and [`Puzzle::id`], and
//! reads whatever an earlier one wrote with [`formats::write`]. These may change between releases:
//!
//! - the puzzle that a seed makes, and the colours that a layout gets;
//! - the wording of steps, hints and errors;
//! - the choice among equally good steps, reveals or solutions;
//! - the steps of a derivation, the verdict on a cat near the line, and a puzzle's effort;
//! - what fits in a work budget, and how loosely written text is read.

mod bits;
mod board;
mod budget;
mod colour;
mod deduce;
mod derivation;
mod effort;
mod explain;
pub mod formats;
mod generate;
mod grid;
mod hint;
mod phrase;
mod puzzle;
mod review;
mod route;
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
pub use derivation::{Derivation, derive};
pub use effort::{Effort, effort};
pub use generate::{GenerateError, generate};
pub use hint::{Hint, Mistake, full_hint, hint, reveal};
pub use phrase::{Argument, Phrase};
pub use puzzle::{Puzzle, PuzzleError};
pub use review::{Verdict, easiest_cat, justify};
pub use solution::{Solution, SolutionError};
pub use solve::{Solutions, solve};
pub use square::{Mark, Square};
pub use step::{Link, Reason, Step};
pub use technique::{Grade, ParseGradeError, Technique};
pub use unit::Unit;
pub use walk::{grade, steps};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
