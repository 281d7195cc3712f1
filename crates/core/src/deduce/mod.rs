//! The techniques, on bits and without words, for hints, grades, the solver and the generator.
//!
//! Every technique is monotone: a square that it rules out stays ruled out, by it or an easier one,
//! when there are fewer candidates. So the order of steps never changes where they lead, and always
//! taking the easiest one finds the hardest technique that a puzzle cannot do without.

pub(crate) mod round;
mod sets;
pub(crate) mod what_if;

use crate::bits::Bits;
use crate::budget::Budget;
use crate::grid::{Grid, KINDS, Position, Units};
use crate::{Technique, TooHard};

/// A deduction that needs no assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deduction {
    /// The unit has only this candidate.
    Single { unit: Units, square: usize },
    /// The candidates of `from` all lie in as many units, `to`: a confinement, pair or set.
    Confined { from: Units, to: Units },
    /// Squares outside the unit attack all its candidates.
    Attack { unit: Units },
}

/// Why there is no further deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved,
    /// This unit has neither a cat nor a candidate.
    Emptied(Units),
    Stuck,
}

impl Deduction {
    pub fn technique(self) -> Technique {
        match self {
            Self::Single { .. } => Technique::Single,
            Self::Attack { .. } => Technique::CommonAttack,
            Self::Confined { from, .. } => match from.len() {
                1 => Technique::Confinement,
                2 => Technique::Pair,
                _ => Technique::Set,
            },
        }
    }

    /// The units whose candidates the argument looks at.
    pub fn source(self) -> Units {
        match self {
            Self::Single { unit, .. } | Self::Attack { unit } => unit,
            Self::Confined { from, .. } => from,
        }
    }

    /// Whether the argument can be made on this position, and changes it.
    pub fn holds<const W: usize>(self, grid: &Grid<W>, position: &Position<W>) -> bool {
        let source = self.source();
        let inside = grid.squares(source) & position.candidates;
        let sound = match self {
            Self::Single { square, .. } => inside.only() == Some(square),
            Self::Confined { to, .. } => (inside - grid.squares(to)).is_empty(),
            Self::Attack { .. } => true,
        };
        let open = source.mask & !position.open[source.kind] == 0;
        sound && open && self.apply(grid, *position) != *position
    }

    pub fn apply<const W: usize>(self, grid: &Grid<W>, mut position: Position<W>) -> Position<W> {
        match self {
            Self::Single { square, .. } => return grid.place(position, square),
            Self::Confined { from, to } => {
                position.candidates -= grid.squares(to) - grid.squares(from)
            }
            Self::Attack { unit } => {
                let inside = grid.squares(unit) & position.candidates;
                position.candidates -= grid.common_reach(inside, position.candidates - inside);
            }
        }
        position
    }
}

/// The easiest deduction that is no harder than `ceiling`.
pub(crate) fn easiest<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    ceiling: Technique,
) -> Result<Deduction, Outcome> {
    if position.is_solved() {
        return Err(Outcome::Solved);
    }
    let mut single = None;
    grid.open_units(position)
        .try_for_each(|(unit, candidates)| {
            if candidates.is_empty() {
                return Err(Outcome::Emptied(unit));
            }
            if single.is_none() {
                single = candidates
                    .only()
                    .map(|square| Deduction::Single { unit, square });
            }
            Ok(())
        })?;
    single
        .or_else(|| crossing(grid, position, ceiling))
        .ok_or(Outcome::Stuck)
}

/// The easiest deduction, no harder than `ceiling`, that crosses squares out.
fn crossing<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    ceiling: Technique,
) -> Option<Deduction> {
    let allows = |technique| ceiling >= technique;
    None.or_else(|| {
        allows(Technique::Confinement).then(|| plainest(grid, position, confinement))?
    })
    .or_else(|| allows(Technique::CommonAttack).then(|| plainest(grid, position, common_attack))?)
    .or_else(|| allows(Technique::Pair).then(|| sets::smallest(grid, position))?)
    .filter(|deduction| allows(deduction.technique()))
}

/// Applies the easiest deduction until there is none, showing each to `see`.
pub(crate) fn follow<const W: usize>(
    grid: &Grid<W>,
    position: &mut Position<W>,
    ceiling: Technique,
    budget: &mut Budget,
    mut see: impl FnMut(Deduction),
) -> Result<Outcome, TooHard> {
    loop {
        match easiest(grid, position, ceiling) {
            Ok(deduction) => {
                budget.spend(work(deduction.technique()))?;
                see(deduction);
                *position = deduction.apply(grid, *position);
            }
            Err(outcome) => {
                budget.spend(if outcome == Outcome::Stuck {
                    work(ceiling)
                } else {
                    1
                })?;
                return Ok(outcome);
            }
        }
    }
}

/// Roughly what it costs to try every technique up to this one.
fn work(technique: Technique) -> u64 {
    match technique {
        Technique::RuledOut | Technique::Single => 1,
        Technique::Confinement => 3,
        Technique::CommonAttack => 6,
        _ => 20,
    }
}

/// Every deduction no harder than `ceiling` that the position allows, easiest first.
pub(crate) fn every<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    ceiling: Technique,
) -> Vec<Deduction> {
    let mut units: Vec<_> = grid.open_units(position).collect();
    units.sort_by_key(|(_, inside)| inside.len());
    let mut found = Vec::new();
    for (unit, inside) in units {
        match inside.only() {
            Some(square) => found.push(Deduction::Single { unit, square }),
            None => {
                found.extend(confinement(grid, position, unit, inside));
                found.extend(common_attack(grid, position, unit, inside));
            }
        }
    }
    if ceiling >= Technique::Pair {
        found.extend(sets::every(grid, position));
    }
    found.retain(|deduction| deduction.technique() <= ceiling);
    found.sort_by_key(|deduction| (deduction.technique(), deduction.source().len()));
    found
}

fn confinement<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    from: Units,
    inside: Bits<W>,
) -> Option<Deduction> {
    let first = inside.first()?;
    KINDS.into_iter().find_map(|kind| {
        let index = grid.home(first, kind);
        let host = grid.units[kind][index] & position.candidates;
        let to = Units::one(kind, index);
        ((inside - host).is_empty() && host != inside).then_some(Deduction::Confined { from, to })
    })
}

fn common_attack<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    unit: Units,
    inside: Bits<W>,
) -> Option<Deduction> {
    let attackers = grid.common_reach(inside, position.candidates - inside);
    (!attackers.is_empty()).then_some(Deduction::Attack { unit })
}

/// Of the units that yield a deduction, the one with the fewest candidates is the easiest to check.
fn plainest<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    find: impl Fn(&Grid<W>, &Position<W>, Units, Bits<W>) -> Option<Deduction>,
) -> Option<Deduction> {
    let found = grid.open_units(position).filter_map(|(unit, inside)| {
        find(grid, position, unit, inside).map(|found| (inside.len(), found))
    });
    found
        .min_by_key(|&(candidates, _)| candidates)
        .map(|(_, deduction)| deduction)
}
