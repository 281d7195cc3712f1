//! A board's marks in their stored and sent form: one character a square.

use meowdoku_core::{Mark, Square};
use serde::{Deserialize, Serialize};

use super::Change;

/// Every square's mark, row by row: `.` empty, `c` cat, `x` cross.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct Marks(String);

impl Marks {
    /// An empty board with `size` rows.
    pub fn empty(size: usize) -> Self {
        Self(".".repeat(size * size))
    }

    pub(crate) fn of(marks: &[Mark]) -> Self {
        Self(marks.iter().copied().map(letter_of).collect())
    }

    /// Whether these are the marks of a board with `size` rows.
    pub fn fits(&self, size: usize) -> bool {
        self.0.len() == size * size
    }

    /// The mark on a square of the board.
    pub fn get(&self, square: Square) -> Mark {
        mark_of(self.0.as_bytes()[self.index(square)].into()).expect("checked when made")
    }

    /// Makes the change if the square still holds the mark that its author saw.
    pub fn apply(&mut self, change: Change) -> bool {
        let applies = self.get(change.square) == change.from;
        if applies {
            let index = self.index(change.square);
            self.0
                .replace_range(index..=index, letter_of(change.to).encode_utf8(&mut [0]));
        }
        applies
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.0.bytes().all(|letter| letter == b'.')
    }

    pub(crate) fn cats(&self) -> usize {
        self.0.bytes().filter(|&letter| letter == b'c').count()
    }

    pub(crate) fn to_vec(&self) -> Vec<Mark> {
        self.0.chars().filter_map(mark_of).collect()
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.row) * self.0.len().isqrt() + usize::from(square.column)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self(marks.into_iter().map(letter_of).collect())
    }
}

impl TryFrom<String> for Marks {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.chars().all(|letter| mark_of(letter).is_some()) {
            Ok(Self(text))
        } else {
            Err("marks are written with `.`, `c` and `x`")
        }
    }
}

pub(crate) fn letter_of(mark: Mark) -> char {
    match mark {
        Mark::Empty => '.',
        Mark::Cat => 'c',
        Mark::Cross => 'x',
    }
}

pub(crate) fn mark_of(letter: char) -> Option<Mark> {
    match letter {
        '.' => Some(Mark::Empty),
        'c' => Some(Mark::Cat),
        'x' => Some(Mark::Cross),
        _ => None,
    }
}
