//! Named errors.

use serde::{Deserialize, Serialize};

use super::ServerMessage;

/// Why a message or a request changed nothing. The message is fit to show to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{message}")]
pub struct Problem {
    pub code: ErrorCode,
    pub message: String,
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
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
        }
    }

    /// The socket message for this problem, in answer to request `id` if there is one.
    pub fn into_message(self, id: Option<u32>) -> ServerMessage {
        ServerMessage::Error {
            code: self.code,
            message: self.message,
            id,
        }
    }
}
