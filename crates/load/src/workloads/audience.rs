//! The workload of an audience that takes part.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::{Figures, figures};
use crate::crowd::{Crowd, Pace, Role};
use crate::pacer::percentile;
use crate::servers::{Bench, Site};

/// A quick player. Each edit goes to every spectator, which takes the node a good part of this.
const EDITS_A_SECOND: f64 = 5.0;
/// The two conditions take turns, so that the machine's moods fall on both.
const TURNS: u32 = 4;
/// Each turn is this many times `--seconds`, since a 99th percentile needs a few hundred edits.
const STRETCH: u32 = 5;

pub async fn audience(bench: &Bench<'_>, site: &Site<'_>) -> Result<Figures> {
    let mut crowd = Crowd::new(bench);
    crowd.add_saves(site.address(0), 1, Role::Spectator).await?;
    crowd
        .fill(site.address(0), bench.scaled(5000), Role::Participant)
        .await?;
    let (pace, time) = (Pace::steady(EDITS_A_SECOND), bench.settings.seconds);
    crowd.play(site, pace, time).await?;

    let mut acks = [Vec::new(), Vec::new()];
    let (mut reactions, mut frames, mut seconds) = (0, 0, 0.0);
    for _ in 0..TURNS {
        for reacting in [false, true] {
            crowd.set_reacting(reacting);
            let started = Instant::now();
            let tally = crowd.play(site, pace, time * STRETCH).await?.tally;
            acks[usize::from(reacting)].extend(tally.acks);
            if reacting {
                reactions += tally.reactions;
                frames += tally.cheer_frames;
                seconds += started.elapsed().as_secs_f64();
            }
        }
    }
    ensure!(frames > 0, "no cheer reached the player");
    let [calm, busy] = acks.map(|mut acks| percentile(&mut acks, 99));
    Ok(figures([
        ("calm", calm),
        ("busy", busy),
        ("ratio", busy / calm),
        ("reactions", reactions as f64 / seconds),
        ("frames", frames as f64 / seconds),
    ]))
}
