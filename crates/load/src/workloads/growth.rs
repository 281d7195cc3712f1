//! The workloads that set the server against itself, to show that cost grows no faster than work.

use std::cell::Cell;
use std::time::Instant;

use anyhow::Result;
use futures_util::future::try_join_all;

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::hogs;
use crate::servers::{Bench, Site};
use crate::socket::{Credential, Socket};

/// How many players ask for hints flat out, and how many more for new puzzles.
const HOGS: u64 = 4;

/// The rate stays the same, since a higher one would flatter the server with larger batches.
pub async fn more_saves(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let pace = Pace::steady(5000.0 * bench.settings.scale);
    let mut crowd = Crowd::new(bench);
    let mut cost_after_adding = async |saves| {
        crowd
            .add_saves(site.address(0), bench.scaled(saves), Role::Tab)
            .await?;
        crowd.fill(site.address(0), 1, Role::Tab).await?;
        anyhow::Ok(
            crowd
                .play(site, pace, bench.settings.seconds)
                .await?
                .micros_per_edit(),
        )
    };
    let (few, many) = (
        cost_after_adding(500).await?,
        cost_after_adding(4500).await?,
    );
    Ok(figures([("ratio", many / few)]))
}

pub async fn many_solves(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut veteran = Socket::join(site.address(0), &Credential::None).await?;
    hogs::solve_many(&mut veteran, bench.scaled(5000)).await?;
    let mut crowds = [Crowd::new(bench), Crowd::new(bench)];
    crowds[0].add_saves(site.address(0), 1, Role::Tab).await?;
    crowds[1].seat(vec![veteran], Role::Tab).await?;

    // They take turns, so that the machine's moods fall on both.
    const TURNS: u32 = 4;
    let mut costs = [0.0; 2];
    for _ in 0..TURNS {
        for (crowd, cost) in crowds.iter_mut().zip(&mut costs) {
            let sample = crowd
                .play(
                    site,
                    Pace::steady(200.0),
                    bench.settings.seconds / TURNS / 2,
                )
                .await?;
            *cost += sample.micros_per_edit() / f64::from(TURNS);
        }
    }
    let [new, old] = costs;
    Ok(figures([("new", new), ("ratio", old / new)]))
}

/// Joining checks that each tab finds its acknowledged edit.
pub async fn reconnect(bench: &Bench<'_>, site: &mut Site<'_>) -> Result<Figures> {
    let mut rush = async |sockets: usize| {
        let saves = bench.scaled(sockets / 2);
        let mut crowd = Crowd::new(bench);
        crowd.add_saves(site.address(0), saves, Role::Tab).await?;
        site.restart().await?;
        let (started, before) = (Instant::now(), site.cpu()?);
        let retries = crowd.rush_back(site.address(0), 2).await?;
        let micros = (site.cpu()? - before).as_secs_f64() * 1e6 / (saves * 2) as f64;
        anyhow::Ok((micros, started.elapsed().as_secs_f64(), retries))
    };
    let ((few, ..), (many, seconds, retries)) = (rush(1000).await?, rush(10_000).await?);
    Ok(figures([
        ("many", many),
        ("ratio", many / few),
        ("seconds", seconds),
        ("retries", retries.into()),
    ]))
}

pub async fn heavy_work(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let (node, time) = (site.address(0), bench.settings.seconds);
    let puzzles = (0..HOGS)
        .map(hogs::hard_puzzle)
        .collect::<Result<Vec<_>>>()?;
    let mut crowd = Crowd::new(bench);
    crowd.add_saves(node, bench.scaled(200), Role::Tab).await?;
    crowd.fill(node, 1, Role::Tab).await?;
    let pace = Pace::steady(2000.0 * bench.settings.scale);
    crowd.play(site, pace, time / 4).await?;
    let mut calm = crowd.play(site, pace, time).await?;

    let (hints, made, started) = (Cell::new(0), Cell::new(0), Instant::now());
    let hinting = try_join_all(
        puzzles
            .iter()
            .map(|puzzle| hogs::ask_for_hints(node, puzzle, &hints)),
    );
    let generating = try_join_all((0..HOGS).map(|_| hogs::ask_for_puzzles(node, &made)));
    let mut busy = tokio::select! {
        sample = crowd.play(site, pace, time) => sample?,
        Err(error) = hinting => return Err(error),
        Err(error) = generating => return Err(error),
    };
    let each_second = |count: Cell<u64>| count.get() as f64 / started.elapsed().as_secs_f64();
    Ok(figures([
        ("calm", calm.delay(99)),
        ("busy", busy.delay(99)),
        ("hints", each_second(hints)),
        ("puzzles", each_second(made)),
    ]))
}
