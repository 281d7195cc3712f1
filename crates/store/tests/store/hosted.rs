//! Redis as hosted services offer it: behind one address, and with things switched off.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use futures_util::future::join_all;
use meowdoku_store::{Signal, Store, StoreError};
use redis::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::conformance;
use crate::redis_process::{PASSWORD, RedisProcess, free_port};
use crate::support::{Listener, commit, new_id, stored, until_true};

/// One address. New connections go to `port`, and old ones stay where they are. Whatever is behind it
/// says that it is a single server.
struct Front {
    url: String,
    port: Arc<AtomicU16>,
}

impl Front {
    async fn of(redis: &RedisProcess) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("redis://:{PASSWORD}@{}", listener.local_addr().unwrap());
        let port = Arc::new(AtomicU16::new(redis.port));
        let target = Arc::clone(&port);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, target.load(Ordering::Relaxed)));
            }
        });
        Self { url, port }
    }
}

async fn relay(mut client: TcpStream, port: u16) -> std::io::Result<()> {
    const CLUSTER: &[u8] = b"$4\r\nmode\r\n$7\r\ncluster";
    let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((mut asks, mut to_client), (mut answers, mut to_server)) =
        (client.split(), server.split());
    let back = async {
        let mut bytes = Vec::with_capacity(1 << 16);
        while answers.read_buf(&mut bytes).await? > 0 {
            if let Some(at) = bytes
                .windows(CLUSTER.len())
                .position(|text| text == CLUSTER)
            {
                bytes.splice(at..at + CLUSTER.len(), *b"$4\r\nmode\r\n$10\r\nstandalone");
            }
            to_client.write_all(&bytes).await?;
            bytes.clear();
        }
        Ok(())
    };
    tokio::select! {
        sent = tokio::io::copy(&mut asks, &mut to_server) => sent.map(drop),
        ended = back => ended,
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn it_is_unhealthy_and_warns_at_start_whenever_nobody_could_play() {
    let user = "user game on >secret ~meowdoku:* +@all";
    for config in [
        format!("{user} resetchannels"),
        format!("{user} &* -@scripting"),
        format!("{user} &* -ssubscribe"),
        format!("{user} &* -spublish"),
        format!("{user} &* -hset"),
        format!("{user} &* -hmget"),
        format!("{user} &* resetkeys ~other:*"),
        format!("{user} &*\nrename-command EVALSHA \"\""),
        format!("{user} &*\nrename-command SCRIPT \"\""),
    ] {
        let redis = RedisProcess::start(&config).await;
        let url = format!("redis://game:secret@{}", redis.address());
        let store = Store::open_redis(&url).await.unwrap();
        let health = store.ping().await;
        assert!(
            matches!(health, Err(StoreError::Setup(_))),
            "{config}: {health:?}"
        );
        let warning = store.warnings().await.pop().unwrap();
        assert!(
            warning.contains("does not allow what the game needs"),
            "{warning}"
        );
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn every_script_names_a_key_and_the_health_check_leaves_nothing() {
    let redis = RedisProcess::start("slowlog-log-slower-than 0\nslowlog-max-len 1000000").await;
    Store::open_redis(&redis.url())
        .await
        .unwrap()
        .ping()
        .await
        .unwrap();
    assert_eq!(redis.run::<u64>("DBSIZE"), 0);
    conformance::check_url(&redis.url()).await;

    let log: Vec<Vec<Value>> = redis.run("SLOWLOG GET -1");
    let words = |entry: Vec<Value>| redis::from_redis_value_ref::<Vec<Vec<u8>>>(&entry[3]).unwrap();
    let scripts: Vec<_> = (log.into_iter().map(words))
        .filter(|words| words[0].starts_with(b"EVAL"))
        .collect();
    assert!(scripts.len() > 10);
    assert!(scripts.iter().all(|words| words[2] != b"0"));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_service_that_answers_crossslot_on_a_plain_url_fails_no_call() {
    let config = || format!("cluster-enabled yes\ncluster-port {}", free_port());
    let redis = RedisProcess::start_with(config).await;
    redis.run::<()>("CLUSTER ADDSLOTSRANGE 0 16383");
    redis
        .until_it_says("CLUSTER INFO", "cluster_state:ok")
        .await;
    // One node learns of it from a batch of commits, and the other from asking for revisions.
    conformance::check_url(&Front::of(&redis).await.url).await;
    assert!(redis.run::<String>("INFO errorstats").contains("CROSSSLOT"));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn after_a_failover_behind_one_address_a_node_that_only_listens_hears_every_commit() {
    let old = RedisProcess::start("").await;
    let new = RedisProcess::start(&format!("replicaof 127.0.0.1 {}", old.port)).await;
    old.until_it_says("INFO replication", "state=online").await;
    let front = Front::of(&old).await;
    let open = async |_| Store::open_redis(&front.url).await.unwrap();
    let [a, b] = <[Store; 2]>::try_from(join_all([0, 1].map(open)).await).unwrap();
    let id = new_id();
    let mut listener = Listener::new(&b, id).await;

    new.run::<()>("REPLICAOF NO ONE");
    front.port.store(new.port, Ordering::Relaxed);
    old.run::<()>(&format!("REPLICAOF 127.0.0.1 {}", new.port));
    listener.recovers(&a, id).await;
    assert_eq!(old.run::<Vec<String>>("PUBSUB SHARDCHANNELS"), [""; 0]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn signals_follow_commands_to_a_new_primary_though_the_old_one_never_steps_down() {
    let (old, new) = (RedisProcess::start("").await, RedisProcess::start("").await);
    let front = Front::of(&old).await;
    let (store, id) = (Store::open_redis(&front.url).await.unwrap(), new_id());
    let mut listener = Listener::new(&store, id).await;

    front.port.store(new.port, Ordering::Relaxed);
    until_true("its commands are cut off", async || {
        old.run::<u64>("CLIENT KILL TYPE normal") > 0
    })
    .await;
    assert_eq!(listener.next().await, Signal::Resync);
    let other = Store::open_redis(&front.url).await.unwrap();
    stored(&other, commit(id, None, &[])).await;
    assert!(matches!(listener.next().await, Signal::Changed(_)));
}
