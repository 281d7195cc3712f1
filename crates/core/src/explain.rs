//! Turns a deduction on bits into a [`Step`]: its marks, what to highlight, and its sentence.

use crate::bits::Bits;
use crate::deduce::Deduction;
use crate::deduce::what_if::Chain;
use crate::grid::{Grid, Position, REGION};
use crate::wording::{Said, Voice, Wording};
use crate::{Link, Mark, Reason, Square, Step, Technique, Unit};

/// Explains deductions that were found on `position`.
#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a, const W: usize> {
    pub grid: &'a Grid<W>,
    pub position: Position<W>,
    pub wording: &'a Wording<'a>,
}

impl<const W: usize> Explainer<'_, W> {
    /// The step for the cats that rule out a square which is still unmarked: the first, or `all`.
    pub fn ruled_out(&self, marks: &[Mark], all: bool) -> Option<Step> {
        let grid = self.grid;
        let empty: Bits<W> = (0..marks.len())
            .filter(|&square| marks[square] == Mark::Empty)
            .collect();
        let cats = self.position.cats.iter();
        let cats: Bits<W> = cats.filter(|&cat| grid.reach(cat).meets(empty)).collect();
        if all && cats.len() > 1 {
            let reason = Reason {
                squares: grid.list(cats),
                ..Reason::default()
            };
            let said = self.wording.ruled_out_by_all(cats.len());
            let crosses = grid.list(empty - self.position.candidates);
            return Some(crossing(Technique::RuledOut, said, crosses, reason));
        }
        let cat = cats.first()?;
        let crosses = grid.list(grid.reach(cat) & empty);
        let hit = |&(kind, _): &(usize, Unit)| grid.units[kind][grid.home(cat, kind)].meets(empty);
        let units = self.wording.puzzle.units(grid.square(cat));
        let targets: Vec<Unit> = units
            .into_iter()
            .enumerate()
            .filter(hit)
            .map(|(_, unit)| unit)
            .collect();
        let said = self.wording.ruled_out(grid.square(cat), &targets, &crosses);
        let reason = Reason {
            targets,
            squares: vec![grid.square(cat)],
            ..Reason::default()
        };
        Some(crossing(Technique::RuledOut, said, crosses, reason))
    }

    /// With `sweep`, a step that places a cat also crosses out the candidates that it rules out.
    pub fn deduction(&self, deduction: Deduction, sweep: bool) -> Step {
        let mut step = self.describe(deduction, Voice::Step);
        if !step.cats.is_empty() && !step.crosses.is_empty() {
            if sweep {
                return self.describe(deduction, Voice::Sweep);
            }
            step.crosses.clear();
        }
        step
    }

    pub fn what_if(&self, chain: &Chain) -> Step {
        let Self { grid, wording, .. } = *self;
        let supposed = grid.square(chain.supposed);
        let mut now = Self {
            position: grid.place(self.position, chain.supposed),
            ..*self
        };
        let mut links = vec![Link {
            cats: vec![supposed],
            crosses: grid.list(self.lost(&now.position)),
            ..link(wording.assumption(supposed), Vec::new())
        }];
        for &deduction in &chain.links {
            let step = now.describe(deduction, Voice::Link);
            let mut units = step.reason.units;
            if matches!(deduction, Deduction::Confined { .. }) {
                units.extend(step.reason.targets);
            }
            links.push(Link {
                text: step.text,
                phrase: step.phrase,
                cats: step.cats,
                crosses: step.crosses,
                units,
            });
            now.position = deduction.apply(grid, now.position);
        }
        let (technique, emptied) = (chain.technique(), chain.emptied.list());
        links.push(link(
            wording.contradiction(supposed, &emptied),
            emptied.clone(),
        ));
        let said = wording.what_if(supposed, technique, chain.links.len(), &emptied);
        let reason = Reason {
            units: Vec::new(),
            targets: emptied,
            squares: vec![supposed],
            chain: links,
        };
        crossing(technique, said, vec![supposed], reason)
    }

    /// The deduction with every candidate that it removes, even those that a new cat removes.
    fn describe(&self, deduction: Deduction, voice: Voice) -> Step {
        let Self {
            grid,
            position,
            wording,
        } = *self;
        let after = deduction.apply(grid, position);
        let source = deduction.source();
        let units = source.list();
        let squares = grid.list(grid.squares(source) & position.candidates);
        let crosses = grid.list(self.lost(&after));
        let (said, targets) = match deduction {
            Deduction::Single { square, .. } => {
                let whole = source.kind == REGION && grid.squares(source).len() == 1;
                (
                    wording.single(voice, &units, grid.square(square), whole),
                    Vec::new(),
                )
            }
            Deduction::Confined { to, .. } => {
                (wording.confined(voice, &units, &to.list()), to.list())
            }
            Deduction::Attack { .. } => (
                wording.attack(voice, &units, &squares, &crosses),
                units.clone(),
            ),
        };
        let reason = Reason {
            units,
            targets,
            squares,
            chain: Vec::new(),
        };
        Step {
            cats: grid.list(after.cats - position.cats),
            ..crossing(deduction.technique(), said, crosses, reason)
        }
    }

    /// The candidates that have been ruled out by the time of `later`.
    fn lost(&self, later: &Position<W>) -> Bits<W> {
        self.position.candidates - later.candidates - later.cats
    }
}

/// A step that places no cat.
fn crossing(technique: Technique, said: Said, crosses: Vec<Square>, reason: Reason) -> Step {
    Step {
        technique,
        text: said.text,
        phrase: Some(said.phrase),
        cats: Vec::new(),
        crosses,
        reason,
    }
}

/// A link that marks nothing.
fn link(said: Said, units: Vec<Unit>) -> Link {
    Link {
        text: said.text,
        phrase: Some(said.phrase),
        cats: Vec::new(),
        crosses: Vec::new(),
        units,
    }
}
