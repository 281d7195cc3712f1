//! The commit path. Most of a script call's cost is the call itself, so commits that are waiting
//! together share one. A commit that closely follows a call lingers for company.

use std::sync::Arc;
use std::time::Duration;

use bytes::BufMut;
use redis::Cmd;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::keys::{SaveKey, unreadable, write_revision};
use super::script::COMMIT;
use super::{Shared, encoding};
use crate::error::Result;
use crate::{Commit, Committed, Signal, StoreError};

const MAX_WAITING: usize = 65_536;
/// Redis serves nobody else during a call; this many commits take it about a millisecond.
const MAX_BATCH: usize = 128;
/// Calls in flight at once. With one, a lone commit could wait out another's round trip.
const LANES: usize = 2;
/// The least time from one call to the next, unless a batch is full.
const BETWEEN_CALLS: Duration = Duration::from_millis(1);

struct Waiting {
    commit: Commit,
    reply: oneshot::Sender<Result<Committed>>,
}

pub(super) struct Commits {
    queue: mpsc::Sender<Waiting>,
}

/// The commits that no lane has taken yet.
struct Queue {
    waiting: mpsc::Receiver<Waiting>,
    next_call: Instant,
}

impl Commits {
    pub fn start(shared: &Arc<Shared>, tasks: &mut JoinSet<()>) -> Self {
        let (queue, waiting) = mpsc::channel(MAX_WAITING);
        let next_call = Instant::now();
        let waiting = Arc::new(Mutex::new(Queue { waiting, next_call }));
        for _ in 0..LANES {
            tasks.spawn(lane(Arc::clone(shared), Arc::clone(&waiting)));
        }
        Self { queue }
    }

    pub async fn commit(&self, commit: Commit) -> Result<Committed> {
        let busy = || StoreError::Unavailable("Redis is not keeping up with commits".into());
        let (reply, outcome) = oneshot::channel();
        let waiting = Waiting { commit, reply };
        self.queue.try_send(waiting).map_err(|_| busy())?;
        outcome.await.map_err(|_| busy())?
    }
}

impl Queue {
    /// Fills an empty batch. False once the store has closed.
    async fn gather(&mut self, batch: &mut Vec<Waiting>) -> bool {
        self.waiting.recv_many(batch, MAX_BATCH).await;
        // The timer can be a millisecond late, so each arrival looks at the clock too.
        while batch.len() < MAX_BATCH && Instant::now() < self.next_call {
            let more = self.waiting.recv_many(batch, MAX_BATCH - batch.len());
            if !matches!(timeout_at(self.next_call, more).await, Ok(1..)) {
                break;
            }
        }
        self.next_call = Instant::now() + BETWEEN_CALLS;
        !batch.is_empty()
    }
}

async fn lane(shared: Arc<Shared>, queue: Arc<Mutex<Queue>>) {
    let mut batch = Vec::new();
    while queue.lock().await.gather(&mut batch).await {
        // After an outage, many of the callers will have given up.
        batch.retain(|waiting| !waiting.reply.is_closed());
        if shared.router.takes_several_slots() {
            send(&shared, &mut batch).await;
        }
        batch
            .drain(..)
            .for_each(|waiting| send_alone(&shared, waiting));
    }
}

/// Where a script may touch only one slot, commits are just pipelined.
fn send_alone(shared: &Arc<Shared>, waiting: Waiting) {
    let shared = Arc::clone(shared);
    tokio::spawn(async move { send(&shared, &mut vec![waiting]).await });
}

/// Commits the batch, answers each caller, and leaves the batch empty. If Redis will not take these
/// saves in one call, it leaves the batch as it was.
async fn send(shared: &Shared, batch: &mut Vec<Waiting>) {
    let Some(first) = batch.first() else { return };
    let key = SaveKey::new(first.commit.id);
    let command = script_call(shared, key.tag(), batch);
    let outcomes = shared
        .router
        .run_across_slots::<Vec<u8>>(key.tag(), &command);
    let Some(outcomes) = outcomes.await.transpose() else {
        return;
    };
    for (index, Waiting { commit, reply }) in batch.drain(..).enumerate() {
        let outcome = match outcomes.as_ref().map(|outcomes| outcomes.get(index)) {
            Ok(Some(b'y')) => {
                shared.subscribers.committed(commit);
                Ok(Committed::Yes)
            }
            Ok(Some(b'c')) => Ok(Committed::Conflict),
            Ok(_) => Err(unreadable(commit.id)),
            Err(error) => {
                // It may have been stored all the same, and this node's signals come only from here.
                shared
                    .subscribers
                    .tell(commit.id, commit.origin, || Signal::Resync);
                Err(error.clone())
            }
        };
        let _ = reply.send(outcome);
    }
}

/// lua/commit.lua describes the arguments.
fn script_call(shared: &Shared, tag: &[u8], batch: &[Waiting]) -> Cmd {
    let commits = || batch.iter().map(|waiting| &waiting.commit);
    let (pieces, bytes) = commits()
        .flat_map(encoding::pieces)
        .fold((0, 0), |(pieces, bytes), piece| {
            (pieces + 1, bytes + piece.len())
        });
    let count = batch.len();
    let mut command = COMMIT.call_with_capacity(count, 1 + 4 * count + pieces, 200 * count + bytes);

    let mut scratch = Vec::with_capacity(64 + 11 * count);
    let signals = shared.router.primary(tag).signals.current();
    let subscribed = signals
        .as_ref()
        .map(|signals| signals.status.subscribed.lock());
    for commit in commits() {
        command.arg(SaveKey::new(commit.id).name());
        scratch.put_u8(commit.clear.into());
        scratch.put_u8(commit.has_delta().into());
        scratch.put_u8(
            subscribed
                .as_ref()
                .is_some_and(|ids| ids.contains(&commit.id))
                .into(),
        );
        scratch.put_u32(2 * commit.put.len() as u32);
        scratch.put_u32(commit.remove.len() as u32);
    }
    drop(subscribed);
    command.arg(&scratch[..]);

    for commit in commits() {
        scratch.clear();
        shared.stamp.commit_head(commit, &mut scratch);
        let expected = commit.expected.map(write_revision);
        command
            .arg(expected.as_ref().map_or(&[][..], |expected| expected))
            .arg(&write_revision(commit.next)[..])
            .arg(commit.keep_for.as_millis() as u64)
            .arg(&scratch[..]);
        for piece in encoding::pieces(commit) {
            command.arg(piece);
        }
    }
    command
}
