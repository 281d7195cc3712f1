//! Puzzles, boards and edits as viewers see them.

use jiff::civil::Date;
use meowdoku_core::{Grade, Mark, Square};
use serde::{Deserialize, Serialize};

use super::{Credit, GroupId, Id, Marks, OpenHint, PuzzleId, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleInfo {
    pub id: PuzzleId,
    pub name: String,
    pub size: usize,
    pub rows: Vec<String>,
    pub grade: Option<Grade>,
    pub colours: Vec<RegionColour>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegionColour {
    pub name: String,
    pub light: String,
    pub dark: String,
}

/// Where a puzzle comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Origin {
    Teaching {
        lesson: String,
    },
    Practice,
    Host,
    Daily {
        #[cfg_attr(test, ts(type = "string"))]
        date: Date,
    },
    Level {
        number: u16,
    },
    Generated,
    Custom,
    Race {
        group: GroupId,
        race: u32,
        starts: u64,
        ends: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardState {
    pub puzzle: PuzzleId,
    pub run: Id,
    pub marks: Marks,
    pub started: bool,
    pub edited: bool,
    pub solved: bool,
    pub assisted: bool,
    pub shared: bool,
    pub clock: ClockState,
    pub hint: Option<OpenHint>,
    pub hearts: Option<Hearts>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Rank>", optional))]
    pub rank: Rank,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub bookmark: Option<Marks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub colours: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub asked: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Credit>>", optional))]
    pub credits: Vec<Credit>,
}

/// Whether a solve is ranked, or the first reason why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    #[default]
    Ranked,
    Repeat,
    Brought,
    Assisted,
    Shared,
    OutOfHearts,
    Untimed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockState {
    pub ms: u64,
    /// The server time up to which `ms` has been counted.
    pub until: u64,
    pub paused: bool,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub begun: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hearts {
    pub left: u8,
    pub misses: Vec<Square>,
    pub unranked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub square: Square,
    pub from: Mark,
    pub to: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    #[default]
    Play,
    Undo,
    Redo,
    Hint,
    Reveal,
}

/// What an edit did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    pub seat: Seat,
    pub cause: Cause,
    pub changes: Vec<Change>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Square>>", optional))]
    pub misses: Vec<Square>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub pieces: Pieces,
    pub auto_cross: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    #[default]
    Cats,
    Bombs,
    Crowns,
}
