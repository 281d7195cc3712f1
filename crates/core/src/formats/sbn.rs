//! Star Battle Notation: the size twice, the stars, a flag, then the walls in base 64.

use std::iter;

use super::error::{Cause, check_size, check_stars};
use super::walls::{self, Alphabet, Edge};
use crate::Puzzle;

const BASE_64: Alphabet = Alphabet {
    format: "SBN string",
    digits: "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_",
};

/// An SBN string whose first four characters have been read.
pub(super) struct Sbn<'a> {
    size: usize,
    stars: usize,
    has_marks: bool,
    data: &'a str,
}

impl<'a> Sbn<'a> {
    /// The line as SBN, if it starts as SBN does.
    pub fn find(line: &'a str) -> Option<Self> {
        let &[
            size @ (b'1'..=b'9' | b'A'..=b'Z'),
            again,
            stars @ b'1'..=b'9',
            flag @ (b'W' | b'e'),
            ..,
        ] = line.as_bytes()
        else {
            return None;
        };
        let data = line[4..]
            .split(|c: char| c == '~' || c.is_whitespace())
            .next()?;
        (size == again).then_some(Self {
            size: BASE_64.digits.find(char::from(size))?,
            stars: usize::from(stars - b'0'),
            has_marks: flag == b'e',
            data,
        })
    }

    pub fn read(&self) -> Result<Puzzle, Cause> {
        check_stars(self.stars)?;
        let size = check_size(self.size, self.size)?;
        let edges = edges(size);
        let needed = edges.len().div_ceil(BASE_64.width());
        let walls = self.data.get(..needed).filter(|_| self.has_marks);
        let bits = BASE_64.decode(walls.unwrap_or(self.data), needed)?;
        let padding = bits.len() - edges.len();
        walls::enclose(size, edges.into_iter().zip(bits.into_iter().skip(padding)))
    }
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let edges = edges(puzzle.size());
    let padding = edges.len().next_multiple_of(BASE_64.width()) - edges.len();
    let walls = edges.into_iter().map(|edge| walls::is_wall(puzzle, edge));
    let bits: Vec<_> = iter::repeat_n(false, padding).chain(walls).collect();
    let size = char::from(BASE_64.digits.as_bytes()[puzzle.size()]);
    format!("{size}{size}1W{}\n", BASE_64.encode(&bits))
}

/// Unlike a link, SBN lists the edges between upper and lower neighbours column by column.
fn edges(size: usize) -> Vec<Edge> {
    let mut stacked = walls::stacked(size);
    stacked.sort_by_key(|[upper, _]| upper.column);
    [walls::side_by_side(size), stacked].concat()
}
