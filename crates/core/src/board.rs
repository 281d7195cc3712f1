//! A puzzle with a player's marks on it, judged by the rules alone.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::walk::{self, RuledOut};
use crate::{Mark, Puzzle, Square, Step, Unit};

/// A puzzle with marks on its squares. Any marks are allowed, including ones that break a rule.
///
/// ```
/// use meowdoku_core::{Board, Mark, Puzzle, Rule, Square};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// let mut board = Board::new(&puzzle);
/// board.set(Square::new(0, 1), Mark::Cat);
/// board.set(Square::new(1, 2), Mark::Cat);
/// assert_eq!(board.conflicts()[0].rule, Rule::Touching);
/// assert!(!board.is_solved());
/// # Ok::<(), meowdoku_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<'a> {
    puzzle: &'a Puzzle,
    /// One for each square, in reading order.
    marks: Vec<Mark>,
}

/// A rule that cats can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
pub enum Rule {
    /// A row holds one cat.
    Row,
    /// A column holds one cat.
    Column,
    /// A region holds one cat.
    Region,
    /// No two cats touch, even at a corner.
    Touching,
}

/// Cats that break a rule together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Conflict {
    /// The rule that they break.
    pub rule: Rule,
    /// All the cats of a crowded unit, or two cats that touch, in reading order.
    pub squares: Vec<Square>,
}

/// There is not one mark for each square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} marks were given for a board of {expected} squares")]
#[non_exhaustive]
pub struct MarksError {
    /// The number of marks given.
    pub found: usize,
    /// The number of squares.
    pub expected: usize,
}

impl<'a> Board<'a> {
    /// The puzzle with every square empty.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let marks = vec![Mark::Empty; puzzle.regions().len()];
        Self { puzzle, marks }
    }

    /// The puzzle with these marks, in reading order.
    ///
    /// # Errors
    /// If there is not one mark for each square.
    pub fn with_marks(puzzle: &'a Puzzle, marks: Vec<Mark>) -> Result<Self, MarksError> {
        let (found, expected) = (marks.len(), puzzle.regions().len());
        if found != expected {
            return Err(MarksError { found, expected });
        }
        Ok(Self { puzzle, marks })
    }

    /// The puzzle under the marks.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// What the square holds.
    ///
    /// # Panics
    /// If the square is not on the board.
    pub fn mark(&self, square: Square) -> Mark {
        self.marks[self.puzzle.index(square)]
    }

    /// Replaces what the square holds.
    ///
    /// # Panics
    /// If the square is not on the board.
    pub fn set(&mut self, square: Square, mark: Mark) {
        self.marks[self.puzzle.index(square)] = mark;
    }

    /// Every mark, in reading order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The squares that hold a cat, in reading order.
    pub fn cats(&self) -> impl Iterator<Item = Square> + Clone {
        let marked = self.puzzle.squares().zip(&self.marks);
        marked.filter_map(|(square, &mark)| (mark == Mark::Cat).then_some(square))
    }

    /// Every broken rule: crowded rows, columns and regions by index, then each two cats that
    /// touch, in reading order. Cats side by side break two rules and are listed under both.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let cats: Vec<Square> = self.cats().collect();
        let mut by_unit = BTreeMap::<Unit, Vec<Square>>::new();
        for &cat in &cats {
            for unit in self.puzzle.units(cat) {
                by_unit.entry(unit).or_default().push(cat);
            }
        }
        let crowded = by_unit.into_iter().filter(|(_, squares)| squares.len() > 1);
        let crowded = crowded.map(|(unit, squares)| {
            let rule = match unit {
                Unit::Row(_) => Rule::Row,
                Unit::Column(_) => Rule::Column,
                Unit::Region(_) => Rule::Region,
            };
            Conflict { rule, squares }
        });
        let touching = cats.iter().enumerate().flat_map(|(i, &cat)| {
            let near = cats[i..]
                .iter()
                .take_while(move |other| other.row <= cat.row + 1);
            near.filter(move |other| cat.touches(**other))
                .map(move |&other| Conflict {
                    rule: Rule::Touching,
                    squares: vec![cat, other],
                })
        });
        crowded.chain(touching).collect()
    }

    /// Whether every unit holds one cat and no two touch. Crosses make no difference.
    pub fn is_solved(&self) -> bool {
        let cats = self.marks.iter().filter(|&&mark| mark == Mark::Cat).count();
        cats == self.puzzle.size() && self.conflicts().is_empty()
    }

    /// The easiest deduction on the board as it stands, found from the marks alone.
    ///
    /// The marks are taken on trust: [`hint`](crate::hint) checks them against the solution first.
    /// There is no step if the board is solved, visibly breaks a rule, or yields to no technique
    /// within the work budget.
    pub fn next_step(&self) -> Option<Step> {
        walk::next_step(self, RuledOut::CatByCat)
    }

    /// Puts a step's cats and crosses on the board.
    ///
    /// # Panics
    /// If the step belongs to a larger puzzle.
    pub fn apply(&mut self, step: &Step) {
        step.cats
            .iter()
            .for_each(|&square| self.set(square, Mark::Cat));
        step.crosses
            .iter()
            .for_each(|&square| self.set(square, Mark::Cross));
    }
}

/// Says how the rule is broken, as in "two cats share a row".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "two cats share a row",
            Self::Column => "two cats share a column",
            Self::Region => "two cats share a region",
            Self::Touching => "two cats touch",
        })
    }
}
