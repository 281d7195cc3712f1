//! The one handle on every back end.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use crate::backend::{Backend, RESERVED_PART};
use crate::embedded::{Access, Embedded};
use crate::error::Result;
use crate::redis::Redis;
use crate::subscribers::Subscribers;
use crate::{
    Commit, Committed, Cursor, DocumentId, FeedbackEntry, Listing, Revision, Signal, Snapshot,
    StoreError, Subscription, SubscriptionId,
};

/// No call on an open store takes longer than this.
const DEADLINE: Duration = Duration::from_secs(5);

/// A store of documents. Clones share one back end, which closes when the last is dropped.
///
/// Every call ends within five seconds. After an outage the store comes back by itself.
#[derive(Clone)]
pub struct Store {
    backend: Arc<dyn Backend>,
    subscribers: Arc<Subscribers>,
}

impl Store {
    /// Connects to Redis 7.0 or later.
    ///
    /// ```text
    /// redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]
    /// redis+sentinel://[USER:PASSWORD@]HOST[:PORT],.../NAME[/DATABASE][?sentinel_password=...]
    /// redis+cluster://[USER:PASSWORD@]HOST[:PORT],...
    /// ```
    /// `rediss` in place of `redis` turns on TLS, with the options `ca`, `cert` and `key` for PEM files.
    pub async fn open_redis(url: &str) -> Result<Self> {
        let subscribers = Arc::default();
        let backend = Arc::new(Redis::open(url, Arc::clone(&subscribers)).await?);
        Ok(Self {
            backend,
            subscribers,
        })
    }

    /// Opens the store in `dir`, making it if need be. One process at a time may do so. A file
    /// that is [damaged](Self::damage) opens, but takes no writes.
    pub async fn open_embedded(dir: &Path) -> Result<Self> {
        Self::embedded(dir, Access::Write { cap: None }).await
    }

    /// Like [`open_embedded`](Self::open_embedded), but commits are refused while the documents' names
    /// and parts add up to `max_bytes` or more. The file is larger than that sum.
    pub async fn open_embedded_capped(dir: &Path, max_bytes: u64) -> Result<Self> {
        let cap = Some(max_bytes);
        Self::embedded(dir, Access::Write { cap }).await
    }

    /// Opens an existing store for reading, whether or not a server is using it.
    pub async fn open_embedded_read_only(dir: &Path) -> Result<Self> {
        Self::embedded(dir, Access::Read).await
    }

    async fn embedded(dir: &Path, access: Access) -> Result<Self> {
        let subscribers = Arc::default();
        let backend = Arc::new(Embedded::open(dir, access, Arc::clone(&subscribers)).await?);
        Ok(Self {
            backend,
            subscribers,
        })
    }

    /// Says which store this is, without secrets.
    pub fn describe(&self) -> String {
        self.backend.describe()
    }

    /// Milliseconds since 1970, by a clock that all of the store's nodes share: Redis's, or with
    /// the embedded store this machine's. It asks nobody, and steps when that clock is set.
    pub fn now(&self) -> u64 {
        self.backend.now()
    }

    /// What is wrong with the embedded store's file, if anything. Its saves may still be readable.
    pub fn damage(&self) -> Option<StoreError> {
        self.backend.damage()
    }

    /// What a host should hear at start: that documents are gone or can be lost, or that nobody can play.
    pub async fn warnings(&self) -> Vec<String> {
        let unchecked =
            |error| format!("could not check that the store keeps saves safely: {error}");
        let warnings = bounded(self.backend.warnings()).await;
        let mut warnings = warnings.unwrap_or_else(|error| vec![unchecked(error)]);
        if let Err(error) = self.ping().await {
            warnings.push(format!("moves cannot be saved: {error}"));
        }
        warnings
    }

    /// Succeeds only if the store can do what a move needs: read, write and signal.
    pub async fn ping(&self) -> Result<()> {
        bounded(self.backend.ping()).await
    }

    /// Reads the named parts, in the order named. `None` if there is no such document.
    pub async fn read(&self, id: DocumentId, names: &[String]) -> Result<Option<Snapshot>> {
        check_names(names)?;
        bounded(self.backend.read(id, names)).await
    }

