//! Decodes what a client sends, and names what is wrong with it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Action, ClientMessage, Command, Commands, ErrorCode, PROTOCOL, Problem, Understands};
use crate::say;

/// The most commands in one message.
pub const MAX_COMMANDS: usize = 64;
/// The most spans in one command.
pub const MAX_SPANS: usize = 16;

/// A message that could not be decoded, with its request id if it had one.
#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    pub problem: Problem,
    pub id: Option<u32>,
}

impl ClientMessage {
    /// Decodes one text frame from a client that has claimed to understand nothing further.
    pub fn decode(text: &str) -> Result<Self, Undecodable> {
        Self::decode_for(text, Understands::default())
    }

    /// Decodes one text frame.
    pub fn decode_for(text: &str, client: Understands) -> Result<Self, Undecodable> {
        // To find a tag, serde first buffers the whole message. The usual one is spared that.
        let decoded = if text.starts_with(r#"{"type":"commands","#) {
            serde_json::from_str(text).map(Self::Commands)
        } else {
            serde_json::from_str(text)
        };
        let message = decoded.or_else(|error| {
            let loose: Value = serde_json::from_str(text).unwrap_or_default();
            let undecodable = diagnose(&loose, &error);
            let forgiven = client.unknown_action && loose["type"] == "commands";
            let batch = forgiven.then(|| with_unknown_actions(loose)).flatten();
            batch.map(Self::Commands).ok_or(undecodable)
        })?;
        match message.fault() {
            Some(problem) => Err(Undecodable { problem, id: None }),
            None => Ok(message),
        }
    }

    fn fault(&self) -> Option<Problem> {
        let why = match self {
            Self::Hello(hello) if hello.protocol != PROTOCOL => return Some(unsupported_protocol()),
            Self::Commands(batch) if batch.commands.len() > MAX_COMMANDS => {
                say!(
                    "error.many-commands",
                    "A message holds at most {limit} commands.",
                    limit = MAX_COMMANDS
                )
            }
            Self::Commands(batch) if batch.commands.iter().any(|c| c.spans.len() > MAX_SPANS) => {
                say!(
                    "error.many-spans",
                    "A command holds at most {limit} spans.",
                    limit = MAX_SPANS
                )
            }
            _ => return None,
        };
        Some(Problem::new(ErrorCode::Malformed, why))
    }
}

/// Reads a message in which some commands have an action, or a kind of puzzle, of a later release.
fn with_unknown_actions(mut loose: Value) -> Option<Commands> {
    let listed = std::mem::take(loose["commands"].as_array_mut()?);
    let mut batch = Commands::deserialize(loose).ok()?;
    for mut command in listed {
        let known = Command::deserialize(&command).ok();
        batch.commands.push(known.or_else(|| {
            let fields = command.as_object_mut()?;
            fields.remove("layout");
            fields.insert("action".into(), json!({"type": "time"}));
            let rest = Command::deserialize(command).ok()?;
            Some(Command {
                action: Action::Unknown,
                ..rest
            })
        })?);
    }
    Some(batch)
}

fn unsupported_protocol() -> Problem {
    let why = say!(
        "error.protocol",
        "This server speaks protocol {number}. Reload the page.",
        number = PROTOCOL
    );
    Problem::new(ErrorCode::UnsupportedProtocol, why)
}

/// Names the cause of a failed decoding as exactly as the message allows.
fn diagnose(loose: &Value, error: &serde_json::Error) -> Undecodable {
    // The cause can quote the message, which may be long.
    let cause: String = error.to_string().chars().take(200).collect();
    let other_protocol = loose["protocol"]
        .as_u64()
        .is_some_and(|v| v != u64::from(PROTOCOL));
    let problem = match loose["type"].as_str() {
        Some("hello") if other_protocol => unsupported_protocol(),
        Some(
            "hello" | "commands" | "request" | "focus" | "rename" | "cheer" | "point" | "follow"
            | "ping",
        )
        | None => Problem::new(
            ErrorCode::Malformed,
            say!(
                "error.malformed",
                "The message is malformed: {cause}",
                cause = cause
            ),
        ),
        Some(_) => Problem::new(
            ErrorCode::UnknownType,
            say!(
                "error.unknown-type",
                "The message's type is unknown: {cause}",
                cause = cause
            ),
        ),
    };
    let id = loose["id"].as_u64().and_then(|id| id.try_into().ok());
    Undecodable { problem, id }
}
