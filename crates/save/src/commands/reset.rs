//! Resets, and what becomes of moves that arrive after one.

use meowdoku_core::Mark;

use super::{Stop, Turn, refuse};
use crate::{
    Marks,
    parts::{Credits, Log, RefusalCode, Run},
    say,
    wire::{Action, Id},
};

impl Turn<'_, '_> {
    pub(super) fn reset(
        &mut self,
        new_run: &Id,
        seen: &Marks,
        hearts: bool,
        carry: bool,
    ) -> Result<(), Stop> {
        if *new_run == self.run.id || new_run.is_first_run() {
            return refuse(
                RefusalCode::Invalid,
                say!("refusal.run-id", "A reset needs a new run id."),
            );
        }
        if *seen != self.run.marks {
            return refuse(
                RefusalCode::BoardChanged,
                say!(
                    "refusal.board-changed",
                    "Another device changed the board first, so it was not reset, and moves made after the reset were dropped."
                ),
            );
        }
        if self.run.solved.is_some() {
            self.draft.make_room_for_run()?;
            self.draft.head.open += 1;
            self.draft.index_board(self.layout.id, Some(false))?;
            self.leave_race();
        } else if self.run.log.edits > 0 {
            self.draft.archive(&self.layout, &self.run, self.made.at)?;
        }
        let (size, log) = (self.layout.puzzle.size(), self.draft.head.next_log());
        let before_first_solve = self.run.solved.is_none() && !self.run.solved_before;
        self.run = if self.is_racing() || carry && before_first_solve {
            self.run.cleared(new_run.clone(), size, log)
        } else {
            self.run.restarted(new_run.clone(), size, log, self.made.at)
        };
        if !self.run.has_lost_a_heart() {
            self.run.choose_hearts(hearts && !self.is_racing());
        }
        Ok(())
    }

    /// Refuses a command on a run that has been reset. Its marks are dropped, but its time was
    /// spent on this puzzle all the same, and if it won, the solve is recorded.
    pub(super) fn too_late_for_run(&mut self) -> Result<(), Stop> {
        let won = match &self.command.action {
            Action::Edit { cats, .. } => cats.as_ref().is_some_and(|cats| self.solves(cats)),
            _ => false,
        };
        if self.run.solved.is_none() {
            let ms = self.count_late_time();
            // A late win leaves the board open, so a guest could repeat it until the player's own
            // solves had been pushed out.
            if won && !(self.guest && self.run.solved_before) {
                self.record_late_solve(ms)?;
                return refuse(
                    RefusalCode::WrongRun,
                    say!(
                        "refusal.solved-late",
                        "The puzzle was reset on another device. Your solve has been recorded all the same."
                    ),
                );
            }
        }
        refuse(
            RefusalCode::WrongRun,
            say!(
                "refusal.wrong-run",
                "The puzzle was reset on another device, so this move was dropped."
            ),
        )
    }

    /// Counts a late command's time, and gives the time of the run that its author was on.
    fn count_late_time(&mut self) -> u64 {
        // A pause of this run did not hide their board, and nothing that they did lifts it.
        let paused = self.run.clock.paused_at();
        self.run.clock.resume();
        // A guest's dropped mark does not make the run shared, so it must not let them run its clock.
        if self.run.replaced.is_none() && !self.guest {
            match self.command.action {
                Action::Start => self.begin_clock(),
                Action::Edit { .. } => self.time_mark(),
                _ => {}
            }
            self.run.begun |= matches!(self.command.action, Action::Start | Action::Edit { .. });
        }
        let spans = self.spans();
        let counts = self.run.has_begun() || self.run.replaced.is_some();
        let clock = self.run.replaced.as_mut().unwrap_or(&mut self.run.clock);
        if counts {
            self.made.count(spans, clock);
        }
        let ms = clock.up_to(self.made.at);
        paused.into_iter().for_each(|at| self.run.clock.pause(at));
        ms
    }

    fn record_late_solve(&mut self, ms: u64) -> Result<(), Stop> {
        let mut marks = vec![Mark::Empty; self.layout.puzzle.size().pow(2)];
        for (mark, square) in marks.iter_mut().zip(self.layout.puzzle.squares()) {
            if self.layout.solution.contains(square) {
                *mark = Mark::Cat;
            }
        }
        // Its moves were dropped, so it has nothing to replay.
        let mut log = Log::new(self.draft.head.next_log());
        log.abandon();
        let mut won = Run {
            id: self.command.run.clone(),
            marks: Marks::of(&marks),
            solved: Some(ms),
            shared: self.run.shared || self.guest,
            hint: None,
            credits: Credits::default(),
            bookmark: None,
            log,
            ..self.run.clone()
        };
        self.draft
            .record_solve(&self.layout, &mut won, self.made, self.command.day)?;
        self.run.solved_before = true;
        self.leave_race();
        Ok(())
    }
}
