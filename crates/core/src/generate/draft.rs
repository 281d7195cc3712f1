//! A puzzle under construction, in which some squares belong to no region yet.

use super::random::Random;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::grid::{COLUMN, Grid, Position, REGION};
use crate::{Technique, search, walk};

/// The work that the search for one rival solution may take.
const RIVAL_WORK: u64 = 2_000;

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
    /// puzzle is sound again. Regions keep at least `least` squares, and `spared` squares go last.
    /// If that cannot be done the square stays unfilled.
    pub fn force(&mut self, square: usize, region: usize, spared: Bits<W>, random: &mut Random) {
        self.put(square, region);
        while let Some(suspects) = self.suspects(square) {
            let cuts = random
                .shuffled((suspects - self.cats).iter())
                .into_iter()
                .map(|suspect| self.branch(suspect));
            let leaves_two = |cut: &Bits<W>| {
                cut.first()
                    .is_some_and(|any| (self.region(self.region_of(any)) - *cut).len() > 1)
            };
            let cuts = cuts.filter(|cut| !cut.contains(square) && leaves_two(cut));
            match cuts.min_by_key(|cut| cut.len() + 3 * usize::from(cut.meets(spared))) {
                Some(cut) if cut.len() <= 3 => self.clear(cut),
                _ => return self.clear(Bits::one(square)),
            }
        }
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

    /// The square, and the part of its region that reaches the cat only through it.
    fn branch(&self, square: usize) -> Bits<W> {
        let region = self.region(self.region_of(square));
        let rest = region - Bits::one(square);
        let mut trunk = rest & self.cats;
        loop {
            let wider = trunk | (self.beside(trunk) & rest);
            if wider == trunk {
                return region - trunk;
            }
            trunk = wider;
        }
    }
}
