//! Reads puzzles as people write them, and writes them for other programs.
//!
//! The format is recognised from the content: grids of letters, numbers, colour names or emoji,
//! JSON, arrays in source code, links, pzprv3 files, SBN strings and LinkedIn's page. One input may
//! hold any number of puzzles in any mix of these, and a bad one does not hide those after it.
//!
//! ```
//! use meowdoku_core::formats::{self, Format};
//!
//! let text = "
//!     Windowsill
//!     1, 2, 3, 3
//!     1, 1, 3, 3
//!     1, 1, 4, 3
//!     4, 4, 4, 4
//! ";
//! let entry = formats::parse(text).next().unwrap()?;
//! assert_eq!(entry.title.as_deref(), Some("Windowsill"));
//! assert_eq!(entry.puzzle.rows(), ["ABCC", "AACC", "AADC", "DDDD"]);
//!
//! let link = formats::write(&entry.puzzle, None, Format::Puzzlink)?;
//! assert_eq!(formats::parse(&link).next().unwrap()?.puzzle, entry.puzzle);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ahead;
mod encoding;
mod error;
mod heading;
mod json;
mod labels;
mod lines;
mod links;
mod literal;
mod loose;
mod page;
mod phrases;
mod pzprv3;
mod reader;
mod row;
mod sbn;
mod source;
mod squares;
mod svg;
mod table;
mod walls;
mod write;

use std::io::Read;

pub use error::FormatError;
pub use write::{Format, WriteError, write};

use crate::Puzzle;

/// The most text that one puzzle may take, in bytes.
const MAX_TEXT: usize = 64 * 1024;

/// The most characters of a title that are kept.
const MAX_TITLE: usize = 200;

/// A puzzle that was read, with what the text said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The layout. It has not been solved, and may have no solution or many.
    pub puzzle: Puzzle,
    /// The heading above the puzzle, or its JSON `title` or `name`: one line of at most 200
    /// characters, none of them a control character.
    pub title: Option<String>,
    /// The line on which the puzzle starts, from 1.
    pub line: usize,
}

/// Reads every puzzle in a text. There is always a first item: an error, if no puzzle is found.
///
/// ```
/// let error = meowdoku_core::formats::parse("ABCC\nAACC\nAAD\nDDDD").next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "row 3 has 3 squares, the others have 4");
/// ```
pub fn parse(text: &str) -> impl Iterator<Item = Result<Entry, FormatError>> {
    read(text.as_bytes())
}

/// Reads puzzles from a stream as they are asked for, in constant memory.
///
/// The bytes may be UTF-8, UTF-16 or Latin-1, and need no buffer around them. A failed read is the
/// last item. Otherwise this is [`parse`].
pub fn read(input: impl Read) -> impl Iterator<Item = Result<Entry, FormatError>> {
    reader::Reader::new(input)
}

/// Makes text safe to show as [`Entry::title`] promises.
fn clean_title(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let title: String = words.join(" ").chars().take(MAX_TITLE).collect();
    (!title.is_empty()).then(|| title.trim_end().to_owned())
}
