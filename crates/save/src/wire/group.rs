//! Groups and races, as their members and watchers ask about them and see them.

use std::fmt;

use jiff::civil::Date;
use meowdoku_core::Grade;
use serde::{Deserialize, Serialize};

use super::{Marks, Nickname, PuzzleId, PuzzleInfo, Rank};

/// A group's public name, which is also the first half of its links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct GroupId(#[serde(with = "hex")] pub [u8; 16]);

/// One stay in one group. It says nothing of the member's save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct MemberId(#[serde(with = "hex")] pub [u8; 6]);

impl fmt::Display for GroupId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A group that a save belongs to, and who it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Membership {
    pub group: GroupId,
    pub member: MemberId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Follow {
    #[cfg_attr(test, ts(type = "string"))]
    pub today: Date,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub boards: Option<GroupId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    pub day: Option<Date>,
}

/// What a member asks of a group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum GroupAsk {
    Links,
    Table {
        #[cfg_attr(test, ts(type = "string"))]
        date: Date,
    },
    Replay {
        #[cfg_attr(test, ts(type = "string"))]
        date: Date,
        member: MemberId,
    },
    Rename {
        name: String,
    },
    Remove {
        member: MemberId,
    },
    ReplaceLinks,
    HandOver {
        member: MemberId,
    },
    Delete,
    StartRace {
        size: usize,
        grade: Grade,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        limit: Option<u64>,
    },
    JoinRace {
        race: u32,
    },
    LeaveRace {
        race: u32,
    },
    Go {
        race: u32,
    },
    NextRound {
        race: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        size: Option<usize>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        grade: Option<Grade>,
    },
    TakeOver {
        race: u32,
    },
    EndRace {
        race: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupView {
    pub id: GroupId,
    pub name: Nickname,
    pub maker: MemberId,
    pub members: Vec<MemberInfo>,
    pub table: Table,
    pub race: Option<RaceView>,
    pub here: Vec<MemberId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MemberInfo {
    pub id: MemberId,
    pub name: Nickname,
    pub colour: u8,
}

/// One daily's results, and the standing in its week.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    #[cfg_attr(test, ts(type = "string"))]
    pub date: Date,
    pub rows: Vec<TableRow>,
    pub week: Vec<WeekRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableRow {
    pub member: MemberId,
    pub state: DailyState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub rank: Option<Rank>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub place: Option<usize>,
}

/// In the order of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum DailyState {
    Solved,
    Playing,
    Begun,
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WeekRow {
    pub member: MemberId,
    pub points: u32,
    pub solved: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RaceView {
    pub number: u32,
    pub round: u32,
    pub caller: MemberId,
    pub size: usize,
    pub grade: Grade,
    pub state: RaceState,
    /// In milliseconds.
    pub limit: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub starts: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ends: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub puzzle: Option<PuzzleId>,
    pub racers: Vec<RacerInfo>,
    pub score: Vec<ScoreRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RaceState {
    Lobby,
    Countdown,
    Running,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RacerInfo {
    pub member: MemberId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub place: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ms: Option<u64>,
    pub gave_up: bool,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoreRow {
    pub member: MemberId,
    pub points: u32,
}

/// The boards of a group that are being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Live {
    pub group: GroupId,
    pub race: Option<LiveSet>,
    pub daily: Option<LiveSet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LiveSet {
    pub puzzle: Option<PuzzleInfo>,
    pub boards: Vec<MemberBoard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MemberBoard {
    pub member: MemberId,
    pub cats: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub marks: Option<Marks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ms: Option<u64>,
}

/// Why a member sees no more of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GroupEnd {
    Removed,
    Gone,
}
