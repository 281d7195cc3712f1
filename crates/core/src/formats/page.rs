//! Gathers the squares of LinkedIn's Queens from a saved web page.
//!
//! Only two marks of its markup are relied on, so the page is searched as text, in constant
//! memory, and a fragment copied from the browser's inspector serves as well as the whole.

use super::error::Cause;
use super::labels;
use super::squares::{self, Labelled};
use crate::Puzzle;

/// Enough squares to show that a board is too large.
const MAX_SQUARES: usize = (*Puzzle::SIZES.end() + 1).pow(2);

#[derive(Default)]
pub(super) struct Page {
    /// The line of the first square.
    pub line: usize,
    /// From what a screen reader is told: `Empty cell of color Sky, row 1, column 2`.
    described: Vec<Labelled>,
    /// From the class `cell-color-3`, which a page in any language has.
    classes: Vec<String>,
    /// From the style `--rows: 7`.
    size: Option<usize>,
}

impl Page {
    pub fn scan(&mut self, line: usize, text: &str) {
        if self.described.is_empty() && self.classes.is_empty() {
            self.line = line;
            let size = text.split("--rows:").skip(1).find_map(leading_number);
            self.size = size.or(self.size);
        }
        let described = text.split(" of color ").skip(1).filter_map(|rest| {
            let (colour, rest) = rest.split('"').next()?.split_once(", row ")?;
            let column = leading_number(rest.split_once(", column ")?.1)?;
            Some((
                [leading_number(rest)?, column],
                colour.chars().take(40).collect(),
            ))
        });
        let room = MAX_SQUARES - self.described.len();
        self.described.extend(described.take(room));

        // A style sheet names the same classes after a dot.
        let words = text.split(|c: char| c.is_whitespace() || c == '"' || c == '\'');
        let classes = words.filter_map(|word| word.strip_prefix("cell-color-")?.parse().ok());
        let room = MAX_SQUARES - self.classes.len();
        self.classes
            .extend(classes.map(|class: u8| class.to_string()).take(room));
    }

    /// The puzzle, if the page had squares.
    pub fn read(&self) -> Option<Result<Puzzle, Cause>> {
        let by_class = || (!self.classes.is_empty()).then(|| labels::from_flat(&self.classes));
        let puzzle = squares::read(&self.described).or_else(by_class)?;
        Some(puzzle.and_then(|puzzle| match (self.size, puzzle.size()) {
            (Some(stated), size) if stated != size => Err(Cause::StatedSize { stated, size }),
            _ => Ok(puzzle),
        }))
    }
}

fn leading_number(text: &str) -> Option<usize> {
    let mut numbers = text.trim_start().split(|c: char| !c.is_ascii_digit());
    numbers.next()?.parse().ok()
}
