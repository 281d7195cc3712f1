//! Rounds: every step that a position allows, taken at once.
//!
//! A round is monotone as each technique is, so a position with fewer candidates is never behind
//! another after as many rounds.

use super::what_if::{self, Chain};
use super::{Deduction, every};
use crate::Technique;
use crate::budget::Budget;
use crate::grid::{Grid, Position};

/// The longest what-if chain in a round. With chains of any length, one round finishes most puzzles.
const SHORT_CHAIN: usize = 2;

/// A step without its words.
#[derive(Clone)]
pub(crate) enum Inference {
    Plain(Deduction),
    WhatIf(Chain),
}

impl Inference {
    /// A chain with no link is a common attack.
    pub fn of(chain: Chain) -> Self {
        match chain.links.is_empty() {
            true => Self::Plain(Deduction::Attack {
                unit: chain.emptied,
            }),
            false => Self::WhatIf(chain),
        }
    }

    /// The technique, and the number of units that it argues from or of links in its chain.
    pub fn difficulty(&self) -> (Technique, usize) {
        match self {
            Self::Plain(deduction) => (deduction.technique(), deduction.source().len()),
            Self::WhatIf(chain) => (chain.technique(), chain.links.len()),
        }
    }

    pub fn apply<const W: usize>(&self, grid: &Grid<W>, mut position: Position<W>) -> Position<W> {
        match self {
            Self::Plain(deduction) => return deduction.apply(grid, position),
            Self::WhatIf(chain) => position.candidates.remove(chain.supposed),
        }
        position
    }

    /// The same argument on another position, if it holds there and changes something.
    pub fn on<const W: usize>(&self, grid: &Grid<W>, position: &Position<W>) -> Option<Self> {
        match self {
            Self::Plain(deduction) => deduction.holds(grid, position).then(|| self.clone()),
            Self::WhatIf(chain) => chain.on(grid, position).map(Self::of),
        }
    }
}

/// Takes one round with the techniques up to `ceiling`. Returns those of its inferences that add
/// something, in an order in which they can be taken one by one.
pub(crate) fn take<const W: usize>(
    grid: &Grid<W>,
    position: &mut Position<W>,
    ceiling: Technique,
) -> Vec<Inference> {
    let start = *position;
    let plain = every(grid, &start, ceiling).into_iter();
    let mut all: Vec<_> = plain.map(Inference::Plain).collect();
    if ceiling >= Technique::WhatIf {
        all.extend((1..=SHORT_CHAIN).flat_map(|links| what_ifs(grid, &start, links)));
    }
    // Cats go last, since a unit that has its cat can no longer be argued from.
    all.sort_by_key(|inference| inference.difficulty().0 == Technique::Single);
    all.retain(|inference| {
        let (before, after) = (*position, inference.apply(grid, start));
        position.cats |= after.cats;
        position.candidates &= after.candidates;
        (position.open.iter_mut().zip(after.open)).for_each(|(open, after)| *open &= after);
        *position != before
    });
    all
}

/// A what-if for each candidate that a chain of at most `links` singles refutes.
pub(crate) fn what_ifs<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    links: usize,
) -> impl Iterator<Item = Inference> {
    position.candidates.iter().filter_map(move |supposed| {
        // Each candidate has its own allowance, which a short chain cannot use up.
        let mut budget = Budget::new(2_000);
        what_if::within(grid, position, supposed, links, &mut budget).map(Inference::of)
    })
}
