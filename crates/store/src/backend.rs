//! What a back end provides. [`Store`](crate::Store) documents each call, checks its arguments and
//! bounds its time; tests/store/conformance holds every back end to the same behaviour.

use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;

use crate::clock::Millis;
use crate::error::Result;
use crate::{Commit, Committed, Cursor, DocumentId, Listing, Revision, Snapshot, StoreError};

/// The one part name that callers may not use: Redis keeps the revision under it.
pub(crate) const RESERVED_PART: &str = "@";

/// One piece of [feedback](crate::Store::feedback).
#[derive(Clone, Debug)]
pub struct FeedbackEntry {
    /// What was pushed.
    pub bytes: Bytes,
    /// How long until it expires.
    pub time_left: Duration,
}

/// A back end tells this node's subscribers of each commit itself, so that they hear of it
/// even if the caller has stopped waiting.
#[async_trait]
pub(crate) trait Saves {
    async fn read(&self, id: DocumentId, names: &[String]) -> Result<Option<Snapshot>>;
    /// Parts come in any order. No prefix begins with another.
    async fn read_prefixed(&self, id: DocumentId, prefixes: &[&str]) -> Result<Option<Snapshot>>;
    async fn revisions(&self, ids: &[DocumentId]) -> Result<Vec<Option<Revision>>>;
    async fn time_left(&self, id: DocumentId) -> Result<Option<Duration>>;
    async fn commit(&self, commit: Commit) -> Result<Committed>;
    async fn scan(&self, cursor: Cursor) -> Result<Listing>;
}

/// Signals to and from other nodes.
#[async_trait]
pub(crate) trait Signals {
    /// Returns once signals of this save reach this node. They do so for as long as it has a subscriber.
    async fn listen(&self, id: DocumentId) -> Result<()>;
    async fn publish(&self, id: DocumentId, message: &[u8]) -> Result<()>;
}

/// Small things that expire.
#[async_trait]
pub(crate) trait Expiring {
    async fn put_ticket(&self, key: &str, value: Bytes, keep_for: Duration) -> Result<bool>;
    async fn ticket(&self, key: &str) -> Result<Option<Bytes>>;
    async fn count(&self, key: &str, window: Duration) -> Result<u64>;
    async fn push_feedback(&self, entry: Bytes, cap: usize, keep_for: Duration) -> Result<()>;
    async fn feedback(&self) -> Result<Vec<FeedbackEntry>>;
}

#[async_trait]
pub(crate) trait Backend: Saves + Signals + Expiring + Send + Sync {
    fn describe(&self) -> String;
    fn now(&self) -> Millis;
    fn damage(&self) -> Option<StoreError>;
    async fn ping(&self) -> Result<()>;
    async fn warnings(&self) -> Result<Vec<String>>;
}
