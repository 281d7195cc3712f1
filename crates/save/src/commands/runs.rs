//! The life of runs within a save: opening, ending, and making room.

use std::sync::Arc;

use meowdoku_core::Puzzle;

use super::Stop;
use crate::{
    draft::{Draft, Halt},
    parts::{Layout, Name, Origin, Past, Refusal, RefusalCode, Run, Solve},
    say,
    wire::{Command, PuzzleId},
};

/// Each past run that is dropped costs a read, so a backlog is worked off a few at a time. Two of
/// them may be on show, and so stay.
const MAX_DROPPED_AT_ONCE: usize = 5;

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

    pub(super) fn first_run(&mut self, layout: &Layout) -> Run {
        Run::first(layout.puzzle.size(), self.head.next_log())
    }

    pub(super) fn check_room_for_run(&self) -> Result<(), Refusal> {
        if self.head.open < self.caps.runs {
            return Ok(());
        }
        let message = say!(
            "refusal.many-runs",
            "This save has {count} unfinished puzzles, which is the limit. Finish one to start another.",
            count = self.head.open
        );
        Err(RefusalCode::TooManyRuns.because(message))
    }

    /// Gives a puzzle that has no run this one.
    pub(crate) fn open_run(&mut self, layout: Arc<Layout>, run: Run) {
        self.head.open += usize::from(run.solved.is_none());
        self.put(Name::Run(layout.id), run);
        self.put_shared(Name::Layout(layout.id), layout);
    }

    /// Drops a puzzle that was only looked at, unless the player made it or guests may be on it.
    pub(super) fn drop_if_untouched(&mut self, id: PuzzleId) -> Result<(), Halt> {
        let untouched = self
            .get::<Run>(&Name::Run(id))?
            .is_some_and(|run| !run.started);
        let custom = self
            .get::<Layout>(&Name::Layout(id))?
            .is_some_and(|layout| layout.origin == Origin::Custom {});
        if untouched && !custom && !self.is_shown(id) {
            self.close_run(id);
            self.head.open = self.head.open.saturating_sub(1);
        }
        Ok(())
    }

    fn is_shown(&self, id: PuzzleId) -> bool {
        let invitation = self.save.access().invitation;
        self.head.selected == id || invitation.is_some_and(|(invited, _)| invited == id)
    }

    fn close_run(&mut self, id: PuzzleId) {
        self.remove(Name::Run(id));
        self.remove(Name::Layout(id));
    }

    pub(super) fn record_solve(
        &mut self,
        layout: &Arc<Layout>,
        run: &Run,
        at: u64,
    ) -> Result<(), Halt> {
        // A run that its first command solves has never been counted as open.
        if self.get::<Run>(&Name::Run(layout.id))?.is_some() {
            self.head.open = self.head.open.saturating_sub(1);
        }
        let solve = Solve {
            puzzle: layout.id,
            name: layout.name.clone(),
            size: layout.puzzle.size(),
            grade: layout.grade,
            origin: layout.origin.clone(),
            at,
            ms: run.ms(),
            assisted: run.assisted || run.helped_before,
            shared: run.shared,
            hearts: run.hearts.as_ref().map(|hearts| hearts.left),
            unranked: run.hearts.as_ref().is_some_and(|hearts| hearts.unranked),
        };
        self.add_solve(solve);
        self.archive(layout, run, at)
    }

    pub(crate) fn add_solve(&mut self, solve: Solve) {
        self.put(Name::Solve(self.head.solves.end), solve);
        self.head.solves.end += 1;
        if self.head.solves.end - self.head.solves.start > self.caps.solves {
            self.remove(Name::Solve(self.head.solves.start));
            self.head.solves.start += 1;
        }
    }

    /// Keeps an ended run for replay, in place of the oldest if need be.
    pub(crate) fn archive(&mut self, layout: &Arc<Layout>, run: &Run, at: u64) -> Result<(), Halt> {
        for _ in 0..MAX_DROPPED_AT_ONCE {
            let kept = (self.head.past.end - self.head.past.start) as usize;
            // A quarter of the logs' room stays free for the runs in progress.
            if kept > 0
                && (kept >= self.caps.runs || self.head.logged > self.caps.save_log_bytes / 4 * 3)
            {
                self.drop_oldest_past()?;
            }
        }
        self.add_past(Arc::new(Past {
            layout: Arc::clone(layout),
            run: run.clone(),
            at,
        }));
        Ok(())
    }

    fn add_past(&mut self, past: Arc<Past>) {
        self.put_shared(Name::Past(self.head.past.end), past);
        self.head.past.end += 1;
    }

    /// A solved board goes with its past run, which is what caps their number. So while someone is
    /// shown that board, its past run goes to the back instead.
    fn drop_oldest_past(&mut self) -> Result<(), Halt> {
        let name = Name::Past(self.head.past.start);
        if let Some(past) = self.get::<Past>(&name)? {
            let (id, log) = (past.layout.id, &past.run.log);
            let current = self.get::<Run>(&Name::Run(id))?;
            let is_current = current.is_some_and(|run| run.log.number == log.number);
            if is_current && self.is_shown(id) {
                self.add_past(past);
            } else {
                if is_current {
                    self.close_run(id);
                }
                log.chunk_names().for_each(|chunk| self.remove(chunk));
                self.head.logged = self.head.logged.saturating_sub(log.bytes);
            }
        }
        self.remove(name);
        self.head.past.start += 1;
        Ok(())
    }
}
