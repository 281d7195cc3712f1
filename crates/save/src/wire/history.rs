//! A save's past: its boards, solves and replays.

use meowdoku_core::{Grade, Mark, Square, Technique};
use serde::{Deserialize, Serialize};

use super::{BoardState, Cause, Id, Origin, PuzzleId, PuzzleInfo, Rank};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub boards: Vec<ListedBoard>,
    pub past: Vec<PastRun>,
    pub solves: Vec<SolveInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedBoard {
    pub puzzle: PuzzleInfo,
    pub board: BoardState,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastRun {
    pub past: u64,
    pub puzzle: PuzzleId,
    pub name: String,
    pub at: u64,
    pub ms: u64,
    pub solved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolveInfo {
    pub puzzle: PuzzleId,
    pub name: String,
    pub size: usize,
    pub grade: Option<Grade>,
    pub origin: Origin,
    pub at: u64,
    pub ms: u64,
    pub first: bool,
    pub assisted: bool,
    pub shared: bool,
    pub hearts: Option<u8>,
    pub unranked: bool,
    pub past: Option<u64>,
    #[serde(default)]
    pub rank: Rank,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub puzzle: PuzzleInfo,
    pub run: Id,
    pub ms: u64,
    pub solved: bool,
    pub cut: bool,
    pub entries: Vec<ReplayEntry>,
    pub review: Option<Vec<ReviewedCat>>,
    #[serde(default)]
    pub stall: Option<Stall>,
}

/// The longest wait for a mark, with the easiest cat that could have been found in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stall {
    /// The entry that ended it.
    pub entry: usize,
    pub ms: u64,
    pub square: Square,
    pub technique: Technique,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayEntry {
    pub ms: u64,
    pub cause: Cause,
    pub guest: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub tried: bool,
    pub marks: Vec<(Square, Mark)>,
    pub misses: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedCat {
    /// Its index in the replay's entries.
    pub entry: usize,
    pub square: Square,
    pub verdict: Verdict,
    pub technique: Option<Technique>,
    /// The time since the previous cat.
    pub ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Deduced,
    Guess,
    Mistake,
    Tried,
}
