//! Sending each command to the primary that holds its key, through failovers and slot migrations.
//!
//! A command is sent again only when Redis has said that it did not run it. redis-rs's own cluster
//! client also resends after a lost connection, which can run a command twice, and its connection
//! manager stays on a demoted primary; so all three modes are routed here, over plain connections.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use redis::{Cmd, FromRedisValue, Value, cmd};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::connector::{Connector, OnPush, Purpose};
use super::discovery::{Discovery, Ranges, SLOTS};
use super::script::Script;
use super::url::{Address, RedisUrl};
use crate::StoreError;
use crate::error::Result;

const MAX_TRIES: u32 = 8;
const CHECK_EVERY: Duration = Duration::from_secs(1);
pub(super) const SHORT_PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Primary {
    pub commands: Connector,
    pub signals: Connector,
    /// Shared while subscribing and exclusive while unsubscribing, so that the two cannot cross.
    pub subscribing: tokio::sync::RwLock<()>,
}

pub(super) struct Router {
    pub url: Arc<RedisUrl>,
    on_push: OnPush,
    routes: RwLock<Vec<(u16, Arc<Primary>)>>,
    /// The primaries, and any server that a redirection has named since they last changed.
    known: Mutex<HashMap<Address, Arc<Primary>>>,
    recheck: Notify,
    several_slots: AtomicBool,
}

impl Router {
    pub fn new(url: Arc<RedisUrl>, on_push: OnPush, ranges: &Ranges) -> Self {
        let router = Self {
            several_slots: AtomicBool::new(!url.is_cluster()),
            url,
            on_push,
            routes: RwLock::default(),
            known: Mutex::default(),
            recheck: Notify::new(),
        };
        router.adopt(ranges);
        router
    }

    /// Keeps the routes current, and wakes `moved` whenever they change.
    pub async fn follow(&self, mut discovery: Discovery, moved: &Notify) {
        loop {
            let _ = timeout(CHECK_EVERY, self.recheck.notified()).await;
            match discovery.ranges().await {
                Ok(ranges) if ranges != self.ranges() => {
                    let before = self.addresses();
                    self.adopt(&ranges);
                    moved.notify_one();
                    let primaries = self.addresses();
                    if primaries != before {
                        tracing::info!(primaries, "Redis has new primaries");
                    }
                }
                Ok(_) => {}
                // The routes that we have may still be right.
                Err(error) => tracing::debug!(%error, "cannot learn where the primaries are"),
            }
            sleep(SHORT_PAUSE).await;
        }
    }

    /// Has the routes checked now.
    pub fn recheck(&self) {
        self.recheck.notify_one();
    }

    pub fn ranges(&self) -> Ranges {
        let routes = self.routes.read();
        routes
            .iter()
            .map(|(last, primary)| (*last, primary.commands.address.clone()))
            .collect()
    }

    /// Each primary once, in a stable order.
    pub fn primaries(&self) -> Vec<Arc<Primary>> {
        let mut primaries: Vec<_> = self
            .routes
            .read()
            .iter()
            .map(|route| Arc::clone(&route.1))
            .collect();
        primaries.sort_by(|a, b| a.commands.address.cmp(&b.commands.address));
        primaries.dedup_by(|a, b| Arc::ptr_eq(a, b));
        primaries
    }

    /// The primary for the keys whose hash tag, the part in braces, is `tag`.
    pub fn primary(&self, tag: &[u8]) -> Arc<Primary> {
        let routes = self.routes.read();
        let index = match routes.len() {
            1 => 0,
            count => {
                let slot = crc16::State::<crc16::XMODEM>::calculate(tag) % SLOTS;
                routes
                    .partition_point(|&(last, _)| last < slot)
                    .min(count - 1)
            }
        };
        Arc::clone(&routes[index].1)
    }

    /// Whether a command's keys may have different hash tags. Cluster forbids that, and so do some
    /// hosted services that pass for a single server, which their first refusal shows.
    pub fn takes_several_slots(&self) -> bool {
        self.several_slots.load(Ordering::Relaxed)
    }

