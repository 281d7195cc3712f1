//! The async runtime, which naps while the node is busy.
//!
//! At thousands of edits a second, waking for each one costs more than the edit: a context switch,
//! cold caches, and a call to the store of its own. So a busy node's thread that has run out of work
//! sleeps for a moment before it listens again, and then serves together all that has arrived.

use std::{
    cell::Cell,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use tokio::runtime::{Builder, Runtime};

use crate::metric;

const NAP: Duration = Duration::from_millis(1);
/// The commits that a nap must be expected to gather. Below that rate nothing ever waits.
const WORTH_A_NAP: u32 = 3;
/// The rate is taken over stretches of this length.
const STRETCH: Duration = Duration::from_millis(50);

static COMMITS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static LOAD: Cell<Load> = Cell::new(Load { since: Instant::now(), commits: 0, busy: false });
}

/// When the current stretch began, the count of commits then, and the verdict on the stretch before.
#[derive(Clone, Copy)]
struct Load {
    since: Instant,
    commits: u64,
    busy: bool,
}

impl Load {
    fn at(self, now: Instant, commits: u64) -> Self {
        let length = now - self.since;
        if length < STRETCH {
            return self;
        }
        let per_nap = (commits - self.commits) as f64 * NAP.div_duration_f64(length);
        Self {
            since: now,
            commits,
            busy: per_nap >= WORTH_A_NAP.into(),
        }
    }
}

/// Builds the runtime for a [`Server`](crate::Server).
pub fn runtime() -> std::io::Result<Runtime> {
    Builder::new_multi_thread()
        .enable_all()
        .on_thread_park(nap_if_busy)
        .build()
}

pub(crate) fn count_commit() {
    metrics::counter!(metric::COMMITS).increment(1);
    COMMITS.fetch_add(1, Ordering::Relaxed);
}

fn nap_if_busy() {
    LOAD.set(
        LOAD.get()
            .at(Instant::now(), COMMITS.load(Ordering::Relaxed)),
    );
    if LOAD.get().busy {
        std::thread::sleep(NAP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_naps_only_while_commits_come_thick() {
        let start = Instant::now();
        let after = |ms| start + Duration::from_millis(ms);
        let idle = Load {
            since: start,
            commits: 0,
            busy: false,
        };
        assert!(!idle.at(after(100), 200).busy);
        assert!(!idle.at(after(1), 100).busy);
        let busy = idle.at(after(100), 500);
        assert!(busy.busy && busy.at(after(110), 500).busy);
        assert!(!busy.at(after(1000), 600).busy);
    }
}
