//! Setting the whole board at once: going back to a bookmark, and a position from a picture.

use meowdoku_core::Colour;

use super::{Stop, Turn, refuse};
use crate::{
    Marks,
    draft::Halt,
    parts::{Aside, RefusalCode},
    say,
    wire::{Cause, Change, Edit},
};

impl Turn<'_, '_> {
    /// Sets a bookmark, unless one is set: two devices may try the same line.
    pub(super) fn try_line(&mut self) -> Result<(), Stop> {
        if self.run.hearts.is_some() {
            return refuse(
                RefusalCode::Invalid,
                say!(
                    "refusal.line-with-hearts",
                    "A line cannot be tried with hearts."
                ),
            );
        }
        self.draft.check_not_full()?;
        self.run
            .bookmark
            .get_or_insert_with(|| self.run.marks.clone());
        Ok(())
    }

    /// The line may have been kept meanwhile on another device, which is no fault.
    pub(super) fn go_back(&mut self) -> Result<(), Halt> {
        let Some(bookmark) = self.run.bookmark.take() else {
            return Ok(());
        };
        let edit = self.set_marks(&bookmark, Cause::Undo);
        self.record(edit, None)
    }

    pub(super) fn position(&mut self, marks: &Marks, colours: &[String]) -> Result<(), Stop> {
        let size = self.layout.puzzle.size();
        let named = |colour: &&Colour| colours.iter().any(|name| name == colour.name());
        let distinct = Colour::ALL.iter().filter(named).count();
        if !marks.fits(size) || !(colours.is_empty() || [colours.len(), distinct] == [size; 2]) {
            return refuse(
                RefusalCode::Invalid,
                say!(
                    "refusal.position-misfit",
                    "That position does not fit the puzzle."
                ),
            );
        }
        if !self.run.marks.is_blank() {
            return refuse(
                RefusalCode::BoardChanged,
                say!(
                    "refusal.position-late",
                    "The board already has marks, so the position was not set."
                ),
            );
        }
        self.draft.check_not_full()?;
        // Hearts would refuse the wrong marks that a position may hold.
        (self.run.hearts, self.run.bookmark) = (None, None);
        (self.run.brought, self.run.colours) = (true, colours.to_vec());
        self.begin_clock();
        self.run.begun = true;
        let edit = self.set_marks(marks, Cause::Play);
        Ok(self.record(edit, Some(Aside::Brought))?)
    }

    fn set_marks(&mut self, marks: &Marks, cause: Cause) -> Edit {
        let mut edit = self.new_edit(cause);
        for square in self.layout.puzzle.squares() {
            let (from, to) = (self.run.marks.get(square), marks.get(square));
            self.change(Change { square, from, to }, &mut edit);
        }
        edit
    }
}