    /// Reads the parts whose names begin with any of `prefixes`, sorted by name; `&[""]` is all of
    /// them. On Redis this takes time in proportion to the whole document.
    pub async fn read_prefixed(
        &self,
        id: DocumentId,
        prefixes: &[&str],
    ) -> Result<Option<Snapshot>> {
        let mut prefixes = prefixes.to_vec();
        prefixes.sort_unstable();
        prefixes.dedup_by(|longer, shorter| longer.starts_with(*shorter));
        let mut snapshot = bounded(self.backend.read_prefixed(id, &prefixes)).await?;
        if let Some(snapshot) = &mut snapshot {
            snapshot.parts.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        }
        Ok(snapshot)
    }

    /// The revision of each document, or `None` where there is no such document.
    pub async fn revisions(&self, ids: &[DocumentId]) -> Result<Vec<Option<Revision>>> {
        bounded(self.backend.revisions(ids)).await
    }

    /// How long until the document expires. `None` if there is no such document.
    pub async fn time_left(&self, id: DocumentId) -> Result<Option<Duration>> {
        bounded(self.backend.time_left(id)).await
    }

    /// Applies a commit if the document is still at the expected revision, renews its expiry and tells
    /// its subscribers. After an error the outcome is unknown: read the document again.
    pub async fn commit(&self, mut commit: Commit) -> Result<Committed> {
        check_names(
            commit
                .put
                .iter()
                .map(|(name, _)| name)
                .chain(&commit.remove),
        )?;
        commit.keep_for = lifetime(commit.keep_for);
        bounded(self.backend.commit(commit)).await
    }

    /// Lists documents a stretch at a time. One that exists throughout the scan is listed at least once.
    pub async fn scan(&self, cursor: Cursor) -> Result<Listing> {
        bounded(self.backend.scan(cursor)).await
    }

    /// Calls `on_signal`, which must not block, with news of a document that need not exist yet.
    /// Returns once the subscription is live, so subscribe first and then read.
    pub async fn subscribe(
        &self,
        id: DocumentId,
        on_signal: impl Fn(Signal) + Send + Sync + 'static,
    ) -> Result<Subscription> {
        let subscription = self.subscribers.reserve(id);
        bounded(self.backend.listen(id)).await?;
        subscription.start(Arc::new(on_signal));
        Ok(subscription)
    }

    /// Passes a message to the document's other subscribers on every node. It is not stored.
    pub async fn publish(
        &self,
        id: DocumentId,
        origin: SubscriptionId,
        message: Bytes,
    ) -> Result<()> {
        self.subscribers
            .tell(id, Some(origin), || Signal::Message(message.clone()));
        bounded(self.backend.publish(id, &message)).await
    }

    /// Keeps a ticket: a small value that expires, such as what a pairing code leads to. `false` if the key is taken.
    pub async fn put_ticket(&self, key: &str, value: Bytes, keep_for: Duration) -> Result<bool> {
        bounded(self.backend.put_ticket(key, value, lifetime(keep_for))).await
    }

    /// The ticket under `key`, unless it has expired.
    pub async fn ticket(&self, key: &str) -> Result<Option<Bytes>> {
        bounded(self.backend.ticket(key)).await
    }

    /// Adds one to a counter and returns it. It starts again `window` after its first count.
    pub async fn count(&self, key: &str, window: Duration) -> Result<u64> {
        bounded(self.backend.count(key, lifetime(window))).await
    }

    /// Adds an entry to the feedback, of which the newest `cap` are kept.
    pub async fn push_feedback(&self, entry: Bytes, cap: usize, keep_for: Duration) -> Result<()> {
        let cap = cap.min(i32::MAX as usize);
        bounded(self.backend.push_feedback(entry, cap, lifetime(keep_for))).await
    }

    /// The feedback that has not expired, oldest first.
    pub async fn feedback(&self) -> Result<Vec<FeedbackEntry>> {
        bounded(self.backend.feedback()).await
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Store({})", self.describe())
    }
}

async fn bounded<T>(call: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| StoreError::Unavailable("the store did not answer in time".into());
    tokio::time::timeout(DEADLINE, call).await.map_err(late)?
}

/// Brings a lifetime into the range that Redis takes: a script that failed over one would keep its
/// earlier writes.
fn lifetime(wanted: Duration) -> Duration {
    const CENTURY: Duration = Duration::from_hours(100 * 365 * 24);
    wanted.clamp(Duration::from_millis(1), CENTURY)
}

fn check_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    if names.into_iter().any(|name| name == RESERVED_PART) {
        return Err(StoreError::Invalid("a part may not be named @"));
    }
    Ok(())
}
