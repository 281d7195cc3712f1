//! The Redis back end: a single server, Sentinel or Cluster, as the URL says.

mod clock;
mod commits;
mod connector;
mod discovery;
mod encoding;
mod expiring;
mod health;
mod keys;
mod revisions;
mod router;
mod saves;
mod script;
mod signals;
mod url;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::try_join_all;
use redis::Value;
use tokio::sync::Notify;
use tokio::task::JoinSet;

use self::clock::Clock;
use self::commits::Commits;
use self::discovery::Discovery;
use self::encoding::NodeStamp;
use self::router::Router;
use self::url::RedisUrl;
use crate::StoreError;
use crate::backend::Backend;
use crate::clock::Millis;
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
    clock: Clock,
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

        let clock = Clock::new();
        // `warnings` tells the host if this fails.
        let _ = clock.refresh(&router).await;

        let shared = Arc::new(Shared {
            clock,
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
                upkeep.clock.follow(&upkeep.router),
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

    fn now(&self) -> Millis {
        self.shared.clock.now()
    }

    fn damage(&self) -> Option<StoreError> {
        None
    }

    async fn ping(&self) -> Result<()> {
        self.try_playing().await
    }

    async fn warnings(&self) -> Result<Vec<String>> {
        self.risky_settings().await
    }
}

fn bytes(value: Value) -> Option<Vec<u8>> {
    match value {
        Value::BulkString(bytes) => Some(bytes),
        _ => None,
    }
}
