//! A puzzle as a save keeps it.

use jiff::civil::Date;
use meowdoku_core::{Grade, Puzzle, Solution};
use serde::{Deserialize, Serialize};

use crate::wire::{self, GroupId, PuzzleId};

/// A puzzle with exactly one solution. A save keeps its own copy, so no later change to a puzzle
/// file or to the generator can put old marks on a new board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Layout {
    pub(crate) id: PuzzleId,
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) grade: Option<Grade>,
}

/// Where a puzzle comes from. Serde refuses unknown fields only in variants that have braces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Origin {
    Teaching {
        lesson: String,
    },
    Practice {},
    Host {},
    Daily {
        date: Date,
    },
    Level {
        number: u16,
    },
    Generated {},
    Custom {},
    Race {
        group: GroupId,
        race: u32,
        starts: u64,
        ends: u64,
    },
}

/// The race that a board is for.
#[derive(Clone, Copy)]
pub(crate) struct Race {
    pub group: GroupId,
    pub number: u32,
    pub starts: u64,
    /// Its time limit, or the earlier moment at which this save left it.
    pub ends: u64,
}

impl Origin {
    pub fn race(&self) -> Option<Race> {
        match *self {
            Self::Race {
                group,
                race,
                starts,
                ends,
            } => Some(Race {
                group,
                number: race,
                starts,
                ends,
            }),
            _ => None,
        }
    }

    pub fn format(&self) -> u32 {
        match self {
            Self::Teaching { .. }
            | Self::Practice {}
            | Self::Host {}
            | Self::Daily { .. }
            | Self::Generated {}
            | Self::Custom {} => 1,
            Self::Level { .. } | Self::Race { .. } => 2,
        }
    }
}

impl From<wire::Origin> for Origin {
    fn from(origin: wire::Origin) -> Self {
        match origin {
            wire::Origin::Teaching { lesson } => Self::Teaching { lesson },
            wire::Origin::Practice => Self::Practice {},
            wire::Origin::Host => Self::Host {},
            wire::Origin::Daily { date } => Self::Daily { date },
            wire::Origin::Level { number } => Self::Level { number },
            wire::Origin::Generated => Self::Generated {},
            wire::Origin::Custom => Self::Custom {},
            wire::Origin::Race {
                group,
                race,
                starts,
                ends,
            } => Self::Race {
                group,
                race,
                starts,
                ends,
            },
        }
    }
}

impl From<Origin> for wire::Origin {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Teaching { lesson } => Self::Teaching { lesson },
            Origin::Practice {} => Self::Practice,
            Origin::Host {} => Self::Host,
            Origin::Daily { date } => Self::Daily { date },
            Origin::Level { number } => Self::Level { number },
            Origin::Generated {} => Self::Generated,
            Origin::Custom {} => Self::Custom,
            Origin::Race {
                group,
                race,
                starts,
                ends,
            } => Self::Race {
                group,
                race,
                starts,
                ends,
            },
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    rows: Vec<String>,
    solution: Vec<u8>,
    name: String,
    origin: Origin,
    grade: Option<Grade>,
}

impl From<Layout> for Written {
    fn from(layout: Layout) -> Self {
        Self {
            rows: layout.puzzle.rows(),
            solution: layout.solution.columns().to_vec(),
            name: layout.name,
            origin: layout.origin,
            grade: layout.grade,
        }
    }
}

impl TryFrom<Written> for Layout {
    type Error = Box<dyn std::error::Error>;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let puzzle = Puzzle::from_rows(&written.rows)?;
        Ok(Self {
            id: PuzzleId::of(&puzzle),
            solution: Solution::new(&puzzle, &written.solution)?,
            puzzle,
            name: written.name,
            origin: written.origin,
            grade: written.grade,
        })
    }
}
