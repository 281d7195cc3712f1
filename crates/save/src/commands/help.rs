//! Hints and reveals. Help is part of the run, so it is stored, as Assisted, before anyone sees it.

use std::sync::Arc;

use meowdoku_core::{Hint as Found, reveal};

use super::Turn;
use crate::{
    draft::Halt,
    parts::Hint,
    say,
    wire::{Cause, Change},
    work::board,
};

impl Turn<'_, '_> {
    pub(super) fn hint(&mut self) -> Result<(), Halt> {
        let pressed_again = matches!(self.run.hint.as_deref(), Some(Hint::Mistake { .. }));
        let found = self.draft.worked.hint(
            &self.layout,
            &self.run.marks,
            self.draft.head.settings.auto_cross,
        )?;
        let hint = match found.clone() {
            Found::Step(step) => Hint::Step {
                step: step.into(),
                link: 0,
            },
            Found::Mistake(mistake) => Hint::Mistake {
                text: if pressed_again {
                    mistake.wrong_text
                } else {
                    mistake.text
                },
                phrase: None,
                units: mistake.units,
                squares: mistake.squares,
                wrong: pressed_again.then_some(mistake.wrong),
            },
            Found::NoStep => {
                let why = say!(
                    "hint.no-step",
                    "No step can be found from here. You can reveal one cat instead."
                );
                Hint::None {
                    text: why.english,
                    phrase: why.phrase,
                }
            }
        };
        self.run.assisted |= !matches!(hint, Hint::None { .. });
        self.run.hint = Some(Arc::new(hint));
        Ok(())
    }

    /// The hint may have closed meanwhile on another device, which is no fault.
    pub(super) fn walk(&mut self, to: usize) {
        if let Some(Hint::Step { step, link }) = self.run.hint.as_mut().map(Arc::make_mut) {
            *link = to.min(step.reason.chain.len().saturating_sub(1));
        }
    }

    pub(super) fn reveal(&mut self) -> Result<(), Halt> {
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
        self.record(edit)
    }
}
