//! One attempt at a puzzle.

use std::sync::Arc;

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::{Clock, Hint, Log};
use crate::{
    marks::Marks,
    wire::{self, BoardState, ClockState, Id, PuzzleId},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    pub id: Id,
    pub marks: Marks,
    /// It has had a command of its own, so its clock counts.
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
        self.hint.as_deref().map_or(1, Hint::format)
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
        }
    }

    /// The run that a reset at the moment `at` starts after this one.
    pub fn next(&self, id: Id, size: usize, log: u64, at: u64) -> Self {
        let solved_before = self.solved_before || self.solved.is_some();
        Self {
            id,
            started: true,
            helped_before: !solved_before && (self.helped_before || self.assisted),
            solved_before,
            clock: Clock::starting_at(at),
            ..Self::first(size, log)
        }
    }

    pub fn choose_hearts(&mut self, on: bool) {
        self.hearts = on.then(|| Hearts {
            left: 3,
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
        self.solved.unwrap_or_else(|| self.clock.state().ms)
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
                ..self.clock.state()
            },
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
