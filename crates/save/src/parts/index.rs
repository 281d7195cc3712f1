//! The index: parts that repeat what the others hold, so that a screen reads only a few of them.

use jiff::civil::Date;
use meowdoku_core::Grade;
use serde::{Deserialize, Serialize};

use super::Ranges;
use crate::wire::PuzzleId;

/// Totals over every solve.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Totals {
    pub solves: u64,
    pub ms: u64,
    /// Different puzzles solved, and the dailies among them.
    pub puzzles: u64,
    pub dailies: u64,
    /// The days, counted from 1970, whose dailies were solved on time.
    pub on_time: Ranges,
    pub levels: Ranges,
    /// Sorted by size and grade.
    pub times: Vec<Times>,
    /// Sorted by date, size and grade.
    pub weeks: Vec<Week>,
    pub latest: Option<Latest>,
}

/// The ranked solves of one size and grade, or else the assisted ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Times {
    pub size: usize,
    pub grade: Option<Grade>,
    pub assisted: bool,
    pub count: u64,
    pub best: u64,
    /// The latest times, oldest first.
    pub recent: Vec<u64>,
}

/// The ranked solves of one size and grade in one week.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Week {
    pub monday: Date,
    pub size: usize,
    pub grade: Option<Grade>,
    pub count: u64,
    pub ms: u64,
}

/// The latest solve, beside the ranked times of its size and grade that came before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Latest {
    pub puzzle: PuzzleId,
    pub ms: u64,
    pub personal_best: bool,
    pub usual: Option<u64>,
}

/// Where a solved puzzle's solves are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solved {
    /// The numbers of its first solve, and of the one that will be dropped last.
    pub first: u64,
    pub last: u64,
    /// The moments of its latest solves, each with the number of its past run.
    pub replays: Vec<(u64, u64)>,
}

/// Puzzles that have a current run, the one opened last at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Boards(pub Vec<PuzzleId>);
