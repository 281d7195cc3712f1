//! A player's watch links and invitations. Like the rest of `manage`, each change is safe to apply twice.

use crate::{
    commands::ForGuests,
    draft::{Draft, Halt, Sender},
    key::{Digest, Key},
    manage::grants,
    roles::Right,
    say,
    wire::{ErrorCode, Problem, Scope},
};

impl Draft<'_> {
    /// The sender's watch link of one scope. `salt` is used if there is none yet.
    pub fn share(&mut self, sender: Sender, salt: Digest, scope: Scope) -> Result<Key, Halt> {
        self.manage(sender, |access, cookie| {
            let link = cookie.derive(*access.watch_salt_mut(scope).get_or_insert(salt));
            *grants(access, cookie).watch_mut(scope) = Some(link.digest());
            link
        })
    }

    /// Ends the watch links of one scope, or else all of them.
    pub fn stop_sharing(&mut self, sender: Sender, only: Option<Scope>) -> Result<(), Halt> {
        self.manage(sender, |access, _| {
            for device in &mut access.devices {
                for scope in only.map_or([Scope::Board, Scope::All], |only| [only; 2]) {
                    *device.grants.watch_mut(scope) = None;
                }
            }
        })
    }

    /// The sender's invitation to the selected puzzle alone. One to another puzzle ends.
    /// `salt` is used if there is none yet.
    pub fn invite(&mut self, sender: Sender, salt: Digest) -> Result<Key, Halt> {
        self.require(sender, Right::Manage)?;
        if self.selected_for_guests()? == ForGuests::Race {
            return Err(race_is_for_one().into());
        }
        if self.shared_access().invited() != Some(self.head.selected) {
            self.end_invitation(sender)?;
        }
        self.grant_invitation(sender, salt, false)
    }

    /// The sender's invitation, whose links and guests stay. They move to the selected puzzle, and
    /// if it is `lasting`, to each one after that.
    pub fn invite_keeping_guests(
        &mut self,
        sender: Sender,
        salt: Digest,
        lasting: bool,
    ) -> Result<Key, Halt> {
        self.require(sender, Right::Manage)?;
        let invited = self.shared_access().invited();
        let stays = invited.is_some_and(|invited| lasting || invited == self.head.selected);
        if !stays {
            match self.selected_for_guests()? {
                ForGuests::Open | ForGuests::Covered => self.move_guests(sender.now)?,
                ForGuests::Race => return Err(race_is_for_one().into()),
                ForGuests::Solved => {
                    let why = say!(
                        "error.invite-solved",
                        "This puzzle is solved. Open another to play together."
                    );
                    return Err(Problem::new(ErrorCode::Forbidden, why).into());
                }
            }
        }
        let link = self.grant_invitation(sender, salt, lasting)?;
        self.lead_guests(sender.now)?;
        Ok(link)
    }

    /// Ends every invitation.
    pub fn end_invitation(&mut self, sender: Sender) -> Result<(), Halt> {
        self.manage(sender, |access, _| {
            for device in &mut access.devices {
                device.grants.invite = None;
            }
        })
    }

    fn grant_invitation(
        &mut self,
        sender: Sender,
        salt: Digest,
        lasting: bool,
    ) -> Result<Key, Halt> {
        let selected = self.head.selected;
        self.manage(sender, |access, cookie| {
            access.lasting = lasting;
            let link = cookie.derive(access.invitation.get_or_insert((selected, salt)).1);
            grants(access, cookie).invite = Some(link.digest());
            link
        })
    }
}

fn race_is_for_one() -> Problem {
    let why = say!("error.invite-race", "Guests cannot join in a race.");
    Problem::new(ErrorCode::Forbidden, why)
}
