//! One Redis server, and what can go wrong with it.

use futures_util::future::join_all;
use meowdoku_store::{Commit, Signal, Store, StoreError};

use crate::conformance;
use crate::redis_process::{PASSWORD, RedisProcess, free_port};
use crate::support::{Listener, commit, everything, new_id, parts, stored, until_true};

const DURABLE: &str = "appendonly yes\nappendfsync always";

async fn two_nodes(config: &str) -> (RedisProcess, Store, Store) {
    let redis = RedisProcess::start(config).await;
    let a = Store::open_redis(&redis.url()).await.unwrap();
    let b = Store::open_redis(&redis.url()).await.unwrap();
    (redis, a, b)
}

async fn refusal(url: &str) -> String {
    Store::open_redis(url).await.unwrap_err().to_string()
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms() {
    let redis = RedisProcess::start("").await;
    conformance::check_url(&format!("{}/3", redis.url())).await;
    assert_eq!(redis.run::<u64>("DBSIZE"), 0, "database 0 was written to");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms_as_the_restricted_user_of_the_manual() {
    let user = "user meowdoku on >secret ~meowdoku:* &meowdoku:* +@all -@dangerous +info";
    let redis = RedisProcess::start(user).await;
    conformance::check_url(&format!("redis://meowdoku:secret@{}", redis.address())).await;
}

#[tokio::test]
async fn an_unreachable_server_is_named_without_the_password() {
    let address = format!("127.0.0.1:{}", free_port());
    let error = refusal(&format!("redis://:{PASSWORD}@{address}")).await;
    assert!(
        error.contains(&format!("cannot reach Redis at {address}")),
        "{error}"
    );
    assert!(!error.contains(PASSWORD), "{error}");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_wrong_login_mode_or_role_is_explained_without_the_password() {
    let redis = RedisProcess::start("").await;
    let replica = RedisProcess::start(&format!("replicaof 127.0.0.1 {}", redis.port)).await;
    let without_hello = RedisProcess::start("rename-command HELLO \"\"").await;
    let address = redis.address();
    for (url, cause) in [
        (format!("redis://{address}"), "refused the login"),
        (
            format!("redis://:not-{PASSWORD}@{address}"),
            "refused the login",
        ),
        (
            format!("redis+cluster://:{PASSWORD}@{address}"),
            "needs a redis:// URL",
        ),
        (replica.url(), "is a replica"),
        // Redis quotes the command that it does not know, password and all; Valkey asks for a login.
        (without_hello.url(), "Redis at"),
    ] {
        let error = refusal(&url).await;
        assert!(
            error.contains(cause) && !error.contains(PASSWORD),
            "{url}: {error}"
        );
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn settings_that_can_lose_saves_are_warned_of() {
    let (redis, store, _) = two_nodes("maxmemory 100mb\nmaxmemory-policy volatile-lru").await;
    let warnings = store.warnings().await;
    assert!(warnings[0].contains("no append-only file"), "{warnings:?}");
    assert!(warnings[1].contains("may evict saves"), "{warnings:?}");

    redis.run::<()>("CONFIG SET appendonly yes maxmemory-policy noeviction");
    assert_eq!(store.warnings().await, [""; 0]);
    redis.run::<()>("ACL SETUSER default -info");
    assert!(store.warnings().await[0].contains("could not check"));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn after_a_restart_saves_and_subscriptions_are_back() {
    let (mut redis, a, b) = two_nodes(DURABLE).await;
    let id = new_id();
    let at = stored(&a, commit(id, None, &[("board", "c")])).await;
    let mut listener = Listener::new(&b, id).await;

    redis.kill();
    assert!(a.ping().await.is_err());
    assert!(
        a.commit(commit(id, at, &[("board", "lost")]))
            .await
            .is_err()
    );
    assert!(a.subscribe(id, drop).await.is_err());
    redis.start_again().await;

    listener.recovers(&a, id).await;
    assert_eq!(everything(&b, id).await[1..], parts(&[("board", "c")]));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_frozen_server_makes_calls_fail_rather_than_hang() {
    let (redis, a, b) = two_nodes("").await;
    let id = new_id();
    let mut listener = Listener::new(&b, id).await;
    let mut neighbour = Listener::new(&a, id).await;

    redis.signal("STOP");
    let (committed, read) = tokio::join!(a.commit(commit(id, None, &[])), b.read(id, &[]));
    assert!(committed.is_err() && read.is_err());
    assert_eq!(
        neighbour.next().await,
        Signal::Resync,
        "the commit is in doubt"
    );
    // By the end of this, the silent connection for signals has been given up too.
    assert!(b.ping().await.is_err());
    redis.signal("CONT");
    listener.recovers(&a, id).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn flushed_scripts_cost_no_commit() {
    let (redis, store, _) = two_nodes("").await;
    for _ in 0..2 {
        join_all((0..300).map(|_| stored(&store, commit(new_id(), None, &[])))).await;
        redis.run::<()>("SCRIPT FLUSH");
    }
    assert_eq!(redis.run::<u64>("DBSIZE"), 600);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn every_subscription_comes_back_after_its_connection_is_cut() {
    let (redis, a, b) = two_nodes("").await;
    let ids: Vec<_> = (0..600).map(|_| new_id()).collect();
    let mut listeners = join_all(ids.iter().map(|&id| Listener::new(&b, id))).await;

    assert_eq!(redis.run::<u64>("CLIENT KILL TYPE pubsub"), 1);
    for (listener, &id) in listeners.iter_mut().zip(&ids) {
        assert_eq!(listener.next().await, Signal::Resync);
        stored(&a, commit(id, None, &[])).await;
        assert!(matches!(listener.next().await, Signal::Changed(_)));
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn dropping_subscriptions_frees_their_channels_and_disturbs_no_other() {
    let (redis, a, b) = two_nodes("").await;
    let id = new_id();
    let mut kept = Listener::new(&b, id).await;
    for _ in 0..2 {
        drop(join_all((0..20).map(|_| Listener::new(&b, new_id()))).await);
        until_true("one channel is left", async || {
            redis.run::<Vec<String>>("PUBSUB SHARDCHANNELS").len() == 1
        })
        .await;
    }
    stored(&a, commit(id, None, &[])).await;
    assert!(matches!(kept.next().await, Signal::Changed(_)));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn waiting_commits_share_a_call_and_are_not_echoed_to_a_lone_node() {
    let (redis, store, _) = two_nodes("").await;
    let ids: Vec<_> = (0..100).map(|_| new_id()).collect();
    let _listeners = join_all(ids.iter().map(|&id| Listener::new(&store, id))).await;
    join_all(ids.iter().map(|&id| stored(&store, commit(id, None, &[])))).await;
    assert_eq!(redis.calls("hset"), 100);
    assert!(redis.calls("evalsha") < 10);
    assert_eq!(redis.calls("spublish"), 0);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_full_server_refuses_whole_commits_and_still_reads() {
    let (redis, store, _) = two_nodes("").await;
    let id = new_id();
    let at = stored(&store, commit(id, None, &[("board", "c"), ("hint", "h")])).await;
    let next = Commit {
        remove: vec!["hint".into()],
        ..commit(id, at, &[("board", "x")])
    };

    redis.run::<()>("CONFIG SET maxmemory 1");
    redis.run::<()>("SCRIPT FLUSH");
    assert!(matches!(
        store.commit(next.clone()).await,
        Err(StoreError::Full(_))
    ));
    assert!(matches!(store.ping().await, Err(StoreError::Full(_))));
    assert_eq!(
        everything(&store, id).await,
        parts(&[("board", "c"), ("hint", "h")])
    );
    assert_eq!(store.revisions(&[id]).await.unwrap(), [at]);
    // Later releases of Redis refuse a subscription too.
    let subscribed = store.subscribe(id, drop).await;
    assert!(matches!(subscribed, Ok(_) | Err(StoreError::Full(_))));
    store.feedback().await.unwrap();

    redis.run::<()>("CONFIG SET maxmemory 0");
    stored(&store, next).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_key_that_is_not_understood_is_left_alone_and_spoils_no_other_commit() {
    let (redis, store, _) = two_nodes("").await;
    let ids = [new_id(), new_id(), new_id()];
    redis.run::<()>(&format!("SET meowdoku:save:{{{}}} junk", ids[0]));
    redis.run::<()>(&format!(
        "HSET meowdoku:save:{{{}}} @ from-a-newer-release",
        ids[1]
    ));

    let _ = join_all(ids.map(|id| store.commit(commit(id, None, &[("board", "c")])))).await;
    for id in &ids[..2] {
        assert!(matches!(
            store.read(*id, &[]).await,
            Err(StoreError::Unreadable(_))
        ));
    }
    assert_eq!(redis.calls("pexpire"), 1);
    assert!(store.revisions(&ids).await.unwrap()[2].is_some());
}
