//! A run's clock: the union of the spans for which some player's tab showed it.

use serde::{Deserialize, Serialize};

/// Spans kept apart, so that a late report can still fill the gaps between them.
const MAX_SPANS: usize = 24;
/// Back-to-back reports arrive with different delays, which leaves gaps up to about this long.
const JITTER_MS: u64 = 250;
/// A time further ahead than this was given by a server clock that was set too fast.
const FUTURE_MS: u64 = 60_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clock {
    /// The time counted before `floor`. Nothing earlier is counted any more.
    banked: u64,
    floor: u64,
    /// Disjoint, in order, and none before `floor`.
    spans: Vec<(u64, u64)>,
    paused: Option<u64>,
}

impl Clock {
    pub fn starting_at(floor: u64) -> Self {
        Self {
            floor,
            ..Self::default()
        }
    }

    /// Begins at `start`, but not before the reset that made this run, unless a mark `at` an
    /// earlier time shows that the reset was dated late.
    pub fn begin_at(&mut self, start: u64, at: u64) {
        self.floor = start.max(self.floor.min(at));
    }

    /// Lets spans count from `at`, if none has been banked that they could repeat.
    pub fn reach_back_to(&mut self, at: u64) {
        if self.banked == 0 {
            self.floor = self.floor.min(at);
        }
    }

    /// Keeps the length of whatever is dated well after `now`, and frees the clock of those dates.
    pub fn bank_future(&mut self, now: u64) {
        let limit = now + FUTURE_MS;
        while let Some((start, end)) = self.spans.pop_if(|span| span.1 > limit) {
            self.banked += end - start;
        }
        if self.floor > limit {
            self.floor = now.saturating_sub(FUTURE_MS);
        }
        self.paused = self.paused.map(|at| if at > limit { 0 } else { at });
    }

    pub fn count(&mut self, start: u64, end: u64) {
        let (mut start, mut end) = (
            start.max(self.floor),
            end.min(self.paused.unwrap_or(u64::MAX)),
        );
        if start >= end {
            return;
        }
        let first = self
            .spans
            .partition_point(|span| span.1 + JITTER_MS < start);
        let after = self.spans.partition_point(|span| span.0 <= end + JITTER_MS);
        if first < after {
            start = start.min(self.spans[first].0);
            end = end.max(self.spans[after - 1].1);
        }
        self.spans.splice(first..after, [(start, end)]);
        if self.spans.len() > MAX_SPANS {
            let (start, end) = self.spans.remove(0);
            self.banked += end - start;
            self.floor = end;
        }
    }

    pub fn pause(&mut self, at: u64) {
        self.paused.get_or_insert(at);
    }

    pub fn paused_at(&self) -> Option<u64> {
        self.paused
    }

    pub fn resume(&mut self) {
        self.paused = None;
    }

    /// The time counted up to the moment `at`.
    pub fn up_to(&self, at: u64) -> u64 {
        self.banked
            + self
                .spans
                .iter()
                .map(|&(start, end)| end.min(at).saturating_sub(start))
                .sum::<u64>()
    }

    pub fn ms(&self) -> u64 {
        self.up_to(u64::MAX)
    }

    /// The moment up to which time has been counted.
    pub fn until(&self) -> u64 {
        self.spans.last().map_or(self.floor, |span| span.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(spans: &[(u64, u64)]) -> Clock {
        let mut clock = Clock::default();
        spans
            .iter()
            .for_each(|&(start, end)| clock.count(start, end));
        clock
    }

    #[test]
    fn overlapping_spans_count_once_in_any_order() {
        assert_eq!(
            counted(&[(1000, 5000), (3000, 8000), (20_000, 21_000)]).ms(),
            8000
        );
        assert_eq!(
            counted(&[(20_000, 21_000), (3000, 8000), (1000, 5000)]).ms(),
            8000
        );
        assert_eq!(
            counted(&[(1000, 2000), (4000, 5000), (500, 9000)]).ms(),
            8500
        );
    }

    #[test]
    fn a_solve_counts_only_what_came_before_it() {
        assert_eq!(counted(&[(1000, 5000), (7000, 9000)]).up_to(7500), 4500);
    }

    #[test]
    fn a_pause_clips_what_another_tab_reports_late() {
        let mut clock = counted(&[(0, 3000)]);
        clock.pause(3000);
        clock.count(1000, 9000);
        assert_eq!((clock.ms(), clock.until()), (3000, 3000));
    }

    #[test]
    fn banked_spans_are_neither_lost_nor_counted_again() {
        let spans: Vec<_> = (0..100)
            .map(|index| (index * 2000, index * 2000 + 1000))
            .collect();
        let clock = counted(&[spans.clone(), spans].concat());
        assert_eq!((clock.ms(), clock.spans.len()), (100_000, MAX_SPANS));
    }
}
