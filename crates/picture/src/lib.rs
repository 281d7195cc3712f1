//! Reads a board from a screenshot: where it is, its regions, and the marks on it.
//!
//! `decode` turns the file into pixels, `find` looks for a square grid in them, and `read` works
//! out what each square holds. There is no I/O, and the same file always gives the same answer.
//! Reading takes tens of milliseconds, so keep it off an async runtime's threads.

mod decode;
mod error;
mod find;
mod raster;
mod read;
mod statistics;
mod tint;

use meowdoku_core::{Mark, Puzzle, Square};

pub use crate::decode::{Format, Limits};
pub use crate::error::PictureError;

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The regions. They need not have exactly one solution.
    pub puzzle: Puzzle,
    /// The mark on each square, row by row.
    pub marks: Vec<Mark>,
    /// The squares whose region or mark is a guess, in reading order.
    pub doubtful: Vec<Square>,
    /// Each region's sRGB colour, unless the board is drawn with walls alone.
    pub fills: Option<Vec<[u8; 3]>>,
    /// The board's left, top, width and height, as fractions of the picture's width and height.
    pub frame: [f32; 4],
}

/// Reads the largest board in a PNG, JPEG or WebP file.
///
/// # Errors
/// If the file is past the limits or damaged, or shows no whole board.
pub fn read(file: &[u8], limits: Limits) -> Result<Reading, PictureError> {
    let picture = decode::decode(file, limits)?;
    let grid = find::grid(&picture.map(tint::luma))?;
    read::board(&picture, &grid)
}
