//! Short ways to commit, read and listen.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use bytes::Bytes;
use meowdoku_store::{Commit, Committed, DocumentId, Revision, Signal, Store, Subscription};
use tokio::sync::mpsc;

pub const HOUR: Duration = Duration::from_secs(3600);
pub const MOMENT: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_secs(60);

pub fn new_id() -> DocumentId {
    let state = RandomState::new();
    DocumentId(std::array::from_fn(|index| state.hash_one(index) as u8))
}

pub fn parts(pairs: &[(&str, &str)]) -> Vec<(String, Bytes)> {
    let part = |&(name, value): &(&str, &str)| (name.into(), value.to_owned().into());
    pairs.iter().map(part).collect()
}

pub fn commit(id: DocumentId, expected: Option<Revision>, put: &[(&str, &str)]) -> Commit {
    Commit {
        id,
        expected,
        next: Revision::after(expected),
        clear: false,
        put: parts(put),
        remove: Vec::new(),
        keep_for: HOUR,
        origin: None,
    }
}

/// Makes a commit that must succeed, and returns the revision after it.
pub async fn stored(store: &Store, commit: Commit) -> Option<Revision> {
    let next = commit.next;
    assert_eq!(store.commit(commit).await.unwrap(), Committed::Yes);
    Some(next)
}

/// Does what a caller must do around a fault: reads and commits until the part is stored.
pub async fn put_despite_faults(
    store: &Store,
    id: DocumentId,
    name: &str,
    value: &str,
) -> Revision {
    until("a commit succeeds", async || {
        let current = store.read(id, &[]).await.ok()?.map(|save| save.revision);
        let commit = commit(id, current, &[(name, value)]);
        let next = commit.next;
        (store.commit(commit).await.ok()? == Committed::Yes).then_some(next)
    })
    .await
}

pub async fn everything(store: &Store, id: DocumentId) -> Vec<(String, Bytes)> {
    store.read_prefixed(id, &[""]).await.unwrap().unwrap().parts
}

pub async fn until<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub async fn until_true(what: &str, mut check: impl AsyncFnMut() -> bool) {
    until(what, async || check().await.then_some(())).await;
}

pub struct Listener {
    pub subscription: Subscription,
    signals: mpsc::UnboundedReceiver<Signal>,
}

impl Listener {
    pub async fn new(store: &Store, id: DocumentId) -> Self {
        let (heard, signals) = mpsc::unbounded_channel();
        let subscription = store.subscribe(id, move |signal| drop(heard.send(signal)));
        Self {
            subscription: subscription.await.unwrap(),
            signals,
        }
    }

    pub async fn next(&mut self) -> Signal {
        let signal = tokio::time::timeout(PATIENCE, self.signals.recv()).await;
        signal.expect("no signal came").unwrap()
    }

    /// After a fault: is told to read again, and hears of a later commit through `writer`.
    pub async fn recovers(&mut self, writer: &Store, id: DocumentId) {
        while self.next().await != Signal::Resync {}
        let mut written = Vec::new();
        until_true("a commit is heard again", async || {
            written.push(put_despite_faults(writer, id, "after", "the fault").await);
            std::iter::from_fn(|| self.signals.try_recv().ok()).any(
                |signal| matches!(signal, Signal::Changed(change) if written.contains(&change.to)),
            )
        })
        .await;
    }
}
