//! A device joins a save, and leaves the one that it had.

use crate::{
    draft::{Draft, Halt, Sender},
    key::{Digest, Key, Pass, ShortCode},
    parts::{Access, Device, Name, Pairing},
    save::Save,
    say,
    wire::{ErrorCode, Joined, Leaving, Problem},
};

/// The hash of what a new device showed: a pairing link, its short code, or a recovery code.
#[derive(Clone, Copy)]
pub struct Proof(Digest);

impl From<Key> for Proof {
    fn from(key: Key) -> Self {
        Self(key.digest())
    }
}

impl From<ShortCode> for Proof {
    fn from(code: ShortCode) -> Self {
        Self(code.digest())
    }
}

impl Proof {
    /// The cookie that a browser gets for this proof. It comes from the `old` cookie, so a browser
    /// whose answer was lost gets the same one when it asks again.
    pub fn cookie(self, save: [u8; 16], old: Key) -> Key {
        old.derive(self.0).for_save(save)
    }

    fn opens(self, pairing: &Pairing, now: u64) -> bool {
        now < pairing.expires && [pairing.link, pairing.code].contains(&self.0)
    }
}

/// The one answer to a wrong, spent or expired key, so that a guess learns nothing.
pub fn bad_key() -> Problem {
    Problem::new(
        ErrorCode::BadKey,
        say!(
            "error.bad-key",
            "That code or link does not work. It may be mistyped or replaced. A pairing code also works only once, and for ten minutes."
        ),
    )
}

impl Draft<'_> {
    /// Adds the sender's new cookie as a device and spends a pairing. `own` is the whole of the save
    /// that the device had until now. To see what would happen, do not commit the draft.
    pub fn join(
        &mut self,
        sender: Sender,
        proof: Proof,
        own: Option<&Save>,
    ) -> Result<Joined, Halt> {
        let mut joined = Joined::default();
        let Pass::Cookie { digest, .. } = *sender.pass else {
            return Err(bad_key().into());
        };
        let mut access = self.access();
        // Otherwise this repeats an attempt that was committed.
        if access.device(digest).is_none() {
            self.let_in(&mut access, proof, sender.now)?;
            access
                .devices
                .push(Device::new(digest, sender.device_name, sender.now));
            self.put(Name::Access, access);
        }
        if let Some(own) = own {
            self.bring(own, &mut joined)?;
            self.bring_groups(own, sender.now, &mut joined)?;
        }
        Ok(joined)
    }

    fn let_in(&self, access: &mut Access, proof: Proof, now: u64) -> Result<(), Problem> {
        let full = access.devices.len() >= self.caps.devices;
        if access.recovery == Some(proof.0) {
            // Whoever needs the recovery code may have no device left from which to remove one.
            if full
                && let Some(stalest) =
                    (0..access.devices.len()).min_by_key(|&index| access.devices[index].seen)
            {
                access.devices.remove(stalest);
                access.end_what_has_no_link();
            }
            return Ok(());
        }
        let spend = |device: &mut Device| {
            device
                .grants
                .pairing
                .take_if(|pairing| proof.opens(pairing, now))
        };
        access
            .devices
            .iter_mut()
            .find_map(spend)
            .ok_or_else(bad_key)?;
        if full {
            let message = say!(
                "error.many-devices",
                "That save has {limit} devices, which is the limit. Remove one first.",
                limit = self.caps.devices
            );
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        Ok(())
    }

    /// Ends every link and the recovery code of a save that the sender is leaving for another,
    /// since they could no longer end them. They stay one of its devices, in case the answer that
    /// carries their new cookie is lost.
    pub fn leave_behind(&mut self, sender: Sender) -> Result<(), Halt> {
        if self.save.is_stored() && self.save.role(sender.pass).is_ok() {
            self.stop_sharing(sender, None)?;
            self.end_invitation(sender)?;
            self.set_recovery(sender, None)?;
            self.end_pairing(sender)?;
        }
        Ok(())
    }
}

impl Save {
    /// Whether a device could join with this, without spending it.
    pub fn accepts(&self, proof: Proof, now: u64) -> bool {
        let mut pairings = self
            .access()
            .devices
            .iter()
            .flat_map(|device| &device.grants.pairing);
        self.access().recovery == Some(proof.0) || pairings.any(|pairing| proof.opens(pairing, now))
    }

    /// What the holder of `pass` gives up by leaving for another save.
    pub fn left_by(&self, pass: &Pass) -> Leaving {
        let access = self.access_state(pass);
        let others = access.devices.into_iter().filter(|device| !device.current);
        Leaving {
            links: self.is_shared(),
            recovery: access.recovery,
            devices: others.map(|device| device.name).collect(),
        }
    }
}
