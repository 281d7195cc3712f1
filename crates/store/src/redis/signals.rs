//! Keeping Redis subscribed to the saves that have a subscriber on this node.
//!
//! Each primary has one connection for signals, which records the subscriptions that Redis has
//! confirmed. Whatever loses one (a cut connection, a restart, a failover, a slot that moves), the
//! repair is the same: compare that record with what is wanted, subscribe again, and send `Resync`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::{join_all, try_join_all};
use redis::{PushInfo, PushKind, RedisResult, Value, cmd};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::connector::{Connection, OnPush, Status};
use super::encoding::NodeStamp;
use super::keys::SaveKey;
use super::router::{Primary, SHORT_PAUSE};
use super::{Redis, Shared};
use crate::DocumentId;
use crate::backend::Signals;
use crate::error::Result;
use crate::subscribers::Subscribers;

const CHECK_EVERY: Duration = Duration::from_secs(1);
const SUBSCRIBE_AT_ONCE: usize = 256;
const MAX_TRIES: u32 = 8;

#[async_trait]
impl Signals for Redis {
    async fn listen(&self, id: DocumentId) -> Result<()> {
        let router = &self.shared.router;
        let mut tries = 0;
        loop {
            tries += 1;
            let primary = router.primary(SaveKey::new(id).tag());
            let connector = &primary.signals;
            let connection = connector
                .connection()
                .await
                .inspect_err(|_| router.recheck())?;
            let subscribing = primary.subscribing.read().await;
            if connection.status.subscribed.lock().contains(&id) {
                return Ok(());
            }
            match subscribe(connection, id).await {
                Ok(()) => return Ok(()),
                Err(error)
                    if tries == MAX_TRIES || matches!(error.code(), Some("NOPERM" | "OOM")) =>
                {
                    return Err(connector.explain(&error));
                }
                // Unlike a write, subscribing is always safe to repeat.
                Err(_) => router.recheck(),
            }
            drop(subscribing);
            sleep(SHORT_PAUSE * tries).await;
        }
    }

    async fn publish(&self, id: DocumentId, message: &[u8]) -> Result<()> {
        let key = SaveKey::new(id);
        let signal = self.shared.stamp.message(message);
        self.shared
            .router
            .run(key.tag(), cmd("SPUBLISH").arg(key.name()).arg(signal))
            .await
    }
}

/// Handles what arrives on a connection for signals, waking `repair` if a subscription is lost.
pub(super) fn on_push(
    subscribers: Arc<Subscribers>,
    stamp: NodeStamp,
    repair: Arc<Notify>,
) -> OnPush {
    Arc::new(move |status: &Status, push: PushInfo| {
        let mut data = push.data.into_iter().map(super::bytes);
        let id = data
            .next()
            .flatten()
            .and_then(|channel| SaveKey::id_of(&channel));
        match (push.kind, id) {
            (PushKind::SMessage, Some(id)) => {
                if let Some(signal) = data
                    .next()
                    .flatten()
                    .and_then(|signal| stamp.receive(signal.into()))
                {
                    subscribers.tell(id, None, || signal);
                }
            }
            (PushKind::SSubscribe, Some(id)) => {
                let fresh = status.subscribed.lock().insert(id);
                if fresh {
                    // Whoever was listening already may have missed something.
                    subscribers.resync(id);
                }
            }
            // If it is still on record, we did not ask for this: its slot has moved away.
            (PushKind::SUnsubscribe, Some(id)) if status.subscribed.lock().remove(&id) => {
                repair.notify_one()
            }
            (PushKind::Disconnection, _) => repair.notify_one(),
            _ => {}
        }
    })
}

