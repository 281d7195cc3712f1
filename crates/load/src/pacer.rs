//! A schedule that is fixed beforehand. Delays count from it, so a server that stalls is still sent
//! its edits, and answers for all the time that they waited.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::oneshot;

/// Takes `rate` turns a second for a time, each with its number and the moment that it was due.
/// Gives the number of turns.
pub async fn take_turns(
    rate: f64,
    time: Duration,
    mut turn: impl FnMut(usize, Instant) -> Result<()> + Send + 'static,
) -> Result<u64> {
    let turns = (rate * time.as_secs_f64()).ceil() as usize;
    // On a thread, because the runtime's timers would add up to 2 ms to every delay.
    let (done, paced) = oneshot::channel();
    thread::spawn(move || {
        let start = Instant::now();
        done.send((0..turns).try_for_each(|number| {
            let due = start + Duration::from_secs_f64(number as f64 / rate);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            turn(number, due)
        }))
    });
    paced.await??;
    Ok(turns as u64)
}

/// The delay that this percentage of them came within, in milliseconds.
pub fn percentile(delays: &mut [Duration], percent: usize) -> f64 {
    let rank = (delays.len() * percent).div_ceil(100) - 1;
    delays.select_nth_unstable(rank).1.as_secs_f64() * 1e3
}
