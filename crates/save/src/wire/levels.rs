//! The levels' chapters and their lessons, as the HTTP routes give them.

use meowdoku_core::Technique;
use serde::{Deserialize, Serialize};

use super::{Marks, PuzzleInfo, Step};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChapterList {
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chapter {
    pub key: String,
    pub technique: Technique,
    pub first: u16,
    pub last: u16,
    /// The levels that are marked hard.
    pub hard: Vec<u16>,
}

/// Steps that show a chapter's technique, on a board that is no level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub puzzle: PuzzleInfo,
    pub marks: Marks,
    pub steps: Vec<Step>,
}
