//! Backtracking search for solutions, under the solver and the generator.
//!
//! Most boards fall to a plain search that branches on the unit with the fewest candidates. The
//! rest get a careful one, which deduces all it can before each branch, prefers units that have
//! caused dead ends, and restarts so that an unlucky first branch is not final.

use std::ops::ControlFlow;

use crate::bits::{Bits, ones};
use crate::budget::Budget;
use crate::deduce::{self, Outcome};
use crate::grid::{Grid, KINDS, Position, Units};
use crate::puzzle::MAX_SIZE;
use crate::{Technique, TooHard};

/// The work that the plain search gets before the careful one takes over.
const PLAIN_WORK: u64 = 400;
/// The work of the careful search's first run. Each restart gets half as much again.
const FIRST_RUN_WORK: u64 = 20_000;

/// Why a search ended before it had tried everything.
enum Stop {
    Enough,
    OutOfWork,
}

/// The cats of every solution, or of two if there are more.
pub(crate) fn two_solutions<const W: usize>(
    grid: &Grid<W>,
    budget: &mut Budget,
) -> Result<Vec<Bits<W>>, TooHard> {
    let mut found = Vec::new();
    let mut keep = |cats| {
        // A restart may come upon the first solution again.
        if !found.contains(&cats) {
            found.push(cats);
        }
        found.len() == 2
    };
    let mut flow = budget.lend(PLAIN_WORK, |budget| {
        plain(grid, grid.start(), budget, &mut keep)
    });
    let mut careful = Careful {
        grid,
        dead_ends: [[1; MAX_SIZE]; 3],
    };
    let mut work = FIRST_RUN_WORK;
    while let ControlFlow::Break(Stop::OutOfWork) = flow {
        if budget.is_spent() {
            return Err(TooHard);
        }
        flow = budget.lend(work, |budget| {
            careful.search(grid.start(), budget, &mut keep)
        });
        work += work / 2;
    }
    Ok(found)
}

/// The cats of some solution that extends the position.
pub(crate) fn any_solution<const W: usize>(
    grid: &Grid<W>,
    position: Position<W>,
    budget: &mut Budget,
) -> Result<Option<Bits<W>>, TooHard> {
    let mut found = None;
    let mut keep = |cats| {
        found = Some(cats);
        true
    };
    match plain(grid, position, budget, &mut keep) {
        ControlFlow::Break(Stop::OutOfWork) => Err(TooHard),
        _ => Ok(found),
    }
}

/// Passes each solution to `keep`, until that says it has enough.
fn plain<const W: usize>(
    grid: &Grid<W>,
    mut position: Position<W>,
    budget: &mut Budget,
    keep: &mut impl FnMut(Bits<W>) -> bool,
) -> ControlFlow<Stop> {
    let choices = loop {
        if position.is_solved() {
            return report(position, keep);
        }
        if budget.spend(1).is_err() {
            return ControlFlow::Break(Stop::OutOfWork);
        }
        let cats_before = position.cats;
        let mut fewest = (usize::MAX, Bits::EMPTY);
        for kind in KINDS {
            let mut unseen = position.open[kind];
            while let Some(index) = ones(unseen & position.open[kind]).next() {
                unseen &= !(1 << index);
                let candidates = grid.units[kind][index] & position.candidates;
                match candidates.len() {
                    0 => return ControlFlow::Continue(()),
                    1 => {
                        position = candidates
                            .iter()
                            .fold(position, |at, cat| grid.place(at, cat))
                    }
                    count if count < fewest.0 => fewest = (count, candidates),
                    _ => {}
                }
            }
        }
        if position.cats == cats_before {
            break fewest.1;
        }
    };
    choices
        .iter()
        .try_for_each(|square| plain(grid, grid.place(position, square), budget, keep))
}

fn report<const W: usize>(
    solved: Position<W>,
    keep: &mut impl FnMut(Bits<W>) -> bool,
) -> ControlFlow<Stop> {
    if keep(solved.cats) {
        ControlFlow::Break(Stop::Enough)
    } else {
        ControlFlow::Continue(())
    }
}

struct Careful<'a, const W: usize> {
    grid: &'a Grid<W>,
    /// One more than the number of times each unit has run out of candidates. Kept over restarts.
    dead_ends: [[u64; MAX_SIZE]; 3],
}

impl<const W: usize> Careful<'_, W> {
    fn search(
        &mut self,
        mut position: Position<W>,
        budget: &mut Budget,
        keep: &mut impl FnMut(Bits<W>) -> bool,
    ) -> ControlFlow<Stop> {
        loop {
            match deduce::follow(self.grid, &mut position, Technique::Set, budget, |_| {}) {
                Err(TooHard) => return ControlFlow::Break(Stop::OutOfWork),
                Ok(Outcome::Solved) => return report(position, keep),
                Ok(Outcome::Emptied(unit)) => {
                    self.dead_ends[unit.kind][unit.first()] += 1;
                    return ControlFlow::Continue(());
                }
                Ok(Outcome::Stuck) => {}
            }
            let Some(square) = self.branch(&position) else {
                return ControlFlow::Continue(());
            };
            self.search(self.grid.place(position, square), budget, keep)?;
            position.candidates.remove(square);
        }
    }

    /// A candidate of the unit that has the fewest for its number of dead ends.
    fn branch(&self, position: &Position<W>) -> Option<usize> {
        let score = |&(unit, candidates): &(Units, Bits<W>)| {
            ((candidates.len() as u64) << 32) / self.dead_ends[unit.kind][unit.first()]
        };
        self.grid.open_units(position).min_by_key(score)?.1.first()
    }
}
