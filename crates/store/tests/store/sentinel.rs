//! A primary, a replica and three sentinels.

use std::collections::HashMap;

use meowdoku_store::Store;

use crate::conformance;
use crate::redis_process::{PASSWORD, RedisProcess, free_port};
use crate::support::{Listener, commit, everything, new_id, parts, stored, until_true};

struct Watched {
    primary: RedisProcess,
    replica: RedisProcess,
    sentinels: Vec<RedisProcess>,
}

impl Watched {
    async fn start(down_after_ms: u32) -> Self {
        let primary = RedisProcess::start("").await;
        let replica = RedisProcess::start(&format!("replicaof 127.0.0.1 {}", primary.port)).await;
        primary
            .until_it_says("INFO replication", "state=online")
            .await;
        let config = format!(
            "sentinel monitor main 127.0.0.1 {} 2\nsentinel auth-pass main {PASSWORD}\n\
             sentinel down-after-milliseconds main {down_after_ms}\nsentinel failover-timeout main 4000",
            primary.port
        );
        let mut sentinels = Vec::new();
        for _ in 0..3 {
            sentinels.push(RedisProcess::sentinel(&config).await);
        }
        for sentinel in &sentinels {
            sentinel
                .until_it_says("INFO sentinel", "slaves=1,sentinels=3")
                .await;
            until_true("the replica is fit", async || {
                let replicas: Vec<HashMap<String, String>> = sentinel.run("SENTINEL REPLICAS main");
                replicas[0]["master-link-status"] == "ok"
            })
            .await;
        }
        Self {
            primary,
            replica,
            sentinels,
        }
    }

    /// The first sentinel named is not there.
    fn url(&self) -> String {
        let sentinels: Vec<_> = self.sentinels.iter().map(RedisProcess::address).collect();
        let (absent, sentinels) = (free_port(), sentinels.join(","));
        format!(
            "redis+sentinel://:{PASSWORD}@127.0.0.1:{absent},{sentinels}/main?sentinel_password={PASSWORD}"
        )
    }

    async fn survives(&mut self, fault: impl FnOnce(&mut Self)) {
        let a = Store::open_redis(&self.url()).await.unwrap();
        let b = Store::open_redis(&self.url()).await.unwrap();
        let id = new_id();
        stored(&a, commit(id, None, &[("board", "c")])).await;
        until_true("it is replicated", async || {
            self.replica.run::<u64>("DBSIZE") == 1
        })
        .await;
        let mut listener = Listener::new(&b, id).await;

        fault(self);
        self.replica
            .until_it_says("INFO replication", "role:master")
            .await;
        listener.recovers(&a, id).await;
        assert_eq!(everything(&b, id).await[1..], parts(&[("board", "c")]));
        assert_eq!(
            self.replica
                .run::<u64>(&format!("HEXISTS meowdoku:save:{{{id}}} after")),
            1
        );
        a.ping().await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms_and_follows_a_failover_away_from_a_living_primary() {
    let mut watched = Watched::start(30_000).await;
    conformance::check_url(&watched.url()).await;
    let error = Store::open_redis(&watched.url().replace("/main", "/other"))
        .await
        .unwrap_err();
    assert!(error.to_string().contains("No such master"), "{error}");

    watched.primary.run::<()>("FLUSHALL");
    watched
        .survives(|watched| watched.sentinels[2].run("SENTINEL FAILOVER main"))
        .await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn follows_a_failover_after_the_primary_dies() {
    let mut watched = Watched::start(2000).await;
    watched.survives(|watched| watched.primary.kill()).await;
}
