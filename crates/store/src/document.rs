//! A document as the store sees it: its id, what is read from it and what is written to it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use bytes::Bytes;

use crate::{ParseError, Revision, SubscriptionId};

/// Names a document. Written as 32 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DocumentId(pub [u8; 16]);

impl fmt::Display for DocumentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl fmt::Debug for DocumentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DocumentId({self})")
    }
}

impl FromStr for DocumentId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match u128::from_str_radix(text, 16) {
            Ok(bits) if text.len() == 32 && !text.starts_with('+') => Ok(Self(bits.to_be_bytes())),
            _ => Err(ParseError("a save id of 32 hex digits")),
        }
    }
}

/// Some of a document's parts, all as they were at one revision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The document's revision when it was read.
    pub revision: Revision,
    /// Those of the parts asked for that exist, by name.
    pub parts: Vec<(String, Bytes)>,
}

/// A change to one document, applied whole or not at all: first `clear`, then `remove`, then `put`.
#[derive(Clone, Debug)]
pub struct Commit {
    /// The document to change.
    pub id: DocumentId,
    /// The revision that the document must still have; `None` if it must not exist.
    pub expected: Option<Revision>,
    /// The revision that it has afterwards.
    pub next: Revision,
    /// Whether to drop every part that the document had.
    pub clear: bool,
    /// Parts to write. The name `@` is the store's own.
    pub put: Vec<(String, Bytes)>,
    /// Parts to drop.
    pub remove: Vec<String>,
    /// How long from now the document is kept, unless it is committed to again.
    pub keep_for: Duration,
    /// A subscription that is not to be told of this commit.
    pub origin: Option<SubscriptionId>,
}

/// How a [`Commit`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Committed {
    /// It is stored, as durably as the back end is set up to store it.
    Yes,
    /// The document is not at the expected revision, and nothing changed.
    Conflict,
}

/// A place in a [scan](crate::Store::scan). The default is the beginning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub(crate) position: u128,
}

/// One stretch of a [scan](crate::Store::scan).
#[derive(Clone, Debug)]
pub struct Listing {
    /// The documents found; a listing may be empty without being the last.
    pub ids: Vec<DocumentId>,
    /// Where to go on from, unless this was the last listing.
    pub next: Option<Cursor>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_exactly_32_hex_digits() {
        let text = "000102030405060708090a0b0c0d0e0f";
        let id: DocumentId = text.parse().unwrap();
        assert_eq!(id.0, std::array::from_fn(|index| index as u8));
        assert_eq!(id.to_string(), text);
        for bad in ["", &text[1..], &format!("+{}", &text[1..]), &"g".repeat(32)] {
            assert!(bad.parse::<DocumentId>().is_err(), "{bad}");
        }
    }
}
