//! What passes between a player and those who watch or help.

use std::collections::BTreeMap;

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::{Id, PuzzleId};

/// How much of a save a watch link shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Board,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Cheer {
    Clap,
    Heart,
    Wow,
    Think,
    Paw,
}

/// How many spectators sent each cheer.
pub type CheerCounts = BTreeMap<Cheer, u32>;

/// Where a spectator would put a cat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub puzzle: PuzzleId,
    pub square: Option<Square>,
}

/// Where the spectators of a run are pointing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub puzzle: PuzzleId,
    pub run: Id,
    pub squares: Vec<Pointed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pointed {
    pub square: Square,
    pub count: u32,
}

/// The cats of a solved board that one guest placed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Credit {
    pub name: String,
    pub cats: Vec<Square>,
}
