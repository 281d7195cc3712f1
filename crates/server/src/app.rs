//! What all of a node's tasks share.

use std::{
    net::SocketAddr,
    time::{SystemTime, UNIX_EPOCH},
};

use ipnet::IpNet;
use meowdoku_save::{
    Catalog,
    wire::{ErrorCode, Problem},
};
use meowdoku_store::{Store, StoreError};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    assets::Assets,
    limits::Limits,
    meters,
    room::Rooms,
    shelf::Shelf,
    site::{PublicUrl, Site},
    throttle::Throttle,
    workshop::Workshop,
};

/// All that a node is started with.
pub struct Config {
    /// Where saves are kept.
    pub store: Store,
    /// The puzzles on offer.
    pub catalog: Catalog,
    /// The web client's files, by their paths within it.
    pub web_client: Vec<(String, Vec<u8>)>,
    /// The address that players use, if it is not the one that their requests name.
    pub public_url: Option<PublicUrl>,
    /// The proxies whose `X-Forwarded-For` counts.
    pub trusted_proxies: Vec<IpNet>,
    /// The host's limits.
    pub limits: Limits,
}

pub(crate) struct App {
    pub store: Store,
    pub catalog: Catalog,
    pub assets: Assets,
    pub site: Site,
    pub trusted_proxies: Vec<IpNet>,
    pub limits: Limits,
    pub throttle: Throttle,
    pub workshop: Workshop,
    pub shelf: Shelf,
    pub rooms: Rooms,
    /// Cancelled when the node starts to drain.
    pub stopping: CancellationToken,
    /// The connections that a drain waits for.
    pub connections: TaskTracker,
}

impl App {
    pub fn new(config: Config, listening: SocketAddr) -> std::io::Result<Self> {
        let Config {
            store,
            catalog,
            web_client,
            public_url,
            trusted_proxies,
            limits,
        } = config;
        meters::start_at_zero();
        Ok(Self {
            store,
            catalog,
            assets: Assets::new(web_client),
            site: Site::new(public_url, listening),
            trusted_proxies,
            throttle: Throttle::new(&limits),
            workshop: Workshop::new(limits.max_waiting_jobs.get() as usize)?,
            limits,
            shelf: Shelf::default(),
            rooms: Rooms::default(),
            stopping: CancellationToken::new(),
            connections: TaskTracker::new(),
        })
    }
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |since| since.as_millis() as u64)
}

/// Bytes fit for a secret.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}

/// What a client is told when the store fails. The cause goes to the host alone.
pub(crate) fn store_failed(error: StoreError) -> Problem {
    metrics::counter!(meters::STORE_ERRORS).increment(1);
    // In an outage this happens for every save, so the rooms' watch logs it once instead.
    tracing::debug!(%error, "the store failed");
    store_unavailable()
}

pub(crate) fn store_unavailable() -> Problem {
    Problem::new(
        ErrorCode::StoreUnavailable,
        "The server cannot use its store just now. Try again shortly.",
    )
}

/// A refusal under the limit that `option` sets.
pub(crate) fn limit_reached(option: &'static str, message: &str) -> Problem {
    metrics::counter!(meters::LIMIT_REFUSALS, "limit" => option).increment(1);
    Problem::new(ErrorCode::Limit, message)
}

/// Locks a mutex even if a task panicked while holding it: one task's fault must not stop the rest.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
