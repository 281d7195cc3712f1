//! A puzzle and a board as the searches see them: sets of squares.
//!
//! Here a square is its place in reading order, and a unit is a kind and an index.

use crate::bits::{Bits, ones};
use crate::puzzle::MAX_SIZE;

pub(crate) const ROW: usize = 0;
pub(crate) const COLUMN: usize = 1;
pub(crate) const REGION: usize = 2;

/// The squares of every unit, and what a cat on each square attacks.
#[derive(Clone)]
pub(crate) struct Grid<const W: usize> {
    pub size: usize,
    /// The squares of each unit, by kind and index.
    pub units: [[Bits<W>; MAX_SIZE]; 3],
    /// Each row or column together with those on either side. Two bands cross around a square.
    bands: [[Bits<W>; MAX_SIZE]; 2],
    /// The row, column and region of each square.
    pub homes: Vec<[u8; 3]>,
}

/// What is known part-way through a solve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position<const W: usize> {
    pub cats: Bits<W>,
    /// The squares that may still get a cat. None is attacked by one of `cats`.
    pub candidates: Bits<W>,
    /// For each kind of unit, a mask of those that have no cat yet.
    pub open: [u32; 3],
}

impl<const W: usize> Grid<W> {
    pub fn new(size: usize, regions: &[u8]) -> Self {
        let mut units = [[Bits::EMPTY; MAX_SIZE]; 3];
        let mut homes = Vec::with_capacity(size * size);
        for (row, regions) in regions.chunks(size).enumerate() {
            for (column, &region) in regions.iter().enumerate() {
                let square = row * size + column;
                units[ROW][row].insert(square);
                units[COLUMN][column].insert(square);
                units[REGION][usize::from(region)].insert(square);
                homes.push([row as u8, column as u8, region]);
            }
        }
        let mut bands = [[Bits::EMPTY; MAX_SIZE]; 2];
        for (bands, lines) in bands.iter_mut().zip(&units) {
            for i in 0..size {
                bands[i] = lines[i.saturating_sub(1)] | lines[i] | lines[(i + 1).min(size - 1)];
            }
        }
        Self {
            size,
            units,
            bands,
            homes,
        }
    }

    /// The empty board.
    pub fn start(&self) -> Position<W> {
        let rows = &self.units[ROW][..self.size];
        Position {
            cats: Bits::EMPTY,
            candidates: rows.iter().fold(Bits::EMPTY, |all, &row| all | row),
            open: [(1 << self.size) - 1; 3],
        }
    }

    /// The index of the unit of this kind that holds the square.
    pub fn home(&self, square: usize, kind: usize) -> usize {
        self.homes[square][kind].into()
    }

    /// The square, its row, its column, its region and its neighbours.
    pub fn reach(&self, square: usize) -> Bits<W> {
        let [row, column, region] = self.homes[square].map(usize::from);
        let around = self.bands[ROW][row] & self.bands[COLUMN][column];
        self.units[ROW][row] | self.units[COLUMN][column] | self.units[REGION][region] | around
    }

    /// The position with a cat added.
    pub fn place(&self, mut position: Position<W>, square: usize) -> Position<W> {
        position.cats.insert(square);
        position.candidates -= self.reach(square);
        for (open, index) in position.open.iter_mut().zip(self.homes[square]) {
            *open &= !(1 << index);
        }
        position
    }

    /// The kind, index and candidates of each unit that has no cat. Regions come first, since
    /// players look at them first and they tend to have the fewest candidates.
    pub fn open_units(
        &self,
        position: &Position<W>,
    ) -> impl Iterator<Item = (usize, usize, Bits<W>)> + use<'_, W> {
        let Position {
            open, candidates, ..
        } = *position;
        [REGION, ROW, COLUMN].into_iter().flat_map(move |kind| {
            ones(open[kind]).map(move |index| (kind, index, self.units[kind][index] & candidates))
        })
    }
}
