//! Help for a player. This is the only use of the solution: to notice wrong marks, and to reveal.

use crate::bits::with_words;
use crate::grid::Grid;
use crate::walk::{self, RuledOut};
use crate::wording::{Said, Wording};
use crate::{Board, Mark, Phrase, Rule, Solution, Square, Step, Unit};

/// The answer to a request for a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The marks are right, and this follows from them.
    Step(Step),
    /// Some mark is wrong, so nothing is built on them.
    Mistake(Mistake),
    /// The marks are right, but the board is solved or no technique applies.
    NoStep,
}

/// A wrong mark, told in two stages so that the player can look for it first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Says that the board holds a mistake, and names a visible contradiction if there is one.
    /// It does not say which mark is wrong.
    pub text: String,
    /// `text`, for a reader to word in any language.
    pub phrase: Phrase,
    /// The unit that has too many cats or no square left, if there is one.
    pub units: Vec<Unit>,
    /// The cats in conflict or the squares of the emptied unit. Empty if nothing shows yet.
    pub squares: Vec<Square>,
    /// A square whose mark is wrong, and to blame for the contradiction if there is one.
    pub wrong: Square,
    /// Says what is wrong with that square.
    pub wrong_text: String,
    /// `wrong_text`, for a reader to word in any language.
    pub wrong_phrase: Phrase,
}

/// The easiest step on the board, unless one of its marks disagrees with the solution.
///
/// With `auto_cross`, the player already sees what the cats rule out, so no step repeats that.
///
/// ```
/// use meowdoku_core::{Board, Hint, Mark, Puzzle, Solution, Square, hint};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let mut board = Board::new(&puzzle);
/// let Hint::Step(step) = hint(&board, &solution, false) else { panic!("a step") };
/// assert_eq!(step.cats, [Square::new(0, 1)]);
///
/// board.set(Square::new(0, 1), Mark::Cross);
/// assert!(matches!(hint(&board, &solution, false), Hint::Mistake(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(board: &Board, solution: &Solution, auto_cross: bool) -> Hint {
    hint_with(board, solution, auto_cross, RuledOut::CatByCat)
}

/// Like [`hint`], but in fewer steps. One that places a cat also crosses out what that cat rules
/// out, and one step covers what all the cats on the board rule out.
///
/// ```
/// use meowdoku_core::{Board, Hint, Puzzle, Solution, full_hint};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let solution = Solution::new(&puzzle, &[1, 3, 0, 2])?;
/// let Hint::Step(step) = full_hint(&Board::new(&puzzle), &solution, false) else { panic!() };
/// assert_eq!((step.cats.len(), step.crosses.len()), (1, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn full_hint(board: &Board, solution: &Solution, auto_cross: bool) -> Hint {
    hint_with(board, solution, auto_cross, RuledOut::AtOnce)
}

fn hint_with(board: &Board, solution: &Solution, auto_cross: bool, by_hand: RuledOut) -> Hint {
    let ruled_out = if auto_cross { RuledOut::Shown } else { by_hand };
    if board.is_solved() {
        return Hint::NoStep;
    }
    match mistake(board, solution) {
        Some(mistake) => Hint::Mistake(mistake),
        None => walk::next_step(board, ruled_out).map_or(Hint::NoStep, Hint::Step),
    }
}

/// The edit that reveals one cat: that cat first, then the clearing of each cat that it rules out.
///
/// It picks the cat that puts most mistakes right, and then the one that rules out most squares.
/// If every right cat is placed, the first entry repeats one that clashes with a surplus cat. On a
/// solved board the edit is empty.
///
/// # Panics
/// If the solution belongs to a larger puzzle.
pub fn reveal(board: &Board, solution: &Solution) -> Vec<(Square, Mark)> {
    if board.is_solved() {
        return Vec::new();
    }
    with_words!(board.puzzle().size(), W => best_reveal::<W>(board, solution))
}

fn best_reveal<const W: usize>(board: &Board, solution: &Solution) -> Vec<(Square, Mark)> {
    let puzzle = board.puzzle();
    let grid = Grid::<W>::of(puzzle);
    let position = grid.position(board.marks());
    let options = solution.cats().map(|cat| {
        let reach = grid.reach(puzzle.index(cat));
        let mut edit = vec![(cat, Mark::Cat)];
        let clashing = grid
            .list(reach & position.cats)
            .into_iter()
            .filter(|&other| other != cat);
        edit.extend(clashing.map(|other| (other, Mark::Empty)));
        let is_new = board.mark(cat) != Mark::Cat;
        let mended = edit.len() - 1 + usize::from(board.mark(cat) == Mark::Cross);
        ((is_new, mended, (reach & position.candidates).len()), edit)
    });
    options
        .max_by_key(|&(worth, _)| worth)
        .map(|(_, edit)| edit)
        .unwrap_or_default()
}

fn mistake(board: &Board, solution: &Solution) -> Option<Mistake> {
    let puzzle = board.puzzle();
    let is_wrong = |square: &Square| match board.mark(*square) {
        Mark::Empty => false,
        Mark::Cat => !solution.contains(*square),
        Mark::Cross => solution.contains(*square),
    };
    let first_wrong = puzzle.squares().find(is_wrong)?;
    let wording = Wording::new(puzzle);
    let Sign {
        said,
        units,
        squares,
        suspects,
    } = conflict(board, &wording)
        .or_else(|| with_words!(puzzle.size(), W => emptied::<W>(board, solution, &wording)))
        .unwrap_or_else(|| Sign {
            said: wording.hidden_mistake(),
            units: Vec::new(),
            squares: Vec::new(),
            suspects: Vec::new(),
        });
    let wrong = suspects.into_iter().find(is_wrong).unwrap_or(first_wrong);
    let blame = wording.wrong_mark(wrong, board.mark(wrong));
    Some(Mistake {
        text: said.text,
        phrase: said.phrase,
        units,
        squares,
        wrong,
        wrong_text: blame.text,
        wrong_phrase: blame.phrase,
    })
}

/// How a mistake shows on the board.
struct Sign {
    said: Said,
    units: Vec<Unit>,
    squares: Vec<Square>,
    /// The squares whose marks may have caused it.
    suspects: Vec<Square>,
}

fn conflict(board: &Board, wording: &Wording) -> Option<Sign> {
    let conflict = board.conflicts().into_iter().next()?;
    let [row, column, region] = board.puzzle().units(conflict.squares[0]);
    let units = match conflict.rule {
        Rule::Row => vec![row],
        Rule::Column => vec![column],
        Rule::Region => vec![region],
        Rule::Touching => Vec::new(),
    };
    Some(Sign {
        said: wording.conflict(&conflict, &units),
        units,
        suspects: conflict.squares.clone(),
        squares: conflict.squares,
    })
}

fn emptied<const W: usize>(board: &Board, solution: &Solution, wording: &Wording) -> Option<Sign> {
    let puzzle = board.puzzle();
    let grid = Grid::<W>::of(puzzle);
    let position = grid.position(board.marks());
    let (unit, _) = grid
        .open_units(&position)
        .find(|(_, inside)| inside.is_empty())?;
    let (units, squares) = (unit.list(), grid.list(grid.squares(unit)));
    // The unit's right square is either crossed out or attacked by a wrong cat.
    let right = *squares.iter().find(|&&square| solution.contains(square))?;
    let mut suspects = grid.list(grid.reach(puzzle.index(right)) & position.cats);
    suspects.push(right);
    Some(Sign {
        said: wording.emptied(&units),
        units,
        squares,
        suspects,
    })
}
