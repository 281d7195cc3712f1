//! What a save remembers of each tab, so that a command takes effect once.

use std::collections::VecDeque;

use meowdoku_core::{Mark, Phrase, Square};
use serde::{Deserialize, Serialize};

use crate::{
    sentence::Sentence,
    wire::{self, Id},
};

const MAX_OUTCOMES: usize = 16;
/// A refused drag can name hundreds of squares, and the tab is rewritten with every command.
const MAX_SKIPPED: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tab {
    pub guest: bool,
    /// Its latest command that has been applied or refused.
    pub seq: u32,
    /// Its number in the roster.
    pub listing: u64,
    pub outcomes: VecDeque<Outcome>,
}

/// What became of a command that did not simply apply, or of a reveal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outcome {
    pub seq: u32,
    pub refusal: Option<Refusal>,
    pub skipped: Vec<Square>,
    pub revealed: Vec<Revealed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Refusal {
    code: RefusalCode,
    message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phrase: Option<Box<Phrase>>,
}

stored_enum!(RefusalCode, "snake_case": SquaresChanged, WrongRun, BoardChanged, StaleSelection, Solved,
    OutOfHearts, TooLate, UnknownPuzzle, BadPuzzle, Invalid, Forbidden, TooManyRuns, UnknownAction);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revealed {
    square: Square,
    from: Mark,
    to: Mark,
}

impl RefusalCode {
    pub fn because(self, why: Sentence) -> Refusal {
        Refusal {
            code: self,
            message: why.english,
            phrase: Some(why.phrase),
        }
    }
}

impl From<&wire::Change> for Revealed {
    fn from(&wire::Change { square, from, to }: &wire::Change) -> Self {
        Self { square, from, to }
    }
}

impl From<Outcome> for wire::Outcome {
    fn from(outcome: Outcome) -> Self {
        let revealed = outcome.revealed.into_iter();
        Self {
            seq: outcome.seq,
            refusal: outcome.refusal.map(|refusal| wire::Refusal {
                code: refusal.code.into(),
                message: refusal.message,
                phrase: refusal.phrase,
            }),
            skipped: outcome.skipped,
            revealed: revealed
                .map(|Revealed { square, from, to }| wire::Change { square, from, to })
                .collect(),
        }
    }
}

impl Tab {
    pub fn format(&self) -> u32 {
        let mut refusals = self.outcomes.iter().flat_map(|outcome| &outcome.refusal);
        super::format_2_if(refusals.any(|refusal| refusal.phrase.is_some()))
    }

    pub fn note(&mut self, outcome: Outcome) {
        self.outcomes.push_back(outcome);
        while self.outcomes.len() > MAX_OUTCOMES
            || self.outcomes.len() > 1
                && self.outcomes.iter().map(|o| o.skipped.len()).sum::<usize>() > MAX_SKIPPED
        {
            self.outcomes.pop_front();
        }
    }
}

/// The remembered tabs with their listings, the next to be forgotten first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster(pub VecDeque<(u64, Id)>);
