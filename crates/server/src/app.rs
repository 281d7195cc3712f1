//! What all of a node's tasks share.

use std::{net::SocketAddr, sync::Arc};

use ipnet::IpNet;
use meowdoku_save::{
    Catalog,
    wire::{Hello, PROTOCOL, Role, Seat, Welcome, understood_here},
};
use meowdoku_store::Store;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    assets::Assets,
    limits::Limits,
    metric,
    ready_puzzles::ReadyPuzzles,
    site::{PublicUrl, Site},
    throttle::Throttle,
    workers::Workers,
};

/// All that a node is started with.
pub struct Config {
    /// Where saves are kept.
    pub store: Store,
    /// The puzzles on offer.
    pub catalog: Catalog,
    /// The web client.
    pub assets: Assets,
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
    pub workers: Arc<Workers>,
    pub ready_puzzles: Arc<ReadyPuzzles>,
    /// Cancelled when the node starts to drain.
    pub stopping: CancellationToken,
    /// The connections that a drain waits for.
    pub connections: TaskTracker,
}

impl App {
    /// What every socket is told first.
    pub fn welcome(&self, role: Role, save: String, hello: &Hello) -> Welcome {
        Welcome {
            protocol: PROTOCOL,
            role,
            save,
            seat: Seat::of(&hello.tab),
            now: self.store.now(),
            release: self.assets.release.clone(),
            understands: understood_here(),
            cookie: None,
            scope: None,
            link: None,
        }
    }

    pub fn new(config: Config, listening: SocketAddr) -> std::io::Result<Self> {
        let Config {
            store,
            catalog,
            assets,
            public_url,
            trusted_proxies,
            limits,
        } = config;
        metric::start_at_zero();
        let workers = Arc::new(Workers::new(limits.max_waiting_jobs.get() as usize)?);
        Ok(Self {
            store,
            catalog,
            assets,
            site: Site::new(public_url, listening),
            trusted_proxies,
            throttle: Throttle::new(&limits),
            ready_puzzles: ReadyPuzzles::new(Arc::clone(&workers)),
            workers,
            limits,
            stopping: CancellationToken::new(),
            connections: TaskTracker::new(),
        })
    }
}
