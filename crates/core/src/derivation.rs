//! Shows why a cat goes where it does: the steps that lead to it, and the board that they start on.

use crate::bits::with_words;
use crate::deduce::Deduction;
use crate::deduce::round::Inference;
use crate::explain::Explainer;
use crate::grid::Grid;
use crate::route::Finder;
use crate::wording::Wording;
use crate::{Board, Mark, Solution, Square, Step};

/// The steps that lead to one cat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Derivation {
    /// The board that the first step is about, in reading order. It has the player's right marks
    /// and a cross wherever their cats rule one out, less the crosses that the steps speak of.
    pub marks: Vec<Mark>,
    /// Each is needed for the last, which places the cat.
    pub steps: Vec<Step>,
}

/// The steps that lead to a cat on `square`, given the board just before it is placed.
///
/// If the player's crosses already leave the square alone in a unit, the steps prove those crosses.
/// A guess has steps too, by way of other cats. There are none for a square that is not in the
/// solution, or if no technique gets there within the work budget.
///
/// ```
/// use meowdoku_core::{Board, Puzzle, Solution, Square, derive};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let way = derive(&Board::new(&puzzle), &solution, Square::new(2, 0)).expect("a right cat");
/// let cats: Vec<_> = way.steps.iter().map(|step| step.cats[0]).collect();
/// assert_eq!(cats, [Square::new(0, 1), Square::new(2, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If the solution belongs to a larger puzzle.
pub fn derive(board: &Board, solution: &Solution, square: Square) -> Option<Derivation> {
    if !solution.contains(square) {
        return None;
    }
    with_words!(board.puzzle().size(), W => derive_on::<W>(board, solution, square))
}

fn derive_on<const W: usize>(
    board: &Board,
    solution: &Solution,
    square: Square,
) -> Option<Derivation> {
    let puzzle = board.puzzle();
    let (grid, cat) = (&Grid::<W>::of(puzzle), puzzle.index(square));
    let finder = Finder::new(grid, board, solution, Some(square));
    let route = finder.route(cat)?;
    let mut now = Explainer {
        grid,
        position: route.start,
        wording: &Wording::new(puzzle),
    };
    let mut steps = Vec::new();
    for inference in &route.inferences {
        steps.push(match inference {
            Inference::Plain(deduction) => now.deduction(*deduction, true),
            Inference::WhatIf(chain) => now.what_if(chain),
        });
        now.position = inference.apply(grid, now.position);
    }
    let unit = grid.forcing(&now.position, cat)?;
    steps.push(now.deduction(Deduction::Single { unit, square: cat }, false));

    let mut open = finder.known.candidates;
    for Step {
        crosses, reason, ..
    } in &steps
    {
        let supposed = reason.chain.iter().flat_map(|it| [&it.cats, &it.crosses]);
        let spoken_of = [crosses, &reason.squares].into_iter().chain(supposed);
        open |= spoken_of.flatten().map(|&it| puzzle.index(it)).collect();
    }
    let mark = |index| match (route.start.cats.contains(index), open.contains(index)) {
        (true, _) => Mark::Cat,
        (_, true) => Mark::Empty,
        _ => Mark::Cross,
    };
    let marks = (0..board.marks().len()).map(mark).collect();
    Some(Derivation { marks, steps })
}
