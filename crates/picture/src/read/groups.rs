//! A division of the squares into groups, which joining turns into regions.

use crate::statistics::median;
use crate::tint::Tint;

/// Two squares, the earlier first.
pub type Pair = [usize; 2];

/// Every two squares that share a side.
pub fn pairs(size: usize) -> impl Iterator<Item = Pair> + Clone {
    (0..size * size).flat_map(move |at| {
        let right = (at % size + 1 < size).then_some([at, at + 1]);
        let below = (at + size < size * size).then_some([at, at + size]);
        right.into_iter().chain(below)
    })
}

/// Each square's group, which is named by its first square.
#[derive(Clone, Debug, PartialEq)]
pub struct Groups(Vec<usize>);

impl Groups {
    /// Each square by itself.
    pub fn apart(squares: usize) -> Self {
        Self((0..squares).collect())
    }

    pub fn of(&self, square: usize) -> usize {
        self.0[square]
    }

    pub fn names(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(|&square| self.0[square] == square)
    }

    pub fn count(&self) -> usize {
        self.names().count()
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (group..self.0.len()).filter(move |&square| self.0[square] == group)
    }

    pub fn are_together(&self, [a, b]: Pair) -> bool {
        self.0[a] == self.0[b]
    }

    /// Makes one group of those that two squares are in.
    pub fn join(&mut self, [a, b]: Pair) {
        let (kept, lost) = (self.0[a].min(self.0[b]), self.0[a].max(self.0[b]));
        for group in &mut self.0 {
            *group = if *group == lost { kept } else { *group };
        }
    }

    /// Each square's group, numbered in order of first appearance.
    pub fn labels(&self) -> Vec<u8> {
        let number = |&group: &usize| self.names().take_while(|&name| name < group).count() as u8;
        self.0.iter().map(number).collect()
    }

    /// The usual fill of each group, in order of first appearance.
    pub fn typical(&self, fills: &[Tint]) -> Vec<Tint> {
        let channel =
            |group, at: usize| median(self.members(group).map(|square| fills[square].0[at]));
        self.names()
            .map(|group| Tint([0, 1, 2].map(|at| channel(group, at))))
            .collect()
    }

    /// Sorts a measure of each of the [`pairs`] into those within a group and those between two.
    pub fn within_and_between(&self, size: usize, measures: &[f32]) -> [Vec<f32>; 2] {
        let mut sorted = [Vec::new(), Vec::new()];
        for (pair, &measure) in pairs(size).zip(measures) {
            sorted[usize::from(!self.are_together(pair))].push(measure);
        }
        sorted
    }

    /// The squares to look at when two divisions disagree: the lesser part of each group that the
    /// other division splits.
    pub fn differences(&self, other: &Self) -> Vec<usize> {
        let strays = |one: &Self, other: &Self| -> Vec<usize> {
            let split = one.names().flat_map(|group| {
                let members = one.members(group);
                let share = |&square: &usize| {
                    members
                        .clone()
                        .filter(|&at| other.are_together([at, square]))
                        .count()
                };
                let main = members.clone().max_by_key(share).unwrap_or(group);
                members.filter(move |&square| !other.are_together([square, main]))
            });
            split.collect()
        };
        [strays(self, other), strays(other, self)].concat()
    }
}
