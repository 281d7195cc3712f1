//! The save's side of groups: Your name, joining and leaving. Each change is safe to apply twice,
//! and leaves the notes that tell the groups of it.

mod dailies;
mod moving;
mod races;
mod waiting;

pub use self::dailies::{LiveRun, is_recent};
#[cfg(test)]
pub(crate) use self::races::MAX_OPEN_RACES;
use crate::{
    Nickname,
    draft::{Draft, Halt, Sender},
    key::{Digest, Pass},
    notes::{News, Note},
    parts::{Groups, Name, Stay},
    roles::Right,
    save::Save,
    say,
    wire::{ErrorCode, GroupId, MemberId, Membership, Problem},
};

/// The most groups that one save can be in.
const MAX_GROUPS: usize = 20;
/// The most that it can have left without their having heard of it yet.
const MAX_UNTOLD: usize = 40;

impl Save {
    /// The groups that it is in.
    pub fn memberships(&self) -> Result<Vec<Membership>, Halt> {
        Ok(self.groups()?.map(Groups::memberships).unwrap_or_default())
    }

    /// The player's name, once the parts [for frames](Self::unread_for_frames) have been read.
    pub fn name(&self) -> Option<&Nickname> {
        self.groups().ok()??.name.as_ref()
    }

    pub(crate) fn groups(&self) -> Result<Option<&Groups>, Halt> {
        if !self.head().groups {
            return Ok(None);
        }
        Ok(self.get(&Name::Groups)?.map(AsRef::as_ref))
    }
}

impl Draft<'_> {
    /// Sets the name that others see, in every group.
    pub fn set_name(&mut self, sender: Sender, name: &Nickname) -> Result<(), Halt> {
        self.require(sender, Right::Manage)?;
        let mut groups = self.groups()?;
        if groups.name.as_ref() == Some(name) {
            return Ok(());
        }
        self.found(sender);
        let at = sender.now.max(groups.named + 1);
        (groups.name, groups.named) = (Some(name.clone()), at);
        let name = name.clone();
        self.tell(&groups.stays, &[News::Name { name, at }], sender.now)?;
        self.put_groups(groups);
        Ok(())
    }

    /// Makes the sender, called `name`, the first member of a new group.
    pub fn found_group(
        &mut self,
        sender: Sender,
        group: GroupId,
        group_name: &Nickname,
        name: &Nickname,
    ) -> Result<MemberId, Halt> {
        let news = News::Found {
            group_name: group_name.clone(),
            name: name.clone(),
        };
        self.enter_group(sender, group, name, news)
    }

    /// Joins with a link whose secret has this hash. A save that is in the group stays the member that it is.
    pub fn join_group(
        &mut self,
        sender: Sender,
        group: GroupId,
        secret: Digest,
        name: &Nickname,
    ) -> Result<MemberId, Halt> {
        let news = News::Join {
            secret,
            name: name.clone(),
        };
        self.enter_group(sender, group, name, news)
    }

    /// Leaves a group, if the save is in it.
    pub fn leave_group(&mut self, sender: Sender, group: GroupId) -> Result<(), Halt> {
        self.require(sender, Right::Manage)?;
        let Some(stay) = self.groups()?.stay_in(group) else {
            return Ok(());
        };
        self.end_races(group, None, sender.now)?;
        self.drop_stay(stay.member)?;
        self.tell(&[stay], &[News::Leave], sender.now)
    }

    /// Drops a membership that its group has ended, and the notes that were waiting for it.
    pub fn forget_group(&mut self, group: GroupId, member: MemberId) -> Result<(), Halt> {
        self.drop_stay(member)?;
        self.keep_notes(|note| (note.group, note.member) != (group, member))
    }

    /// The notes that outlive the save: those that take it out of each of its groups.
    pub(crate) fn last_notes(&mut self, now: u64) -> Result<Vec<Note>, Halt> {
        self.tell(&self.groups()?.stays, &[News::Leave], now)?;
        let mut notes = self.notes()?;
        notes.retain(|note| note.news.outlasts_leaving());
        Ok(notes)
    }

    fn enter_group(
        &mut self,
        sender: Sender,
        group: GroupId,
        name: &Nickname,
        arrival: News,
    ) -> Result<MemberId, Halt> {
        self.set_name(sender, name)?;
        let mut groups = self.groups()?;
        if let Some(stay) = groups.stay_in(group) {
            return Ok(stay.member);
        }
        self.check_room_for_group(&groups)?;
        let Pass::Cookie { key, .. } = sender.pass else {
            unreachable!("only a cookie makes a player");
        };
        let seed = [&key.save()[..], &group.0, &sender.now.to_be_bytes()].concat();
        let stay = Stay {
            group,
            member: MemberId(Digest::of("member", &seed).prefix()),
            since: sender.now,
        };
        let mut news = vec![arrival];
        news.extend(self.recent_dailies(sender.now)?);
        self.tell(&[stay], &news, sender.now)?;
        groups.stays.push(stay);
        self.put_groups(groups);
        Ok(stay.member)
    }

    fn check_room_for_group(&self, groups: &Groups) -> Result<(), Halt> {
        let why = if groups.stays.len() >= MAX_GROUPS {
            say!(
                "error.many-groups",
                "You are in {limit} groups, which is the limit. Leave one first.",
                limit = MAX_GROUPS
            )
        } else if self.untold()? >= MAX_UNTOLD {
            say!(
                "error.many-left",
                "The groups that you left have yet to hear of it. Try again later."
            )
        } else {
            return Ok(());
        };
        Err(Problem::new(ErrorCode::Limit, why).into())
    }

    fn untold(&self) -> Result<usize, Halt> {
        let notes = self.notes()?;
        Ok(notes.iter().filter(|it| it.news.is_departure()).count())
    }

    fn drop_stay(&mut self, member: MemberId) -> Result<(), Halt> {
        let mut groups = self.groups()?;
        if let Some(index) = groups.stays.iter().position(|stay| stay.member == member) {
            groups.stays.remove(index);
            self.put_groups(groups);
        }
        Ok(())
    }

    /// The head says whether there is anything to read.
    fn groups(&self) -> Result<Groups, Halt> {
        if self.head.groups {
            self.copy_of(&Name::Groups)
        } else {
            Ok(Groups::default())
        }
    }

    fn put_groups(&mut self, groups: Groups) {
        self.head.groups = true;
        self.put(Name::Groups, groups);
    }
}
