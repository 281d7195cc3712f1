//! Calendar days, and the streak of daily puzzles.

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, date},
    tz::Offset,
};

use crate::{
    parts::{Origin, Ranges, Solve},
    wire::Streak,
};

/// The hours by which the last and the first place on Earth differ from UTC.
const ZONES: [i8; 2] = [-12, 14];
const DAY_ZERO: Date = date(1970, 1, 1);

/// The earliest and the latest date that a calendar anywhere shows at a moment.
pub(crate) fn dates_at(ms: u64) -> [Date; 2] {
    let moment = i64::try_from(ms)
        .ok()
        .and_then(|ms| Timestamp::from_millisecond(ms).ok());
    ZONES.map(|hours| {
        Offset::constant(hours)
            .to_datetime(moment.unwrap_or_default())
            .date()
    })
}

/// The day that a solver says it is, as far as that can be true somewhere.
pub(crate) fn possible_day(claimed: Date, at: u64) -> Date {
    let [earliest, latest] = dates_at(at);
    claimed.clamp(earliest, latest)
}

pub(crate) fn number_of(day: Date) -> i32 {
    (day - DAY_ZERO).get_days()
}

pub(crate) fn monday_of(day: Date) -> Date {
    day.saturating_sub(day.weekday().to_monday_zero_offset().days())
}

impl Solve {
    /// The solver's day. A solve that has none is given the earliest that it can have been, so
    /// that no streak is shorter than it looked in any time zone.
    pub fn solvers_day(&self) -> Date {
        self.day.unwrap_or_else(|| dates_at(self.at)[0])
    }

    /// The date of its puzzle, if that is a daily and was solved on its day or the next. The extra
    /// day forgives a solve that runs past midnight. One solved before its date had come anywhere is not.
    pub fn daily_on_time(&self) -> Option<Date> {
        let Origin::Daily { date } = self.origin else {
            return None;
        };
        let has_come = date <= dates_at(self.at)[1];
        (has_come && number_of(self.solvers_day()) <= number_of(date) + 1).then_some(date)
    }
}

/// The streak as it stands `today`, given the days whose puzzles were solved on time.
pub(crate) fn streak(on_time: &Ranges, today: Date) -> Streak {
    let length = |(first, last): (i32, i32)| first.abs_diff(last) + 1;
    let now = number_of(today);
    // Yesterday's puzzle still counts today, so a streak that ended the day before can be saved.
    let alive = on_time
        .iter()
        .find(|&(first, last)| last >= now - 2 && first <= now + 2);
    Streak {
        current: alive.map_or(0, length),
        longest: on_time.iter().map(length).max().unwrap_or(0),
        needs: alive
            .filter(|&(_, last)| last < now)
            .map(|(_, last)| DAY_ZERO.saturating_add((last + 1).days())),
    }
}
