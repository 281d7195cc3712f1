//! Reviews a solved run: a verdict on each cat, the steps behind one, and where the player stalled.

use std::collections::{BTreeMap, HashSet};

use meowdoku_core::{Board, Mark, Square, Verdict as Judged, derive, easiest_cat, justify};

use crate::{
    Marks,
    parts::{Aside, Step},
    replay::Recording,
    say,
    wire::{Answer, Cause, ErrorCode, Problem, ReviewedCat, Stall, StallTotal, Verdict},
};

/// Each cat costs a search, so a review covers no more than this many.
const MAX_REVIEWED: usize = 300;
/// A shorter wait is no stall.
const MIN_STALL_MS: u64 = 5000;

impl Recording {
    pub(crate) fn review(&self) -> Vec<ReviewedCat> {
        let mut board = Board::new(&self.layout.puzzle);
        let (mut review, mut previous, mut placed) = (Vec::new(), 0, HashSet::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let restores = matches!(entry.edit.cause, Cause::Undo | Cause::Redo);
            let misses = entry
                .edit
                .misses
                .iter()
                .map(|&square| (square, Mark::Cat, false));
            let marks = entry
                .edit
                .changes
                .iter()
                .map(|change| (change.square, change.to, true));
            for (square, mark, lands) in misses.chain(marks) {
                // Undo, Redo and a position put back what was decided earlier, or elsewhere.
                let chosen = mark == Mark::Cat
                    && (placed.insert(square) || !restores)
                    && entry.aside != Some(Aside::Brought);
                if chosen && review.len() < MAX_REVIEWED {
                    let (verdict, technique) = match justify(&board, &self.layout.solution, square)
                    {
                        Judged::Deduced(technique) => (Verdict::Deduced, Some(technique)),
                        _ if entry.aside == Some(Aside::Tried) => (Verdict::Tried, None),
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

    /// The longest wait for a mark, and the easiest cat that could have been found during it.
    pub(crate) fn stall(&self) -> Option<Stall> {
        // After a reset, the time up to the first mark includes the runs before this one.
        let start = self
            .entries
            .first()
            .filter(|_| !self.run.is_first_run())
            .map_or(0, |entry| entry.ms);
        let waits = self.entries.iter().scan(start, |previous, entry| {
            Some(entry.ms - std::mem::replace(previous, entry.ms))
        });
        let (entry, ms) = waits
            .enumerate()
            .max_by_key(|&(_, ms)| ms)
            .filter(|&(_, ms)| ms >= MIN_STALL_MS)?;
        let (square, technique) = easiest_cat(&self.board_before(entry), &self.layout.solution)?;
        Some(Stall {
            entry,
            ms,
            square,
            technique,
        })
    }

    /// The steps that lead to the cat on `square`, from the board as it was before `entry`.
    pub(crate) fn explain(&self, entry: usize, square: Square) -> Result<Answer, Problem> {
        // An explanation gives the solution away, so a run gets one only when it is over.
        let allowed =
            self.solved && entry < self.entries.len() && self.layout.puzzle.contains(square);
        let found =
            allowed.then(|| derive(&self.board_before(entry), &self.layout.solution, square));
        let found = found.flatten().ok_or_else(|| {
            Problem::new(
                ErrorCode::NotFound,
                say!("error.no-steps", "No steps lead to that square."),
            )
        })?;
        Ok(Answer::Explain {
            marks: Marks::of(&found.marks),
            steps: found
                .steps
                .into_iter()
                .map(|step| Step::from(step).into())
                .collect(),
        })
    }

    fn board_before(&self, entry: usize) -> Board<'_> {
        let mut board = Board::new(&self.layout.puzzle);
        for change in self.entries[..entry]
            .iter()
            .flat_map(|entry| &entry.edit.changes)
        {
            board.set(change.square, change.to);
        }
        board
    }
}

/// The techniques at which these runs had their longest stalls, the costliest first.
pub(crate) fn stalls(runs: &[Recording]) -> Vec<StallTotal> {
    let mut totals = BTreeMap::new();
    for Stall { technique, ms, .. } in runs.iter().filter_map(Recording::stall) {
        let total = totals.entry(technique).or_insert(StallTotal {
            technique,
            count: 0,
            ms: 0,
        });
        total.count += 1;
        total.ms += ms;
    }
    let mut totals = Vec::from_iter(totals.into_values());
    totals.sort_by_key(|total| std::cmp::Reverse(total.ms));
    totals
}
