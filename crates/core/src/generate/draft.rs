//! A puzzle under construction, in which some squares belong to no region yet.

use super::random::Random;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::grid::{COLUMN, Grid, Position, REGION};
use crate::{Technique, search, walk};

/// The work that the search for one rival solution may take.
const RIVAL_WORK: u64 = 400;
/// How many more squares are cleared elsewhere to keep a spared shape whole.
const SPARED_WORTH: usize = 6;

/// Invariant: every region is connected and holds one of `cats`, and those are the only solution
/// that keeps to the `filled` squares, except while [`force`](Self::force) is at work.
pub(super) struct Draft<const W: usize> {
    pub grid: Grid<W>,
    pub cats: Bits<W>,
    /// The squares that have a region.
    pub filled: Bits<W>,
    /// Every square of the board.
    pub all: Bits<W>,
    /// If set, the draft is also kept solvable by the techniques up to this one.
    ceiling: Option<Technique>,
}

impl<const W: usize> Draft<W> {
    /// Random cats, each alone in its region.
    pub fn new(size: usize, ceiling: Option<Technique>, random: &mut Random) -> Self {
        let columns = loop {
            let columns = random.shuffled(0..size);
            if columns.windows(2).all(|pair| pair[0].abs_diff(pair[1]) > 1) {
                break columns;
            }
        };
        let mut grid = Grid::new(size, &vec![0; size * size]);
        let all = std::mem::replace(&mut grid.units[REGION][0], Bits::EMPTY);
        let mut draft = Self {
            grid,
            cats: Bits::EMPTY,
            filled: Bits::EMPTY,
            all,
            ceiling,
        };
        for (row, column) in columns.into_iter().enumerate() {
            draft.put(row * size + column, row);
        }
        draft.cats = draft.filled;
        draft
    }

    pub fn region(&self, region: usize) -> Bits<W> {
        self.grid.units[REGION][region]
    }

    pub fn region_of(&self, square: usize) -> usize {
        self.grid.home(square, REGION)
    }

    /// The empty board, with only the filled squares as candidates.
    pub fn start(&self) -> Position<W> {
        Position {
            cats: Bits::EMPTY,
            candidates: self.filled,
            open: [(1 << self.grid.size) - 1; 3],
        }
    }

    /// The squares that share a side with one of these.
    pub fn beside(&self, squares: Bits<W>) -> Bits<W> {
        let size = self.grid.size;
        let columns = &self.grid.units[COLUMN];
        let sideways = (squares - columns[0]).earlier(1) | (squares - columns[size - 1]).later(1);
        (sideways | squares.earlier(size) | squares.later(size)) & self.all
    }

    /// Adds an unfilled square to a region beside it, unless that spoils the puzzle.
    pub fn offer(&mut self, square: usize, region: usize) -> bool {
        self.put(square, region);
        let fits = self.suspects(square).is_none();
        if !fits {
            self.clear(Bits::one(square));
        }
        fits
    }

    /// Adds an unfilled square to a region beside it, and then clears other squares until the
    /// puzzle is sound again: as few as it can, rather not `spared` ones, and never so many that a
    /// region is left with one. If that cannot be done, the square stays unfilled.
    pub fn force(
        &mut self,
        square: usize,
        region: usize,
        spared: Bits<W>,
        random: &mut Random,
    ) -> bool {
        self.put(square, region);
        while let Some(suspects) = self.suspects(square) {
            let cuts = random
                .shuffled((suspects - self.cats).iter())
                .into_iter()
                .filter_map(|suspect| {
                    let (trunk, cut) = self.split(suspect);
                    (trunk.only().is_none() && !cut.contains(square)).then_some(cut)
                });
            let Some(cut) =
                cuts.min_by_key(|cut| cut.len() + SPARED_WORTH * usize::from(cut.meets(spared)))
            else {
                self.clear(Bits::one(square));
                return false;
            };
            self.clear(cut);
        }
        true
    }

    /// Moves a square to another region beside it, unless that splits its own or spoils the puzzle.
    pub fn transfer(&mut self, square: usize, region: usize) -> bool {
        let owner = self.region_of(square);
        if self.cats.contains(square) || self.split(square).1.only().is_none() {
            return false;
        }
        self.clear(Bits::one(square));
        let taken = self.offer(square, region);
        if !taken {
            self.put(square, owner);
        }
        taken
    }

    /// Takes squares out of their regions. That can only remove solutions and ease deductions.
    pub fn clear(&mut self, squares: Bits<W>) {
        self.filled -= squares;
        for square in squares.iter() {
            let region = self.region_of(square);
            self.grid.units[REGION][region].remove(square);
        }
    }

    fn put(&mut self, square: usize, region: usize) {
        self.filled.insert(square);
        self.grid.units[REGION][region].insert(square);
        self.grid.homes[square][REGION] = region as u8;
    }

    /// If the `newest` square has spoilt the puzzle, squares that share the blame.
    fn suspects(&self, newest: usize) -> Option<Bits<W>> {
        // Any new solution has a cat on the new square.
        let supposed = self.grid.place(self.start(), newest);
        match search::any_solution(&self.grid, supposed, &mut Budget::new(RIVAL_WORK)) {
            Ok(None) => {}
            Ok(rival) => return rival,
            Err(_) => return Some(Bits::EMPTY),
        }
        let mut position = self.start();
        let stuck = walk::hardest(&self.grid, &mut position, self.ceiling?).is_none();
        stuck.then_some(position.candidates)
    }

    /// The squares of `within` that can be reached from `start` without leaving it.
    pub fn flood(&self, mut start: Bits<W>, within: Bits<W>) -> Bits<W> {
        loop {
            let wider = start | (self.beside(start) & within);
            if wider == start {
                return start;
            }
            start = wider;
        }
    }

    /// The part of a square's region that stays joined to the cat without it, and the rest.
    fn split(&self, square: usize) -> (Bits<W>, Bits<W>) {
        let region = self.region(self.region_of(square));
        let trunk = self.flood(region & self.cats, region - Bits::one(square));
        (trunk, region - trunk)
    }
}
