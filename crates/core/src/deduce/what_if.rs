//! What-ifs: suppose a cat, deduce until some unit is left empty, and keep the chain short.

use super::{Deduction, Outcome, follow};
use crate::Technique;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::grid::{Grid, Position, Units};

/// The work that may go into finding a shorter chain once there is one.
const SHORTENING_WORK: u64 = 20_000;

/// A proof that no cat goes on `supposed`.
#[derive(Clone)]
pub(crate) struct Chain {
    pub supposed: usize,
    /// What follows from a cat there, each needed for what comes after it.
    pub links: Vec<Deduction>,
    /// The unit that is then left with no candidate.
    pub emptied: Units,
}

impl Chain {
    pub fn technique(&self) -> Technique {
        match self
            .links
            .iter()
            .all(|link| link.technique() == Technique::Single)
        {
            true => Technique::WhatIf,
            false => Technique::DeepWhatIf,
        }
    }

    /// What is needed of this proof on another position, if it still holds there.
    pub fn on<const W: usize>(&self, grid: &Grid<W>, position: &Position<W>) -> Option<Self> {
        let supposed = Some(self.supposed).filter(|&it| position.candidates.contains(it))?;
        let mut now = grid.place(*position, supposed);
        let (mut links, mut rest) = (Vec::new(), self.links.iter());
        loop {
            if let Some((emptied, _)) = grid.open_units(&now).find(|(_, it)| it.is_empty()) {
                return Some(Self {
                    supposed,
                    links,
                    emptied,
                });
            }
            let link = *rest.find(|link| link.holds(grid, &now))?;
            now = link.apply(grid, now);
            links.push(link);
        }
    }
}

/// Some chain of the easier kind of what-if that has one, if that is no harder than `ceiling`.
pub(crate) fn any<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    ceiling: Technique,
    budget: &mut Budget,
) -> Option<Chain> {
    depths(ceiling).find_map(|inside| Trials::new(grid, position, inside).next(budget))
}

/// Like [`any`], but the chain is the shortest that the budget can find.
pub(crate) fn shortest<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    budget: &mut Budget,
) -> Option<Chain> {
    depths(Technique::DeepWhatIf).find_map(|inside| {
        let mut trials = Trials::new(grid, position, inside);
        let first = trials.next(budget)?;
        budget.lend(SHORTENING_WORK, |budget| {
            let mut chains = vec![first];
            chains.extend(std::iter::from_fn(|| trials.next(budget)));
            let doomed: Vec<usize> = chains.iter().map(|chain| chain.supposed).collect();
            let best = chains.into_iter().min_by_key(|chain| chain.links.len())?;
            // A trial takes singles as they come, and another order may end sooner.
            let lengths = if inside == Technique::Single {
                1..best.links.len()
            } else {
                0..0
            };
            let mut tries =
                lengths.flat_map(|length| doomed.iter().map(move |&square| (square, length)));
            tries
                .find_map(|(square, length)| within(grid, position, square, length, budget))
                .or(Some(best))
        })
    })
}

/// For each kind of what-if up to `ceiling`, the hardest technique it uses inside the assumption.
fn depths(ceiling: Technique) -> impl Iterator<Item = Technique> {
    [
        (Technique::WhatIf, Technique::Single),
        (Technique::DeepWhatIf, Technique::Set),
    ]
    .into_iter()
    .filter_map(move |(technique, inside)| (technique <= ceiling).then_some(inside))
}

/// Supposes a cat on each candidate in turn.
struct Trials<'a, const W: usize> {
    grid: &'a Grid<W>,
    position: &'a Position<W>,
    inside: Technique,
    untried: Bits<W>,
}

impl<'a, const W: usize> Trials<'a, W> {
    fn new(grid: &'a Grid<W>, position: &'a Position<W>, inside: Technique) -> Self {
        Self {
            grid,
            position,
            inside,
            untried: position.candidates,
        }
    }

    /// The chain of the next candidate that leads to a contradiction.
    fn next(&mut self, budget: &mut Budget) -> Option<Chain> {
        let mut links = Vec::new();
        while let Some(supposed) = self.untried.first() {
            self.untried.remove(supposed);
            links.clear();
            let start = self.grid.place(*self.position, supposed);
            let mut end = start;
            match follow(self.grid, &mut end, self.inside, budget, |link| {
                links.push(link)
            })
            .ok()?
            {
                Outcome::Emptied(emptied) => {
                    let links = needed(self.grid, start, &links, emptied);
                    return Some(Chain {
                        supposed,
                        links,
                        emptied,
                    });
                }
                // A cat that this one forces can lead no further than this one did.
                Outcome::Solved | Outcome::Stuck => self.untried -= end.cats,
            }
        }
        None
    }
}

/// Drops the links that play no part in emptying the unit.
fn needed<const W: usize>(
    grid: &Grid<W>,
    start: Position<W>,
    links: &[Deduction],
    emptied: Units,
) -> Vec<Deduction> {
    let mut positions = vec![start];
    for (i, link) in links.iter().enumerate() {
        positions.push(link.apply(grid, positions[i]));
    }
    let mut must_go = grid.squares(emptied);
    let mut kept = Vec::new();
    for (&link, change) in links.iter().zip(positions.windows(2)).rev() {
        let (before, after) = (change[0].candidates, change[1].candidates);
        if (before - after).meets(must_go) {
            kept.push(link);
            must_go |= match link {
                Deduction::Confined { from, to } => grid.squares(from) - grid.squares(to),
                _ => grid.squares(link.source()) - before,
            };
        }
    }
    kept.reverse();
    kept
}

/// A chain of at most `length` singles that refutes a cat on `supposed`.
pub(crate) fn within<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    supposed: usize,
    length: usize,
    budget: &mut Budget,
) -> Option<Chain> {
    let start = grid.place(*position, supposed);
    let (mut links, emptied) = extend(grid, start, Bits::EMPTY, length, budget)?;
    links.reverse();
    Some(Chain {
        supposed,
        links,
        emptied,
    })
}

/// The links come back last first. Singles commute, so one that has been `passed` over is never
/// taken later, and each set of them is tried once.
fn extend<const W: usize>(
    grid: &Grid<W>,
    position: Position<W>,
    mut passed: Bits<W>,
    length: usize,
    budget: &mut Budget,
) -> Option<(Vec<Deduction>, Units)> {
    budget.spend(2).ok()?;
    if let Some((emptied, _)) = grid
        .open_units(&position)
        .find(|(_, inside)| inside.is_empty())
    {
        return Some((Vec::new(), emptied));
    }
    let rest = length.checked_sub(1)?;
    grid.open_units(&position).find_map(|(unit, inside)| {
        let square = inside.only().filter(|&square| !passed.contains(square))?;
        passed.insert(square);
        let (mut links, emptied) =
            extend(grid, grid.place(position, square), passed, rest, budget)?;
        links.push(Deduction::Single { unit, square });
        Some((links, emptied))
    })
}
