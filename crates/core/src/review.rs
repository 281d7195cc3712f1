//! Judges a cat after the fact: what could have told the player to put it there?

use crate::Technique::{CommonAttack, Confinement, DeepWhatIf, Pair, Set, Single, WhatIf};
use crate::bits::{Bits, with_words};
use crate::budget::Budget;
use crate::deduce::{self, what_if};
use crate::grid::{Grid, KINDS, Position};
use crate::{Board, Mark, Solution, Square, Technique, walk};

const LADDER: [Technique; 7] = [
    Single,
    Confinement,
    CommonAttack,
    Pair,
    Set,
    WhatIf,
    DeepWhatIf,
];

/// The work that one verdict's what-ifs may take.
const WORK: u64 = 300_000;
/// The longest what-if chain that a player may well see before a pair or a set.
const SHORT_CHAIN: usize = 2;

/// What stands behind a cat that a player placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The cat was forced. This is the hardest technique on the easiest way to see that.
    Deduced(Technique),
    /// The cat is right, but nothing in view forced it yet.
    Guess,
    /// The cat is not in the solution.
    Mistake,
}

/// Judges a cat placed on `square`, given the board just before.
///
/// Only the right cats already placed count as known. The cat is deduced if it becomes the last
/// candidate of a unit after any number of steps that cross squares out, written down or not, with
/// at most one other cat found on the way and not yet placed. What-ifs count where nothing easier
/// is left, and short ones also where the only other way on is a pair or a set. A cat that is
/// further off still counts if the player's own right crosses left it alone in a unit, and earns
/// the technique that proves them.
///
/// So a guess is a cat that was at least two other cats away, with rival squares still open.
///
/// ```
/// use meowdoku_core::{Board, Puzzle, Solution, Square, Technique, Verdict, justify};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let verdict = |row, column| justify(&Board::new(&puzzle), &solution, Square::new(row, column));
/// assert_eq!(verdict(0, 1), Verdict::Deduced(Technique::Single));
/// assert_eq!(verdict(0, 0), Verdict::Mistake);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the solution belongs to a larger puzzle.
pub fn justify(board: &Board, solution: &Solution, square: Square) -> Verdict {
    if !solution.contains(square) {
        return Verdict::Mistake;
    }
    let technique = with_words!(board.puzzle().size(), W => behind::<W>(board, solution, square));
    technique.map_or(Verdict::Guess, Verdict::Deduced)
}

fn behind<const W: usize>(board: &Board, solution: &Solution, cat: Square) -> Option<Technique> {
    let puzzle = board.puzzle();
    let grid = &Grid::<W>::of(puzzle);
    let mut position = grid.start();
    let mut crosses = Bits::EMPTY;
    for (index, square) in puzzle.squares().enumerate() {
        match (board.mark(square), solution.contains(square)) {
            (Mark::Cat, true) if square != cat => position = grid.place(position, index),
            (Mark::Cross, false) => crosses.insert(index),
            _ => {}
        }
    }
    let mut review = Review {
        grid,
        cat: puzzle.index(cat),
        budget: Budget::new(WORK),
    };
    let routes = [
        review.in_view(position),
        review.written_out(position, crosses),
    ];
    routes.into_iter().flatten().min()
}

struct Review<'a, const W: usize> {
    grid: &'a Grid<W>,
    cat: usize,
    budget: Budget,
}

impl<const W: usize> Review<'_, W> {
    /// The easiest technique that forces the cat with at most one other cat kept in mind.
    fn in_view(&mut self, mut position: Position<W>) -> Option<Technique> {
        let Self { grid, cat, .. } = *self;
        let mut was_stuck = false;
        for ceiling in LADDER {
            position = self.cross_out(position, ceiling);
            let others: Bits<W> = grid
                .open_units(&position)
                .filter_map(|(_, inside)| inside.only())
                .collect();
            was_stuck |= ceiling == CommonAttack && others.is_empty();
            let leads_here = |other| {
                let further = self.cross_out(grid.place(position, other), ceiling);
                self.is_forced(&further)
            };
            if others.contains(cat)
                || others.iter().any(leads_here)
                || (ceiling == WhatIf && was_stuck && self.rivals_fail_at_once(&position))
            {
                return Some(ceiling);
            }
        }
        None
    }

    /// If the player's crosses force the cat, the easiest technique that gets there by any route.
    fn written_out(&self, mut position: Position<W>, crosses: Bits<W>) -> Option<Technique> {
        let candidates = position.candidates - crosses;
        if !self.is_forced(&Position {
            candidates,
            ..position
        }) {
            return None;
        }
        LADDER.into_iter().find(|&ceiling| {
            walk::hardest(self.grid, &mut position, ceiling);
            position.cats.contains(self.cat)
        })
    }

    fn is_forced(&self, position: &Position<W>) -> bool {
        self.grid
            .open_units(position)
            .any(|(_, inside)| inside.only() == Some(self.cat))
    }

    /// Whether short what-ifs dispose of all the other candidates in one of the cat's units.
    fn rivals_fail_at_once(&mut self, position: &Position<W>) -> bool {
        let Self { grid, cat, budget } = self;
        KINDS.into_iter().any(|kind| {
            let inside = grid.units[kind][grid.home(*cat, kind)] & position.candidates;
            let mut rivals = inside.iter().filter(|square| square != cat);
            rivals
                .all(|rival| what_if::within(grid, position, rival, SHORT_CHAIN, budget).is_some())
        })
    }

    /// Crosses out what it can, until the cat is forced, without finding any other cat.
    fn cross_out(&mut self, mut position: Position<W>, ceiling: Technique) -> Position<W> {
        while !self.is_forced(&position) {
            // To argue from a unit with one candidate is to have found its cat.
            let mut view = position;
            for (unit, _) in self
                .grid
                .open_units(&position)
                .filter(|(_, inside)| inside.len() == 1)
            {
                view.open[unit.kind] &= !unit.mask;
            }
            if let Some(deduction) = deduce::crossing(self.grid, &view, ceiling) {
                position = deduction.apply(self.grid, position);
            } else if view == position
                && let Some(chain) = what_if::any(self.grid, &position, ceiling, &mut self.budget)
            {
                position.candidates.remove(chain.supposed);
            } else {
                break;
            }
        }
        position
    }
}
