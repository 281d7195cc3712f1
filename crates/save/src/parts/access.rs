//! Who may open a save. Only hashes of secrets are kept.

use serde::{Deserialize, Serialize};

use crate::{
    key::Digest,
    wire::{PuzzleId, Scope},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Access {
    pub devices: Vec<Device>,
    /// Set while the whole save is shared. Each device's watch link is derived from its cookie and this.
    pub watch_salt: Option<Digest>,
    /// The same, for the links that show only the selected board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board_salt: Option<Digest>,
    /// The puzzle that guests may edit, and the salt of the links to it.
    pub invitation: Option<(PuzzleId, Digest)>,
    /// The invitation moves on with the player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lasting: bool,
    /// The puzzle that guests were last moved from, and when.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<(PuzzleId, u64)>,
    pub recovery: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Device {
    pub cookie: Digest,
    pub name: String,
    pub added: u64,
    pub seen: u64,
    pub grants: Grants,
}

/// The links that a device has made, which end when it is removed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grants {
    pub watch: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub watch_board: Option<Digest>,
    pub invite: Option<Digest>,
    pub pairing: Option<Pairing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pairing {
    pub link: Digest,
    pub code: Digest,
    pub expires: u64,
}

impl Device {
    pub fn new(cookie: Digest, name: &str, now: u64) -> Self {
        Self {
            cookie,
            name: name.to_owned(),
            added: now,
            seen: now,
            grants: Grants::default(),
        }
    }

    pub fn id(&self) -> String {
        hex::encode(self.cookie.prefix::<6>())
    }
}

impl Grants {
    pub fn watch_mut(&mut self, scope: Scope) -> &mut Option<Digest> {
        match scope {
            Scope::Board => &mut self.watch_board,
            Scope::All => &mut self.watch,
        }
    }
}

impl Access {
    pub fn format(&self) -> u32 {
        super::format_2_if(self.board_salt.is_some() || self.lasting || self.left.is_some())
    }

    pub fn invited(&self) -> Option<PuzzleId> {
        self.invitation.map(|(puzzle, _)| puzzle)
    }

    pub fn watch_salt_mut(&mut self, scope: Scope) -> &mut Option<Digest> {
        match scope {
            Scope::Board => &mut self.board_salt,
            Scope::All => &mut self.watch_salt,
        }
    }

    pub fn device(&self, cookie: Digest) -> Option<&Device> {
        self.devices.iter().find(|device| device.cookie == cookie)
    }

    pub fn device_mut(&mut self, cookie: Digest) -> Option<&mut Device> {
        self.devices
            .iter_mut()
            .find(|device| device.cookie == cookie)
    }

    /// Ends sharing and the invitation once no link to them is left.
    pub fn end_what_has_no_link(&mut self) {
        let none_has = |link: fn(&Grants) -> Option<Digest>| {
            self.devices
                .iter()
                .all(|device| link(&device.grants).is_none())
        };
        if none_has(|grants| grants.watch) {
            self.watch_salt = None;
        }
        if none_has(|grants| grants.watch_board) {
            self.board_salt = None;
        }
        if none_has(|grants| grants.invite) {
            (self.invitation, self.lasting, self.left) = (None, false, None);
        }
    }
}
