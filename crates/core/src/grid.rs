//! A puzzle and a board as the searches see them: sets of squares.
//!
//! Here a square is its place in reading order, and a unit is a kind and an index.

use crate::bits::{Bits, ones};
use crate::puzzle::MAX_SIZE;
use crate::{Mark, Puzzle, Square, Unit};

pub(crate) const ROW: usize = 0;
pub(crate) const COLUMN: usize = 1;
pub(crate) const REGION: usize = 2;

/// The kinds of unit, in the order that searches try them.
pub(crate) const KINDS: [usize; 3] = [REGION, ROW, COLUMN];

/// One or more units of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Units {
    pub kind: usize,
    pub mask: u32,
}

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
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.size(), puzzle.regions())
    }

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
    #[inline]
    pub fn reach(&self, square: usize) -> Bits<W> {
        let [row, column, region] = self.homes[square].map(usize::from);
        let around = self.bands[ROW][row] & self.bands[COLUMN][column];
        self.units[ROW][row] | self.units[COLUMN][column] | self.units[REGION][region] | around
    }

    /// The position with a cat added.
    #[inline]
    pub fn place(&self, mut position: Position<W>, square: usize) -> Position<W> {
        position.cats.insert(square);
        position.candidates -= self.reach(square);
        for (open, index) in position.open.iter_mut().zip(self.homes[square]) {
            *open &= !(1 << index);
        }
        position
    }

    /// Each unit that has no cat, with its candidates. Regions come first, since players look at
    /// them first and they tend to have the fewest candidates.
    pub fn open_units(
        &self,
        position: &Position<W>,
    ) -> impl Iterator<Item = (Units, Bits<W>)> + use<'_, W> {
        let Position {
            open, candidates, ..
        } = *position;
        KINDS.into_iter().flat_map(move |kind| {
            ones(open[kind]).map(move |index| {
                (
                    Units::one(kind, index),
                    self.units[kind][index] & candidates,
                )
            })
        })
    }

    /// The squares of these units.
    pub fn squares(&self, units: Units) -> Bits<W> {
        ones(units.mask).fold(Bits::EMPTY, |all, index| {
            all | self.units[units.kind][index]
        })
    }

    /// Those of `among` that are within the reach of every one of `squares`.
    pub fn common_reach(&self, squares: Bits<W>, mut among: Bits<W>) -> Bits<W> {
        for square in squares.iter() {
            among &= self.reach(square);
            if among.is_empty() {
                break;
            }
        }
        among
    }

    /// The square at this place in reading order.
    pub fn square(&self, square: usize) -> Square {
        Square::new(self.homes[square][ROW], self.homes[square][COLUMN])
    }

    /// The squares of a set, in reading order.
    pub fn list(&self, squares: Bits<W>) -> Vec<Square> {
        squares.iter().map(|square| self.square(square)).collect()
    }

    /// The unit in which this square is the last candidate, if there is one.
    pub fn forcing(&self, position: &Position<W>, square: usize) -> Option<Units> {
        let mut units = KINDS
            .into_iter()
            .map(|kind| Units::one(kind, self.home(square, kind)));
        units.find(|&unit| (self.squares(unit) & position.candidates).only() == Some(square))
    }

    /// What a board's marks say. Cats that break a rule are taken as they stand.
    pub fn position(&self, marks: &[Mark]) -> Position<W> {
        let mut position = self.start();
        for (square, mark) in marks.iter().enumerate() {
            match mark {
                Mark::Empty => {}
                Mark::Cat => position = self.place(position, square),
                Mark::Cross => position.candidates.remove(square),
            }
        }
        position
    }
}

impl<const W: usize> Position<W> {
    pub fn is_solved(&self) -> bool {
        self.open[ROW] == 0
    }
}

impl Units {
    pub fn one(kind: usize, index: usize) -> Self {
        Self {
            kind,
            mask: 1 << index,
        }
    }

    pub fn first(self) -> usize {
        self.mask.trailing_zeros() as usize
    }

    pub fn len(self) -> usize {
        self.mask.count_ones() as usize
    }

    pub fn list(self) -> Vec<Unit> {
        let unit = [Unit::Row, Unit::Column, Unit::Region][self.kind];
        ones(self.mask).map(|index| unit(index as u8)).collect()
    }
}
