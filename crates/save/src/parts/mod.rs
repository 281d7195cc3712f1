//! The stored form of a save: named parts, each a small JSON document.
//!
//! Parts have strict types of their own, so nothing added to the wire or to the core changes what
//! is stored. They share only values whose written form is fixed: squares, marks, units, grades,
//! techniques, phrases, names, notes and ids.
//!
//! An edit rewrites the head, its tab and its run, and nothing whose size grows with the save.

/// Declares the stored twin of a wire enum. A value added on one side alone does not compile.
macro_rules! stored_enum {
    ($name:ident, $case:literal: $($value:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = $case)]
        pub(crate) enum $name {
            $($value),*
        }

        impl From<wire::$name> for $name {
            fn from(value: wire::$name) -> Self {
                match value {
                    $(wire::$name::$value => Self::$value),*
                }
            }
        }

        impl From<$name> for wire::$name {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$value => Self::$value),*
                }
            }
        }
    };
}

mod access;
mod clock;
mod credits;
mod encoded;
mod groups;
mod head;
mod hint;
mod index;
mod layout;
mod log;
mod name;
mod past;
mod ranges;
mod run;
mod tab;

use std::sync::Arc;

use serde::Deserialize;

pub(crate) use self::{
    access::{Access, Device, Grants, Pairing},
    clock::Clock,
    credits::Credits,
    encoded::{Encoded, Held},
    groups::{Groups, Notes, Stay},
    head::{Head, Settings},
    hint::{Hint, Step},
    index::{Boards, Latest, Solved, Times, Totals, Week},
    layout::Origin,
    log::{Aside, Chunk, Entry, Log},
    past::{Past, Solve},
    ranges::Ranges,
    run::Run,
    tab::{Outcome, Refusal, RefusalCode, Roster, Tab},
};
pub use self::{layout::Layout, name::Name};
use crate::{
    say,
    wire::{ErrorCode, Problem},
};

/// The highest save format that this release reads and writes.
const FORMAT: u32 = 2;

/// The format of something that format 1 can hold unless it uses an `addition`.
fn format_2_if(addition: bool) -> u32 {
    if addition { 2 } else { 1 }
}

/// The content of one kind of part.
pub(crate) trait Kind: Sized {
    fn wrap(this: Arc<Self>) -> Part;
    fn within(part: &Part) -> &Arc<Self>;
}

macro_rules! parts {
    ($($kind:ident),*) => {
        /// A decoded part.
        #[derive(Clone, Debug)]
        pub(crate) enum Part {
            $($kind(Arc<$kind>)),*
        }

        impl Part {
            fn parse(name: &Name, bytes: &[u8]) -> serde_json::Result<Self> {
                match name {
                    $(Name::$kind { .. } => serde_json::from_slice(bytes).map(Self::$kind)),*
                }
            }

            pub fn encode(&self) -> Vec<u8> {
                let mut bytes = Vec::with_capacity(1024);
                match self {
                    $(Self::$kind(part) => serde_json::to_writer(&mut bytes, part)),*
                }
                .expect("parts have string keys");
                bytes
            }
        }

        $(impl Kind for $kind {
            fn wrap(this: Arc<Self>) -> Part {
                Part::$kind(this)
            }

            fn within(part: &Part) -> &Arc<Self> {
                match part {
                    Part::$kind(this) => this,
                    _ => unreachable!("a part's name decides its kind"),
                }
            }
        })*
    };
}

parts!(
    Head, Access, Roster, Tab, Layout, Run, Past, Solve, Chunk, Totals, Solved, Boards, Groups,
    Notes
);

impl Part {
    /// The lowest save format that can hold this part.
    pub fn format(&self) -> u32 {
        match self {
            Self::Totals(_) | Self::Solved(_) | Self::Boards(_) => 2,
            Self::Groups(_) | Self::Notes(_) => 2,
            Self::Head(_) | Self::Roster(_) | Self::Chunk(_) => 1,
            Self::Access(access) => access.format(),
            Self::Tab(tab) => tab.format(),
            Self::Layout(layout) => layout.origin.format(),
            Self::Run(run) => run.format(),
            Self::Past(past) => past.run.format().max(past.layout.origin.format()),
            Self::Solve(solve) => solve.format(),
        }
    }

    /// Decodes a part, refusing whatever this release does not fully understand.
    pub fn decode(name: &Name, bytes: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        match Self::parse(name, bytes) {
            Ok(Self::Head(head)) if head.format > FORMAT => Err(newer(head.format)),
            Ok(part) => Ok(part),
            Err(_) => Err(match serde_json::from_slice(bytes) {
                Ok(Versioned { format }) if format > FORMAT => newer(format),
                // A tab's id lets its holder send as that tab, so it stays out of messages.
                _ if matches!(name, Name::Tab(_)) => damaged("one of its tabs cannot be read"),
                _ => damaged(&format!("its part `{name}` cannot be read")),
            }),
        }
    }
}

fn newer(format: u32) -> Problem {
    let why = say!(
        "error.newer-format",
        "This save is in format {format}, from a newer release of Meowdoku, and this server reads format {known}. It has been left untouched. Ask the host to upgrade.",
        format = format,
        known = FORMAT
    );
    Problem::new(ErrorCode::NewerFormat, why)
}

pub(crate) fn damaged(cause: &str) -> Problem {
    let why = say!(
        "error.damaged",
        "This save is damaged: {cause}. It has been left untouched. Ask the host to restore a backup.",
        cause = cause
    );
    Problem::new(ErrorCode::DamagedSave, why)
}
