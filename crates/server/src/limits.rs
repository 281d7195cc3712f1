//! Every limit that a host can set. The defaults are well above honest use.

use std::{
    num::{NonZeroU32, NonZeroU64},
    time::Duration,
};

use meowdoku_save::Caps;

/// The limits, as command-line options.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Lift every limit that goes by network address, for load tests
    #[arg(long, env = "MEOWDOKU_NO_ADDRESS_LIMITS", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_address_limits: bool,

    /// Bytes in one socket message or request body; the web client sends up to 64 KiB
    #[arg(
        long,
        env = "MEOWDOKU_MAX_MESSAGE_BYTES",
        value_name = "N",
        default_value = "65536",
        value_parser = count
    )]
    pub max_message_bytes: NonZeroU32,

    /// Commands and other messages a second on one socket; more are slowed, never dropped
    #[arg(
        long,
        env = "MEOWDOKU_EDITS_PER_SECOND",
        value_name = "N",
        default_value = "100",
        value_parser = count
    )]
    pub edits_per_second: NonZeroU32,

    /// Hints and new puzzles a second on one socket, and as many requests; more are slowed
    #[arg(
        long,
        env = "MEOWDOKU_HINTS_PER_SECOND",
        value_name = "N",
        default_value = "5",
        value_parser = count
    )]
    pub hints_per_second: NonZeroU32,

    /// Open sockets from one address, on this node
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SOCKETS_PER_ADDRESS",
        value_name = "N",
        default_value = "1024",
        value_parser = count
    )]
    pub max_sockets_per_address: NonZeroU32,

    /// Players' sockets on one save, and as many guests', on this node
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SOCKETS_PER_SAVE",
        value_name = "N",
        default_value = "64",
        value_parser = count
    )]
    pub max_sockets_per_save: NonZeroU32,

    /// Spectators of one save, across all nodes
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SPECTATORS",
        value_name = "N",
        default_value = "10000",
        value_parser = count
    )]
    pub max_spectators: NonZeroU32,

    /// New saves an hour from one address, on this node
    #[arg(
        long,
        env = "MEOWDOKU_NEW_SAVES_PER_HOUR",
        value_name = "N",
        default_value = "400",
        value_parser = count
    )]
    pub new_saves_per_hour: NonZeroU32,

    /// Bytes that one address may add to the store in the time that a save is kept, across all nodes
    #[arg(
        long,
        env = "MEOWDOKU_MAX_BYTES_PER_ADDRESS",
        value_name = "N",
        default_value = "4000000000",
        value_parser = large_count
    )]
    pub max_bytes_per_address: NonZeroU64,

    /// Wrong pairing or recovery codes from one address in ten minutes, across all nodes
    #[arg(
        long,
        env = "MEOWDOKU_GUESSES_PER_ADDRESS",
        value_name = "N",
        default_value = "60",
        value_parser = count
    )]
    pub guesses_per_address: NonZeroU32,

    /// Wrong short codes from all addresses together in ten minutes, across all nodes
    #[arg(
        long,
        env = "MEOWDOKU_GUESSES_IN_ALL",
        value_name = "N",
        default_value = "5000",
        value_parser = count
    )]
    pub guesses_in_all: NonZeroU32,

    /// Costly jobs a minute from one address, on this node: making or checking a puzzle, reading a screenshot or a save's past
    #[arg(
        long,
        env = "MEOWDOKU_JOBS_PER_MINUTE",
        value_name = "N",
        default_value = "1800",
        value_parser = count
    )]
    pub jobs_per_minute: NonZeroU32,

    /// Puzzles waiting to be made, checked or read on this node, and as many reads of a save's past
    #[arg(
        long,
        env = "MEOWDOKU_MAX_WAITING_JOBS",
        value_name = "N",
        default_value = "64",
        value_parser = count
    )]
    pub max_waiting_jobs: NonZeroU32,

    /// Feedback messages an hour from one address, across all nodes
    #[arg(
        long,
        env = "MEOWDOKU_FEEDBACK_PER_HOUR",
        value_name = "N",
        default_value = "5",
        value_parser = count
    )]
    pub feedback_per_hour: NonZeroU32,

    /// Devices in one save
    #[arg(
        long,
        env = "MEOWDOKU_MAX_DEVICES",
        value_name = "N",
        default_value = "20",
        value_parser = count
    )]
    pub max_devices: NonZeroU32,

    /// Tabs that one save remembers, so that their commands take effect once
    #[arg(
        long,
        env = "MEOWDOKU_MAX_TABS",
        value_name = "N",
        default_value = "256",
        value_parser = count
    )]
    pub max_tabs: NonZeroU32,

    /// Unfinished puzzles in one save, and as many ended runs kept for replay
    #[arg(
        long,
        env = "MEOWDOKU_MAX_RUNS",
        value_name = "N",
        default_value = "1000",
        value_parser = count
    )]
    pub max_runs: NonZeroU32,

    /// Solves that one save keeps; the oldest go first
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SOLVES",
        value_name = "N",
        default_value = "20000",
        value_parser = count
    )]
    pub max_solves: NonZeroU32,

    /// Bytes of one run's replay log; play goes on past it, and the replay says that it is cut
    #[arg(
        long,
        env = "MEOWDOKU_MAX_RUN_LOG_BYTES",
        value_name = "N",
        default_value = "65536",
        value_parser = count
    )]
    pub max_run_log_bytes: NonZeroU32,

    /// Bytes of all replay logs in one save; the oldest go first
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SAVE_LOG_BYTES",
        value_name = "N",
        default_value = "4194304",
        value_parser = count
    )]
    pub max_save_log_bytes: NonZeroU32,

    /// Bytes of one whole save; old replays go first
    #[arg(
        long,
        env = "MEOWDOKU_MAX_SAVE_BYTES",
        value_name = "N",
        default_value = "8388608",
        value_parser = count
    )]
    pub max_save_bytes: NonZeroU32,

    /// Seconds allowed for a request's head, for its body, and for a socket's hello
    #[arg(
        long,
        env = "MEOWDOKU_REQUEST_SECONDS",
        value_name = "N",
        default_value = "10",
        value_parser = count
    )]
    pub request_seconds: NonZeroU32,

    /// Days after the last visit until a save expires; a fraction is allowed
    #[arg(long, env = "MEOWDOKU_KEEP_DAYS", value_name = "DAYS", default_value = "400", value_parser = days)]
    pub keep_days: Duration,
}

impl Limits {
    pub(crate) fn caps(&self) -> Caps {
        Caps {
            devices: self.max_devices.get() as usize,
            tabs: self.max_tabs.get().into(),
            runs: self.max_runs.get() as usize,
            solves: self.max_solves.get().into(),
            run_log_bytes: self.max_run_log_bytes.get() as usize,
            save_log_bytes: self.max_save_log_bytes.get() as usize,
            bytes: self.max_save_bytes.get() as usize,
        }
    }

    pub(crate) fn request_time(&self) -> Duration {
        Duration::from_secs(self.request_seconds.get().into())
    }
}

fn count(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse()
        .map_err(|_| "give a whole number from 1 to 4294967295, with no unit")
}

fn large_count(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse()
        .map_err(|_| "give a whole number above 0, with no unit")
}

fn days(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(days) if days > 0.0 && days <= 36_500.0 => Ok(Duration::from_secs_f64(days * 86_400.0)),
        _ => Err("give a number of days above 0 and up to 36500"),
    }
}
