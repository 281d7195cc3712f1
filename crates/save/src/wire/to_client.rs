//! What the server sends over a socket.

use meowdoku_core::{Phrase, Square};
use serde::{Deserialize, Serialize};

use super::{
    BoardState, Change, CheerCounts, Edit, ErrorCode, GroupEnd, GroupId, GroupView, History, Id,
    ListedBoard, Live, Marks, Membership, Nickname, PastRun, Progress, PuzzleId, PuzzleInfo,
    Replay, Scope, Seat, Settings, SolveInfo, StallTotal, Step, Summary, Table, Tally, WeekTimes,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ServerMessage {
    Welcome(Welcome),
    Puzzle {
        puzzle: PuzzleInfo,
    },
    State(State),
    Access(AccessState),
    Presence(Presence),
    Cheers {
        counts: CheerCounts,
    },
    Tally(Tally),
    Group {
        group: GroupView,
    },
    Live(Live),
    GroupUnavailable {
        group: GroupId,
    },
    GroupEnded {
        group: GroupId,
        cause: GroupEnd,
    },
    Answer {
        id: u32,
        answer: Answer,
    },
    Error {
        code: ErrorCode,
        message: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        phrase: Option<Box<Phrase>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional = nullable))]
        id: Option<u32>,
    },
    Ping {
        now: u64,
    },
}

impl ServerMessage {
    /// The message as JSON text.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(512);
        serde_json::to_writer(&mut bytes, self).expect("wire types have string keys");
        bytes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Player,
    Spectator,
    Guest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    pub protocol: u32,
    pub role: Role,
    pub save: String,
    pub seat: Seat,
    pub now: u64,
    pub release: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub understands: Vec<String>,
    /// For a player: whether the upgrade came with the cookie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cookie: Option<CookieState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub scope: Option<Scope>,
    /// For a stage: the watch link that it shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub link: Option<SharedLink>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum CookieState {
    New,
    Kept,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    pub board: BoardState,
    pub edits: Vec<Edit>,
    pub settings: Settings,
    pub solves: u64,
    /// For a guest: they will follow the player to the next puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub lasting: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Ack>>", optional))]
    pub acks: Vec<Ack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<BoardState>>", optional))]
    pub others: Vec<BoardState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ack {
    pub tab: Id,
    pub seq: u32,
    pub epoch: u64,
    pub forgotten: bool,
    pub outcomes: Vec<Outcome>,
}

/// What became of a command that did not simply apply, or of a reveal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    pub seq: u32,
    pub refusal: Option<Refusal>,
    pub skipped: Vec<Square>,
    pub revealed: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub code: RefusalCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub phrase: Option<Box<Phrase>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RefusalCode {
    SquaresChanged,
    WrongRun,
    BoardChanged,
    StaleSelection,
    Solved,
    OutOfHearts,
    TooLate,
    UnknownPuzzle,
    BadPuzzle,
    Invalid,
    Forbidden,
    TooManyRuns,
    UnknownAction,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AccessState {
    pub devices: Vec<DeviceInfo>,
    pub sharing: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Scope>>", optional))]
    pub scopes: Vec<Scope>,
    pub invitation: Option<PuzzleId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub lasting: bool,
    pub recovery: bool,
    /// When this device's unspent pairing expires.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pairing: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Membership>>", optional))]
    pub groups: Vec<Membership>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub name: Option<Nickname>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeviceInfo {
    pub id: String,
    pub name: String,
    pub added: u64,
    pub seen: u64,
    pub current: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Presence {
    pub watchers: Option<usize>,
    pub people: Vec<Person>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Person {
    pub seat: Seat,
    pub guest: bool,
    pub name: String,
    /// They chose the name themselves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub named: bool,
    pub colour: u8,
    pub puzzle: Option<PuzzleId>,
    pub square: Option<Square>,
    pub away: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Answer {
    Done,
    Link(SharedLink),
    Recovery {
        code: String,
    },
    History(History),
    Replay(Replay),
    Explain {
        marks: Marks,
        steps: Vec<Step>,
    },
    Summary(Summary),
    Progress {
        puzzles: Vec<Progress>,
    },
    Boards {
        boards: Vec<ListedBoard>,
        more: bool,
    },
    Solves {
        solves: Vec<SolveInfo>,
        next: Option<u64>,
    },
    Past {
        past: Vec<PastRun>,
        next: Option<u64>,
    },
    Trends {
        weeks: Vec<WeekTimes>,
        stalls: Vec<StallTotal>,
    },
    Joined {
        group: GroupId,
    },
    GroupPreview {
        group: GroupId,
        name: Nickname,
        members: usize,
        already: bool,
    },
    GroupLinks {
        join: SharedLink,
        watch: SharedLink,
    },
    Table {
        table: Table,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedLink {
    pub url: String,
    pub key: String,
    pub qr: Vec<String>,
    /// No other machine can reach `url`.
    pub local: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub expires: Option<u64>,
}
