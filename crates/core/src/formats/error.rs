//! Every way in which a text is refused, and its wording.

use crate::{Puzzle, PuzzleError, SolutionError};

/// Why a puzzle could not be read. The message names the cause and the place in the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct FormatError {
    pub(super) cause: Cause,
    line: Option<usize>,
}

impl FormatError {
    /// The line on which the puzzle starts, from 1, unless the error is about the whole input.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Rows and columns count from 1 here, as the messages give them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("no puzzle found: walls drawn in text are not read; give each square a label")]
    DrawnWalls,
    #[error("no puzzle found in this web page; save it while the board is on show")]
    EmptyPage,
    #[error("this is {0}")]
    NotText(&'static str),
    #[error("could not read the input: {0}")]
    Unreadable(String),
    #[error("one puzzle's text is too long: the limit is 64 KiB")]
    TooLong,
    #[error("stopped reading: the text that is too long shows no sign of ending")]
    Endless,

    #[error("size {0} is past the size limit of {max}", max = Puzzle::SIZES.end())]
    TooLarge(usize),
    #[error("size {0} is too small: the lower size limit is {min}", min = Puzzle::SIZES.start())]
    TooSmall(usize),
    #[error("row {row} has {}, the others have {usual}", count(*found, "square"))]
    Ragged {
        row: usize,
        found: usize,
        usual: usize,
    },
    #[error("the grid is not square: it has {} and {}", count(*rows, "row"), count(*columns, "column"))]
    NotSquare { rows: usize, columns: usize },
    #[error("a list of {} does not make a square grid", count(*.0, "label"))]
    FlatLength(usize),
    #[error("row {row}, column {column} is in no region")]
    NoRegion { row: usize, column: usize },
    #[error("row {row}, column {column} is in two regions")]
    TwoRegions { row: usize, column: usize },
    #[error("this grid has only marks, and no regions")]
    OnlyMarks { size: usize },
    #[error("the {mark} marks hide the regions of their squares")]
    HiddenRegions {
        mark: String,
        /// The number of each square's label, unless it is the mark.
        shown: Vec<Option<usize>>,
    },
    #[error("{} on a {size}×{size} board, which needs {size}: {labels}", count(*found, "region"))]
    Regions {
        found: usize,
        size: usize,
        labels: String,
    },
    #[error("the walls make {} on a {size}×{size} board, which needs {size}", count(*found, "region"))]
    WalledRegions { found: usize, size: usize },
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),

    #[error("the stated size is {stated}, but the grid is {size}×{size}")]
    StatedSize { stated: usize, size: usize },
    #[error("this puzzle has {} in each row; only one-star puzzles can be played", stars(*.0))]
    Stars(usize),
    #[error("the stated answer breaks the rules: {0}")]
    WrongAnswer(#[from] SolutionError),
    #[error("the stated answer is not a list of each row's column, counted from 0")]
    UnreadableAnswer,

    #[error("not valid JSON at line {line}: {problem}")]
    Syntax { line: usize, problem: &'static str },
    #[error("no grid was found in this JSON")]
    NoGrid,
    #[error("row {0} of the JSON is not a string or a list of region labels")]
    JsonRow(usize),

    #[error("this is a {0:?} puzzle, not a starbattle")]
    OtherGenre(String),
    #[error("the {format} has no valid {field}")]
    Field {
        format: &'static str,
        field: &'static str,
    },
    #[error("the {format} has {} of walls, but its size needs {needed}", count(*found, "character"))]
    WallLength {
        format: &'static str,
        found: usize,
        needed: usize,
    },
    #[error("the {format} has {found:?} as character {place} of its walls, which is not allowed")]
    WallCharacter {
        format: &'static str,
        found: char,
        place: usize,
    },
}

impl Cause {
    /// Whether the grid shows where cats go.
    pub fn is_marks(&self) -> bool {
        matches!(self, Self::OnlyMarks { .. } | Self::HiddenRegions { .. })
    }

    /// Whether the grid is no puzzle because it shows where the cats go in this one.
    pub fn is_answer_to(&self, puzzle: &Puzzle) -> bool {
        match self {
            Self::OnlyMarks { size } => *size == puzzle.size(),
            Self::HiddenRegions { shown, .. } if shown.len() == puzzle.size().pow(2) => {
                let mut regions = vec![None; shown.len()];
                puzzle.squares().zip(shown).all(|(square, label)| {
                    let region = puzzle.region(square);
                    label.is_none_or(|label| *regions[label].get_or_insert(region) == region)
                })
            }
            _ => false,
        }
    }

    pub fn other_genre(name: &str) -> Self {
        Self::OtherGenre(name.chars().take(20).collect())
    }

    pub fn at(self, line: usize) -> FormatError {
        let line = Some(line);
        FormatError { cause: self, line }
    }

    pub fn in_whole_input(self) -> FormatError {
        let line = None;
        FormatError { cause: self, line }
    }
}

/// The side of a board with these dimensions.
pub(super) fn check_size(rows: usize, columns: usize) -> Result<usize, Cause> {
    if rows != columns {
        Err(Cause::NotSquare { rows, columns })
    } else if rows > *Puzzle::SIZES.end() {
        Err(Cause::TooLarge(rows))
    } else if rows < *Puzzle::SIZES.start() {
        Err(Cause::TooSmall(rows))
    } else {
        Ok(rows)
    }
}

/// Star Battle formats say how many stars a row holds, and Meowdoku is the one-star game.
pub(super) fn check_stars(stars: usize) -> Result<(), Cause> {
    match stars {
        1 => Ok(()),
        _ => Err(Cause::Stars(stars)),
    }
}

fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

fn stars(number: usize) -> String {
    match number {
        2 => "two stars".to_owned(),
        _ => count(number, "star"),
    }
}
