//! A sentence as a key and typed arguments, so that each reader can word it in their own language.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Square, Unit};

/// What a sentence says, without its words.
///
/// ```
/// use meowdoku_core::{Argument, Phrase};
///
/// let phrase = Phrase::new("hearts.left").with("count", Argument::Number(2));
/// let json = r#"{"key":"hearts.left","args":{"count":{"number":2}}}"#;
/// assert_eq!(serde_json::to_string(&phrase)?, json);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Phrase {
    /// Names the sentence in a catalogue. A later release may add keys.
    pub key: String,
    /// What the sentence speaks of, by name.
    pub args: BTreeMap<String, Argument>,
}

/// One thing that a [`Phrase`] speaks of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Argument {
    /// A count or a limit.
    Number(u64),
    /// Text that is shown as it is.
    Text(String),
    /// Picks one of the sentence's variants.
    Choice(String),
    /// Squares of the board.
    Squares(Vec<Square>),
    /// Rows, columns or regions, all of one kind.
    Units(Vec<Unit>),
}

impl Phrase {
    /// A phrase with no arguments yet.
    pub fn new(key: &str) -> Self {
        Self {
            key: key.to_owned(),
            args: BTreeMap::new(),
        }
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(mut self, name: &str, argument: Argument) -> Self {
        self.args.insert(name.to_owned(), argument);
        self
    }
}
