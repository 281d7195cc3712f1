//! The same players come, play and leave, over and over, while the node's memory is watched.

use std::cell::Cell;
use std::time::Instant;

use anyhow::Result;
use tokio::time::sleep;

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::hogs;
use crate::servers::{Bench, Site};

const PLAYERS: usize = 600;

/// An allocator keeps much of what it has once held, so a leak shows as growth from each quarter's
/// highest figure to the next one's.
pub async fn soak(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let (node, stay) = (site.address(0), bench.settings.seconds / 2);
    let (pace, puzzle) = (
        Pace::steady(2000.0 * bench.settings.scale),
        hogs::hard_puzzle(0)?,
    );
    let mebibytes = || anyhow::Ok(site.node(0).memory()? / 1024.0);
    let mut all = figures([("cold", mebibytes()?)]);
    let mut crowd = Crowd::new(bench);
    crowd
        .add_saves(node, bench.scaled(PLAYERS), Role::Tab)
        .await?;

    let (started, hints) = (Instant::now(), Cell::new(0));
    let (mut visits, mut threads) = (0.0, 0.0_f64);
    let mut resident = 0.0_f64;
    for quarter in 1..=4 {
        let mut highest = 0.0_f64;
        while highest == 0.0 || started.elapsed() < bench.settings.soak_seconds * quarter / 4 {
            crowd.leave();
            sleep(stay / 4).await;
            crowd.come_back(node).await?;
            tokio::select! {
                sample = crowd.play(site, pace, stay) => sample?,
                Err(error) = hogs::ask_for_hints(node, &puzzle, &hints) => return Err(error),
            };
            highest = highest.max(mebibytes()?);
            threads = threads.max(site.node(0).threads()?);
            resident = resident.max(site.node(0).resident()? / 1024.0);
            visits += 1.0;
        }
        all.insert(format!("quarter-{quarter}"), highest);
    }
    all.extend(figures([
        ("visits", visits),
        ("threads", threads),
        ("resident", resident),
    ]));
    Ok(all)
}
