//! Redis's clock, which every node goes by so that they all count the same seconds.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redis::cmd;

use super::router::Router;
use crate::clock::{Millis, system_time};
use crate::error::Result;

const REFRESH_EVERY: Duration = Duration::from_secs(1);
/// A cluster's servers each have a clock, so every node asks the one that holds this hash tag.
const TAG: &[u8] = b"clock";

pub(super) struct Clock {
    opened: Instant,
    /// Redis's time at `opened`, once it has told its time. This machine's own clock may be set to
    /// anything from then on.
    opened_at: Mutex<Option<i64>>,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            opened: Instant::now(),
            opened_at: Mutex::default(),
        }
    }

    pub fn now(&self) -> Millis {
        let opened_at = *self.opened_at.lock();
        opened_at.map_or_else(system_time, |at| (at + self.open_for()) as Millis)
    }

    /// Redis read its clock at some moment between the question and the answer. Ours is moved only
    /// as far as that requires, so a slow answer does not make it jitter.
    pub async fn refresh(&self, router: &Router) -> Result<()> {
        let asked = self.open_for();
        let (seconds, micros): (i64, i64) = router.run(TAG, &cmd("TIME")).await?;
        let (answered, time) = (self.open_for(), seconds * 1000 + micros / 1000);
        let believed = self.now() as i64 - answered;
        // All three readings are rounded down.
        *self.opened_at.lock() = Some(believed.clamp(time - answered - 1, time - asked + 1));
        Ok(())
    }

    pub async fn follow(&self, router: &Router) {
        loop {
            tokio::time::sleep(REFRESH_EVERY).await;
            if let Err(error) = self.refresh(router).await {
                tracing::debug!(%error, "cannot read Redis's clock");
            }
        }
    }

    fn open_for(&self) -> i64 {
        self.opened.elapsed().as_millis() as i64
    }
}
