//! Whether a solve is ranked, and why not. Every screen shows this verdict, and none works it out.

use crate::{parts::Run, parts::Solve, wire::Rank};

/// The first reason that holds, in the order in which a player would want to hear of them.
fn rank(reasons: [bool; 6]) -> Rank {
    use Rank::*;
    let ranks = [Repeat, Brought, Assisted, Shared, OutOfHearts, Untimed];
    let first = reasons.iter().position(|&holds| holds);
    first.map_or(Ranked, |index| ranks[index])
}

impl Run {
    /// The rank of its solve, or of a solve made now.
    pub fn rank(&self) -> Rank {
        rank([
            self.solved_before,
            self.brought,
            self.was_helped(),
            self.shared,
            self.has_lost_every_heart(),
            self.untimed,
        ])
    }
}

impl Solve {
    /// `first` says that the save has no earlier solve of its puzzle, which joining can change.
    pub fn rank(&self, first: bool) -> Rank {
        rank([
            self.repeat || !first,
            self.brought,
            self.assisted,
            self.shared,
            self.unranked,
            self.untimed,
        ])
    }
}
