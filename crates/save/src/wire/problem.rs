//! Named errors.

use meowdoku_core::Phrase;
use serde::{Deserialize, Serialize};

use super::ServerMessage;
use crate::sentence::Sentence;

/// Why a message or a request changed nothing. The message is fit to show to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{message}")]
pub struct Problem {
    pub code: ErrorCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub phrase: Option<Box<Phrase>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    Malformed,
    UnknownType,
    Forbidden,
    NotFound,
    TooLarge,
    UnsupportedProtocol,
    LinkEnded,
    DeviceRemoved,
    SaveDeleted,
    UnknownSave,
    SaveMissing,
    NewerFormat,
    DamagedSave,
    Limit,
    StoreUnavailable,
    Restarting,
    BadOrigin,
    BadKey,
    BadPuzzle,
}

impl ErrorCode {
    /// The code as it is spelled on the wire.
    pub fn name(self) -> String {
        match serde_json::to_value(self) {
            Ok(serde_json::Value::String(name)) => name,
            _ => unreachable!("a unit variant is written as a string"),
        }
    }
}

impl Problem {
    pub fn new(code: ErrorCode, why: impl Into<Sentence>) -> Self {
        let Sentence { english, phrase } = why.into();
        Self {
            code,
            message: english,
            phrase: Some(phrase),
        }
    }

    /// The socket message for this problem, in answer to request `id` if there is one.
    pub fn into_message(self, id: Option<u32>) -> ServerMessage {
        ServerMessage::Error {
            code: self.code,
            message: self.message,
            phrase: self.phrase,
            id,
        }
    }
}
