//! The way from a board to one of its cats: how near it is, and the steps that matter on the way.

use std::cmp::Reverse;

use crate::Technique::{CommonAttack, Confinement, DeepWhatIf, Pair, Set, Single, WhatIf};
use crate::bits::Bits;
use crate::budget::Budget;
use crate::deduce::round::{self, Inference};
use crate::deduce::what_if;
use crate::grid::{Grid, Position};
use crate::walk::{self, STEP_WORK, WALK_WORK};
use crate::{Board, Mark, Solution, Square, Technique};

/// The rounds within which a cat counts as deduced.
const NEAR: usize = 2;
/// The ceilings to try for a cat that is near, and for one at any distance.
const NEAR_LADDER: [Technique; 6] = [Single, Confinement, CommonAttack, Pair, Set, WhatIf];
const LADDER: [Technique; 6] = [Single, Confinement, CommonAttack, Pair, Set, DeepWhatIf];

/// Inferences that, taken in order from `start`, leave `cat` the last candidate of a unit.
pub(crate) struct Route<const W: usize> {
    pub start: Position<W>,
    pub inferences: Vec<Inference>,
    pub cat: usize,
}

impl<const W: usize> Route<W> {
    pub fn hardest(&self) -> Technique {
        let techniques = self.inferences.iter().map(|each| each.difficulty().0);
        techniques.max().unwrap_or(Single)
    }
}

/// Finds routes from the right marks of a board.
pub(crate) struct Finder<'a, const W: usize> {
    grid: &'a Grid<W>,
    /// What the right cats alone say.
    cats: Position<W>,
    /// What they say with the right crosses.
    pub known: Position<W>,
}

impl<'a, const W: usize> Finder<'a, W> {
    /// A cat on `sought` is taken as not yet placed.
    pub fn new(
        grid: &'a Grid<W>,
        board: &Board,
        solution: &Solution,
        sought: Option<Square>,
    ) -> Self {
        let (mut cats, mut crosses) = (grid.start(), Bits::EMPTY);
        for (index, square) in board.puzzle().squares().enumerate() {
            match (board.mark(square), solution.contains(square)) {
                (Mark::Cat, true) if Some(square) != sought => cats = grid.place(cats, index),
                (Mark::Cross, false) => crosses.insert(index),
                _ => {}
            }
        }
        let mut known = cats;
        known.candidates -= crosses;
        Self { grid, cats, known }
    }

    /// Whether the cat is within [`NEAR`] rounds.
    pub fn is_near(&self, cat: usize) -> bool {
        let needs_what_ifs = || walk::hardest(self.grid, &mut self.grid.start(), Set).is_none();
        self.near(cat, Set).is_some() || (needs_what_ifs() && self.near(cat, WhatIf).is_some())
    }

    /// The easiest way to the cat that a player is likely to have taken.
    ///
    /// If their crosses already leave it alone in a unit, it is the way to those crosses.
    pub fn route(&self, cat: usize) -> Option<Route<W>> {
        let grid = self.grid;
        let crossed = grid.forcing(&self.known, cat).is_some();
        let start = if crossed { self.cats } else { self.known };
        let far = |ceiling| self.until(start, ceiling, |now| grid.forcing(now, cat).is_some());
        // Easy steps may get there only by way of many other cats, where a harder one is direct.
        let direct = |ceiling: Technique| {
            let next = || self.until(start, ceiling.min(Set), |now| !self.forced(now).is_empty());
            let next = next().filter(|(_, end)| grid.forcing(end, cat).is_some());
            next.map(|(way, _)| way).or_else(|| self.near(cat, ceiling))
        };
        let is_direct = !crossed && (self.is_near(cat) || direct(Set).is_some());
        let way = is_direct.then(|| NEAR_LADDER.into_iter().find_map(direct));
        let way = way
            .flatten()
            .or_else(|| Some(LADDER.into_iter().find_map(far)?.0))?;
        self.pruned(start, &way, cat)
    }

    /// Of the first cats that the easiest techniques find, the one with the shortest route.
    pub fn easiest(&self) -> Option<Route<W>> {
        let next = |ceiling| self.until(self.known, ceiling, |now| !self.forced(now).is_empty());
        let (way, end) = LADDER.into_iter().find_map(next)?;
        let cats = self.forced(&end).iter();
        let routes = cats.filter_map(|cat| self.pruned(self.known, &way, cat));
        routes.min_by_key(|route| route.inferences.len())
    }

    /// The squares that are the last candidate of a unit.
    fn forced(&self, position: &Position<W>) -> Bits<W> {
        let units = self.grid.open_units(position);
        units.filter_map(|(_, inside)| inside.only()).collect()
    }

    fn near(&self, cat: usize, ceiling: Technique) -> Option<Vec<Inference>> {
        let (mut now, mut way) = (self.known, Vec::new());
        for _ in 0..NEAR {
            if self.grid.forcing(&now, cat).is_none() {
                way.extend(round::take(self.grid, &mut now, ceiling));
            }
        }
        self.grid.forcing(&now, cat).map(|_| way)
    }

    /// Takes rounds until `done`. As in hints, what-ifs come singly and only where nothing else does.
    fn until(
        &self,
        mut now: Position<W>,
        ceiling: Technique,
        done: impl Fn(&Position<W>) -> bool,
    ) -> Option<(Vec<Inference>, Position<W>)> {
        let (grid, mut way, mut budget) = (self.grid, Vec::new(), Budget::new(WALK_WORK));
        while !done(&now) {
            let taken = round::take(grid, &mut now, ceiling.min(Set));
            if taken.is_empty() {
                let shortest = |budget: &mut Budget| what_if::shortest(grid, &now, budget);
                let chain = (ceiling > Set).then(|| budget.lend(STEP_WORK, shortest))??;
                now.candidates.remove(chain.supposed);
                way.push(Inference::of(chain));
            }
            way.extend(taken);
        }
        Some((way, now))
    }

    /// Drops each inference that the cat can do without, hardest first.
    fn pruned(&self, start: Position<W>, way: &[Inference], cat: usize) -> Option<Route<W>> {
        let mut route = self.followed(start, way.iter(), cat)?;
        // To drop one may change those after it, so this goes on until a whole pass drops none.
        loop {
            let way = route.inferences.clone();
            let mut order: Vec<usize> = (0..way.len()).collect();
            order.sort_by_key(|&at| Reverse((way[at].difficulty(), at)));
            let mut kept = vec![true; way.len()];
            for at in order {
                kept[at] = false;
                let rest = way
                    .iter()
                    .zip(&kept)
                    .filter_map(|(it, kept)| kept.then_some(it));
                match self.followed(start, rest, cat) {
                    Some(shorter) => route = shorter,
                    None => kept[at] = true,
                }
            }
            if route.inferences.len() == way.len() {
                return Some(route);
            }
        }
    }

    /// Takes those of the inferences that hold, one by one, until the cat is forced.
    fn followed<'i>(
        &self,
        start: Position<W>,
        mut way: impl Iterator<Item = &'i Inference>,
        cat: usize,
    ) -> Option<Route<W>> {
        let (grid, mut now, mut inferences) = (self.grid, start, Vec::new());
        while grid.forcing(&now, cat).is_none() {
            let inference = way.find_map(|inference| inference.on(grid, &now))?;
            now = inference.apply(grid, now);
            inferences.push(inference);
        }
        Some(Route {
            start,
            inferences,
            cat,
        })
    }
}
