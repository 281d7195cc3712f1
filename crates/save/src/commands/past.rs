//! What is kept of runs that have ended, and what goes to make room for it.

use std::sync::Arc;

use jiff::civil::Date;

use super::time::Made;
use crate::{
    days::possible_day,
    draft::{Draft, Halt},
    parts::{Layout, Name, Past, Run, Solve},
};

/// Each past run that is dropped costs a read, so a backlog is worked off a few at a time. Two of
/// them may be on show, and so stay.
const MAX_DROPPED_AT_ONCE: usize = 5;

impl Draft<'_> {
    /// Records a solved run. `day` is the date on its solver's calendar.
    pub(super) fn record_solve(
        &mut self,
        layout: &Arc<Layout>,
        run: &mut Run,
        Made { at, now, .. }: Made,
        day: Option<Date>,
    ) -> Result<(), Halt> {
        self.ensure_index()?;
        let boards = [false, true].map(|solved| Name::Boards { solved });
        self.need(
            [Name::Totals, Name::Solved(layout.id)]
                .into_iter()
                .chain(boards),
        )?;
        run.solved_before |= self.has_solved(layout.id)?;
        // Building the index may just have found the stored run untimed.
        let stored = self.get::<Run>(&Name::Run(layout.id))?;
        run.untimed |= stored.is_some_and(|stored| stored.untimed && stored.id == run.id);
        let solve = Solve {
            puzzle: layout.id,
            name: layout.name.clone(),
            size: layout.puzzle.size(),
            grade: layout.grade,
            origin: layout.origin.clone(),
            at,
            ms: run.ms(),
            assisted: run.was_helped(),
            shared: run.shared,
            hearts: run.hearts.as_ref().map(|hearts| hearts.left),
            unranked: run.has_lost_every_heart(),
            day: day.map(|day| possible_day(day, at)),
            repeat: run.solved_before,
            brought: run.brought,
            untimed: run.untimed,
        };
        self.tell_of_solve(&solve, now)?;
        self.index_solve(&solve, self.head.solves.end)?;
        self.add_solve(solve)?;
        self.archive(layout, run, at)
    }

    /// Keeps a solve, in place of the oldest if need be.
    pub(crate) fn add_solve(&mut self, solve: Solve) -> Result<(), Halt> {
        self.put(Name::Solve(self.head.solves.end), solve);
        self.head.solves.end += 1;
        // Solves give way for size only when no past run is left to do so.
        let squeezed = self.is_full() && self.head.past.end - self.head.past.start <= 3;
        for _ in 0..MAX_DROPPED_AT_ONCE {
            let kept = self.head.solves.end - self.head.solves.start;
            if kept > self.caps.solves || kept > 1 && squeezed && self.is_full() {
                self.index_dropped_solve(self.head.solves.start)?;
                self.remove(Name::Solve(self.head.solves.start))?;
                self.head.solves.start += 1;
            }
        }
        Ok(())
    }

    /// Keeps an ended run for replay, in place of the oldest if need be.
    pub(crate) fn archive(&mut self, layout: &Arc<Layout>, run: &Run, at: u64) -> Result<(), Halt> {
        self.index_if_large()?;
        for _ in 0..MAX_DROPPED_AT_ONCE {
            let kept = (self.head.past.end - self.head.past.start) as usize;
            // A quarter of the room stays free for the runs in progress.
            let crowded = self.head.logged > self.caps.save_log_bytes / 4 * 3
                || self
                    .head
                    .bytes
                    .is_some_and(|bytes| bytes > self.caps.bytes / 4 * 3);
            if kept > 0 && (kept >= self.caps.runs || crowded) {
                self.drop_oldest_past()?;
            }
        }
        let run = Run {
            hint: None,
            asked: false,
            bookmark: None,
            replaced: None,
            ..run.clone()
        };
        self.add_past(Arc::new(Past {
            layout: Arc::clone(layout),
            run,
            at,
        }))
    }

    fn add_past(&mut self, past: Arc<Past>) -> Result<(), Halt> {
        self.index_past(&past, self.head.past.end)?;
        self.put_shared(Name::Past(self.head.past.end), past);
        self.head.past.end += 1;
        Ok(())
    }

    /// A solved board goes with its past run, which is what caps their number. So while someone is
    /// shown that board, its past run goes to the back instead.
    fn drop_oldest_past(&mut self) -> Result<(), Halt> {
        let name = Name::Past(self.head.past.start);
        if let Some(past) = self.get::<Past>(&name)? {
            let (id, log) = (past.layout.id, &past.run.log);
            if self.is_indexed() {
                self.need(log.chunk_names().chain([Name::Run(id), Name::Layout(id)]))?;
            }
            let current = self.get::<Run>(&Name::Run(id))?;
            let is_current = current.is_some_and(|run| run.log.number == log.number);
            if is_current && self.is_shown(id) {
                self.add_past(past)?;
            } else {
                if is_current {
                    self.close_run(id)?;
                }
                log.chunk_names().try_for_each(|chunk| self.remove(chunk))?;
                self.head.logged = self.head.logged.saturating_sub(log.bytes);
            }
        }
        self.remove(name)?;
        self.head.past.start += 1;
        Ok(())
    }
}
