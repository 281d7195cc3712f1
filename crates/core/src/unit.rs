//! The groups of squares that each hold exactly one cat.

use serde::{Deserialize, Serialize};

/// A row, a column or a region, with its index from 0.
///
/// It is serialised as `{"kind": "row", "index": 2}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", content = "index", rename_all = "lowercase")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
pub enum Unit {
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
    /// A region, in order of first appearance.
    Region(u8),
}
