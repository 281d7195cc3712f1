//! Takes the techniques in order: once for the next step, or to the end for all steps or a grade.

use crate::bits::with_words;
use crate::budget::Budget;
use crate::deduce::{self, Outcome, what_if};
use crate::explain::Explainer;
use crate::grid::{Grid, Position};
use crate::wording::Wording;
use crate::{Board, Grade, Puzzle, Step, Technique};

/// The work that one step may take.
pub(crate) const STEP_WORK: u64 = 300_000;
/// The work that all the steps of a puzzle may take together.
pub(crate) const WALK_WORK: u64 = 10 * STEP_WORK;

/// How steps deal with the squares that cats rule out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuledOut {
    /// The player sees them as crossed already.
    Shown,
    /// Each cat's are a step of their own.
    CatByCat,
    /// A new cat's come with it, and one step covers those of all the cats on the board.
    AtOnce,
}

/// The steps that a player is given from the empty board, as far as they go.
///
/// They finish the puzzle only if it has one solution. Otherwise they stop where nothing more
/// follows: no step ever guesses.
///
/// ```
/// use meowdoku_core::{Board, Puzzle, steps};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let mut board = Board::new(&puzzle);
/// for step in steps(&puzzle) {
///     println!("{}: {}", step.technique, step.text);
///     board.apply(&step);
/// }
/// assert!(board.is_solved());
/// # Ok::<(), meowdoku_core::PuzzleError>(())
/// ```
pub fn steps(puzzle: &Puzzle) -> impl Iterator<Item = Step> {
    let wording = Wording::new(puzzle);
    let mut board = Board::new(puzzle);
    let mut budget = Budget::new(WALK_WORK);
    std::iter::from_fn(move || {
        let step = budget.lend(STEP_WORK, |budget| {
            step(&board, &wording, RuledOut::CatByCat, budget)
        })?;
        board.apply(&step);
        Some(step)
    })
    .fuse()
}

/// The grade of the hardest technique that the puzzle cannot do without.
///
/// There is none if the techniques do not finish the puzzle within the work budget, as they never
/// do unless it has exactly one solution.
///
/// ```
/// use meowdoku_core::{Grade, Puzzle, grade};
///
/// assert_eq!(grade(&Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?), Some(Grade::Easy));
/// assert_eq!(grade(&Puzzle::from_rows(&["AAAA", "BBBB", "CCCC", "DDDD"])?), None);
/// # Ok::<(), meowdoku_core::PuzzleError>(())
/// ```
pub fn grade(puzzle: &Puzzle) -> Option<Grade> {
    let needed = with_words!(puzzle.size(), W => {
        let grid = Grid::<W>::of(puzzle);
        hardest(&grid, &mut grid.start(), Technique::DeepWhatIf)
    });
    needed.map(Technique::grade)
}

/// Takes the position as far as the techniques up to `ceiling` go. If that solves it, returns the
/// hardest one that it needed.
pub(crate) fn hardest<const W: usize>(
    grid: &Grid<W>,
    position: &mut Position<W>,
    ceiling: Technique,
) -> Option<Technique> {
    let mut budget = Budget::new(WALK_WORK);
    let mut hardest = Technique::Single;
    loop {
        let see = |deduction: deduce::Deduction| hardest = hardest.max(deduction.technique());
        match deduce::follow(grid, position, ceiling, &mut budget, see).ok()? {
            Outcome::Solved => return Some(hardest),
            Outcome::Emptied(_) => return None,
            Outcome::Stuck => {
                let chain = budget.lend(STEP_WORK, |budget| {
                    what_if::any(grid, position, ceiling, budget)
                })?;
                hardest = hardest.max(chain.technique());
                position.candidates.remove(chain.supposed);
            }
        }
    }
}

/// The easiest step on the board.
pub(crate) fn next_step(board: &Board, ruled_out: RuledOut) -> Option<Step> {
    if !board.conflicts().is_empty() {
        return None;
    }
    step(
        board,
        &Wording::new(board.puzzle()),
        ruled_out,
        &mut Budget::new(STEP_WORK),
    )
}

fn step(
    board: &Board,
    wording: &Wording,
    ruled_out: RuledOut,
    budget: &mut Budget,
) -> Option<Step> {
    with_words!(board.puzzle().size(), W => {
        step_on(&Grid::<W>::of(board.puzzle()), board, wording, ruled_out, budget)
    })
}

fn step_on<const W: usize>(
    grid: &Grid<W>,
    board: &Board,
    wording: &Wording,
    ruled_out: RuledOut,
    budget: &mut Budget,
) -> Option<Step> {
    let position = grid.position(board.marks());
    let easiest = match deduce::easiest(grid, &position, Technique::Set) {
        Ok(deduction) => Some(deduction),
        Err(Outcome::Stuck) => None,
        Err(Outcome::Solved | Outcome::Emptied(_)) => return None,
    };
    let explainer = Explainer {
        grid,
        position,
        wording,
    };
    let at_once = ruled_out == RuledOut::AtOnce;
    if ruled_out != RuledOut::Shown
        && let Some(step) = explainer.ruled_out(board.marks(), at_once)
    {
        return Some(step);
    }
    Some(match easiest {
        Some(deduction) => explainer.deduction(deduction, at_once),
        None => explainer.what_if(&what_if::shortest(grid, &position, budget)?),
    })
}
