//! The node's timers. Signals are lossy, and a lost last one leaves no gap to notice, so quiet saves'
//! revisions are checked against the store, and presence is repeated.

use std::{convert::Infallible, sync::Arc, time::Duration};

use meowdoku_store::StoreError;
use tokio::time::MissedTickBehavior;

use super::{Event, Rooms, directory::RoomHandle};
use crate::{app::App, system::lock};

/// A save that moved is passed over once, so a viewer is stale for at most twice this.
const PERIOD: Duration = Duration::from_millis(1500);
const ROUNDS_PER_TIDY: u32 = 40;

const PRESENCE_PERIOD: Duration = Duration::from_secs(4);
const PRESENCE_TURNS: usize = 200;

impl Rooms {
    pub async fn run_timers(&self) -> Infallible {
        tokio::select! {
            never = compare_revisions(self) => never,
            never = repeat_presence(self) => never,
        }
    }
}

/// Shared saves take turns over the period: all at once, they would hold up the edits behind them.
async fn repeat_presence(rooms: &Rooms) -> Infallible {
    loop {
        let mut handles = rooms.handles();
        handles.retain(|handle| lock(&handle.status).shared);
        if handles.is_empty() {
            tokio::time::sleep(PRESENCE_PERIOD).await;
            continue;
        }
        let turns = handles.chunks(handles.len().div_ceil(PRESENCE_TURNS));
        let pause = PRESENCE_PERIOD / turns.len() as u32;
        for turn in turns {
            turn.iter().for_each(|handle| handle.notify(Event::Tick));
            tokio::time::sleep(pause).await;
        }
    }
}

async fn compare_revisions(rooms: &Rooms) -> Infallible {
    let mut timer = tokio::time::interval(PERIOD);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut round, mut failing) = (0_u32, false);
    loop {
        timer.tick().await;
        round = round.wrapping_add(1);
        if round.is_multiple_of(ROUNDS_PER_TIDY) {
            rooms.app.throttle.tidy();
        }
        let mut handles = rooms.handles();

        handles.retain(|handle| !std::mem::take(&mut lock(&handle.status).moved));
        if handles.is_empty() {
            continue;
        }
        let checked = check(&rooms.app, &handles).await;
        match (&checked, failing) {
            (Err(error), false) => tracing::warn!(%error, "the store does not answer"),
            (Ok(()), true) => tracing::info!("the store answers again"),
            _ => {}
        }
        failing = checked.is_err();
        if failing {
            handles
                .iter()
                .for_each(|handle| handle.notify(Event::Reread));
        }
    }
}

async fn check(app: &App, handles: &[Arc<RoomHandle>]) -> Result<(), StoreError> {
    let ids: Vec<_> = handles.iter().map(|handle| handle.save).collect();
    for (handle, stored) in handles.iter().zip(app.store.revisions(&ids).await?) {
        if lock(&handle.status).revision != stored {
            handle.notify(Event::Reread);
        }
    }
    Ok(())
}
