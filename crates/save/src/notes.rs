//! What a save has to tell its groups. A note is stored in the commit that causes it, and removed once
//! its group has it, so any note may arrive twice or late. Their written form is a part of the save format.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{
    Digest, Nickname,
    wire::{GroupId, MemberId, PuzzleId, Rank},
};

/// News of one member for one group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// The group to tell.
    pub group: GroupId,
    /// Who the save is in that group.
    pub member: MemberId,
    /// What happened.
    pub news: News,
}

/// What a [`Note`] says. Each `at` is the server's time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line names its fields")]
pub enum News {
    /// The member, called `name`, made the group.
    Found {
        group_name: Nickname,
        name: Nickname,
    },
    /// The member joined with a link whose secret has this hash.
    Join { secret: Digest, name: Nickname },
    /// The membership has passed to the save that sends this note.
    Moved { at: u64 },
    /// The member has a new name.
    Name { name: Nickname, at: u64 },
    /// The member left, or deleted their save.
    Leave,
    /// The member is the same person as `into`, who stays and takes over if this one is the maker.
    Merged { into: MemberId },
    /// The clock of the daily of `date` has begun.
    Began { date: Date, puzzle: PuzzleId },
    /// The first solve of the daily of `date`.
    Solved {
        date: Date,
        puzzle: PuzzleId,
        ms: u64,
        rank: Rank,
        at: u64,
    },
    /// The winning move of a race was stored.
    Finished { race: u32, at: u64 },
    /// The member gave up a race.
    GaveUp { race: u32, at: u64 },
}
