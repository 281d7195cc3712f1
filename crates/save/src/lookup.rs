//! Answers the requests that look back. Each reads a bounded number of parts, however old the save.

use std::{ops::Range, sync::Arc};

use jiff::{ToSpan, civil::Date};

use crate::{
    draft::{Draft, Halt, Sender},
    parts::{Boards, Layout, Name, Past, Run, Solve, Solved, Totals},
    replay::Recording,
    review::stalls,
    say,
    wire::{
        Answer, BoardState, ErrorCode, ListedBoard, PastRun, Problem, Progress, PuzzleId, Request,
        SolveInfo,
    },
};

/// The most puzzles that one `progress` request may name.
const MAX_PUZZLES: usize = 64;
/// Pages of the largest boards, and of any solves, stay under 20 kB.
const BOARDS_A_PAGE: usize = 6;
const ROWS_A_PAGE: u64 = 25;
const MAX_WEEK_ROWS: usize = 180;
/// Stalls are looked for in the solves among this many of the latest past runs.
const RUNS_FOR_STALLS: u64 = 20;
/// A save with no more solves and past runs than this is cheap to read whole. Its index is built
/// for each answer and not stored, so looking at it leaves it in its format.
const SMALL_SAVE: u64 = 64;

/// An answer whose parts have been read.
#[expect(clippy::large_enum_variant, reason = "it is made and used at once")]
pub enum Lookup {
    /// It is complete.
    Ready(Answer),
    /// It takes searches, which may take long.
    Search(Box<dyn FnOnce() -> Result<Answer, Problem> + Send>),
}

