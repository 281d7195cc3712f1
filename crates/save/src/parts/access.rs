//! Who may open a save. Only hashes of secrets are kept.

use serde::{Deserialize, Serialize};

use crate::{key::Digest, wire::PuzzleId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Access {
    pub devices: Vec<Device>,
    /// Set while the save is shared. Each device's watch link is derived from its cookie and this.
    pub watch_salt: Option<Digest>,
    /// The puzzle that guests may edit, and the salt of the links to it.
    pub invitation: Option<(PuzzleId, Digest)>,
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

impl Access {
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
        if self
            .devices
            .iter()
            .all(|device| device.grants.watch.is_none())
        {
            self.watch_salt = None;
        }
        if self
            .devices
            .iter()
            .all(|device| device.grants.invite.is_none())
        {
            self.invitation = None;
        }
    }
}
