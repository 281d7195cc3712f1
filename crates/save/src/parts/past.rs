//! What outlives a run: its record for replay, and its solve.

use std::sync::Arc;

use meowdoku_core::Grade;
use serde::{Deserialize, Serialize};

use super::{Layout, Origin, Run};
use crate::wire::PuzzleId;

/// A run as it was when it was solved or reset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Past {
    pub layout: Arc<Layout>,
    pub run: Run,
    pub at: u64,
}

/// Its past run, which may be dropped long before it is, has the same puzzle and `at`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    pub puzzle: PuzzleId,
    pub name: String,
    pub size: usize,
    pub grade: Option<Grade>,
    pub origin: Origin,
    pub at: u64,
    pub ms: u64,
    pub assisted: bool,
    pub shared: bool,
    /// The hearts left, if it was played with them.
    pub hearts: Option<u8>,
    pub unranked: bool,
}
