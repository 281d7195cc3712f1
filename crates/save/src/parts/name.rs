//! The names under which parts are stored.

use std::{fmt, str::FromStr};

use super::damaged;
use crate::wire::{Id, Problem, PuzzleId};

/// The name of a part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// The format, the selected puzzle, the settings and the counters.
    Head,
    /// Devices and links.
    Access,
    /// The order in which tabs are forgotten.
    Roster,
    /// How far a tab's commands have been applied.
    Tab(Id),
    /// A puzzle that has a current run.
    Layout(PuzzleId),
    /// A puzzle's current run.
    Run(PuzzleId),
    /// A run that has ended, numbered in the order in which they are dropped.
    Past(u64),
    /// A solve, numbered in order.
    Solve(u64),
    /// A full chunk of a log: the log's number, then the chunk's.
    Chunk(u64, u32),
    /// The sums of all solves.
    Totals,
    /// Where a puzzle's solves are.
    Solved(PuzzleId),
    /// A list of the puzzles that have a current run.
    Boards {
        /// The player's own solved ones, or else all unsolved ones.
        solved: bool,
    },
    /// The player's name, and the groups that they are in.
    Groups,
    /// What those groups have yet to be told.
    Notes,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Head => f.write_str("head"),
            Self::Access => f.write_str("access"),
            Self::Roster => f.write_str("roster"),
            Self::Tab(id) => write!(f, "tab/{id}"),
            Self::Layout(id) => write!(f, "layout/{id}"),
            Self::Run(id) => write!(f, "run/{id}"),
            Self::Past(number) => write!(f, "past/{number}"),
            Self::Solve(number) => write!(f, "solve/{number}"),
            Self::Chunk(log, chunk) => write!(f, "log/{log}/{chunk}"),
            Self::Totals => f.write_str("totals"),
            Self::Solved(id) => write!(f, "solved/{id}"),
            Self::Boards { solved: false } => f.write_str("boards/open"),
            Self::Boards { solved: true } => f.write_str("boards/solved"),
            Self::Groups => f.write_str("groups"),
            Self::Notes => f.write_str("notes"),
        }
    }
}

impl FromStr for Name {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let parse = || {
            Some(match text.split_once('/').unwrap_or((text, "")) {
                ("head", "") => Self::Head,
                ("access", "") => Self::Access,
                ("roster", "") => Self::Roster,
                ("tab", id) => Self::Tab(id.to_owned().try_into().ok()?),
                ("layout", id) => Self::Layout(id.parse().ok()?),
                ("run", id) => Self::Run(id.parse().ok()?),
                ("past", number) => Self::Past(number.parse().ok()?),
                ("solve", number) => Self::Solve(number.parse().ok()?),
                ("totals", "") => Self::Totals,
                ("solved", id) => Self::Solved(id.parse().ok()?),
                ("boards", "open") => Self::Boards { solved: false },
                ("boards", "solved") => Self::Boards { solved: true },
                ("groups", "") => Self::Groups,
                ("notes", "") => Self::Notes,
                ("log", numbers) => {
                    let (log, chunk) = numbers.split_once('/')?;
                    Self::Chunk(log.parse().ok()?, chunk.parse().ok()?)
                }
                _ => return None,
            })
        };
        parse().ok_or_else(|| damaged("it has a part of an unknown kind"))
    }
}
