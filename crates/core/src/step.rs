//! One deduction as a player is shown it: a sentence, a result and a reason to highlight.

use serde::{Deserialize, Serialize};

use crate::{Phrase, Square, Technique, Unit};

/// One deduction. It holds in every solution that agrees with the marks it was found from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The kind of deduction.
    pub technique: Technique,
    /// The argument in words, calling regions by their colours and counting from 1.
    pub text: String,
    /// The same sentence, for a reader to word in any language. A step that was serialised
    /// without one has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_ts", ts(optional))]
    pub phrase: Option<Phrase>,
    /// The empty squares that must hold a cat.
    pub cats: Vec<Square>,
    /// The empty squares that cannot hold a cat.
    pub crosses: Vec<Square>,
    /// What to look at in order to check the argument.
    pub reason: Reason,
}

/// The parts of the board that a step's argument rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reason {
    /// The units that the argument starts from.
    pub units: Vec<Unit>,
    /// The units that it acts on or empties.
    pub targets: Vec<Unit>,
    /// The squares that it starts from: a placed cat, the candidates of `units`, or the square
    /// that a what-if supposes.
    pub squares: Vec<Square>,
    /// A what-if's chain, from the assumption to the contradiction. Empty for other techniques.
    pub chain: Vec<Link>,
}

/// One link of a what-if chain. Its marks are supposed, and never go on the real board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Link {
    /// This link in words.
    pub text: String,
    /// The same sentence, for a reader to word in any language. A link that was serialised
    /// without one has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_ts", ts(optional))]
    pub phrase: Option<Phrase>,
    /// The cats supposed in this link.
    pub cats: Vec<Square>,
    /// The candidates newly ruled out in this link.
    pub crosses: Vec<Square>,
    /// The units that this link speaks of.
    pub units: Vec<Unit>,
}
