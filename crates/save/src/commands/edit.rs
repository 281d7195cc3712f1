//! Edits: the one way that marks change.

use meowdoku_core::{Mark, Square};

use super::{Stop, Turn, refuse};
use crate::{
    draft::Halt,
    parts::{Aside, Entry, Hint, Name, RefusalCode, Run},
    say,
    wire::{Cause, Change, Edit},
    work::board,
};

impl Turn<'_, '_> {
    /// Applies a tab's edit. `cats` are all the cats of the solved board that its author saw.
    pub(super) fn edit(
        &mut self,
        changes: &[Change],
        cause: Cause,
        cats: Option<&[Square]>,
    ) -> Result<(), Stop> {
        let puzzle = &self.layout.puzzle;
        if changes.len() > puzzle.size().pow(2)
            || !changes.iter().all(|change| puzzle.contains(change.square))
        {
            return refuse(
                RefusalCode::Invalid,
                say!(
                    "refusal.off-board",
                    "The edit names a square that is not on the board."
                ),
            );
        }
        let mut edit = self.new_edit(cause);
        for &change in changes {
            if !self.change(change, &mut edit) {
                self.outcome.skipped.push(change.square);
            }
        }
        if self.run.hearts.is_none() && cats.is_some_and(|cats| self.solves(cats)) {
            self.impose_solution(&mut edit);
            self.outcome.skipped.clear();
        }
        if !self.outcome.skipped.is_empty() {
            let message = match (self.outcome.skipped.len(), &self.run.hearts) {
                (_, Some(_)) => say!(
                    "refusal.squares-fixed",
                    "Part of that move was left out: a checked square is fixed, or another device got there first."
                ),
                (1, None) => say!(
                    "refusal.square-changed",
                    "One square was left alone, because another device had changed it."
                ),
                (count, None) => say!(
                    "refusal.squares-changed",
                    "{count} squares were left alone, because another device had changed them.",
                    count = count
                ),
            };
            self.outcome.refusal = Some(RefusalCode::SquaresChanged.because(message));
        }
        let tried = cause == Cause::Play && self.run.bookmark.is_some();
        Ok(self.record(edit, tried.then_some(Aside::Tried))?)
    }

    pub(super) fn new_edit(&self, cause: Cause) -> Edit {
        Edit {
            seat: self.seat,
            cause,
            changes: Vec::new(),
            misses: Vec::new(),
        }
    }

    /// Changes one square if it still holds what the author saw, and hearts allow it.
    pub(super) fn change(&mut self, mut change: Change, edit: &mut Edit) -> bool {
        let Change { square, from, to } = change;
        if self.run.marks.get(square) != from || self.run.out_of_hearts() {
            return false;
        }
        if let Some(hearts) = &mut self.run.hearts {
            if from == Mark::Cat || hearts.misses.contains(&square) {
                return false;
            }
            if to == Mark::Cat && !self.layout.solution.contains(square) {
                hearts.left = hearts.left.saturating_sub(1);
                hearts.misses.push(square);
                edit.misses.push(square);
                change.to = Mark::Cross;
            }
        }
        if change.to != from && self.run.marks.apply(change) {
            edit.changes.push(change);
        }
        true
    }

    /// A playable puzzle has one solution, so any cats that obey the rules are that one.
    pub(super) fn solves(&self, cats: &[Square]) -> bool {
        cats.len() == self.layout.puzzle.size()
            && self.layout.solution.cats().all(|cat| cats.contains(&cat))
    }

    /// Makes the author's winning board stand, whatever other devices have done to the cats.
    fn impose_solution(&mut self, edit: &mut Edit) {
        for square in self.layout.puzzle.squares() {
            let from = self.run.marks.get(square);
            match (self.layout.solution.contains(square), from == Mark::Cat) {
                (true, false) => self.change(
                    Change {
                        square,
                        from,
                        to: Mark::Cat,
                    },
                    edit,
                ),
                (false, true) => self.change(
                    Change {
                        square,
                        from,
                        to: Mark::Empty,
                    },
                    edit,
                ),
                _ => continue,
            };
        }
    }

    /// Logs what an edit did, and sees whether it won.
    pub(super) fn record(&mut self, edit: Edit, aside: Option<Aside>) -> Result<(), Halt> {
        if edit.changes.is_empty() && edit.misses.is_empty() {
            return Ok(());
        }
        self.time_mark();
        let marks = &self.run.marks;
        self.run
            .hint
            .take_if(|hint| !Hint::outlasts(hint, &edit, marks));
        let moves_cat = |change: &Change| change.from == Mark::Cat || change.to == Mark::Cat;
        self.run.asked &= edit.misses.is_empty() && !edit.changes.iter().any(moves_cat);
        self.run.shared |= self.guest;
        self.run
            .credits
            .note(&edit.changes, self.author, &self.layout.solution);
        let ms = self.run.clock.up_to(self.made.at);
        self.log(&Entry {
            ms,
            guest: self.guest,
            aside,
            edit,
        })?;

        let Self {
            draft, layout, run, ..
        } = self;
        if run.marks.cats() == layout.puzzle.size() && board(layout, &run.marks).is_solved() {
            (run.solved, run.hint, run.bookmark) = (Some(ms), None, None);
            draft.record_solve(layout, run, self.made, self.command.day)?;
            // A run that its first command solves has never been counted as open.
            if draft.get::<Run>(&Name::Run(layout.id))?.is_some() {
                draft.head.open = draft.head.open.saturating_sub(1);
                draft.index_run(layout, run)?;
            }
        }
        Ok(())
    }

    fn log(&mut self, entry: &Entry) -> Result<(), Halt> {
        let (draft, log) = (&mut *self.draft, &mut self.run.log);
        // Frames take their edits from the tail, so it is emptied only before a commit's first one,
        // unless the commit has so many that no frame could tell of them all.
        let committed = draft.save.get::<Run>(&Name::Run(self.layout.id))?;
        if log.is_overfull() || committed.is_some_and(|stored| stored.log == *log) {
            let before = log.bytes;
            let all_logs = draft.caps.save_log_bytes.min(draft.caps.bytes / 2);
            let room = (draft.caps.run_log_bytes.saturating_sub(before))
                .min(all_logs.saturating_sub(draft.head.logged));
            if let Some((name, chunk)) = log.spill(if draft.is_full() { 0 } else { room }) {
                draft.head.logged += log.bytes - before;
                draft.put(name, chunk);
            }
        }
        log.append(entry);
        // No other part need show it: a line can be tried and kept within one commit.
        draft.head.format = draft.head.format.max(entry.format());
        if draft.is_full() {
            log.spill(0);
        }
        Ok(())
    }
}
