//! Measures the commit path alone: commits per second of CPU time, this process's and Redis's.
//!
//! `cargo run --release -p meowdoku-store --example commit_rate -- SAVES [redis://127.0.0.1:PORT]`
//!
//! Each save commits three parts, 900 bytes in all, again as soon as the last commit is stored. Name
//! only a Redis that is yours to load. Without one, a temporary folder is used. Linux only.

use std::error::Error;
use std::time::{Duration, Instant};

use meowdoku_store::{Commit, Committed, DocumentId, Revision, Store, StoreError};
use tokio::task::JoinSet;

const RUN_FOR: Duration = Duration::from_secs(3);
const PARTS: [(&str, usize); 3] = [("head", 700), ("tab/0123456789", 140), ("log/0/1", 60)];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let saves: usize = std::env::args().nth(1).ok_or("how many saves?")?.parse()?;
    let (url, dir) = (std::env::args().nth(2), tempfile::tempdir()?);
    let store = match &url {
        Some(url) => Store::open_redis(url).await?,
        None => Store::open_embedded(dir.path()).await?,
    };
    let cpu = || Ok::<_, Box<dyn Error>>((own_cpu()?, url.as_deref().map_or(Ok(0.0), redis_cpu)?));

    let (before, until) = (cpu()?, Instant::now() + RUN_FOR);
    let players: JoinSet<_> = (0..saves)
        .map(|number| play(store.clone(), number, until))
        .collect();
    let commits: f64 = players.join_all().await.into_iter().sum::<Result<_, _>>()?;
    let after = cpu()?;

    let (own, redis) = (after.0 - before.0, after.1 - before.1);
    println!(
        "{:.0} commits a second, {:.0} a CPU-second: {:.1} µs here and {:.1} µs in Redis",
        commits / RUN_FOR.as_secs_f64(),
        commits / (own + redis),
        own / commits * 1e6,
        redis / commits * 1e6,
    );
    Ok(())
}

async fn play(store: Store, number: usize, until: Instant) -> Result<f64, StoreError> {
    let id = DocumentId((u128::from(std::process::id()) << 64 | number as u128).to_be_bytes());
    let subscription = store.subscribe(id, drop).await?;
    let (mut expected, mut commits) = (None, 0.0);
    while Instant::now() < until {
        let next = Revision::after(expected);
        // Lua shares equal strings, so parts that never changed would flatter it.
        let stamp = next.to_string();
        let part = |(name, size): (&str, usize)| {
            let mut part = vec![b'.'; size];
            part[..stamp.len()].copy_from_slice(stamp.as_bytes());
            (name.into(), part.into())
        };
        let commit = Commit {
            id,
            expected,
            next,
            clear: false,
            put: PARTS.map(part).into(),
            remove: Vec::new(),
            keep_for: 10 * RUN_FOR,
            origin: Some(subscription.id()),
        };
        assert_eq!(store.commit(commit).await?, Committed::Yes);
        (expected, commits) = (Some(next), commits + 1.0);
    }
    Ok(commits)
}

/// Seconds, in user and system mode.
fn own_cpu() -> Result<f64, Box<dyn Error>> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let ticks = stat.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

fn redis_cpu(url: &str) -> Result<f64, Box<dyn Error>> {
    let mut connection = redis::Client::open(url)?.get_connection()?;
    let info: redis::InfoDict = redis::cmd("INFO").arg("cpu").query(&mut connection)?;
    Ok(["used_cpu_user", "used_cpu_sys"]
        .iter()
        .filter_map(|name| info.get::<f64>(name))
        .sum())
}
