//! Commits by compare-and-swap, for a save or a group: when to read and apply again, and when to give up.

use std::time::Duration;

use meowdoku_save::wire::Problem;
use meowdoku_store::{Commit, Committed};

use crate::{
    app::App,
    metric,
    problems::{store_failed, store_unavailable},
    system::random,
    warning::RepeatedWarning,
};

const MAX_CONFLICTS: u32 = 20;
const MAX_FAILED_COMMITS: u32 = 2;

static COMMITS_FAIL: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(10));

/// The attempts to store one change.
#[derive(Default)]
pub(crate) struct Attempts {
    conflicts: u32,
    failures: u32,
}

impl Attempts {
    /// True once it is stored. After false, read and apply again: it may be stored all the same.
    pub async fn commit(&mut self, app: &App, commit: Commit) -> Result<bool, Problem> {
        match app.store.commit(commit).await {
            Ok(Committed::Yes) => {
                metrics::counter!(metric::COMMITS).increment(1);
                return Ok(true);
            }
            Ok(Committed::Conflict) if self.conflicts < MAX_CONFLICTS => {
                metrics::counter!(metric::CONFLICTS).increment(1);
                if self.conflicts > 0 {
                    let jitter = u64::from(random::<1>()[0]) % u64::from(2 * self.conflicts);
                    Box::pin(tokio::time::sleep(Duration::from_millis(jitter))).await;
                }
                self.conflicts += 1;
            }
            Ok(Committed::Conflict) => return Err(store_unavailable()),
            Err(error) => {
                COMMITS_FAIL.log(format_args!(
                    "commits are failing, so players' edits wait in their browsers: {error}"
                ));
                let problem = store_failed(error);
                self.failures += 1;
                if self.failures == MAX_FAILED_COMMITS {
                    return Err(problem);
                }
            }
        }
        Ok(false)
    }
}
