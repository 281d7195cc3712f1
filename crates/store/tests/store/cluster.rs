//! A cluster of three primaries, through slot migration and failover.

use futures_util::future::join_all;
use meowdoku_store::{Commit, Cursor, DocumentId, Store};

use crate::conformance;
use crate::redis_process::{PASSWORD, RedisProcess, free_port};
use crate::support::{Listener, commit, everything, new_id, parts, stored, until_true};
use crate::tls::{Certificates, tls_port};

const RANGES: [(u16, u16); 3] = [(0, 5000), (5001, 11_000), (11_001, 16_383)];

/// The first three servers are the primaries. A fourth has no slots.
struct Cluster(Vec<RedisProcess>);

impl Cluster {
    async fn start(count: usize, config: impl Fn() -> String) -> Self {
        let mut servers = Vec::new();
        for index in 0..count {
            let config = || {
                format!(
                    "cluster-enabled yes\ncluster-port {}\n{}",
                    free_port(),
                    config()
                )
            };
            let server = RedisProcess::start_with(config).await;
            server.run::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {}", index + 1));
            if let Some((first, last)) = RANGES.get(index) {
                server.run::<()>(&format!("CLUSTER ADDSLOTSRANGE {first} {last}"));
            }
            let (_, bus): (String, u16) = server.run("CONFIG GET cluster-port");
            for other in &servers {
                RedisProcess::run::<()>(
                    other,
                    &format!("CLUSTER MEET 127.0.0.1 {} {bus}", server.port),
                );
            }
            servers.push(server);
        }
        for server in &servers {
            server
                .until_it_says("CLUSTER INFO", "cluster_state:ok")
                .await;
            for other in &servers {
                server.until_it_says("CLUSTER NODES", &name(other)).await;
            }
        }
        Self(servers)
    }

    /// Names only the first primary.
    fn url(&self) -> String {
        format!("redis+cluster://:{PASSWORD}@{}", self.0[0].address())
    }

    async fn two_nodes(&self) -> (Store, Store) {
        let open = async || Store::open_redis(&self.url()).await.unwrap();
        (open().await, open().await)
    }

    /// A new save that belongs to the first primary, and its slot.
    fn id_on_first(&self) -> (DocumentId, u16) {
        let with_slot = |id| (id, self.0[0].run(&format!("CLUSTER KEYSLOT {id}")));
        std::iter::repeat_with(new_id)
            .map(with_slot)
            .find(|&(_, slot)| slot <= RANGES[0].1)
            .unwrap()
    }
}

fn name(server: &RedisProcess) -> String {
    server.run("CLUSTER MYID")
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms_without_ever_being_redirected() {
    let cluster = Cluster::start(3, String::new).await;
    conformance::check_url(&cluster.url()).await;
    for server in &cluster.0 {
        assert!(server.run::<u64>("DBSIZE") > 0);
        assert!(!server.run::<String>("INFO errorstats").contains("MOVED"));
    }
    let error = Store::open_redis(&cluster.0[0].url()).await.unwrap_err();
    assert!(
        error.to_string().contains("needs a redis+cluster:// URL"),
        "{error}"
    );
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_revisions_of_quiet_saves_take_one_call_to_each_primary() {
    let cluster = Cluster::start(3, String::new).await;
    let (a, b) = cluster.two_nodes().await;
    let mut ids: Vec<_> = (0..600).map(|_| new_id()).collect();
    let mut revisions = join_all(ids.iter().map(|&id| stored(&a, commit(id, None, &[])))).await;
    ids.push(new_id());
    revisions.push(None);

    let calls = || cluster.0.iter().map(|it| it.calls("evalsha")).sum::<u64>();
    let before = calls();
    assert_eq!(b.revisions(&ids).await.unwrap(), revisions);
    assert_eq!(calls() - before, 3);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms_over_tls() {
    let certificates = Certificates::new();
    let cluster = Cluster::start(3, || certificates.config() + "tls-cluster yes").await;
    let (port, options) = (tls_port(&cluster.0[0]), certificates.options());
    conformance::check_url(&format!(
        "rediss+cluster://:{PASSWORD}@127.0.0.1:{port}?{options}"
    ))
    .await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn no_call_fails_at_any_stage_of_a_slot_migration() {
    let cluster = Cluster::start(4, String::new).await;
    let (a, b) = cluster.two_nodes().await;
    let (id, slot) = cluster.id_on_first();
    let (beside, _) = cluster.id_on_first();
    let (source, target) = (&cluster.0[0], &cluster.0[3]);
    let mut at = stored(&a, commit(id, None, &[("board", "before")])).await;
    let mut listener = Listener::new(&b, id).await;
    let scan = a.scan(Cursor::default()).await.unwrap().next.unwrap();
    let mut works = async |stage: &str| {
        at = stored(
            &a,
            Commit {
                clear: true,
                ..commit(id, at, &[("board", stage)])
            },
        )
        .await;
        assert_eq!(everything(&b, id).await, parts(&[("board", stage)]));
        assert_eq!(b.revisions(&[id, beside]).await.unwrap(), [at, None]);
        assert_eq!(b.revisions(&[beside, id]).await.unwrap(), [None, at]);
        Listener::new(&a, id).await;
    };

    target.run::<()>(&format!(
        "CLUSTER SETSLOT {slot} IMPORTING {}",
        name(source)
    ));
    source.run::<()>(&format!(
        "CLUSTER SETSLOT {slot} MIGRATING {}",
        name(target)
    ));
    works("announced").await;
    source.run::<()>(&format!(
        "MIGRATE 127.0.0.1 {} meowdoku:save:{{{id}}} 0 9000 AUTH {PASSWORD}",
        target.port
    ));
    works("key moved").await;
    for server in [target, source] {
        server.run::<()>(&format!("CLUSTER SETSLOT {slot} NODE {}", name(target)));
    }
    works("slot moved").await;

    listener.recovers(&a, id).await;
    assert_eq!(target.run::<u64>("DBSIZE"), 1);
    let error = a.scan(scan).await.unwrap_err();
    assert!(
        error.to_string().contains("may have missed saves"),
        "{error}"
    );
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn follows_a_failover_after_the_only_server_named_dies() {
    let mut cluster = Cluster::start(4, || "cluster-node-timeout 2000".into()).await;
    cluster.0[3].run::<()>(&format!("CLUSTER REPLICATE {}", name(&cluster.0[0])));
    for server in &cluster.0 {
        server.until_it_says("CLUSTER NODES", "slave").await;
    }
    let (a, b) = cluster.two_nodes().await;
    let (id, _) = cluster.id_on_first();
    stored(&a, commit(id, None, &[("board", "c")])).await;
    until_true("it is replicated", async || {
        cluster.0[3].try_run::<u64>("DBSIZE") == Ok(1)
    })
    .await;
    let mut listener = Listener::new(&b, id).await;

    cluster.0[0].kill();
    assert!(a.ping().await.is_err());
    listener.recovers(&a, id).await;
    assert_eq!(everything(&b, id).await[1..], parts(&[("board", "c")]));
    until_true("it is healthy", async || a.ping().await.is_ok()).await;
}
