//! Races through two nodes: many at once, and one before a crowd.

use anyhow::Result;

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::pacer::percentile;
use crate::race::{RACERS, Races};
use crate::servers::{Bench, Site};

const MOVES_A_SECOND: f64 = 2.0;

/// A move is set beside a plain edit where the core has time to spare. On a full one, both would
/// cost the inverse of the rate.
pub async fn many(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let (few, many) = (bench.scaled(125), bench.scaled(500));
    let time = bench.settings.seconds * 2;
    let mut crowd = Crowd::new(bench);
    for node in [site.address(0), site.address(1)] {
        crowd.add_saves(node, few * RACERS / 2, Role::Tab).await?;
    }
    let plain = crowd.play(site, Pace::steady(rate(few)), time / 2).await?;
    drop(crowd);

    let mut races = Races::start(site, few, 0).await?;
    let moves = races.play(site, rate(few), time, 0).await?;
    let mut calm = races.play(site, rate(few), time, few).await?;
    drop(races);

    let mut races = Races::start(site, many, 0).await?;
    races.play(site, rate(many), time / 4, 0).await?;
    let mut busy = races.play(site, rate(many), time, many).await?;
    Ok(figures([
        ("few-plain", plain.micros_per_edit()),
        ("few-cost", moves.micros_per_move),
        ("few-ratio", moves.micros_per_move / plain.micros_per_edit()),
        ("few-p99", percentile(&mut calm.delays, 99)),
        ("many-cores", busy.cores),
        ("many-memory", larger_node(site)?),
        ("many-p50", percentile(&mut busy.delays, 50)),
        ("many-p99", percentile(&mut busy.delays, 99)),
    ]))
}

pub async fn watched(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut race = Races::start(site, 1, bench.scaled(2000)).await?;
    let time = bench.settings.seconds;
    let moves = race.play(site, rate(1), time, 0).await?;
    let mut finish = race.play(site, rate(1), time, RACERS).await?;
    Ok(figures([
        ("cores", moves.cores),
        ("frames", moves.live_frames_a_second),
        ("memory", larger_node(site)?),
        ("slowest", percentile(&mut finish.delays, 100)),
    ]))
}

fn rate(races: usize) -> f64 {
    (races * RACERS) as f64 * MOVES_A_SECOND
}

fn larger_node(site: &Site<'_>) -> Result<f64> {
    Ok(site.node(0).resident()?.max(site.node(1).resident()?) / 1024.0)
}
