//! Spectators and idle sockets, on the server beside the relays and the floor.

use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::servers::{Bench, Site};
use crate::socket::{Credential, Socket};

/// How many deliveries a second the spectators get between them: what the slowest relay can bear.
const DELIVERIES: f64 = 25_000.0;
const SPECTATORS: usize = 1000;

pub async fn watch(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut crowd = Crowd::new(bench);
    crowd.add_saves(site.address(0), 1, Role::Spectator).await?;
    crowd
        .fill(site.address(0), bench.scaled(SPECTATORS), Role::Spectator)
        .await?;
    let (rate, time) = (DELIVERIES / SPECTATORS as f64, bench.settings.seconds);
    crowd.play(site, Pace::steady(rate), time / 2).await?;
    let single = crowd.play(site, Pace::steady(rate), time).await?;
    let bursts = crowd
        .play(
            site,
            Pace {
                rate: rate / 5.0,
                burst: 10,
            },
            time,
        )
        .await?;
    Ok(figures([
        ("single", single.micros_per_delivery()),
        ("burst", bursts.micros_per_delivery()),
        ("burst-skipped", bursts.percent_skipped()),
    ]))
}

/// The first hundredth of the sockets pays for what a server sets up only once.
pub async fn idle_spectators(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let (node, few, all) = (site.address(0), bench.scaled(100), bench.scaled(10_000));
    let mut crowd = Crowd::new(bench);
    crowd.add_saves(node, 1, Role::Spectator).await?;
    crowd.fill(node, few, Role::Spectator).await?;
    let before = idle_memory(bench, site, &mut crowd).await?;
    crowd.fill(node, all, Role::Spectator).await?;
    let after = idle_memory(bench, site, &mut crowd).await?;
    Ok(figures([("memory", (after - before) / (all - few) as f64)]))
}

pub async fn idle_players(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let (node, few, all) = (site.address(0), bench.scaled(100), bench.scaled(10_000));
    let mut crowd = Crowd::new(bench);
    crowd.add_saves(node, few, Role::Tab).await?;
    let before = idle_memory(bench, site, &mut crowd).await?;
    crowd.add_saves(node, all - few, Role::Tab).await?;
    let after = idle_memory(bench, site, &mut crowd).await?;
    Ok(figures([("memory", (after - before) / (all - few) as f64)]))
}

/// The node's memory after one more edit, which shows that the sockets are live, and a rest.
async fn idle_memory(bench: &Bench<'_>, site: &Site<'_>, crowd: &mut Crowd) -> Result<f64> {
    crowd
        .play(site, Pace::steady(1.0), Duration::from_secs(1))
        .await?;
    let node = site.address(0);
    if node.server.has_garbage_collector() {
        Socket::join(node, &Credential::None)
            .await?
            .request("collect")
            .await?;
    }
    sleep(bench.settings.seconds / 4).await;
    crowd.check()?;
    site.node(0).memory()
}

pub async fn two_nodes(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut crowd = Crowd::new(bench);
    crowd
        .add_saves(site.address(0), bench.scaled(200), Role::Spectator)
        .await?;
    crowd.fill(site.address(1), 1, Role::Spectator).await?;
    let pace = Pace::steady(2000.0 * bench.settings.scale);
    crowd.play(site, pace, bench.settings.seconds / 2).await?;
    let mut sample = crowd.play(site, pace, bench.settings.seconds).await?;
    Ok(figures([
        ("p50", sample.delay(50)),
        ("p99", sample.delay(99)),
    ]))
}
