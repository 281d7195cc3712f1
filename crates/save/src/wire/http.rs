//! The bodies of the HTTP routes.

use jiff::civil::Date;
use meowdoku_core::Grade;
use serde::{Deserialize, Serialize};

use super::{
    DeviceInfo, History, Marks, Membership, Nickname, PuzzleId, PuzzleInfo, Replay, Settings,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PuzzleList {
    pub puzzles: Vec<PuzzleInfo>,
    pub grades: Vec<GradeSizes>,
    #[cfg_attr(test, ts(type = "string"))]
    pub first_daily: Date,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeSizes {
    pub grade: Grade,
    pub min: usize,
    pub max: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewPuzzle {
    pub size: usize,
    pub grade: Grade,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckPuzzle {
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedPuzzle {
    pub puzzle: PuzzleInfo,
    pub connected: bool,
    pub solutions: u8,
    pub rivals: Option<(Vec<u8>, Vec<u8>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Join {
    pub key: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub confirm: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Joined {
    pub joined: bool,
    pub already: bool,
    pub solves: usize,
    pub boards: usize,
    pub left_behind: Vec<String>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Leaving>", optional))]
    pub leaving: Leaving,
    /// How many groups come along, and how many the other save has no room for.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<usize>", optional))]
    pub groups: usize,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<usize>", optional))]
    pub groups_left_behind: usize,
}

/// What ends, or stays behind, in the save that a browser leaves by joining another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leaving {
    pub links: bool,
    pub recovery: bool,
    pub devices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Feedback {
    pub text: String,
    pub board: Option<FeedbackBoard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FeedbackBoard {
    pub rows: Vec<String>,
    pub marks: Marks,
}

/// A save as its player downloads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub format: u32,
    pub selected: PuzzleId,
    pub settings: Settings,
    pub devices: Vec<DeviceInfo>,
    pub history: History,
    pub replays: Vec<Replay>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub name: Option<Nickname>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Membership>>", optional))]
    pub groups: Vec<Membership>,
}
