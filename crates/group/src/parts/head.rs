//! The part that every group has: its name, its links and its members.

use meowdoku_save::{Digest, Nickname, wire::MemberId};
use serde::{Deserialize, Serialize};

/// Groups began with save format 2, and share its numbers.
pub(crate) const FORMAT: u32 = 2;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Head {
    pub format: u32,
    pub name: Nickname,
    pub maker: MemberId,
    pub join: Secret,
    pub watch: Secret,
    /// Longest-standing first, and never empty.
    pub members: Vec<Member>,
    /// The latest to have gone, so that a repeat of a note cannot bring one back.
    pub departed: Vec<MemberId>,
    /// How many races have been called.
    pub races: u32,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Member {
    pub id: MemberId,
    /// Never sent. Nodes read the member's live board and replays there.
    #[serde(with = "hex")]
    pub save: [u8; 16],
    pub moved_at: u64,
    pub name: Nickname,
    pub named_at: u64,
    pub colour: u8,
}

/// The second half of a link. It is kept as it is, since every member's devices can show the link.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Secret(#[serde(with = "hex")] pub [u8; 16]);

impl Secret {
    /// The secrets of the group link and of the watch link.
    pub fn pair(seed: [u8; 16]) -> (Self, Self) {
        let make = |purpose| Self(Digest::of(purpose, &seed).prefix());
        (make("group link"), make("group watch link"))
    }
}
