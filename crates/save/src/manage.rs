//! A player's changes to who may open the save. Each is safe to apply twice, since a commit's
//! outcome can be unknown. The caller supplies whatever must be random.

use crate::{
    draft::{Draft, Halt, Sender},
    key::{Key, Pass, ShortCode},
    parts::{Access, Grants, Head, Name, Pairing},
    roles::Right,
};

/// How long a pairing link and its short code work.
pub const PAIRING_MS: u64 = 10 * 60 * 1000;
/// A visit is stored, which renews the save's expiry, when the device's last one is this old.
const VISIT_MS: u64 = 60 * 60 * 1000;
/// Or this old, if another device can see when it was.
const SEEN_MS: u64 = 60 * 1000;

impl Draft<'_> {
    /// Notes that a device of a stored save is in use.
    pub fn visit(&mut self, sender: Sender) {
        let Pass::Cookie { digest, .. } = *sender.pass else {
            return;
        };
        let stored = self.save.access();
        let due = if stored.devices.len() > 1 {
            SEEN_MS
        } else {
            VISIT_MS
        };
        if stored
            .device(digest)
            .is_some_and(|device| sender.now.abs_diff(device.seen) > due)
        {
            let mut access = self.access();
            access
                .device_mut(digest)
                .into_iter()
                .for_each(|device| device.seen = sender.now);
            self.put(Name::Access, access);
        }
    }

    /// Lets one new device join with `link` or `code`. Gives the time when they expire.
    pub fn pair(&mut self, sender: Sender, link: Key, code: ShortCode) -> Result<u64, Halt> {
        let expires = sender.now + PAIRING_MS;
        let pairing = Pairing {
            link: link.digest(),
            code: code.digest(),
            expires,
        };
        self.manage(sender, |access, cookie| {
            grants(access, cookie).pairing = Some(pairing);
            // The new device is about to look at when this one was seen.
            access
                .device_mut(cookie.digest())
                .into_iter()
                .for_each(|device| device.seen = sender.now);
        })?;
        Ok(expires)
    }

    pub(crate) fn end_pairing(&mut self, sender: Sender) -> Result<(), Halt> {
        self.manage(sender, |access, cookie| {
            grants(access, cookie).pairing = None
        })
    }

    /// Removes a device, and the links that it made.
    pub fn remove_device(&mut self, sender: Sender, id: &str) -> Result<(), Halt> {
        self.manage(sender, |access, _| {
            access.devices.retain(|device| device.id() != id)
        })
    }

    /// Replaces or removes the recovery code.
    pub fn set_recovery(&mut self, sender: Sender, code: Option<Key>) -> Result<(), Halt> {
        self.manage(sender, |access, _| {
            access.recovery = code.map(|code| code.digest())
        })
    }

    /// Deletes everything but a marker that the save existed, and the notes that take it out of its groups.
    pub fn delete(&mut self, sender: Sender) -> Result<(), Halt> {
        if self.head.deleted && matches!(sender.pass, Pass::Cookie { .. }) {
            return Ok(());
        }
        self.manage(sender, |_, _| ())?;
        let notes = self.last_notes(sender.now)?;
        self.clear();
        self.head = Head::new(self.catalog.first().id);
        self.head.deleted = true;
        self.put(Name::Access, Access::default());
        self.put_notes(notes)
    }

    /// Changes the access part on behalf of a player, and of nobody else.
    pub(crate) fn manage<T>(
        &mut self,
        sender: Sender,
        change: impl FnOnce(&mut Access, Key) -> T,
    ) -> Result<T, Halt> {
        self.require(sender, Right::Manage)?;
        let Pass::Cookie { key, .. } = *sender.pass else {
            unreachable!("only a cookie makes a player");
        };
        self.found(sender);
        let before = self.access();
        let mut access = before.clone();
        let result = change(&mut access, key);
        access.end_what_has_no_link();
        if access != before {
            self.put(Name::Access, access);
        }
        Ok(result)
    }
}

pub(crate) fn grants(access: &mut Access, cookie: Key) -> &mut Grants {
    &mut access
        .device_mut(cookie.digest())
        .expect("a player is one of the save's devices")
        .grants
}
