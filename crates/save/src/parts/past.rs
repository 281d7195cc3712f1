//! What outlives a run: its record for replay, and its solve.

use std::sync::Arc;

use jiff::civil::Date;
use meowdoku_core::Grade;
use serde::{Deserialize, Serialize};

use super::{Layout, Origin, Run};
use crate::wire::{PastRun, PuzzleId, SolveInfo};

/// A run as it was when it was solved or reset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Past {
    pub layout: Arc<Layout>,
    pub run: Run,
    pub at: u64,
}

/// Its past run, which may be dropped long before it is, has the same puzzle and `at`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    pub puzzle: PuzzleId,
    pub name: String,
    pub size: usize,
    pub grade: Option<Grade>,
    pub origin: Origin,
    pub at: u64,
    pub ms: u64,
    pub assisted: bool,
    pub shared: bool,
    /// The hearts left, if it was played with them.
    pub hearts: Option<u8>,
    /// Every heart was lost.
    pub unranked: bool,
    /// The date on the solver's calendar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Date>,
    /// These three are the run's `solved_before`, `brought` and `untimed`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeat: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub brought: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untimed: bool,
}

impl Past {
    pub fn info(&self, number: u64) -> PastRun {
        PastRun {
            past: number,
            puzzle: self.layout.id,
            name: self.layout.name.clone(),
            at: self.at,
            ms: self.run.ms(),
            solved: self.run.solved.is_some(),
        }
    }
}

impl Solve {
    pub fn format(&self) -> u32 {
        let addition = self.day.is_some() || self.repeat || self.brought || self.untimed;
        super::format_2_if(addition).max(self.origin.format())
    }

    pub fn info(&self, first: bool, past: Option<u64>) -> SolveInfo {
        SolveInfo {
            puzzle: self.puzzle,
            name: self.name.clone(),
            size: self.size,
            grade: self.grade,
            origin: self.origin.clone().into(),
            at: self.at,
            ms: self.ms,
            first,
            assisted: self.assisted,
            shared: self.shared,
            hearts: self.hearts,
            unranked: self.unranked,
            past,
            rank: self.rank(first),
        }
    }
}