impl Draft<'_> {
    /// Looks up any request that looks back, other than `history`. Commit the draft,
    /// since the first lookup in a large save builds its index.
    pub fn look_up(&mut self, sender: Sender, request: &Request) -> Result<Lookup, Halt> {
        self.require(sender, request.right())?;
        let answer = match *request {
            Request::Replay { puzzle, past } => {
                let recording = self.save.recording(sender.pass, puzzle, past)?;
                return Ok(Lookup::Search(Box::new(|| {
                    Ok(Answer::Replay(recording.replay()))
                })));
            }
            Request::Explain {
                puzzle,
                past,
                entry,
                square,
            } => {
                let recording = self.save.recording(sender.pass, puzzle, past)?;
                return Ok(Lookup::Search(Box::new(move || {
                    recording.explain(entry, square)
                })));
            }
            Request::Trends => {
                let weeks = self.totals()?.weekly_times(MAX_WEEK_ROWS);
                let solved = self.latest_solved_runs()?;
                return Ok(Lookup::Search(Box::new(move || {
                    Ok(Answer::Trends {
                        weeks,
                        stalls: stalls(&solved),
                    })
                })));
            }
            Request::Summary { today } => Answer::Summary(self.totals()?.summary(today)),
            Request::Progress { ref puzzles, month } => self.progress(puzzles, month)?,
            Request::Boards { solved, skip } => self.boards(solved, skip)?,
            Request::Solves { before } => self.solves(before)?,
            Request::Past { before } => self.past(before)?,
            _ => unreachable!("{request:?} is no lookup"),
        };
        Ok(Lookup::Ready(answer))
    }

    fn index_to_look(&mut self) -> Result<(), Halt> {
        if !self.is_indexed() && self.head.solves.end + self.head.past.end <= SMALL_SAVE {
            self.store_nothing();
        }
        self.ensure_index()
    }

    fn totals(&mut self) -> Result<Totals, Halt> {
        self.index_to_look()?;
        self.copy_of(&Name::Totals)
    }

    fn progress(&mut self, named: &[PuzzleId], month: Option<Date>) -> Result<Answer, Halt> {
        if named.len() > MAX_PUZZLES {
            let why = say!(
                "error.many-puzzles",
                "A request names at most {limit} puzzles.",
                limit = MAX_PUZZLES
            );
            return Err(Problem::new(ErrorCode::Malformed, why).into());
        }
        self.index_to_look()?;
        let days = month.into_iter().flat_map(|month| {
            month
                .first_of_month()
                .series(1.day())
                .take(month.days_in_month() as usize)
        });
        let dailies = days
            .filter_map(|day| Some((PuzzleId::of(&self.catalog.dailies().on(day)?), Some(day))));
        let wanted: Vec<_> = named.iter().map(|&id| (id, None)).chain(dailies).collect();
        self.need(
            wanted
                .iter()
                .flat_map(|&(id, _)| [Name::Run(id), Name::Solved(id)]),
        )?;

        let mut firsts = Vec::new();
        for &(id, _) in &wanted {
            // Once its first solve has been dropped, a puzzle shows its last.
            firsts.push(self.get::<Solved>(&Name::Solved(id))?.map(|record| {
                if self.head.solves.contains(&record.first) {
                    record.first
                } else {
                    record.last
                }
            }));
        }
        self.need(firsts.iter().flatten().map(|&number| Name::Solve(number)))?;
        let mut puzzles = Vec::new();
        for ((puzzle, date), first) in wanted.into_iter().zip(firsts) {
            let solve = first
                .map(|number| self.solve(number))
                .transpose()?
                .flatten();
            let run = self.get::<Run>(&Name::Run(puzzle))?;
            // The board of a first solve would only repeat it.
            let run =
                run.filter(|run| solve.is_none() || run.solved.is_none() || run.solved_before);
            puzzles.push(Progress {
                puzzle,
                date,
                board: run.map(|run| listed(&run, puzzle)),
                on_time: solve
                    .as_ref()
                    .is_some_and(|(solve, _)| solve.daily_on_time().is_some()),
                solve: solve.map(|(_, info)| info),
            });
        }
        Ok(Answer::Progress { puzzles })
    }

    fn boards(&mut self, solved: bool, skip: usize) -> Result<Answer, Halt> {
        self.index_to_look()?;
        let Boards(mut ids) = self.copy_of(&Name::Boards { solved })?;
        // A puzzle that is only being looked at goes when the player leaves it.
        let selected = self.head.selected;
        if self.is_untouched(selected)? {
            ids.retain(|id| *id != selected);
        }
        let page: Vec<_> = ids.iter().rev().skip(skip).take(BOARDS_A_PAGE).collect();
        self.need(
            page.iter()
                .flat_map(|&&id| [Name::Layout(id), Name::Run(id)]),
        )?;
        let mut boards = Vec::new();
        for &id in page {
            let parts = self
                .get::<Layout>(&Name::Layout(id))?
                .zip(self.get::<Run>(&Name::Run(id))?);
            boards.extend(parts.map(|(layout, run)| ListedBoard {
                puzzle: layout.info(),
                board: listed(&run, id),
            }));
        }
        let more = ids.len() > skip.saturating_add(BOARDS_A_PAGE);
        Ok(Answer::Boards { boards, more })
    }

    fn solves(&mut self, before: Option<u64>) -> Result<Answer, Halt> {
        self.index_to_look()?;
        let (page, next) = page(&self.head.solves, before, ROWS_A_PAGE);
        let found = self.get_each::<Solve>(page.clone().map(Name::Solve))?;
        self.need(
            found
                .iter()
                .flatten()
                .map(|solve| Name::Solved(solve.puzzle)),
        )?;
        let mut solves = Vec::new();
        for number in page.rev() {
            solves.extend(self.solve(number)?.map(|(_, info)| info));
        }
        Ok(Answer::Solves { solves, next })
    }

    fn solve(&self, number: u64) -> Result<Option<(Arc<Solve>, SolveInfo)>, Halt> {
        let Some(solve) = self.get::<Solve>(&Name::Solve(number))? else {
            return Ok(None);
        };
        let record = self.get::<Solved>(&Name::Solved(solve.puzzle))?;
        let past = (record.iter().flat_map(|record| &record.replays))
            .find(|(at, past)| *at == solve.at && self.head.past.contains(past))
            .map(|&(_, past)| past);
        let info = solve.info(record.is_some_and(|record| record.first == number), past);
        Ok(Some((solve, info)))
    }

    fn past(&self, before: Option<u64>) -> Result<Answer, Halt> {
        let (page, next) = page(&self.head.past, before, ROWS_A_PAGE);
        let found = self.get_each::<Past>(page.clone().map(Name::Past))?;
        let rows = page
            .zip(found)
            .filter_map(|(number, past)| Some(past?.info(number)));
        let mut past: Vec<PastRun> = rows.collect();
        past.reverse();
        Ok(Answer::Past { past, next })
    }

    fn latest_solved_runs(&self) -> Result<Vec<Recording>, Halt> {
        let (page, _) = page(&self.head.past, None, RUNS_FOR_STALLS);
        let found = self.get_each::<Past>(page.map(Name::Past))?;
        let solved = found
            .iter()
            .flatten()
            .filter(|past| past.run.solved.is_some());
        self.need(solved.clone().flat_map(|past| past.run.log.chunk_names()))?;
        Ok(solved
            .map(|past| self.save.record_of(&past.layout, &past.run))
            .collect())
    }
}

/// The last `size` numbers below `before`, and the `before` of the page after them.
fn page(kept: &Range<u64>, before: Option<u64>, size: u64) -> (Range<u64>, Option<u64>) {
    let end = before.unwrap_or(u64::MAX).min(kept.end);
    let start = end.saturating_sub(size).max(kept.start);
    (start..end, (start > kept.start).then_some(start))
}

/// A board in a list, which has no use for its hint.
fn listed(run: &Run, puzzle: PuzzleId) -> BoardState {
    BoardState {
        hint: None,
        ..run.state(puzzle)
    }
}
