//! Groups go with a browser that joins another save: that save takes them, and then the old one lets go.

use super::{MAX_GROUPS, MAX_UNTOLD};
use crate::{
    draft::{Draft, Halt},
    notes::News,
    parts::Stay,
    save::Save,
    wire::Joined,
};

impl Draft<'_> {
    /// Takes over the memberships of `own`, whose boards and solves have been brought already, and
    /// tells every group of the dailies that the two saves have between them.
    pub(crate) fn bring_groups(
        &mut self,
        own: &Save,
        now: u64,
        joined: &mut Joined,
    ) -> Result<(), Halt> {
        if let Some(theirs) = own.groups()? {
            let mut groups = self.groups()?;
            if groups.name.is_none() {
                groups.name.clone_from(&theirs.name);
            }
            groups.named = now.max(groups.named.max(theirs.named) + 1);
            groups.races.splice(0..0, theirs.races.iter().copied());
            self.put_groups(groups);
            for &stay in &theirs.stays {
                if self.take_stay(own, stay, now)? {
                    joined.groups += 1;
                } else {
                    joined.groups_left_behind += 1;
                }
            }
            self.tidy_races(now)?;
        }
        let stays = self.groups()?.stays;
        if stays.is_empty() {
            return Ok(());
        }
        let news = self.recent_dailies(now)?;
        self.tell(&stays, &news, now)
    }

    /// False if this save has no room for it.
    fn take_stay(&mut self, own: &Save, stay: Stay, now: u64) -> Result<bool, Halt> {
        let mut groups = self.groups()?;
        let twin = groups.stay_in(stay.group);
        if twin == Some(stay) {
            return Ok(true);
        }
        if twin.is_none() && groups.stays.len() >= MAX_GROUPS || self.untold()? >= MAX_UNTOLD {
            return Ok(false);
        }
        // The later of two stays is kept: the earlier may have been removed as its ghost.
        if let Some(twin) = twin.filter(|twin| twin.since > stay.since) {
            self.tell(&[stay], &[News::Merged { into: twin.member }], now)?;
            return Ok(true);
        }
        let waiting = own
            .notes()?
            .into_iter()
            .filter(|it| it.member == stay.member);
        let (mut news, later): (Vec<_>, Vec<_>) = (waiting.map(|note| note.news))
            .filter(|news| !matches!(news, News::Moved { .. }))
            .partition(|news| matches!(news, News::Found { .. } | News::Join { .. }));
        news.push(News::Moved { at: now });
        news.extend(later);
        let at = groups.named;
        news.extend(groups.name.clone().map(|name| News::Name { name, at }));
        self.tell(&[stay], &news, now)?;

        if let Some(twin) = twin {
            self.tell(&[twin], &[News::Merged { into: stay.member }], now)?;
        }
        groups.stays.retain(|other| other.group != stay.group);
        groups.stays.push(stay);
        self.put_groups(groups);
        Ok(true)
    }

    /// Lets go of the memberships that have passed to the save `new`.
    pub fn hand_groups_to(&mut self, new: &Save) -> Result<(), Halt> {
        let taken = new.memberships()?;
        for Stay { group, member, .. } in self.groups()?.stays {
            if taken.iter().any(|membership| membership.group == group) {
                self.forget_group(group, member)?;
            }
        }
        Ok(())
    }
}
