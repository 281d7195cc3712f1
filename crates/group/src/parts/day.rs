//! Who has begun and solved one date's daily.

use meowdoku_save::wire::{MemberId, PuzzleId, Rank};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Day {
    pub puzzle: PuzzleId,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub member: MemberId,
    pub solve: Option<Solve>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    pub ms: u64,
    #[serde(with = "StoredRank")]
    pub rank: Rank,
    pub at: u64,
}

/// A rank that the wire gains does not compile until it is added here, as a new format.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rank", rename_all = "kebab-case")]
enum StoredRank {
    Ranked,
    Repeat,
    Brought,
    Assisted,
    Shared,
    OutOfHearts,
    Untimed,
}

impl Day {
    pub fn solve_of(&self, member: MemberId) -> Option<Solve> {
        self.entries.iter().find(|it| it.member == member)?.solve
    }

    /// Those who have begun and not solved.
    pub fn unsolved(&self) -> impl Iterator<Item = MemberId> {
        let unsolved = self.entries.iter().filter(|it| it.solve.is_none());
        unsolved.map(|it| it.member)
    }
}
