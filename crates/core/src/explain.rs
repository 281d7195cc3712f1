//! Turns a deduction on bits into a [`Step`]: its marks, what to highlight, and its sentence.

use crate::bits::Bits;
use crate::deduce::Deduction;
use crate::deduce::what_if::Chain;
use crate::grid::{Grid, Position, REGION};
use crate::wording::{Voice, Wording};
use crate::{Link, Mark, Reason, Step, Technique, Unit};

/// Explains deductions that were found on `position`.
#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a, const W: usize> {
    pub grid: &'a Grid<W>,
    pub position: Position<W>,
    pub wording: &'a Wording<'a>,
}

impl<const W: usize> Explainer<'_, W> {
    /// The step for the first cat that rules out a square which is still unmarked.
    pub fn ruled_out(&self, marks: &[Mark]) -> Option<Step> {
        let grid = self.grid;
        let empty: Bits<W> = (0..marks.len())
            .filter(|&square| marks[square] == Mark::Empty)
            .collect();
        let cat = self
            .position
            .cats
            .iter()
            .find(|&cat| grid.reach(cat).meets(empty))?;
        let crosses = grid.list(grid.reach(cat) & empty);
        let hit = |&(kind, _): &(usize, Unit)| grid.units[kind][grid.home(cat, kind)].meets(empty);
        let units = self.wording.puzzle.units(grid.square(cat));
        let targets: Vec<Unit> = units
            .into_iter()
            .enumerate()
            .filter(hit)
            .map(|(_, unit)| unit)
            .collect();
        Some(Step {
            technique: Technique::RuledOut,
            text: self.wording.ruled_out(grid.square(cat), &targets, &crosses),
            cats: Vec::new(),
            crosses,
            reason: Reason {
                targets,
                squares: vec![grid.square(cat)],
                ..Reason::default()
            },
        })
    }

    pub fn deduction(&self, deduction: Deduction) -> Step {
        let mut step = self.describe(deduction, Voice::Step);
        // On the real board, what the new cat rules out is a step of its own.
        if !step.cats.is_empty() {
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
            text: wording.assumption(supposed),
            cats: vec![supposed],
            crosses: grid.list(self.lost(&now.position)),
            units: Vec::new(),
        }];
        for &deduction in &chain.links {
            let Step {
                text,
                cats,
                crosses,
                reason,
                ..
            } = now.describe(deduction, Voice::Link);
            let mut units = reason.units;
            units.extend(
                reason
                    .targets
                    .into_iter()
                    .filter(|_| matches!(deduction, Deduction::Confined { .. })),
            );
            links.push(Link {
                text,
                cats,
                crosses,
                units,
            });
            now.position = deduction.apply(grid, now.position);
        }
        let emptied = chain.emptied.list();
        links.push(Link {
            text: wording.contradiction(supposed, &emptied),
            cats: Vec::new(),
            crosses: Vec::new(),
            units: emptied.clone(),
        });
        Step {
            technique: chain.technique(),
            text: wording.what_if(supposed, chain.technique(), chain.links.len(), &emptied),
            cats: Vec::new(),
            crosses: vec![supposed],
            reason: Reason {
                units: Vec::new(),
                targets: emptied,
                squares: vec![supposed],
                chain: links,
            },
        }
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
        let (text, targets) = match deduction {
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
        Step {
            technique: deduction.technique(),
            text,
            cats: grid.list(after.cats - position.cats),
            crosses,
            reason: Reason {
                units,
                targets,
                squares,
                chain: Vec::new(),
            },
        }
    }

    /// The candidates that have been ruled out by the time of `later`.
    fn lost(&self, later: &Position<W>) -> Bits<W> {
        self.position.candidates - later.candidates - later.cats
    }
}
