//! What a client sends over a socket.

use jiff::civil::Date;
use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::{
    Cause, Change, Cheer, Follow, GroupAsk, GroupId, Id, Marks, Origin, Pieces, Point, PuzzleId,
    Scope,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ClientMessage {
    Hello(Hello),
    Commands(Commands),
    Request { id: u32, request: Request },
    Focus(Focus),
    Rename { name: String },
    Cheer { cheer: Cheer },
    Point(Point),
    Follow(Follow),
    Ping,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hello {
    pub protocol: u32,
    pub tab: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub epoch: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub key: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub alias: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub stage: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub understands: Vec<String>,
    /// Whether the page has known this save stored. With either value it asks to hear of a missing save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub stored: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Commands {
    pub tab: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub epoch: Option<u64>,
    /// The sender has no command older than the first one here.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub oldest: bool,
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Command {
    pub seq: u32,
    pub puzzle: PuzzleId,
    pub run: Id,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<u64>", optional))]
    pub ago: u64,
    /// When the tab showed this run, each as `[start, end]` in ms before the command was made.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<(u64, u64)>>", optional))]
    pub spans: Vec<(u64, u64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub layout: Option<Source>,
    /// The date on its author's calendar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub day: Option<Date>,
    pub action: Action,
}

/// A puzzle that the save may not hold yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Source {
    pub rows: Vec<String>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(
    tag = "type",
    rename_all = "kebab-case",
    rename_all_fields = "camelCase"
)]
pub enum Action {
    Edit {
        changes: Vec<Change>,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<Cause>", optional))]
        cause: Cause,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        cats: Option<Vec<Square>>,
    },
    Time,
    Select,
    Reset {
        new_run: Id,
        marks: Marks,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        hearts: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        carry: bool,
    },
    Hint {
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        bites: bool,
    },
    Walk {
        link: usize,
    },
    Dismiss,
    Reveal,
    Pause {
        paused: bool,
    },
    Hearts {
        on: bool,
    },
    CarryOn,
    Settings {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        pieces: Option<Pieces>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        auto_cross: Option<bool>,
    },
    Start,
    Try,
    Keep,
    GoBack,
    Position {
        marks: Marks,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        colours: Vec<String>,
    },
    AskAudience,
    /// Stands for an action of a later release.
    #[serde(skip)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(
    tag = "type",
    rename_all = "kebab-case",
    rename_all_fields = "camelCase"
)]
pub enum Request {
    Share {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        scope: Option<Scope>,
    },
    StopSharing {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        scope: Option<Scope>,
    },
    Invite {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        lasting: Option<bool>,
    },
    EndInvitation,
    Pair,
    RemoveDevice {
        device: String,
    },
    Recovery {
        on: bool,
    },
    Delete,
    History,
    Replay {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        puzzle: Option<PuzzleId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        past: Option<u64>,
    },
    Explain {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        puzzle: Option<PuzzleId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        past: Option<u64>,
        entry: usize,
        square: Square,
    },
    Summary {
        #[cfg_attr(test, ts(type = "string"))]
        today: Date,
    },
    Progress {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<PuzzleId>>", optional))]
        puzzles: Vec<PuzzleId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(as = "Option<String>", optional))]
        month: Option<Date>,
    },
    Boards {
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        solved: bool,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<usize>", optional))]
        skip: usize,
    },
    Solves {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        before: Option<u64>,
    },
    Past {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        before: Option<u64>,
    },
    Trends,
    Name {
        name: String,
    },
    NewGroup {
        nonce: Id,
        name: String,
        your_name: String,
    },
    PreviewGroup {
        key: String,
    },
    JoinGroup {
        key: String,
        your_name: String,
    },
    LeaveGroup {
        group: GroupId,
    },
    OpenRace {
        group: GroupId,
        race: u32,
    },
    GiveUp {
        group: GroupId,
        race: u32,
    },
    Group {
        group: GroupId,
        ask: GroupAsk,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Focus {
    pub puzzle: Option<PuzzleId>,
    pub square: Option<Square>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub away: bool,
}
