//! What groups hear and see of a save's dailies.

use jiff::{ToSpan, civil::Date};

use crate::{
    Marks,
    days::dates_at,
    draft::{Draft, Halt},
    notes::News,
    parts::{Layout, Name, Origin, Past, Run, Solve, Solved},
    replay::Recording,
    save::Save,
    wire::PuzzleId,
};

/// How far back a group's table goes.
const DAYS: i32 = 35;

/// A run as a group may show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveRun {
    /// Its marks.
    pub marks: Marks,
    /// How many of them are cats.
    pub cats: usize,
    /// Its time.
    pub ms: u64,
    /// The server time up to which that has been counted.
    pub until: u64,
    /// No screen may show its marks.
    pub paused: bool,
    /// It is solved.
    pub solved: bool,
}

/// The first and the last date that a table anywhere on Earth can show at the moment `now`.
fn recent(now: u64) -> [Date; 2] {
    let [earliest, latest] = dates_at(now);
    [earliest.saturating_sub(DAYS.days()), latest]
}

/// Whether a group keeps that date's table at the moment `now`.
pub fn is_recent(date: Date, now: u64) -> bool {
    let [first, last] = recent(now);
    (first..=last).contains(&date)
}

impl Save {
    /// A puzzle's current run, for a daily or a race. It reads that one part.
    pub fn live_board(&self, puzzle: PuzzleId) -> Result<Option<LiveRun>, Halt> {
        Ok(self.get::<Run>(&Name::Run(puzzle))?.map(|run| LiveRun {
            marks: run.marks.clone(),
            cats: run.marks.cats(),
            ms: run.ms(),
            until: run.clock.until(),
            paused: run.solved.is_none() && run.clock.paused_at().is_some(),
            solved: run.solved.is_some(),
        }))
    }

    /// The recording of a puzzle's first solve, while it is kept. The caller decides who may see it.
    pub fn first_solve_replay(&self, puzzle: PuzzleId) -> Result<Option<Recording>, Halt> {
        let Some(record) = self.get::<Solved>(&Name::Solved(puzzle))? else {
            return Ok(None);
        };
        let first = self.get::<Solve>(&Name::Solve(record.first))?;
        let mut replays = record.replays.iter();
        let Some(&(_, number)) = replays.find(|(at, _)| first.is_some_and(|it| it.at == *at))
        else {
            return Ok(None);
        };
        let past = self.get::<Past>(&Name::Past(number))?;
        past.map(|past| self.read_recording(&past.layout, &past.run))
            .transpose()
    }
}

impl Draft<'_> {
    /// Tells the save's groups that the clock of a run has begun, if they care.
    pub(crate) fn tell_of_start(
        &mut self,
        layout: &Layout,
        run: &Run,
        now: u64,
    ) -> Result<(), Halt> {
        self.tell_of_daily(began(layout, run), now)
    }

    /// Tells them of a solve, if it is a daily's first or the finish of a race.
    pub(crate) fn tell_of_solve(&mut self, solve: &Solve, now: u64) -> Result<(), Halt> {
        self.tell_of_daily(solved(solve), now)?;
        self.tell_of_finish(solve, now)
    }

    fn tell_of_daily(&mut self, news: Option<News>, now: u64) -> Result<(), Halt> {
        match news {
            Some(news) => self.tell(&self.groups()?.stays, &[news], now),
            None => Ok(()),
        }
    }

    /// The news of every recent daily that the save has solved or begun.
    pub(super) fn recent_dailies(&mut self, now: u64) -> Result<Vec<News>, Halt> {
        if self.head.solves.end > 0 {
            self.ensure_index()?;
        }
        let [first, last] = recent(now);
        let days = first.series(1.day()).take_while(|&day| day <= last);
        let puzzles = days.filter_map(|day| self.catalog.dailies().on(day));
        let ids: Vec<_> = puzzles.map(|puzzle| PuzzleId::of(&puzzle)).collect();
        let parts = |&id| [Name::Solved(id), Name::Run(id), Name::Layout(id)];
        self.need(ids.iter().flat_map(parts))?;

        let records = self.get_each::<Solved>(ids.iter().map(|&id| Name::Solved(id)))?;
        let firsts = records.iter().flatten().map(|it| Name::Solve(it.first));
        let solves = self.get_each::<Solve>(firsts)?;
        let mut news: Vec<_> = solves.iter().flatten().flat_map(|it| solved(it)).collect();
        for id in ids {
            let layout = self.get::<Layout>(&Name::Layout(id))?;
            let board = layout.zip(self.get::<Run>(&Name::Run(id))?);
            news.extend(board.and_then(|(layout, run)| began(&layout, &run)));
        }
        Ok(news)
    }
}

fn began(layout: &Layout, run: &Run) -> Option<News> {
    let Origin::Daily { date } = layout.origin else {
        return None;
    };
    let puzzle = layout.id;
    (run.has_begun() && run.solved.is_none() && !run.solved_before)
        .then_some(News::Began { date, puzzle })
}

pub(super) fn solved(solve: &Solve) -> Option<News> {
    let Origin::Daily { date } = solve.origin else {
        return None;
    };
    (!solve.repeat).then(|| News::Solved {
        date,
        puzzle: solve.puzzle,
        ms: solve.ms,
        rank: solve.rank(true),
        at: solve.at,
    })
}
