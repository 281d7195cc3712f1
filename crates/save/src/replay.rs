//! Turns a run's log into a replay, and reviews it once it is solved.

use std::sync::Arc;

use meowdoku_core::{Board, Mark, Verdict as Judged, justify};

use crate::{
    parts::{Entry, Layout},
    wire::{Id, Replay, ReplayEntry, ReviewedCat, Verdict},
};

/// Each cat costs a search, so a review covers no more than this many.
const MAX_REVIEWED: usize = 300;

/// A run's stored effects.
pub struct Recording {
    pub(crate) layout: Arc<Layout>,
    pub(crate) run: Id,
    pub(crate) ms: u64,
    pub(crate) solved: bool,
    pub(crate) cut: bool,
    pub(crate) entries: Vec<Entry>,
}

impl Recording {
    /// The replay, with its review if the run is solved. This may take long.
    pub fn replay(self) -> Replay {
        let mut replay = self.without_review();
        replay.review = self.solved.then(|| self.review(&replay.entries));
        replay
    }

    pub(crate) fn without_review(&self) -> Replay {
        let mut ms = 0;
        let entries = self.entries.iter().map(|entry| {
            // An edit from a late queue was made before the one stored ahead of it.
            ms = entry.ms.max(ms).min(self.ms);
            ReplayEntry {
                ms,
                cause: entry.edit.cause,
                guest: entry.guest,
                marks: entry
                    .edit
                    .changes
                    .iter()
                    .map(|change| (change.square, change.to))
                    .collect(),
                misses: entry.edit.misses.clone(),
            }
        });
        Replay {
            puzzle: self.layout.info(),
            run: self.run.clone(),
            ms: self.ms,
            solved: self.solved,
            cut: self.cut,
            entries: entries.collect(),
            review: None,
        }
    }

    fn review(&self, entries: &[ReplayEntry]) -> Vec<ReviewedCat> {
        let mut board = Board::new(&self.layout.puzzle);
        let (mut review, mut previous) = (Vec::new(), 0);
        for (index, entry) in entries.iter().enumerate() {
            let misses = entry
                .misses
                .iter()
                .map(|&square| (square, Mark::Cat, false));
            for (square, mark, lands) in misses.chain(
                entry
                    .marks
                    .iter()
                    .map(|&(square, mark)| (square, mark, true)),
            ) {
                if mark == Mark::Cat && review.len() < MAX_REVIEWED {
                    let (verdict, technique) = match justify(&board, &self.layout.solution, square)
                    {
                        Judged::Deduced(technique) => (Verdict::Deduced, Some(technique)),
                        Judged::Guess => (Verdict::Guess, None),
                        Judged::Mistake => (Verdict::Mistake, None),
                    };
                    review.push(ReviewedCat {
                        entry: index,
                        square,
                        verdict,
                        technique,
                        ms: entry.ms - previous,
                    });
                    previous = entry.ms;
                }
                if lands {
                    board.set(square, mark);
                }
            }
        }
        review
    }
}
