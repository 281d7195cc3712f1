//! The Redis back end: a single server, Sentinel or Cluster, as the URL says.

mod commits;
mod connector;
mod discovery;
mod encoding;
mod expiring;
mod keys;
mod router;
mod saves;
mod script;
mod signals;
mod url;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use redis::{Value, cmd};
use tokio::sync::Notify;
use tokio::task::JoinSet;

use self::commits::Commits;
use self::connector::Connector;
use self::discovery::{Discovery, info_fields};
use self::encoding::NodeStamp;
use self::router::Router;
use self::url::RedisUrl;
use crate::StoreError;
use crate::backend::Backend;
use crate::error::Result;
use crate::subscribers::Subscribers;

pub(crate) struct Redis {
    shared: Arc<Shared>,
    commits: Commits,
    /// Dropping these stops them, which closes the connections.
    _tasks: JoinSet<()>,
}

/// What the background tasks need too.
struct Shared {
    router: Router,
    subscribers: Arc<Subscribers>,
    stamp: NodeStamp,
}

impl Redis {
    pub async fn open(url: &str, subscribers: Arc<Subscribers>) -> Result<Self> {
        let unusable = |reason| StoreError::Setup(format!("cannot use the Redis URL: {reason}"));
        let url = Arc::new(RedisUrl::parse(url).map_err(unusable)?);
        if url.tls.is_some() {
            // Fails only if the program has chosen a provider already.
            #[allow(
                deprecated,
                reason = "the successor needs a heavier C build on every install"
            )]
            let _ = rustls::crypto::ring::default_provider().install_default();
        }

        let stamp = NodeStamp::new(url.database);
        let repair = Arc::new(Notify::new());
        let on_push = signals::on_push(Arc::clone(&subscribers), stamp, Arc::clone(&repair));
        let mut discovery = Discovery::new(&url);
        let router = Router::new(url, on_push, &discovery.ranges().await?);
        let primaries = router.primaries();
        try_join_all(
            primaries
                .iter()
                .map(|primary| primary.commands.connection()),
        )
        .await?;

        let shared = Arc::new(Shared {
            router,
            subscribers,
            stamp,
        });
        let mut tasks = JoinSet::new();
        let commits = Commits::start(&shared, &mut tasks);
        let upkeep = Arc::clone(&shared);
        tasks.spawn(async move {
            tokio::join!(
                upkeep.router.follow(discovery, &repair),
                signals::keep_subscribed(&upkeep, &repair),
                expiring::sweep_feedback(&upkeep),
            );
        });
        Ok(Self {
            shared,
            commits,
            _tasks: tasks,
        })
    }
}

#[async_trait]
impl Backend for Redis {
    fn describe(&self) -> String {
        self.shared.router.url.to_string()
    }

    async fn ping(&self) -> Result<()> {
        let router = &self.shared.router;
        let primaries = router.primaries();
        let cluster = router.url.is_cluster();
        let checks = primaries
            .iter()
            .map(|primary| takes_writes(&primary.commands, cluster));
        try_join_all(checks)
            .await
            .map(drop)
            .inspect_err(|_| router.recheck())
    }

    async fn warnings(&self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for primary in self.shared.router.primaries() {
            // Hosted services often forbid CONFIG, but seldom INFO.
            let info: String = primary.commands.ask(&cmd("INFO")).await?;
            let address = &primary.commands.address;
            warnings.extend(risks(&info).map(|risk| format!("Redis at {address} {risk}")));
        }
        Ok(warnings)
    }
}

async fn takes_writes(connector: &Connector, cluster: bool) -> Result<()> {
    // Redis refuses even an empty script of this kind if it is full, a replica or unable to persist.
    connector
        .ask::<()>(cmd("EVAL").arg("#!lua\nreturn 1").arg(0))
        .await?;
    if cluster {
        discovery::check_cluster_is_up(connector).await?;
    }
    Ok(())
}

fn risks(info: &str) -> impl Iterator<Item = String> {
    let fields = info_fields(info);
    let durability = match fields.get("aof_enabled") {
        Some(&"1") => None,
        Some(_) => Some(
            "has no append-only file, so a crash loses recent moves: set `appendonly yes`".into(),
        ),
        None => Some(
            "does not say whether it has an append-only file, so that could not be checked".into(),
        ),
    };
    let eviction = match (fields.get("maxmemory_policy"), fields.get("maxmemory")) {
        (Some(&"noeviction"), _) | (Some(_), Some(&"0")) => None,
        (Some(policy), _) => Some(format!(
            "may evict saves when it is full ({policy}): set `maxmemory-policy noeviction`"
        )),
        (None, _) => {
            Some("does not say whether it may evict saves, so that could not be checked".into())
        }
    };
    durability.into_iter().chain(eviction)
}

fn bytes(value: Value) -> Option<Vec<u8>> {
    match value {
        Value::BulkString(bytes) => Some(bytes),
        _ => None,
    }
}
