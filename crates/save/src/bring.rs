//! What a joining device brings along from the save that it had.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    draft::{Draft, Halt},
    parts::{Chunk, Layout, Log, Name, Part, Run, Solve},
    save::Save,
    wire::Joined,
};

impl Draft<'_> {
    /// Copies the solves that this save lacks, with their replays, and the boards that it has not marked.
    pub(crate) fn bring(&mut self, own: &Save, joined: &mut Joined) -> Result<(), Halt> {
        let known_past: HashSet<_> = (self.save.all()?)
            .filter_map(|(_, part)| match part {
                Part::Past(past) => Some((past.layout.id, past.at)),
                _ => None,
            })
            .collect();
        // A solved board lives as long as its past run, so it comes only along with that.
        let known_logs: HashSet<_> = (own.all()?)
            .filter_map(|(_, part)| match part {
                Part::Past(past) if known_past.contains(&(past.layout.id, past.at)) => {
                    Some(past.run.log.number)
                }
                _ => None,
            })
            .collect();
        // Runs come before past runs.
        let mut logs = HashMap::new();
        for (name, part) in own.all()? {
            match (name, part) {
                (Name::Run(id), Part::Run(run)) if !known_logs.contains(&run.log.number) => {
                    if let Some(layout) = own.get::<Layout>(&Name::Layout(*id))?
                        && self.comes_along(layout, run, joined)?
                    {
                        let log = self.copy_log(own, &run.log, &mut logs)?;
                        self.take_board(
                            layout,
                            Run {
                                log,
                                ..Run::clone(run)
                            },
                        )?;
                    }
                }
                (_, Part::Past(past)) if !known_logs.contains(&past.run.log.number) => {
                    let log = self.copy_log(own, &past.run.log, &mut logs)?;
                    self.archive(
                        &past.layout,
                        &Run {
                            log,
                            ..past.run.clone()
                        },
                        past.at,
                    )?;
                }
                _ => {}
            }
        }
        joined.solves = self.merge_solves(own)?;
        // What came along may be older than what was here, and change which solve was first.
        if self.is_indexed() || own.head().format > 1 {
            self.build_index()?;
        }
        Ok(())
    }

    /// Says whether a board comes along, and tells the player of it either way.
    fn comes_along(&self, layout: &Layout, run: &Run, joined: &mut Joined) -> Result<bool, Halt> {
        let (unsolved, marked) = (run.solved.is_none(), !run.marks.is_blank());
        let comes = match self.get::<Run>(&Name::Run(layout.id))? {
            Some(here) if here.marks == run.marks && (marked || here.started || !run.started) => {
                return Ok(false);
            }
            Some(here) => here.marks.is_blank(),
            None => {
                (run.started || layout.is_own()) && (!unsolved || self.head.open < self.caps.runs)
            }
        };
        if comes {
            joined.boards += usize::from(unsolved);
        } else if unsolved && run.log.edits > 0 && (marked || self.head.open >= self.caps.runs) {
            joined.left_behind.push(layout.name.clone());
        }
        Ok(comes)
    }

    /// Opens a run in place of any blank one, whose help and time still count against its rank.
    fn take_board(&mut self, layout: &Arc<Layout>, mut run: Run) -> Result<(), Halt> {
        if let Some(blank) = self.get::<Run>(&Name::Run(layout.id))? {
            self.head.open = self.head.open.saturating_sub(1);
            if run.solved.is_none() {
                run.helped_before |= blank.was_helped();
                run.untimed |= blank.has_begun();
            }
            blank
                .log
                .chunk_names()
                .try_for_each(|chunk| self.remove(chunk))?;
            self.head.logged = self.head.logged.saturating_sub(blank.log.bytes);
        }
        self.open_run(Arc::clone(layout), run)
    }

    /// Numbers the solves of both saves in order of time, and keeps the newest. Gives how many came.
    fn merge_solves(&mut self, own: &Save) -> Result<usize, Halt> {
        let solves_of = |save: &Save| -> Vec<Arc<Solve>> {
            let parts = save.held().filter_map(|(_, part)| match part {
                Part::Solve(solve) => Some(Arc::clone(solve)),
                _ => None,
            });
            parts.collect()
        };
        let (mut all, mut new) = (solves_of(self.save), solves_of(own));
        let known: HashSet<_> = all.iter().map(|solve| (solve.puzzle, solve.at)).collect();
        new.retain(|solve| !known.contains(&(solve.puzzle, solve.at)));
        if new.is_empty() {
            return Ok(0);
        }
        let end = self.head.solves.end + new.len() as u64;
        all.extend(new);
        all.sort_by_key(|solve| solve.at);
        all.drain(..all.len().saturating_sub(self.caps.solves as usize));
        let came = all
            .iter()
            .filter(|solve| !known.contains(&(solve.puzzle, solve.at)))
            .count();

        let kept = end - all.len() as u64..end;
        for number in self.head.solves.start..kept.start.min(self.head.solves.end) {
            self.remove(Name::Solve(number))?;
        }
        for (number, solve) in kept.clone().zip(all) {
            self.put_shared(Name::Solve(number), solve);
        }
        self.head.solves = kept;
        Ok(came)
    }

    /// Copies a log under a new number, once: a solved run and its past record share theirs.
    fn copy_log(
        &mut self,
        own: &Save,
        original: &Log,
        copied: &mut HashMap<u64, Log>,
    ) -> Result<Log, Halt> {
        if let Some(log) = copied.get(&original.number) {
            return Ok(log.clone());
        }
        let mut log = original.clone();
        log.number = self.head.next_log();
        if self.head.logged + log.bytes > self.caps.save_log_bytes {
            log.abandon();
        }
        self.head.logged += log.bytes;
        for (from, to) in original.chunk_names().zip(log.chunk_names()) {
            if let Some(chunk) = own.get::<Chunk>(&from)? {
                self.put_shared(to, Arc::clone(chunk));
            }
        }
        copied.insert(original.number, log.clone());
        Ok(log)
    }
}
