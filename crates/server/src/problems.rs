//! The problems that many parts of the server report, each counted in the metrics.

use meowdoku_save::{
    Sentence, say,
    wire::{ErrorCode, Problem},
};
use meowdoku_store::StoreError;

use crate::metric;

/// What a client is told when the store fails. The cause goes to the host alone.
pub(crate) fn store_failed(error: StoreError) -> Problem {
    metrics::counter!(metric::STORE_ERRORS).increment(1);
    // In an outage this happens for every save, so the rooms' timer logs it once instead.
    tracing::debug!(%error, "the store failed");
    store_unavailable()
}

pub(crate) fn store_unavailable() -> Problem {
    Problem::new(
        ErrorCode::StoreUnavailable,
        say!(
            "error.store",
            "The server cannot use its store just now. Try again shortly."
        ),
    )
}

/// A refusal under the limit that `option` sets.
pub(crate) fn limit_reached(option: &'static str, why: Sentence) -> Problem {
    metrics::counter!(metric::LIMIT_REFUSALS, "limit" => option).increment(1);
    Problem::new(ErrorCode::Limit, why)
}

pub(crate) fn restarting() -> Problem {
    Problem::new(
        ErrorCode::Restarting,
        say!("error.restarting", "The server is restarting."),
    )
}

pub(crate) fn save_missing() -> Problem {
    Problem::new(
        ErrorCode::SaveMissing,
        say!(
            "error.save-missing",
            "The server cannot find this save just now. Its host may be restoring it, or it may have expired."
        ),
    )
}
