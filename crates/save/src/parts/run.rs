//! One attempt at a puzzle.

use std::sync::Arc;

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::{Clock, Credits, Hint, Log};
use crate::{
    Marks,
    wire::{self, BoardState, ClockState, Id, PuzzleId, Seat},
};

const HEARTS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    pub id: Id,
    pub marks: Marks,
    /// It has had a command of its own, so it is kept when the player leaves it.
    pub started: bool,
    /// The time of its solve. A solved run never changes.
    pub solved: Option<u64>,
    /// Never clears.
    pub assisted: bool,
    /// Help was shown in an earlier run, and the puzzle has yet to be solved.
    pub helped_before: bool,
    /// The puzzle was solved in an earlier run.
    pub solved_before: bool,
    /// A guest has edited it.
    pub shared: bool,
    pub clock: Clock,
    pub hint: Option<Arc<Hint>>,
    pub hearts: Option<Hearts>,
    pub log: Log,
    /// Its clock began otherwise than by a mark in its own log.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub begun: bool,
    /// Some of the time spent on the puzzle is not on its clock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untimed: bool,
    /// It was given a position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub brought: bool,
    /// The names of the regions' colours, if they came with a position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<String>,
    /// The marks to go back to, while a line is being tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bookmark: Option<Marks>,
    /// The guests' tabs that have marked it, and so run its clock.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guests: Vec<Seat>,
    /// The clock that a restart put aside, for a solve that arrives late.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<Clock>,
    /// The spectators' tally is on show.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    #[serde(default, skip_serializing_if = "Credits::is_empty")]
    pub credits: Credits,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hearts {
    pub left: u8,
    pub misses: Vec<Square>,
    /// Play went on after the last heart.
    pub unranked: bool,
}

impl Run {
    pub fn format(&self) -> u32 {
        let addition = self.begun
            || self.untimed
            || self.brought
            || self.asked
            || !self.credits.is_empty()
            || self.bookmark.is_some()
            || self.replaced.is_some()
            || !self.guests.is_empty()
            || !self.colours.is_empty();
        super::format_2_if(addition).max(self.hint.as_deref().map_or(1, Hint::format))
    }

    pub fn first(size: usize, log: u64) -> Self {
        Self {
            id: Id::first_run(),
            marks: Marks::empty(size),
            started: false,
            solved: None,
            assisted: false,
            helped_before: false,
            solved_before: false,
            shared: false,
            clock: Clock::default(),
            hint: None,
            hearts: None,
            log: Log::new(log),
            begun: false,
            untimed: false,
            brought: false,
            colours: Vec::new(),
            bookmark: None,
            guests: Vec::new(),
            replaced: None,
            asked: false,
            credits: Credits::default(),
        }
    }

    /// The run after this one that has an empty board and carries on in every other way.
    pub fn cleared(&self, id: Id, size: usize, log: u64) -> Self {
        let mut clock = self.clock.clone();
        clock.resume();
        Self {
            id,
            marks: Marks::empty(size),
            started: true,
            assisted: self.was_helped(),
            begun: self.has_begun(),
            clock,
            hint: None,
            asked: false,
            credits: Credits::default(),
            bookmark: None,
            hearts: self.hearts.as_ref().map(|hearts| Hearts {
                left: hearts.left,
                misses: Vec::new(),
                unranked: hearts.left == 0,
            }),
            log: Log::new(log),
            ..self.clone()
        }
    }

    /// The run after this one that starts from nothing at the moment `at`.
    pub fn restarted(&self, id: Id, size: usize, log: u64, at: u64) -> Self {
        let solved_before = self.solved_before || self.solved.is_some();
        Self {
            id,
            started: true,
            helped_before: !solved_before && self.was_helped(),
            solved_before,
            untimed: !solved_before && (self.untimed || self.has_begun()),
            colours: self.colours.clone(),
            replaced: self.has_begun().then(|| self.clock.clone()),
            clock: Clock::starting_at(at),
            ..Self::first(size, log)
        }
    }

    /// Whether its clock counts: from its first mark, or from Start.
    pub fn has_begun(&self) -> bool {
        self.begun || self.log.edits > 0
    }

    pub fn was_helped(&self) -> bool {
        self.assisted || self.helped_before
    }

    pub fn has_lost_every_heart(&self) -> bool {
        self.hearts.as_ref().is_some_and(|hearts| hearts.left == 0)
    }

    pub fn has_lost_a_heart(&self) -> bool {
        self.hearts
            .as_ref()
            .is_some_and(|hearts| hearts.left < HEARTS)
    }

    pub fn choose_hearts(&mut self, on: bool) {
        self.bookmark.take_if(|_| on);
        self.hearts = on.then(|| Hearts {
            left: HEARTS,
            misses: Vec::new(),
            unranked: false,
        });
    }

    pub fn out_of_hearts(&self) -> bool {
        self.hearts
            .as_ref()
            .is_some_and(|hearts| hearts.left == 0 && !hearts.unranked)
    }

    pub fn ms(&self) -> u64 {
        self.solved.unwrap_or_else(|| self.clock.ms())
    }

    pub fn state(&self, puzzle: PuzzleId) -> BoardState {
        BoardState {
            puzzle,
            run: self.id.clone(),
            marks: self.marks.clone(),
            started: self.started,
            edited: self.log.edits > 0,
            solved: self.solved.is_some(),
            assisted: self.assisted,
            shared: self.shared,
            clock: ClockState {
                ms: self.ms(),
                until: self.clock.until(),
                paused: self.clock.paused_at().is_some(),
                begun: self.has_begun(),
            },
            rank: self.rank(),
            bookmark: self.bookmark.clone(),
            colours: self.colours.clone(),
            asked: self.asked,
            credits: self.solved.map_or_else(Vec::new, |_| self.credits.shown()),
            hint: self.hint.as_deref().cloned().map(Into::into),
            hearts: self.hearts.clone().map(
                |Hearts {
                     left,
                     misses,
                     unranked,
                 }| wire::Hearts {
                    left,
                    misses,
                    unranked,
                },
            ),
        }
    }
}
