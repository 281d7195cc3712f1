//! The table of daily puzzles.

use std::collections::HashMap;

use jiff::civil::Date;
use meowdoku_core::{Grade, Puzzle};

use crate::wire::PuzzleId;

/// One puzzle for each of a stretch of whole weeks.
#[derive(Debug)]
pub struct Dailies {
    first: Date,
    puzzles: Vec<Puzzle>,
    grades: Vec<Grade>,
    dates: HashMap<PuzzleId, Date>,
}

/// The table is not whole weeks of `date<TAB>grade<TAB>row/row/…` lines for consecutive days.
#[derive(Debug, thiserror::Error)]
#[error("the daily table is wrong at line {0}")]
pub struct BadDailyTable(usize);

impl Dailies {
    /// Reads the table.
    pub fn parse(table: &str) -> Result<Self, BadDailyTable> {
        let mut days: Vec<(Date, Grade, Puzzle)> = Vec::new();
        for (index, line) in table
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.starts_with('#'))
        {
            let follows = |(date, ..): &(Date, Grade, Puzzle)| {
                days.last()
                    .is_none_or(|(last, ..)| last.tomorrow().is_ok_and(|next| next == *date))
            };
            days.push(
                parse_line(line)
                    .filter(follows)
                    .ok_or(BadDailyTable(index + 1))?,
            );
        }
        if days.is_empty() || !days.len().is_multiple_of(7) {
            return Err(BadDailyTable(table.lines().count() + 1));
        }
        Ok(Self {
            first: days[0].0,
            dates: days
                .iter()
                .map(|(date, _, puzzle)| (PuzzleId::of(puzzle), *date))
                .collect(),
            grades: days.iter().map(|(_, grade, _)| *grade).collect(),
            puzzles: days.into_iter().map(|(.., puzzle)| puzzle).collect(),
        })
    }

    /// The first date that has a puzzle.
    pub fn first(&self) -> Date {
        self.first
    }

    /// The puzzle for a date. Past its end the table starts again, turned or mirrored in a new way
    /// on each lap, so weekdays keep their grades and the boards are new to a save.
    pub fn on(&self, date: Date) -> Option<Puzzle> {
        let day = self.day(date)?;
        Some(self.puzzles[day % self.puzzles.len()].turned(day / self.puzzles.len()))
    }

    /// The grade of a date's puzzle, as the table has it. Turning a board does not change its grade.
    pub fn grade_on(&self, date: Date) -> Option<Grade> {
        Some(self.grades[self.day(date)? % self.grades.len()])
    }

    fn day(&self, date: Date) -> Option<usize> {
        usize::try_from(date.since(self.first).ok()?.get_days()).ok()
    }

    pub(crate) fn date_of(&self, id: PuzzleId) -> Option<Date> {
        self.dates.get(&id).copied()
    }
}

fn parse_line(line: &str) -> Option<(Date, Grade, Puzzle)> {
    let mut fields = line.split('\t');
    let date = fields.next()?.parse().ok()?;
    let grade = fields.next()?.parse().ok()?;
    let rows: Vec<_> = fields.next()?.split('/').collect();
    Some((date, grade, Puzzle::from_rows(&rows).ok()?))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn week() -> String {
        (2..9)
            .map(|day| format!("2026-11-0{day}\teasy\tAABB/ACBB/CCCD/CCDD\n"))
            .collect()
    }

    #[test]
    fn dates_past_the_end_get_the_same_weekday_turned() {
        let dailies = Dailies::parse(&week()).unwrap();
        assert_eq!(dailies.on(date(2026, 11, 1)), None);
        assert_eq!(
            dailies.on(date(2026, 11, 8)).unwrap().rows(),
            ["AABB", "ACBB", "CCCD", "CCDD"]
        );
        assert_eq!(
            dailies.on(date(2026, 11, 9)).unwrap().rows(),
            ["AABB", "ABBB", "CCBD", "CCDD"]
        );
    }

    #[test]
    fn a_missing_day_is_refused_by_line() {
        let error = Dailies::parse(&week().replace("11-04", "11-05")).unwrap_err();
        assert_eq!(error.to_string(), "the daily table is wrong at line 3");
    }
}
