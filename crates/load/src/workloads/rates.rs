//! Edits on many saves, each with a tab that plays and one that follows: what they cost at set
//! rates, and the highest rate that a server holds.

use std::time::Duration;

use anyhow::Result;

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::servers::{Bench, Site};

/// Every server batches more as it gets busier, so no one rate tells the cost of an edit.
const RATES: [f64; 3] = [2000.0, 5000.0, 10_000.0];

/// A rate is held while 99 edits in 100 reach the other tab within this many milliseconds.
const PROMPT_MS: f64 = 20.0;
const SEARCHED: [f64; 2] = [1000.0, 64_000.0];
const HALVINGS: usize = 6;
/// The shares of the search's result that are tried for longer, until one holds.
const RETREATS: [f64; 6] = [1.0, 0.93, 0.85, 0.7, 0.5, 0.25];

async fn warm_crowd(bench: &Bench<'_>, site: &Site<'_>, saves: usize) -> Result<Crowd> {
    let mut crowd = Crowd::new(bench);
    crowd
        .add_saves(site.address(0), bench.scaled(saves), Role::Tab)
        .await?;
    crowd.fill(site.address(0), 1, Role::Tab).await?;
    // For the relays' compilers.
    let pace = Pace::steady(4000.0 * bench.settings.scale);
    crowd.play(site, pace, bench.settings.seconds).await?;
    Ok(crowd)
}

pub async fn edits(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut crowd = warm_crowd(bench, site, 500).await?;
    let mut all = Figures::new();
    for rate in RATES {
        let pace = Pace::steady(rate * bench.settings.scale);
        let mut sample = crowd.play(site, pace, bench.settings.seconds).await?;
        all.insert(format!("edits-{rate}"), 1e6 / sample.micros_per_edit());
        all.insert(format!("p99-{rate}"), sample.delay(99));
        all.insert(format!("redis-{rate}"), sample.percent_in_redis());
    }
    Ok(all)
}

/// There are enough saves that no two edits of one share a commit at a rate that is held.
pub async fn highest_rate(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut crowd = warm_crowd(bench, site, 1000).await?;
    let mut holds = async |rate: f64, time: Duration| {
        let mut sample = crowd.play(site, Pace::steady(rate), time).await?;
        anyhow::Ok(sample.delay(99) < PROMPT_MS)
    };
    let [mut low, mut high] = SEARCHED.map(|rate| rate * bench.settings.scale);
    for _ in 0..HALVINGS {
        let rate = (low * high).sqrt();
        if holds(rate, bench.settings.seconds / 2).await? {
            low = rate;
        } else {
            high = rate;
        }
    }
    for rate in RETREATS.map(|share| low * share) {
        if holds(rate, bench.settings.seconds * 2).await? {
            return Ok(figures([("rate", rate)]));
        }
    }
    Ok(figures([("rate", 0.0)]))
}
