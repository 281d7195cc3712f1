//! Hints, reveals and asking the audience. Help is part of the run, so it is stored, as Assisted, before anyone sees it.

use std::sync::Arc;

use meowdoku_core::{Hint as Found, Mark, reveal};

use super::{Stop, Turn, refuse};
use crate::{
    Marks,
    parts::{Hint, RefusalCode},
    say,
    wire::{Cause, Change, Edit},
    work::board,
};

impl Turn<'_, '_> {
    pub(super) fn hint(&mut self, bites: bool) -> Result<(), Stop> {
        if bites
            && let Some(Hint::Step {
                look, stays: true, ..
            }) = self.run.hint.as_mut().map(Arc::make_mut)
        {
            *look = false;
            return Ok(());
        }
        self.draft.check_not_full()?;
        let pressed_again = matches!(self.run.hint.as_deref(), Some(Hint::Mistake { .. }));
        let found = self.draft.worked.hint(
            &self.layout,
            &self.run.marks,
            self.draft.head.settings.auto_cross,
            bites,
        )?;
        let hint = match found.clone() {
            Found::Step(step) => Hint::Step {
                step: step.into(),
                link: 0,
                look: bites,
                stays: bites,
            },
            Found::Mistake(mistake) => Hint::Mistake {
                text: if pressed_again {
                    mistake.wrong_text
                } else {
                    mistake.text
                },
                phrase: Some(Box::new(if pressed_again {
                    mistake.wrong_phrase
                } else {
                    mistake.phrase
                })),
                units: mistake.units,
                squares: mistake.squares,
                wrong: pressed_again.then_some(mistake.wrong),
            },
            Found::NoStep => {
                let why = say!(
                    "hint.no-step",
                    "No step can be found from here. You can reveal part of the answer instead."
                );
                Hint::None {
                    text: why.english,
                    phrase: Some(why.phrase),
                }
            }
        };
        self.run.assisted |= !matches!(hint, Hint::None { .. });
        (self.run.hint, self.run.asked) = (Some(Arc::new(hint)), false);
        Ok(())
    }

    pub(super) fn ask_audience(&mut self) -> Result<(), Stop> {
        if !self.draft.save.is_watched() {
            return refuse(
                RefusalCode::Invalid,
                say!(
                    "refusal.no-audience",
                    "There is no audience to ask. Share a watch link first."
                ),
            );
        }
        (self.run.assisted, self.run.asked, self.run.hint) = (true, true, None);
        Ok(())
    }

    /// The hint may have closed meanwhile on another device, which is no fault.
    pub(super) fn walk(&mut self, to: usize) {
        if let Some(Hint::Step { step, link, .. }) = self.run.hint.as_mut().map(Arc::make_mut) {
            *link = to.min(step.reason.chain.len().saturating_sub(1));
        }
    }

    pub(super) fn reveal(&mut self) -> Result<(), Stop> {
        self.draft.check_not_full()?;
        let mut edit = self.new_edit(Cause::Reveal);
        for (square, to) in reveal(&board(&self.layout, &self.run.marks), &self.layout.solution) {
            self.change(
                Change {
                    square,
                    from: self.run.marks.get(square),
                    to,
                },
                &mut edit,
            );
        }
        self.run.assisted = true;
        self.outcome.revealed = edit.changes.iter().map(Into::into).collect();
        Ok(self.record(edit, None)?)
    }
}

impl Hint {
    /// Whether it stays open after an edit: one that made some of its marks, and no others.
    pub(super) fn outlasts(&self, edit: &Edit, marks: &Marks) -> bool {
        let Self::Step {
            step, stays: true, ..
        } = self
        else {
            return false;
        };
        let cats = step.cats.iter().map(|&square| (square, Mark::Cat));
        let wanted = cats.chain(step.crosses.iter().map(|&square| (square, Mark::Cross)));
        let its_own = |change: &Change| {
            wanted
                .clone()
                .any(|mark| mark == (change.square, change.to))
        };
        edit.misses.is_empty()
            && edit.changes.iter().all(its_own)
            && wanted
                .clone()
                .any(|(square, mark)| marks.get(square) != mark)
    }
}
