//! The names of puzzles, tabs and runs.

use std::{fmt, str::FromStr, sync::Arc};

use meowdoku_core::Puzzle;
use serde::{Deserialize, Serialize};

use crate::key::Digest;

/// A puzzle's id, which comes from its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct PuzzleId(#[serde(with = "hex")] [u8; 8]);

impl PuzzleId {
    pub fn of(puzzle: &Puzzle) -> Self {
        puzzle
            .id()
            .parse()
            .expect("the core makes ids of 16 hex digits")
    }
}

impl FromStr for PuzzleId {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

/// A name that a client made up, for a tab or a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct Id(Arc<str>);

impl Id {
    /// The id of every puzzle's first run, fixed so that two devices start the same one.
    pub fn first_run() -> Self {
        Self("first".into())
    }

    pub fn is_first_run(&self) -> bool {
        &*self.0 == "first"
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        if (1..=40).contains(&text.len()) && text.bytes().all(allowed) {
            Ok(Self(text.into()))
        } else {
            Err("an id is 1 to 40 letters, digits, hyphens or underscores")
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A tab's public name. Whoever knows a tab's id can send as that tab, so others see only this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Seat(#[serde(with = "hex")] pub(crate) [u8; 4]);

impl Seat {
    pub fn of(tab: &Id) -> Self {
        Self(Digest::of("seat", tab.0.as_bytes()).prefix())
    }
}
