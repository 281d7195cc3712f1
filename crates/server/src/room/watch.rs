//! The node's timers. Signals are lossy, and a lost last one leaves no gap to notice, so quiet saves'
//! revisions are checked against the store, and presence is repeated.

use std::{convert::Infallible, sync::Arc, time::Duration};

use meowdoku_store::StoreError;
use tokio::time::MissedTickBehavior;

use super::{Event, directory::Door};
use crate::app::{App, lock};

/// A save that moved is passed over once, so a viewer is stale for at most twice this.
const PERIOD: Duration = Duration::from_millis(1500);
const ROUNDS_PER_TIDY: u32 = 40;

const PRESENCE_PERIOD: Duration = Duration::from_secs(4);
const PRESENCE_TURNS: usize = 200;

pub(crate) async fn watch(app: &App) -> Infallible {
    tokio::select! {
        never = compare_revisions(app) => never,
        never = repeat_presence(app) => never,
    }
}

/// Shared saves take turns over the period: all at once, they would hold up the edits behind them.
async fn repeat_presence(app: &App) -> Infallible {
    loop {
        let mut doors = app.rooms.doors();
        doors.retain(|door| lock(&door.status).shared);
        if doors.is_empty() {
            tokio::time::sleep(PRESENCE_PERIOD).await;
            continue;
        }
        let turns = doors.chunks(doors.len().div_ceil(PRESENCE_TURNS));
        let pause = PRESENCE_PERIOD / turns.len() as u32;
        for turn in turns {
            turn.iter().for_each(|door| door.knock(Event::Tick));
            tokio::time::sleep(pause).await;
        }
    }
}

async fn compare_revisions(app: &App) -> Infallible {
    let mut timer = tokio::time::interval(PERIOD);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut round, mut failing) = (0_u32, false);
    loop {
        timer.tick().await;
        round = round.wrapping_add(1);
        if round.is_multiple_of(ROUNDS_PER_TIDY) {
            app.throttle.tidy();
        }
        let mut doors = app.rooms.doors();

        doors.retain(|door| !std::mem::take(&mut lock(&door.status).moved));
        if doors.is_empty() {
            continue;
        }
        let checked = check(app, &doors).await;
        match (&checked, failing) {
            (Err(error), false) => tracing::warn!(%error, "the store does not answer"),
            (Ok(()), true) => tracing::info!("the store answers again"),
            _ => {}
        }
        failing = checked.is_err();
        if failing {
            doors.iter().for_each(|door| door.knock(Event::Doubt));
        }
    }
}

async fn check(app: &App, doors: &[Arc<Door>]) -> Result<(), StoreError> {
    let ids: Vec<_> = doors.iter().map(|door| door.save).collect();
    for (door, stored) in doors.iter().zip(app.store.revisions(&ids).await?) {
        if lock(&door.status).revision != stored {
            door.knock(Event::Doubt);
        }
    }
    Ok(())
}
