//! What a save remembers of each tab, so that a command takes effect once.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::wire::{Id, Outcome};

const MAX_OUTCOMES: usize = 16;
/// A refused drag can name hundreds of squares, and the tab is rewritten with every command.
const MAX_SKIPPED: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tab {
    pub guest: bool,
    /// Its latest command that has been applied or refused.
    pub seq: u32,
    /// Its number in the roster.
    pub listing: u64,
    pub outcomes: VecDeque<Outcome>,
}

impl Tab {
    pub fn note(&mut self, outcome: Outcome) {
        self.outcomes.push_back(outcome);
        while self.outcomes.len() > MAX_OUTCOMES
            || self.outcomes.len() > 1
                && self.outcomes.iter().map(|o| o.skipped.len()).sum::<usize>() > MAX_SKIPPED
        {
            self.outcomes.pop_front();
        }
    }
}

/// The remembered tabs with their listings, the next to be forgotten first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster(pub VecDeque<(u64, Id)>);
