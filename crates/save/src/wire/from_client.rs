//! What a client sends over a socket, and its decoding.

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::{Cause, Change, ErrorCode, Id, Origin, PROTOCOL, Pieces, Problem, PuzzleId};
use crate::marks::Marks;

/// The most commands in one message.
pub const MAX_COMMANDS: usize = 64;
/// The most spans in one command.
pub const MAX_SPANS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ClientMessage {
    Hello(Hello),
    Commands(Commands),
    Request { id: u32, request: Request },
    Focus(Focus),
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
    },
    Hint,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Share,
    StopSharing,
    Invite,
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

/// A message that could not be decoded, with its request id if it had one.
#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    pub problem: Problem,
    pub id: Option<u32>,
}

impl ClientMessage {
    /// Decodes one text frame.
    pub fn decode(text: &str) -> Result<Self, Undecodable> {
        // To find a tag, serde first buffers the whole message. The usual one is spared that.
        let decoded = if text.starts_with(r#"{"type":"commands","#) {
            serde_json::from_str(text).map(Self::Commands)
        } else {
            serde_json::from_str(text)
        };
        let message = decoded.map_err(|error| diagnose(text, &error))?;
        match message.fault() {
            Some(problem) => Err(Undecodable { problem, id: None }),
            None => Ok(message),
        }
    }

    fn fault(&self) -> Option<Problem> {
        match self {
            Self::Hello(hello) if hello.protocol != PROTOCOL => Some(unsupported_protocol()),
            Self::Commands(batch) if batch.commands.len() > MAX_COMMANDS => Some(Problem::new(
                ErrorCode::Malformed,
                format!("A message holds at most {MAX_COMMANDS} commands."),
            )),
            Self::Commands(batch) if batch.commands.iter().any(|c| c.spans.len() > MAX_SPANS) => {
                Some(Problem::new(
                    ErrorCode::Malformed,
                    format!("A command holds at most {MAX_SPANS} spans."),
                ))
            }
            _ => None,
        }
    }
}

fn unsupported_protocol() -> Problem {
    Problem::new(
        ErrorCode::UnsupportedProtocol,
        format!("This server speaks protocol {PROTOCOL}. Reload the page."),
    )
}

/// Names the cause of a failed decoding as exactly as the text allows.
fn diagnose(text: &str, error: &serde_json::Error) -> Undecodable {
    let loose: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    // The cause can quote the message, which may be long.
    let cause: String = error.to_string().chars().take(200).collect();
    let other_protocol = loose["protocol"]
        .as_u64()
        .is_some_and(|v| v != u64::from(PROTOCOL));
    let problem = match loose["type"].as_str() {
        Some("hello") if other_protocol => unsupported_protocol(),
        Some("hello" | "commands" | "request" | "focus" | "ping") | None => Problem::new(
            ErrorCode::Malformed,
            format!("The message is malformed: {cause}"),
        ),
        Some(_) => Problem::new(
            ErrorCode::UnknownType,
            format!("The message's type is unknown: {cause}"),
        ),
    };
    let id = loose["id"].as_u64().and_then(|id| id.try_into().ok());
    Undecodable { problem, id }
}
