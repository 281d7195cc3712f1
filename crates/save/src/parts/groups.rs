//! Who the player is to others: their name, their groups, and what those have yet to be told.

use serde::{Deserialize, Serialize};

use crate::{
    Nickname,
    notes::Note,
    wire::{GroupId, MemberId, Membership, PuzzleId},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Groups {
    pub name: Option<Nickname>,
    /// When the name was set. It only rises, so a group can tell the later of two names.
    pub named: u64,
    /// One for each group.
    pub stays: Vec<Stay>,
    /// The latest race boards, oldest first. Some may have been solved or dropped since.
    pub races: Vec<PuzzleId>,
}

/// The time from joining a group to leaving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stay {
    pub group: GroupId,
    pub member: MemberId,
    pub since: u64,
}

/// The notes that wait, oldest first. A save that has none has no such part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notes(pub Vec<Note>);

impl Groups {
    pub fn stay_in(&self, group: GroupId) -> Option<Stay> {
        self.stays.iter().copied().find(|stay| stay.group == group)
    }

    pub fn memberships(&self) -> Vec<Membership> {
        let public = |&Stay { group, member, .. }: &Stay| Membership { group, member };
        self.stays.iter().map(public).collect()
    }
}
