//! A run's clock: the union of the spans for which some player's tab showed it.

use serde::{Deserialize, Serialize};

use crate::wire::ClockState;

/// Spans kept apart, so that a late report can still fill the gaps between them.
const MAX_SPANS: usize = 24;
/// Back-to-back reports arrive with different delays, which leaves gaps up to about this long.
const JITTER_MS: u64 = 250;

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

    pub fn state(&self) -> ClockState {
        ClockState {
            ms: self.up_to(u64::MAX),
            until: self.spans.last().map_or(self.floor, |span| span.1),
            paused: self.paused.is_some(),
        }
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
            counted(&[(1000, 5000), (3000, 8000), (20_000, 21_000)])
                .state()
                .ms,
            8000
        );
        assert_eq!(
            counted(&[(20_000, 21_000), (3000, 8000), (1000, 5000)])
                .state()
                .ms,
            8000
        );
        assert_eq!(
            counted(&[(1000, 2000), (4000, 5000), (500, 9000)])
                .state()
                .ms,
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
        assert_eq!(
            clock.state(),
            ClockState {
                ms: 3000,
                until: 3000,
                paused: true
            }
        );
    }

    #[test]
    fn banked_spans_are_neither_lost_nor_counted_again() {
        let spans: Vec<_> = (0..100)
            .map(|index| (index * 2000, index * 2000 + 1000))
            .collect();
        let clock = counted(&[spans.clone(), spans].concat());
        assert_eq!((clock.state().ms, clock.spans.len()), (100_000, MAX_SPANS));
    }
}
