//! A save's past in sums, each small however many solves there are.

use jiff::civil::Date;
use meowdoku_core::{Grade, Technique};
use serde::{Deserialize, Serialize};

use super::{BoardState, PuzzleId, SolveInfo};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub solves: u64,
    pub ms: u64,
    pub puzzles: u64,
    pub dailies: u64,
    pub streak: Streak,
    pub times: Vec<Times>,
    pub assisted_times: Vec<Times>,
    pub levels: SolvedLevels,
    pub latest: Option<LatestSolve>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Streak {
    pub current: u32,
    pub longest: u32,
    /// The daily that would make `current` longer, unless today's has done so.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub needs: Option<Date>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Times {
    pub size: usize,
    pub grade: Option<Grade>,
    pub count: u64,
    pub best: u64,
    pub usual: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolvedLevels {
    /// Hex digits. Level N is bit `(N - 1) % 4` of digit `(N - 1) / 4`, and missing digits are 0.
    pub solved: String,
    pub count: usize,
    /// The number after the highest solved one, which may be past the last level.
    pub next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LatestSolve {
    pub puzzle: PuzzleId,
    pub ms: u64,
    pub personal_best: bool,
    /// The usual time for its size and grade before it.
    pub usual: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub puzzle: PuzzleId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub date: Option<Date>,
    pub board: Option<BoardState>,
    pub solve: Option<SolveInfo>,
    pub on_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WeekTimes {
    #[cfg_attr(test, ts(type = "string"))]
    pub monday: Date,
    pub size: usize,
    pub grade: Option<Grade>,
    pub count: u64,
    pub mean: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StallTotal {
    pub technique: Technique,
    pub count: u64,
    pub ms: u64,
}
