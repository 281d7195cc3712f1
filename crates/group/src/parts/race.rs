//! One race. Its state is worked out from its times, so it starts and ends with no node running.

use std::sync::Arc;

use meowdoku_core::Grade;
use meowdoku_save::{
    Layout,
    wire::{MemberId, RaceState},
};
use serde::{Deserialize, Serialize};

/// A lobby that nobody starts, or a podium with no next round, is on show for this long.
const LAPSE_MS: u64 = 30 * 60_000;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Race {
    /// The number of the first round that shares its score.
    pub series: u32,
    pub round: u32,
    pub caller: MemberId,
    pub size: usize,
    pub grade: Grade,
    pub limit: u64,
    /// When it was called or last joined.
    pub called: u64,
    pub racers: Vec<Racer>,
    /// From Go: zero and the time limit.
    pub times: Option<(u64, u64)>,
    /// From Go, and dropped once a later race has its own.
    pub layout: Option<Arc<Layout>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Racer {
    pub member: MemberId,
    pub outcome: Option<Outcome>,
}

/// How and when a racer's race ended.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Finished(u64),
    GaveUp(u64),
}

impl Outcome {
    pub fn at(self) -> u64 {
        let (Self::Finished(at) | Self::GaveUp(at)) = self;
        at
    }
}

impl Race {
    pub fn state(&self, now: u64) -> RaceState {
        match (self.times, self.end()) {
            (Some(_), Some(end)) if now >= end || self.all_done() => RaceState::Over,
            (Some((starts, _)), _) if now >= starts => RaceState::Running,
            (Some(_), _) => RaceState::Countdown,
            (None, _) => RaceState::Lobby,
        }
    }

    pub fn has_lapsed(&self, now: u64) -> bool {
        now >= self.end().unwrap_or(self.called) + LAPSE_MS
    }

    /// Its puzzle, from zero. One that was ended in its countdown never shows it.
    pub fn puzzle(&self, now: u64) -> Option<&Arc<Layout>> {
        let (starts, _) = self.times?;
        let begun = now >= starts && self.end()? >= starts;
        self.layout.as_ref().filter(|_| begun)
    }

    pub fn racer(&self, member: MemberId) -> Option<&Racer> {
        self.racers.iter().find(|it| it.member == member)
    }

    /// Whether this member could still win a place, and so could use a rival's marks.
    pub fn is_racing(&self, member: MemberId, now: u64) -> bool {
        self.state(now) != RaceState::Over
            && self.racer(member).is_some_and(|it| it.outcome.is_none())
    }

    fn all_done(&self) -> bool {
        self.racers.iter().all(|it| it.outcome.is_some())
    }

    /// When it ended, or will at the latest.
    fn end(&self) -> Option<u64> {
        let (starts, ends) = self.times?;
        let outcomes = self.racers.iter().filter_map(|it| it.outcome);
        let last = outcomes.map(Outcome::at).max().unwrap_or(starts);
        Some(if self.all_done() {
            last.min(ends)
        } else {
            ends
        })
    }
}
