//! Hints and reveals. Help is part of the run, so it is stored, as Assisted, before anyone sees it.

use std::sync::Arc;

use meowdoku_core::{Hint, reveal};

use super::Turn;
use crate::{
    draft::Halt,
    wire::{Cause, Change, OpenHint},
    work::board,
};

const NO_STEP: &str = "No step can be found from here. You can reveal one cat instead.";

impl Turn<'_, '_> {
    pub(super) fn hint(&mut self) -> Result<(), Halt> {
        let pressed_again = matches!(self.run.hint.as_deref(), Some(OpenHint::Mistake { .. }));
        let found = self.draft.worked.hint(
            &self.layout,
            &self.run.marks,
            self.draft.head.settings.auto_cross,
        )?;
        let hint = match found.clone() {
            Hint::Step(step) => OpenHint::Step { step, link: 0 },
            Hint::Mistake(mistake) => OpenHint::Mistake {
                text: if pressed_again {
                    mistake.wrong_text
                } else {
                    mistake.text
                },
                units: mistake.units,
                squares: mistake.squares,
                wrong: pressed_again.then_some(mistake.wrong),
            },
            Hint::NoStep => OpenHint::None {
                text: NO_STEP.to_owned(),
            },
        };
        self.run.assisted |= !matches!(hint, OpenHint::None { .. });
        self.run.hint = Some(Arc::new(hint));
        Ok(())
    }

    /// The hint may have closed meanwhile on another device, which is no fault.
    pub(super) fn walk(&mut self, to: usize) {
        if let Some(OpenHint::Step { step, link }) = self.run.hint.as_mut().map(Arc::make_mut) {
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
        self.outcome.revealed.clone_from(&edit.changes);
        self.record(edit)
    }
}
