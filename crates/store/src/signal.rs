//! What a subscriber to a document is told.

use bytes::Bytes;

use crate::{Commit, Revision};

/// A larger commit is announced without its parts, so that a signal is always small.
const MAX_DELTA_BYTES: usize = 16 * 1024;
const MAX_DELTA_PARTS: usize = 64;

/// News of a document. Signals can be lost, and those from different nodes can overtake each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Someone committed.
    Changed(Change),
    /// Someone published this.
    Message(Bytes),
    /// Signals may have been lost: read it again.
    Resync,
}

/// One commit, as a subscriber hears of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The revision before. The delta applies only to a copy at this revision.
    pub from: Option<Revision>,
    /// The revision after.
    pub to: Revision,
    /// What changed; `None` if the commit was large or cleared the document.
    pub parts: Option<Delta>,
}

/// The parts that a commit changed: first `remove`, then `put`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delta {
    /// Parts written.
    pub put: Vec<(String, Bytes)>,
    /// Parts dropped.
    pub remove: Vec<String>,
}

impl Commit {
    /// Whether subscribers are sent this commit's parts.
    pub(crate) fn has_delta(&self) -> bool {
        let put = self
            .put
            .iter()
            .map(|(name, value)| name.len() + value.len());
        let removed = self.remove.iter().map(String::len);
        !self.clear
            && self.put.len() + self.remove.len() <= MAX_DELTA_PARTS
            && put.chain(removed).sum::<usize>() <= MAX_DELTA_BYTES
    }

    pub(crate) fn into_signal(self) -> Signal {
        Signal::Changed(Change {
            from: self.expected,
            to: self.next,
            parts: self.has_delta().then_some(Delta {
                put: self.put,
                remove: self.remove,
            }),
        })
    }
}
