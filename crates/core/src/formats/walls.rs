//! What links and SBN share: a layout stored as one bit for each inner edge, 1 for a wall.

use super::error::Cause;
use crate::{Puzzle, Square};

/// An inner edge, as the two squares on either side of it.
pub(super) type Edge = [Square; 2];

/// The edges between left and right neighbours, in row order.
pub(super) fn side_by_side(size: usize) -> Vec<Edge> {
    let size = size as u8;
    let edge = |row, column| [Square::new(row, column - 1), Square::new(row, column)];
    (0..size)
        .flat_map(|row| (1..size).map(move |column| edge(row, column)))
        .collect()
}

/// The edges between upper and lower neighbours, in row order.
pub(super) fn stacked(size: usize) -> Vec<Edge> {
    let size = size as u8;
    let edge = |row, column| [Square::new(row - 1, column), Square::new(row, column)];
    (1..size)
        .flat_map(|row| (0..size).map(move |column| edge(row, column)))
        .collect()
}

pub(super) fn is_wall(puzzle: &Puzzle, [a, b]: Edge) -> bool {
    puzzle.region(a) != puzzle.region(b)
}

/// The puzzle whose regions are what the open edges join.
pub(super) fn enclose(
    size: usize,
    walls: impl Iterator<Item = (Edge, bool)>,
) -> Result<Puzzle, Cause> {
    let index = |square: Square| usize::from(square.row) * size + usize::from(square.column);
    let mut parents: Vec<usize> = (0..size * size).collect();
    for ([a, b], _) in walls.filter(|(_, is_wall)| !is_wall) {
        let (a, b) = (root(&parents, index(a)), root(&parents, index(b)));
        parents[a.max(b)] = a.min(b);
    }
    let roots: Vec<usize> = (0..size * size)
        .filter(|&square| parents[square] == square)
        .collect();
    if roots.len() != size {
        let found = roots.len();
        return Err(Cause::WalledRegions { found, size });
    }
    let region = |square| roots.partition_point(|&other| other < root(&parents, square)) as u8;
    Ok(Puzzle::from_regions(
        size,
        &(0..size * size).map(region).collect::<Vec<_>>(),
    )?)
}

fn root(parents: &[usize], mut square: usize) -> usize {
    while parents[square] != square {
        square = parents[square];
    }
    square
}

/// A way to write bits as characters, high bit first.
pub(super) struct Alphabet {
    /// What messages call the format.
    pub format: &'static str,
    /// A power of two of ASCII characters.
    pub digits: &'static str,
}

impl Alphabet {
    /// The number of bits in a character.
    pub fn width(&self) -> usize {
        self.digits.len().ilog2() as usize
    }

    /// Writes the bits, filling the last character with zeros.
    pub fn encode(&self, bits: &[bool]) -> String {
        let digit = |bits: &[bool]| {
            let value = bits
                .iter()
                .fold(0, |value, &bit| value << 1 | usize::from(bit));
            char::from(self.digits.as_bytes()[value << (self.width() - bits.len())])
        };
        bits.chunks(self.width()).map(digit).collect()
    }

    /// The bits of a text that must be `needed` characters long.
    pub fn decode(&self, text: &str, needed: usize) -> Result<Vec<bool>, Cause> {
        let format = self.format;
        let mut bits = Vec::with_capacity(needed * self.width());
        for (place, found) in (1..).zip(text.chars()) {
            let value = self.digits.find(found);
            let value = value.ok_or(Cause::WallCharacter {
                format,
                found,
                place,
            })?;
            bits.extend((0..self.width()).rev().map(|bit| value >> bit & 1 == 1));
        }
        match text.len() {
            found if found == needed => Ok(bits),
            found => Err(Cause::WallLength {
                format,
                found,
                needed,
            }),
        }
    }
}
