//! Opens and closes the current runs of a save.

use std::sync::Arc;

use meowdoku_core::Puzzle;

use super::{Stop, refuse};
use crate::{
    draft::{Draft, Halt},
    parts::{Boards, Layout, Name, RefusalCode, Run},
    say,
    wire::{Command, PuzzleId},
};

/// With fewer runs than this, a save is far below any sensible limit of bytes.
const FEW_RUNS: u64 = 16;
/// How many of the oldest boards are looked at for one that was never marked.
const MAX_LOOKED_AT: usize = 16;

impl Draft<'_> {
    /// The layout of a command's puzzle, and its current run if the save has one.
    pub(super) fn find_run(
        &self,
        command: &Command,
    ) -> Result<(Arc<Layout>, Option<Arc<Run>>), Stop> {
        let id = command.puzzle;
        if let Some(layout) = self.get(&Name::Layout(id))? {
            return Ok((layout, self.get(&Name::Run(id))?));
        }
        if let Some(layout) = self.catalog.listed(id) {
            return Ok((Arc::clone(layout), None));
        }
        let source = command.layout.as_ref().ok_or_else(|| {
            RefusalCode::UnknownPuzzle.because(say!(
                "refusal.unknown-puzzle",
                "This server does not have that puzzle."
            ))
        })?;
        let bad = |cause: &dyn std::fmt::Display| {
            RefusalCode::BadPuzzle.because(say!(
                "refusal.bad-puzzle",
                "That cannot be played: {cause}.",
                cause = cause.to_string()
            ))
        };
        let puzzle = Puzzle::from_rows(&source.rows).map_err(|error| bad(&error))?;
        if PuzzleId::of(&puzzle) != id {
            return Err(bad(&"the layout does not match the puzzle's id").into());
        }
        let origin = self.catalog.origin_of(&puzzle, &source.origin);
        Ok((
            self.worked
                .admit(puzzle, origin)?
                .map_err(|error| bad(&error))?,
            None,
        ))
    }

    pub(crate) fn first_run(&mut self, layout: &Layout) -> Result<Run, Halt> {
        Ok(Run {
            // The board of an old solve may be gone.
            solved_before: self.has_solved(layout.id)?,
            ..Run::first(layout.puzzle.size(), self.head.next_log())
        })
    }

    /// Makes sure that one more run may be unfinished. At the limit, a puzzle that was never marked goes.
    pub(super) fn make_room_for_run(&mut self) -> Result<(), Stop> {
        self.index_if_large()?;
        // Only a solve makes room, so a full save must be able to have one puzzle open.
        if self.head.open > 0 {
            self.check_not_full()?;
        }
        if self.head.open >= self.caps.runs && self.is_indexed() {
            let Boards(open) = self.copy_of(&Name::Boards { solved: false })?;
            let runs =
                self.get_each::<Run>(open.iter().take(MAX_LOOKED_AT).map(|&id| Name::Run(id)))?;
            let spare = open.into_iter().zip(runs).find(|(id, run)| {
                !self.is_shown(*id) && run.as_ref().is_some_and(|run| !run.started)
            });
            if let Some((id, _)) = spare {
                self.close_unsolved_run(id)?;
            }
        }
        if self.head.open < self.caps.runs {
            return Ok(());
        }
        refuse(
            RefusalCode::TooManyRuns,
            say!(
                "refusal.many-runs",
                "This save has {count} unfinished puzzles, which is the limit. Finish one to start another.",
                count = self.head.open
            ),
        )
    }

    /// Refuses what would add to a save that is past its limit of bytes. Marks are never refused.
    pub(super) fn check_not_full(&self) -> Result<(), Stop> {
        if self.is_full() {
            return refuse(
                RefusalCode::TooManyRuns,
                say!(
                    "refusal.full",
                    "This save is full. Finish some of its puzzles to make room."
                ),
            );
        }
        Ok(())
    }

    /// A save counts its bytes from the moment that it has enough runs for them to matter.
    pub(crate) fn index_if_large(&mut self) -> Result<(), Halt> {
        if self.head.open as u64 + self.head.past.end >= FEW_RUNS {
            self.ensure_index()?;
        }
        Ok(())
    }

    /// Gives a puzzle that has no run this one.
    pub(crate) fn open_run(&mut self, layout: Arc<Layout>, run: Run) -> Result<(), Halt> {
        self.head.open += usize::from(run.solved.is_none());
        self.index_run(&layout, &run)?;
        self.put(Name::Run(layout.id), run);
        self.put_shared(Name::Layout(layout.id), layout);
        Ok(())
    }

    pub(super) fn index_run(&mut self, layout: &Layout, run: &Run) -> Result<(), Halt> {
        let solved = run.solved.is_some();
        self.index_board(layout.id, (!solved || layout.is_own()).then_some(solved))
    }

    /// Puts a board on show in place of another.
    pub(crate) fn select_board(&mut self, id: PuzzleId, solved: bool) -> Result<(), Halt> {
        let previous = std::mem::replace(&mut self.head.selected, id);
        if !solved {
            self.index_board(id, Some(false))?;
        }
        self.drop_if_untouched(previous)
    }

    /// Whether a puzzle has only been looked at, and can be found again without this save.
    pub(crate) fn is_untouched(&self, id: PuzzleId) -> Result<bool, Halt> {
        self.need([Name::Run(id), Name::Layout(id)])?;
        let (run, layout) = (
            self.get::<Run>(&Name::Run(id))?,
            self.get::<Layout>(&Name::Layout(id))?,
        );
        Ok(run
            .zip(layout)
            .is_some_and(|(run, layout)| !run.started && !layout.is_own()))
    }

    /// Drops an untouched puzzle, unless guests may be on it.
    pub(super) fn drop_if_untouched(&mut self, id: PuzzleId) -> Result<(), Halt> {
        if self.is_untouched(id)? && !self.is_shown(id) {
            self.close_unsolved_run(id)?;
        }
        Ok(())
    }

    pub(crate) fn is_shown(&self, id: PuzzleId) -> bool {
        self.head.selected == id || self.shared_access().invited() == Some(id)
    }

    pub(crate) fn close_unsolved_run(&mut self, id: PuzzleId) -> Result<(), Halt> {
        self.head.open = self.head.open.saturating_sub(1);
        self.close_run(id)
    }

    pub(super) fn close_run(&mut self, id: PuzzleId) -> Result<(), Halt> {
        self.remove(Name::Run(id))?;
        self.remove(Name::Layout(id))?;
        self.index_board(id, None)
    }
}
