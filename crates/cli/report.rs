//! What the engine finds out about one puzzle, as a line of JSON or a line of words.

use meowdoku_core::{Grade, Puzzle, Solution, Solutions, Step, TooHard, grade, solve};
use serde::Serialize;

use crate::picture::{self, Position};

pub struct Report {
    pub puzzle: Puzzle,
    /// None, the only one, or two of many.
    pub solutions: Vec<Solution>,
    grade: Option<Grade>,
    /// Only when they were asked for.
    pub steps: Option<Vec<Step>>,
    /// Only for a picture.
    pub position: Option<Position>,
}

/// The documented line of `--json`.
#[derive(Serialize)]
struct Json<'a> {
    size: usize,
    rows: Vec<String>,
    connected: bool,
    solutions: usize,
    solution: Option<&'a [u8]>,
    grade: Option<Grade>,
    #[serde(flatten)]
    position: Option<&'a Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
}

impl Report {
    pub fn new(puzzle: Puzzle) -> Result<Self, TooHard> {
        let (solutions, grade) = match solve(&puzzle)? {
            Solutions::None => (vec![], None),
            Solutions::One(only) => (vec![only], grade(&puzzle)),
            Solutions::Many(first, second) => (vec![first, second], None),
        };
        Ok(Self {
            puzzle,
            solutions,
            grade,
            steps: None,
            position: None,
        })
    }

    pub fn only_solution(&self) -> Option<&Solution> {
        self.solutions.first().filter(|_| self.solutions.len() == 1)
    }

    /// Why a picture should be compared with what was read from it, if it should.
    pub fn warning(&self) -> Option<String> {
        let fault = match &self.solutions[..] {
            [] => Some("it has no solution".to_owned()),
            [one, other] => {
                let differing: Vec<_> = one.cats().filter(|&cat| !other.contains(cat)).collect();
                Some(format!(
                    "two solutions differ at {}",
                    picture::name(&differing)
                ))
            }
            _ => None,
        };
        self.position.as_ref()?.warning(fault)
    }

    /// With its line feed.
    pub fn json(&self) -> serde_json::Result<String> {
        let json = Json {
            size: self.puzzle.size(),
            rows: self.puzzle.rows(),
            connected: self.puzzle.is_connected(),
            solutions: self.solutions.len(),
            solution: self.only_solution().map(Solution::columns),
            grade: self.grade,
            position: self.position.as_ref(),
            steps: self.steps.as_deref(),
        };
        Ok(serde_json::to_string(&json)? + "\n")
    }

    /// Such as `7×7, one solution, medium`.
    pub fn summary(&self) -> String {
        let verdict = match (self.solutions.len(), self.grade) {
            (0, _) => "no solution".to_owned(),
            (1, Some(grade)) => format!("one solution, {grade}"),
            (1, None) => "one solution, but the steps do not reach it".to_owned(),
            _ => "more than one solution".to_owned(),
        };
        let size = self.puzzle.size();
        let pieces = if self.puzzle.is_connected() {
            ""
        } else {
            ", a region is disconnected"
        };
        format!("{size}×{size}, {verdict}{pieces}")
    }
}
