//! When a command was made, and how much of the time that it reports is counted.

use super::Turn;
use crate::{
    draft::Draft,
    parts::{Clock, Origin},
};

/// No span reaches further back from its command than a day.
const MAX_SPAN_MS: u64 = 24 * 60 * 60 * 1000;
/// Nothing is stored until a save's first command, which may have waited offline for this long.
const FIRST_WAIT_MS: u64 = 24 * 60 * 60 * 1000;
/// The command that begins a clock may bring this much time from before it.
const MAX_LEAD_MS: u64 = 10 * 60 * 1000;
/// A tab that is online hears of a pause within this long.
const PAUSE_HEARD_MS: u64 = 5000;
/// The most guests' tabs that one run remembers as having marked it.
const MAX_GUESTS: usize = 32;

/// When a command was made, on the server's clock.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub at: u64,
    /// It claimed to be older than the save, so `at` is not what its author said.
    pub doubtful: bool,
    /// When it arrived.
    pub now: u64,
    earliest: u64,
}

impl Draft<'_> {
    pub(super) fn date(&self, now: u64, ago: u64) -> Made {
        let added = self.save.access().devices.iter().map(|device| device.added);
        let earliest = added.fold(now, u64::min).saturating_sub(FIRST_WAIT_MS);
        let claimed = now.saturating_sub(ago);
        Made {
            at: claimed.max(earliest),
            doubtful: claimed < earliest,
            now,
            earliest,
        }
    }
}

impl Made {
    fn spans(self, reported: &[(u64, u64)]) -> impl Iterator<Item = (u64, u64)> {
        let place = move |ago: u64| {
            self.at
                .saturating_sub(ago.min(MAX_SPAN_MS))
                .max(self.earliest)
        };
        reported
            .iter()
            .map(move |&(start, end)| (place(start), place(end)))
    }

    /// Adds a command's spans to a clock that has begun.
    pub fn count(self, reported: &[(u64, u64)], clock: &mut Clock) {
        clock.bank_future(self.now);
        self.spans(reported)
            .for_each(|(start, end)| clock.count(start, end));
    }
}

impl<'d> Turn<'d, '_> {
    /// The spans that count: the player's, and a guest's once their tab has marked the run.
    pub(super) fn spans(&self) -> &'d [(u64, u64)] {
        let counts = !self.guest || self.run.guests.contains(&self.seat);
        if counts { &self.command.spans } else { &[] }
    }

    pub(super) fn count_time(&mut self) {
        if self.run.has_begun() && self.run.solved.is_none() {
            self.made.count(self.spans(), &mut self.run.clock);
        }
    }

    /// Makes sure that the clock has begun by the time of this command.
    pub(super) fn begin_clock(&mut self) {
        let (made, spans) = (self.made, self.spans());
        if self.run.has_begun() {
            // Another device's mark may have reached the server first.
            self.run.clock.reach_back_to(made.at);
        } else {
            let lead = made
                .spans(spans)
                .map(|(start, _)| start)
                .fold(made.at, u64::min);
            self.run
                .clock
                .begin_at(lead.max(made.at.saturating_sub(MAX_LEAD_MS)), made.at);
        }
        made.count(spans, &mut self.run.clock);
        self.run.untimed |= made.doubtful;
    }

    /// Whether this command's tab, unaware of a pause, showed the board while its clock stood.
    fn played_through_pause(&self) -> bool {
        let paused = self.run.clock.paused_at().filter(|_| self.run.has_begun());
        paused.is_some_and(|at| {
            (self.made.spans(self.spans())).any(|(_, end)| end > at + PAUSE_HEARD_MS)
        })
    }

    /// Notes a mark, which begins the clock, ends a pause, and lets a guest's time count from here on.
    pub(super) fn time_mark(&mut self) {
        // A daily that is marked without Start was on show while its clock stood.
        let daily = matches!(self.layout.origin, Origin::Daily { .. });
        self.run.untimed |= daily && !self.run.has_begun() && !self.run.solved_before;
        self.run.untimed |= self.played_through_pause();
        self.begin_clock();
        self.run.clock.resume();
        let guests = &mut self.run.guests;
        if self.guest && !guests.contains(&self.seat) {
            guests.push(self.seat);
            guests.drain(..guests.len().saturating_sub(MAX_GUESTS));
        }
    }
}
