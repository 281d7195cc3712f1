//! Adds solves up, and gives the sums as a summary.

use jiff::{ToSpan, civil::Date};

use crate::{
    days::{monday_of, number_of, streak},
    parts::{Latest, Origin, Ranges, Solve, Times, Totals, Week},
    wire::{self, Rank},
};

/// The usual time is the median of this many of the latest, so that it follows a player who gets
/// better, and one board left open over lunch does not move it.
const RECENT: usize = 15;
const WEEKS: i32 = 12;

impl Totals {
    pub fn add(&mut self, solve: &Solve, first: bool) {
        self.solves += 1;
        self.ms += solve.ms;
        self.puzzles += u64::from(first);
        match solve.origin {
            Origin::Daily { .. } => self.dailies += u64::from(first),
            Origin::Level { number } => self.levels.insert(number.into()),
            _ => {}
        }
        if let Some(date) = solve.daily_on_time() {
            self.on_time.insert(number_of(date));
        }
        let rank = solve.rank(first);
        let earlier = self.find_times(solve, false).ok().map(|at| &self.times[at]);
        self.latest = Some(Latest {
            puzzle: solve.puzzle,
            ms: solve.ms,
            personal_best: rank == Rank::Ranked
                && earlier.is_some_and(|times| solve.ms < times.best),
            usual: earlier.map(Times::usual),
        });
        let only_assisted = Solve {
            assisted: false,
            ..solve.clone()
        }
        .rank(first)
            == Rank::Ranked;
        if rank == Rank::Ranked {
            self.add_to_week(solve);
        }
        if only_assisted {
            self.add_time(solve);
        }
    }

    fn find_times(&self, solve: &Solve, assisted: bool) -> Result<usize, usize> {
        let key = (solve.size, solve.grade, assisted);
        (self.times).binary_search_by_key(&key, |times| (times.size, times.grade, times.assisted))
    }

    fn add_time(&mut self, solve: &Solve) {
        let &Solve {
            size,
            grade,
            assisted,
            ms,
            ..
        } = solve;
        let at = self.find_times(solve, assisted).unwrap_or_else(|at| {
            self.times.insert(
                at,
                Times {
                    size,
                    grade,
                    assisted,
                    best: ms,
                    ..Times::default()
                },
            );
            at
        });
        let times = &mut self.times[at];
        times.count += 1;
        times.best = times.best.min(ms);
        times.recent.push(ms);
        times
            .recent
            .drain(..times.recent.len().saturating_sub(RECENT));
    }

    fn add_to_week(&mut self, solve: &Solve) {
        let key @ (monday, size, grade) = (monday_of(solve.solvers_day()), solve.size, solve.grade);
        let found =
            (self.weeks).binary_search_by_key(&key, |week| (week.monday, week.size, week.grade));
        let at = found.unwrap_or_else(|at| {
            self.weeks.insert(
                at,
                Week {
                    monday,
                    size,
                    grade,
                    count: 0,
                    ms: 0,
                },
            );
            at
        });
        self.weeks[at].count += 1;
        self.weeks[at].ms += solve.ms;
        let too_old = monday.saturating_sub(WEEKS.weeks());
        self.weeks.retain(|week| week.monday > too_old);
    }

    pub fn summary(&self, today: Date) -> wire::Summary {
        let times = |assisted| {
            let rows = self.times.iter().filter(|times| times.assisted == assisted);
            rows.map(|times| wire::Times {
                size: times.size,
                grade: times.grade,
                count: times.count,
                best: times.best,
                usual: times.usual(),
            })
            .collect()
        };
        wire::Summary {
            solves: self.solves,
            ms: self.ms,
            puzzles: self.puzzles,
            dailies: self.dailies,
            streak: streak(&self.on_time, today),
            times: times(false),
            assisted_times: times(true),
            levels: levels(&self.levels),
            latest: self.latest.as_ref().map(|latest| wire::LatestSolve {
                puzzle: latest.puzzle,
                ms: latest.ms,
                personal_best: latest.personal_best,
                usual: latest.usual,
            }),
        }
    }

    /// The newest `limit` rows, oldest first.
    pub fn weekly_times(&self, limit: usize) -> Vec<wire::WeekTimes> {
        let weeks = self
            .weeks
            .iter()
            .skip(self.weeks.len().saturating_sub(limit));
        weeks
            .map(
                |&Week {
                     monday,
                     size,
                     grade,
                     count,
                     ms,
                 }| wire::WeekTimes {
                    monday,
                    size,
                    grade,
                    count,
                    mean: ms / count.max(1),
                },
            )
            .collect()
    }
}

impl Times {
    fn usual(&self) -> u64 {
        let mut sorted = self.recent.clone();
        sorted.sort_unstable();
        let middle = [sorted.len().saturating_sub(1) / 2, sorted.len() / 2];
        middle.iter().filter_map(|&at| sorted.get(at)).sum::<u64>() / 2
    }
}

fn levels(solved: &Ranges) -> wire::SolvedLevels {
    let numbers = solved.iter().flat_map(|(first, last)| first..=last);
    let indexes =
        numbers.filter_map(|number| usize::from(u16::try_from(number).ok()?).checked_sub(1));
    let (mut digits, mut count, mut next) = (Vec::<u8>::new(), 0, 1);
    for index in indexes {
        digits.resize(digits.len().max(index / 4 + 1), 0);
        digits[index / 4] |= 1 << (index % 4);
        count += 1;
        next = index + 2;
    }
    let solved = digits.iter().map(|digit| format!("{digit:x}")).collect();
    wire::SolvedLevels {
        solved,
        count,
        next,
    }
}
