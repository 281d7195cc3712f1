//! Measures the work in a puzzle more finely than its grade does.

use crate::bits::{Bits, with_words};
use crate::budget::Budget;
use crate::deduce::round::{self, Inference};
use crate::deduce::{self, Deduction, Outcome, what_if};
use crate::grid::{Grid, Position, ROW};
use crate::walk::{STEP_WORK, WALK_WORK};
use crate::{Puzzle, Technique};

/// What it takes to solve a puzzle by always taking the easiest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The number of steps, without those that only cross out what a cat rules out.
    pub steps: usize,
    /// The hardest technique, which the puzzle cannot do without.
    pub technique: Technique,
    /// The most units that a step of that technique argues from, or the most links in its chain.
    pub span: usize,
    /// How many steps as easy were available at the tightest moment.
    pub choices: usize,
    /// One figure to order puzzles by: each step's weight, plus the search at the tightest moment.
    pub score: usize,
}

/// The effort that a puzzle takes. There is none if the steps do not finish it.
///
/// ```
/// use meowdoku_core::{Puzzle, Technique, effort};
///
/// let effort = effort(&Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?).expect("solvable");
/// assert_eq!((effort.steps, effort.technique), (4, Technique::Single));
/// # Ok::<(), meowdoku_core::PuzzleError>(())
/// ```
pub fn effort(puzzle: &Puzzle) -> Option<Effort> {
    with_words!(puzzle.size(), W => measure(&Grid::<W>::of(puzzle)))
}

fn measure<const W: usize>(grid: &Grid<W>) -> Option<Effort> {
    let (mut now, mut budget) = (grid.start(), Budget::new(WALK_WORK));
    let (mut steps, mut weights, mut hardest) = (0, 0, (Technique::Single, 1));
    let (mut search, mut choices) = (0, 0);
    loop {
        let step = match deduce::easiest(grid, &now, Technique::Set) {
            Ok(deduction) => Inference::Plain(deduction),
            Err(Outcome::Solved) => break,
            Err(Outcome::Emptied(_)) => return None,
            Err(Outcome::Stuck) => {
                Inference::of(budget.lend(STEP_WORK, |it| what_if::shortest(grid, &now, it))?)
            }
        };
        let difficulty = step.difficulty();
        // A step is the harder to find the more cats are missing, and the fewer like it there are.
        let like_it = as_easy(grid, &now, difficulty).max(1);
        let hunt = weight(difficulty) * now.open[ROW].count_ones() as usize / (2 * like_it);
        if steps == 0 || hunt > search {
            (search, choices) = (hunt, like_it);
        }
        steps += 1;
        weights += weight(difficulty);
        hardest = hardest.max(difficulty);
        now = step.apply(grid, now);
    }
    Some(Effort {
        steps,
        technique: hardest.0,
        span: hardest.1,
        choices,
        score: weights + search,
    })
}

fn weight((technique, span): (Technique, usize)) -> usize {
    match technique {
        Technique::RuledOut | Technique::Single => 2,
        Technique::Confinement => 4,
        Technique::CommonAttack => 8,
        Technique::Pair | Technique::Set => 7 * span,
        Technique::WhatIf => 20 + 10 * span,
        Technique::DeepWhatIf => 40 + 10 * span,
    }
}

/// The number of steps on the position that are no harder than this.
fn as_easy<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    (technique, span): (Technique, usize),
) -> usize {
    if technique >= Technique::WhatIf {
        return round::what_ifs(grid, position, span).count();
    }
    let (mut cats, mut others) = (Bits::<W>::EMPTY, 0);
    for deduction in deduce::every(grid, position, technique) {
        match deduction {
            Deduction::Single { square, .. } => cats.insert(square),
            _ => others += usize::from(deduction.source().len() <= span),
        }
    }
    cats.len() + others
}
