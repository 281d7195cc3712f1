//! The kinds of deduction, and the grades that they give a puzzle.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A kind of deduction. Techniques compare by difficulty, easiest first.
///
/// A *candidate* is a square that is neither crossed out nor ruled out by a cat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Technique {
    /// A cat rules out its row, its column, its region and its neighbours.
    RuledOut,
    /// A unit has one candidate, so the cat goes there.
    Single,
    /// One unit's candidates all lie in another unit, so the rest of that other unit is out.
    Confinement,
    /// A cat on this square would leave some unit without a candidate.
    CommonAttack,
    /// Two units' candidates all lie in two units of another kind, so the rest of those is out.
    Pair,
    /// A pair's argument with three or more units.
    Set,
    /// A cat on this square would force singles that leave some unit without a candidate.
    WhatIf,
    /// A what-if whose chain also needs the techniques between single and set.
    DeepWhatIf,
}

impl Technique {
    /// The grade of a puzzle that needs this technique and no harder one.
    pub fn grade(self) -> Grade {
        match self {
            Self::RuledOut | Self::Single | Self::Confinement => Grade::Easy,
            Self::CommonAttack => Grade::Medium,
            Self::Pair | Self::Set => Grade::Hard,
            Self::WhatIf | Self::DeepWhatIf => Grade::Expert,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RuledOut => "ruled-out",
            Self::Single => "single",
            Self::Confinement => "confinement",
            Self::CommonAttack => "common-attack",
            Self::Pair => "pair",
            Self::Set => "set",
            Self::WhatIf => "what-if",
            Self::DeepWhatIf => "deep-what-if",
        })
    }
}

/// How hard a puzzle is, going by the hardest [`Technique`] that it cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "_ts", derive(ts_rs::TS))]
pub enum Grade {
    /// Singles and confinements are enough.
    Easy,
    /// Needs a common attack.
    Medium,
    /// Needs a pair or a set.
    Hard,
    /// Needs a what-if.
    Expert,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The sizes at which the generator makes puzzles of this grade. A later release may add some.
    pub fn sizes(self) -> RangeInclusive<usize> {
        5..=15
    }

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = ParseGradeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|grade| grade.name().eq_ignore_ascii_case(text))
            .ok_or(ParseGradeError)
    }
}

/// The text is not the name of a [`Grade`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grade is easy, medium, hard or expert")]
#[non_exhaustive]
pub struct ParseGradeError;
