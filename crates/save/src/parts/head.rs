//! The part that every command reads and writes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::wire::{self, PuzzleId, Seat};

/// How far the times that nodes give to commands may disagree.
const CLOCK_SLACK_MS: u64 = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Head {
    /// The lowest format that can hold every part that the save has had.
    pub format: u32,
    /// A deleted save keeps its head, so that a device that was offline cannot bring it back.
    pub deleted: bool,
    /// Always has a layout and a run.
    pub selected: PuzzleId,
    pub settings: Settings,
    /// When the two tabs that acted last did so, the later first.
    acted: [Option<(Seat, u64)>; 2],
    /// Listings in the roster: those before `start` have been forgotten, and `end` is the next.
    pub tabs: Range<u64>,
    /// The numbers of the solves and the past runs that are kept.
    pub solves: Range<u64>,
    pub past: Range<u64>,
    /// How many current runs are unsolved.
    pub open: usize,
    /// The number of the next log, and the size of all logs' full chunks.
    pub logs: u64,
    pub logged: usize,
    /// The size of all other parts. It is counted from the moment that the save has an index.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<usize>,
    /// Whether the parts of these names exist, so that a save without them never asks for them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub groups: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub notes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Settings {
    pub pieces: Pieces,
    pub auto_cross: bool,
}

stored_enum!(Pieces, "lowercase": Cats, Bombs, Crowns);

impl From<Settings> for wire::Settings {
    fn from(Settings { pieces, auto_cross }: Settings) -> Self {
        let pieces = pieces.into();
        Self { pieces, auto_cross }
    }
}

impl Head {
    pub fn new(selected: PuzzleId) -> Self {
        Self {
            format: 1,
            deleted: false,
            selected,
            settings: Settings {
                pieces: Pieces::Cats,
                auto_cross: false,
            },
            acted: [None; 2],
            tabs: 0..0,
            solves: 0..0,
            past: 0..0,
            open: 0,
            logs: 0,
            logged: 0,
            bytes: None,
            groups: false,
            notes: false,
        }
    }

    pub fn note_action(&mut self, seat: Seat, at: u64) {
        let own = self
            .acted
            .iter()
            .position(|slot| slot.is_some_and(|(other, _)| other == seat));
        let slot = &mut self.acted[own.unwrap_or(1)];
        if slot.is_none_or(|(_, when)| when < at) {
            *slot = Some((seat, at));
        }
        self.acted
            .sort_by_key(|slot| std::cmp::Reverse(slot.map(|(_, when)| when)));
    }

    /// Forgets actions that a server clock set too fast has dated after `now`.
    pub fn forget_future(&mut self, now: u64) {
        for slot in &mut self.acted {
            slot.take_if(|(_, when)| *when > now + CLOCK_SLACK_MS);
        }
        self.acted.sort_by_key(Option::is_none);
    }

    pub fn another_acted_since(&self, seat: Seat, at: u64) -> bool {
        self.acted
            .iter()
            .flatten()
            .any(|&(other, when)| other != seat && when > at)
    }

    pub fn next_log(&mut self) -> u64 {
        self.logs += 1;
        self.logs - 1
    }
}