    /// Runs a command whose keys all have the hash tag `tag`.
    pub async fn run<T: FromRedisValue>(&self, tag: &[u8], command: &Cmd) -> Result<T> {
        let refused = || StoreError::Setup("Redis answered CROSSSLOT about a single key".into());
        self.run_across_slots(tag, command)
            .await?
            .ok_or_else(refused)
    }

    /// Runs a command whose first key has the hash tag `tag`. `None` if Redis did not run it because
    /// the others have different ones.
    pub async fn run_across_slots<T: FromRedisValue>(
        &self,
        tag: &[u8],
        command: &Cmd,
    ) -> Result<Option<T>> {
        let mut primary = self.primary(tag);
        let mut importing = false;
        let mut tries = 0;
        loop {
            tries += 1;
            let connector = &primary.commands;
            let mut connection = connector
                .connection()
                .await
                .inspect_err(|_| self.recheck())?;
            let answer = if importing {
                // ASKING covers only the very next command.
                let mut pair = redis::pipe();
                connection
                    .ask_several(pair.cmd("ASKING").add_command(command.clone()), 1)
                    .await
            } else {
                connection.ask::<Value>(command).await
            };
            let error = match answer {
                Ok(value) => {
                    return T::from_redis_value(value)
                        .map(Some)
                        .map_err(|_| unreadable());
                }
                Err(error) => error,
            };
            match (error.code(), error.redirect_node()) {
                _ if tries == MAX_TRIES => return Err(connector.explain(&error)),
                (Some("NOSCRIPT"), _) => {
                    for script in Script::ALL {
                        connector
                            .ask::<()>(cmd("SCRIPT").arg("LOAD").arg(script.source))
                            .await?;
                    }
                }
                (code, Some((target, _slot))) => {
                    importing = code == Some("ASK");
                    if !importing {
                        self.recheck();
                    }
                    let target = redirection(&connector.address, target)
                        .ok_or_else(|| connector.explain(&error))?;
                    primary = self.server(&target);
                }
                (Some("TRYAGAIN" | "READONLY"), _) => {
                    self.recheck();
                    sleep(SHORT_PAUSE * tries).await;
                    (primary, importing) = (self.primary(tag), false);
                }
                // Some services put it after a plain ERR.
                (code, _)
                    if [code, error.detail()]
                        .into_iter()
                        .flatten()
                        .any(|text| text.starts_with("CROSSSLOT")) =>
                {
                    if self.several_slots.swap(false, Ordering::Relaxed) {
                        tracing::info!(
                            "Redis is sharded behind one address, so each save gets a call of its own"
                        );
                    }
                    return Ok(None);
                }
                (Some("WRONGTYPE"), _) => return Err(unreadable()),
                _ => {
                    self.recheck();
                    return Err(connector.explain(&error));
                }
            }
        }
    }

    fn addresses(&self) -> String {
        let addresses: Vec<_> = self
            .primaries()
            .iter()
            .map(|primary| primary.commands.address.to_string())
            .collect();
        addresses.join(", ")
    }

    fn adopt(&self, ranges: &Ranges) {
        let routes = ranges
            .iter()
            .map(|(last, address)| (*last, self.server(address)))
            .collect();
        *self.routes.write() = routes;
        self.known
            .lock()
            .retain(|address, _| ranges.iter().any(|range| range.1 == *address));
    }

    fn server(&self, address: &Address) -> Arc<Primary> {
        let connector = |purpose| Connector::new(address.clone(), &self.url, purpose);
        let mut known = self.known.lock();
        Arc::clone(known.entry(address.clone()).or_insert_with(|| {
            Arc::new(Primary {
                commands: connector(Purpose::Commands),
                signals: connector(Purpose::Signals(Arc::clone(&self.on_push))),
                subscribing: tokio::sync::RwLock::default(),
            })
        }))
    }
}

fn redirection(from: &Address, target: &str) -> Option<Address> {
    let (host, port) = target.rsplit_once(':')?;
    Some(from.beside(host.trim_matches(['[', ']']), port.parse().ok()?))
}

/// Does not name the key: a ticket's may be a secret.
fn unreadable() -> StoreError {
    StoreError::Unreadable("a value in Redis".into())
}
