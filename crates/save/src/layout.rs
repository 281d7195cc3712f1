//! Admits a puzzle to play, and describes it without the solution that stays on the server.

use meowdoku_core::{Grade, Puzzle, Solutions, grade, solve};

use crate::{
    parts::Layout,
    wire::{Origin, PuzzleId, PuzzleInfo, RegionColour},
};

/// Why a puzzle cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    /// No placement obeys the rules.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// A hint could not tell a mistake from another solution.
    #[error("the puzzle has more than one solution")]
    ManySolutions,
    /// The solver ran out of its budget.
    #[error("the puzzle is too hard to settle")]
    TooHard,
}

impl Layout {
    /// Solves and grades a puzzle, which may take long. Without a `name` it gets one from its origin.
    pub fn new(puzzle: Puzzle, name: Option<String>, origin: Origin) -> Result<Self, Unplayable> {
        let solution = match solve(&puzzle).map_err(|_| Unplayable::TooHard)? {
            Solutions::None => return Err(Unplayable::NoSolution),
            Solutions::Many(..) => return Err(Unplayable::ManySolutions),
            Solutions::One(solution) => solution,
        };
        let grade = grade(&puzzle);
        let id = PuzzleId::of(&puzzle);
        let name = name.unwrap_or_else(|| name_of(id, &origin));
        Ok(Self {
            id,
            puzzle,
            solution,
            name,
            origin: origin.into(),
            grade,
        })
    }

    /// The same puzzle from another origin, and named for that one.
    pub fn with_origin(&self, origin: Origin) -> Self {
        Self {
            name: name_of(self.id, &origin),
            origin: origin.into(),
            ..self.clone()
        }
    }

    /// The puzzle's id.
    pub fn id(&self) -> PuzzleId {
        self.id
    }

    /// All that a viewer may know of it.
    pub fn info(&self) -> PuzzleInfo {
        PuzzleInfo {
            name: self.name.clone(),
            ..describe(&self.puzzle, self.grade, self.origin.clone().into())
        }
    }
}

/// Describes any puzzle, playable or not.
pub fn describe(puzzle: &Puzzle, grade: Option<Grade>, origin: Origin) -> PuzzleInfo {
    let css = |rgb: [u8; 3]| format!("#{}", hex::encode(rgb));
    let colours = puzzle.colours().into_iter().map(|colour| RegionColour {
        name: colour.name().to_owned(),
        light: css(colour.light()),
        dark: css(colour.dark()),
    });
    let id = PuzzleId::of(puzzle);
    PuzzleInfo {
        id,
        name: name_of(id, &origin),
        size: puzzle.size(),
        rows: puzzle.rows(),
        grade,
        colours: colours.collect(),
        origin,
    }
}

fn name_of(id: PuzzleId, origin: &Origin) -> String {
    match origin {
        Origin::Daily { date } => date.strftime("Daily, %-d %b %Y").to_string(),
        Origin::Level { number } => format!("Level {number}"),
        Origin::Race { .. } => "Race".to_owned(),
        Origin::Generated => crate::names::generated(id),
        _ => crate::names::puzzle(id),
    }
}
