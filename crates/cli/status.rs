//! How a command says what happened: its exit status, and its lines on standard error.

use std::io::{self, Write};
use std::process::ExitCode;

/// What a command exits with: the worst that any puzzle gave.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    NotOneSolution = 1,
    Error = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Says something on standard error. If that is closed, the other puzzles still deserve their turn.
pub fn tell(place: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{place}: {message}");
}
