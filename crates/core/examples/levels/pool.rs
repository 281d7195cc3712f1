//! Many generated puzzles with their effort, from which each level and lesson takes the best fit.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use meowdoku_core::{
    Board, Effort, Grade, Hint, Mark, Puzzle, Solutions, Technique, effort, full_hint, generate,
    solve,
};

use crate::chapter::{Chapter, Slot};

const SIZES: RangeInclusive<usize> = 5..=11;
/// Far from the seeds that people type, and from those of the dailies.
const SEEDS: Range<u64> = 7_000_000..7_001_500;

pub struct Pool(Vec<(Puzzle, Effort)>);

impl Pool {
    /// No two of its puzzles are alike, nor like a `used` one, however they are turned.
    pub fn generate(used: Vec<Puzzle>) -> Self {
        let upright = |puzzle: &Puzzle| (0..8).map(|way| puzzle.turned(way).rows()).min();
        let mut seen: HashSet<_> = used.iter().map(upright).collect();
        let kinds = SIZES.flat_map(|size| Grade::ALL.map(|grade| (size, grade)));
        let all = kinds.flat_map(|(size, grade)| {
            SEEDS.filter_map(move |seed| generate(size, Some(grade), seed).ok())
        });
        let fresh = all.filter(|puzzle| seen.insert(upright(puzzle)));
        Self(
            fresh
                .filter_map(|it| effort(&it).map(|effort| (it, effort)))
                .collect(),
        )
    }

    /// The puzzle nearest the slot's effort. It leans to the chapter's technique, and away from the
    /// `sizes` of the two levels before.
    pub fn take(
        &mut self,
        chapter: &Chapter,
        slot: &Slot,
        sizes: [usize; 2],
    ) -> Option<(Puzzle, Effort)> {
        self.take_best(|puzzle, effort| {
            let fits = chapter.allows(effort)
                && chapter.sizes.contains(&puzzle.size())
                && (chapter.is_plainest(effort) || !slot.opener);
            // Each term is in thousandths of the effort aimed for.
            let miss = 1000 * effort.score.abs_diff(slot.score) / slot.score;
            let stale = usize::from(chapter.is_needed(effort) == slot.breather) * 120;
            let same = sizes.iter().filter(|&&size| size == puzzle.size()).count() * 30;
            fits.then_some(miss + stale + same)
        })
    }

    /// A small board with the marks from which the chapter's technique leads straight to a cat.
    pub fn take_lesson(&mut self, chapter: &Chapter) -> Option<(Puzzle, Vec<Mark>)> {
        let (puzzle, effort) = self.take_best(|puzzle, effort| {
            let (marks, steps) = chapter
                .is_plainest(effort)
                .then(|| lesson(puzzle, effort))??;
            let marked = marks.iter().filter(|&&mark| mark != Mark::Empty).count();
            Some(steps * 1000 + puzzle.size() * 12 + marked)
        })?;
        let (marks, _) = lesson(&puzzle, &effort)?;
        Some((puzzle, marks))
    }

    fn take_best(
        &mut self,
        cost: impl Fn(&Puzzle, &Effort) -> Option<usize>,
    ) -> Option<(Puzzle, Effort)> {
        let costs = self.0.iter().enumerate();
        let costs = costs.filter_map(|(at, (puzzle, effort))| Some((cost(puzzle, effort)?, at)));
        let (_, at) = costs.min()?;
        Some(self.0.remove(at))
    }
}

/// The marks at the puzzle's first hardest step, and the steps from there to the next cat.
fn lesson(puzzle: &Puzzle, effort: &Effort) -> Option<(Vec<Mark>, usize)> {
    let Ok(Solutions::One(solution)) = solve(puzzle) else {
        return None;
    };
    let (mut board, mut found) = (Board::new(puzzle), None);
    while let Hint::Step(step) = full_hint(&board, &solution, false) {
        let span = match step.technique {
            Technique::WhatIf => step.reason.chain.len() - 2,
            _ => step.reason.units.len(),
        };
        if found.is_none() && (step.technique, span) == (effort.technique, effort.span) {
            found = Some((board.marks().to_vec(), 0));
        }
        if let Some((_, steps)) = &mut found {
            *steps += 1;
            if !step.cats.is_empty() {
                break;
            }
        }
        board.apply(&step);
    }
    found
}
