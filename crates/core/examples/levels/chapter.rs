//! The plan: what each chapter brings in, and the effort that each of its levels aims for.

use std::ops::RangeInclusive;

use meowdoku_core::{Effort, Technique};

use crate::Outcome;

/// The levels that open a chapter. They need its technique, and little besides.
const OPENERS: usize = 3;
/// The effort of ten levels in a row, in percent of the chapter's slope. The last is marked hard.
const RHYTHM: [usize; 10] = [85, 92, 100, 72, 100, 112, 78, 108, 90, 150];

pub struct Chapter {
    pub key: String,
    /// Its technique, with the fewest units in a set or links in a chain.
    brings: (Technique, usize),
    /// What the next chapter brings.
    below: Option<(Technique, usize)>,
    first: usize,
    last: usize,
    slope: [usize; 2],
    pub sizes: RangeInclusive<usize>,
}

/// What one level should be.
pub struct Slot {
    pub score: usize,
    pub opener: bool,
    /// An easier level, for which an earlier chapter's technique is as good.
    pub breather: bool,
    pub hard: bool,
}

impl Chapter {
    pub fn read_all(table: &str) -> Outcome<Vec<Self>> {
        let mut chapters: Vec<Self> = Vec::new();
        for line in table.lines().filter(|line| !line.starts_with('#')) {
            let fields: Vec<_> = line.split('\t').collect();
            let [key, technique, span, last, from, to, smallest, largest] = fields[..] else {
                return Err(format!("a chapter has eight fields: {line}").into());
            };
            let brings = (serde_json::from_value(technique.into())?, span.parse()?);
            let first = chapters.last_mut().map_or(1, |before| {
                before.below = Some(brings);
                before.last + 1
            });
            chapters.push(Self {
                key: key.to_owned(),
                brings,
                below: None,
                first,
                last: last.parse()?,
                slope: [from.parse()?, to.parse()?],
                sizes: smallest.parse()?..=largest.parse()?,
            });
        }
        Ok(chapters)
    }

    pub fn levels(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// Whether a puzzle needs nothing that a later chapter brings.
    pub fn allows(&self, effort: &Effort) -> bool {
        (self.below).is_none_or(|below| (effort.technique, effort.span) < below)
    }

    /// Whether the hardest thing that a puzzle needs is just what this chapter brings.
    pub fn is_plainest(&self, effort: &Effort) -> bool {
        (effort.technique, effort.span) == self.brings
    }

    /// Whether a puzzle needs something that no earlier chapter brought.
    pub fn is_needed(&self, effort: &Effort) -> bool {
        (effort.technique, effort.span) >= self.brings
    }

    pub fn slot(&self, number: usize) -> Slot {
        let (place, [from, to]) = (number - self.first, self.slope);
        let slope = from + (to - from) * place / (self.last - self.first);
        let beat = place % RHYTHM.len();
        Slot {
            score: slope * RHYTHM[beat] / 100,
            opener: place < OPENERS,
            breather: RHYTHM[beat] < 80,
            hard: beat == RHYTHM.len() - 1,
        }
    }
}