/// Repairs subscriptions when woken, and once a second. It never gives up.
pub(super) async fn keep_subscribed(shared: &Shared, repair: &Notify) {
    let mut failing = false;
    loop {
        let _ = timeout(CHECK_EVERY, repair.notified()).await;
        let primaries = shared.router.primaries();
        let repairs = join_all(primaries.iter().map(|primary| reconcile(shared, primary))).await;
        let error = repairs.into_iter().find_map(Result::err);
        match &error {
            Some(error) if !failing => {
                tracing::warn!(%error, "lost the signals of other nodes");
                repair.notify_one();
            }
            None if failing => tracing::info!("hearing other nodes again"),
            _ => {}
        }
        failing = error.is_some();
        if failing {
            shared.router.recheck();
        }
        sleep(SHORT_PAUSE).await;
    }
}

/// After a failover behind one address, a connection can stay open on the old primary. A write is
/// refused there, but a subscriber is told nothing and just stops hearing of commits.
async fn reconcile(shared: &Shared, primary: &Arc<Primary>) -> Result<()> {
    let connector = &primary.signals;
    let commands = primary.commands.connection().await?;
    if let Some(older) = connector.current().filter(|it| it.opened < commands.opened) {
        older.status.close();
    }
    let mut connection = connector.connection().await?;
    let explain = |error| connector.explain(&error);

    let exclusive = primary.subscribing.write().await;
    let (missing, unwanted) = differences(shared, primary, &connection.status);
    let hello = unsubscribe_and_greet(&mut connection, &unwanted).await;
    drop(exclusive);
    connector.check(&hello.map_err(explain)?).inspect_err(|_| {
        connection.status.close();
        commands.status.close();
    })?;
    for ids in missing.chunks(SUBSCRIBE_AT_ONCE) {
        let subscribed = try_join_all(ids.iter().map(|&id| subscribe(connection.clone(), id)));
        subscribed.await.map_err(explain)?;
    }
    Ok(())
}

/// The saves that this primary's connection should be subscribed to and is not, and the reverse.
fn differences(
    shared: &Shared,
    primary: &Arc<Primary>,
    status: &Status,
) -> (Vec<DocumentId>, Vec<DocumentId>) {
    let mut wanted = shared.subscribers.wanted();
    if shared.router.url.is_cluster() {
        wanted.retain(|&id| Arc::ptr_eq(&shared.router.primary(SaveKey::new(id).tag()), primary));
    }
    let subscribed = status.subscribed.lock();
    let missing: Vec<_> = wanted
        .iter()
        .filter(|id| !subscribed.contains(id))
        .copied()
        .collect();
    if wanted.len() - missing.len() == subscribed.len() {
        return (missing, Vec::new());
    }
    let wanted = HashSet::from_iter(wanted);
    (missing, subscribed.difference(&wanted).copied().collect())
}

async fn subscribe(mut connection: Connection, id: DocumentId) -> RedisResult<()> {
    let mut command = cmd("SSUBSCRIBE");
    connection
        .ask::<Value>(command.arg(SaveKey::new(id).name()))
        .await?;
    if connection.status.subscribed.lock().contains(&id) {
        Ok(())
    } else {
        Err(out_of_step(&connection))
    }
}

/// redis-rs swallows the replies to SUNSUBSCRIBE, so HELLO's is the only one to wait for. It says
/// whether the server is still a primary, and finds out a connection that has died silently.
async fn unsubscribe_and_greet(
    connection: &mut Connection,
    ids: &[DocumentId],
) -> RedisResult<Value> {
    let mut commands = redis::pipe();
    for id in ids {
        connection.status.subscribed.lock().remove(id);
        commands.cmd("SUNSUBSCRIBE").arg(SaveKey::new(*id).name());
    }
    let reply = connection.ask_several(commands.cmd("HELLO"), 0).await;
    match reply {
        Ok(hello @ Value::Map(_)) => Ok(hello),
        other => {
            let out_of_step = out_of_step(connection);
            Err(other.err().unwrap_or(out_of_step))
        }
    }
}

fn out_of_step(connection: &Connection) -> redis::RedisError {
    connection.status.close();
    (redis::ErrorKind::Client, "replies are out of step").into()
}
