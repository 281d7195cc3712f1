//! The names of the node's metrics, which hosts' alerts depend on. docs/operations.md explains each.

pub(crate) const SOCKETS: &str = "meowdoku_sockets";
pub(crate) const OPEN_SAVES: &str = "meowdoku_open_saves";
pub(crate) const COMMANDS: &str = "meowdoku_commands_total";
pub(crate) const COMMITS: &str = "meowdoku_commits_total";
pub(crate) const CONFLICTS: &str = "meowdoku_commit_conflicts_total";
pub(crate) const STORE_ERRORS: &str = "meowdoku_store_errors_total";
pub(crate) const STALLED_SOCKETS: &str = "meowdoku_stalled_sockets_total";
pub(crate) const LIMIT_REFUSALS: &str = "meowdoku_limit_refusals_total";
pub(crate) const ENGINE_JOBS: &str = "meowdoku_engine_jobs_total";

/// Prometheus sees no increase in a series' first sample, so an alert would miss the first burst.
pub(crate) fn start_at_zero() {
    for name in [SOCKETS, OPEN_SAVES] {
        metrics::gauge!(name).increment(0);
    }
    for name in [COMMANDS, COMMITS, CONFLICTS, STORE_ERRORS, STALLED_SOCKETS] {
        metrics::counter!(name).increment(0);
    }
}
