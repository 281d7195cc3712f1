//! Who is in a group, and what its maker may do.

use std::sync::Arc;

use meowdoku_save::{
    Digest, Key, Nickname, say,
    wire::{ErrorCode, MemberId, Problem},
};

use crate::{
    Group, Moment, no_such_group,
    parts::{FORMAT, Head, Member, Secret},
};

/// The most people in one group.
pub(crate) const MAX_MEMBERS: usize = 100;
/// A note is repeated within seconds, if at all, so few departures need remembering.
const MAX_DEPARTED: usize = 200;

/// Who a save says that it is in a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Person {
    /// The id that the save holds.
    pub member: MemberId,
    /// The save's own id.
    pub save: [u8; 16],
}

impl Group {
    /// Refuses anyone who is not a member now.
    pub fn require_member(&self, who: Person) -> Result<(), Problem> {
        let found = self.member(who.member).filter(|it| it.save == who.save);
        found.map(drop).ok_or_else(no_such_group)
    }

    /// The name and size of the group, for the holder of its link.
    pub fn preview(&self, secret: Digest) -> Result<(Nickname, usize), Problem> {
        let head = self
            .head
            .as_ref()
            .filter(|head| self.key(head.join).digest() == secret);
        let head = head.ok_or_else(|| {
            Problem::new(
                ErrorCode::BadKey,
                say!("error.group.link", "This group link does not work. It may have been replaced, so ask for a new one."),
            )
        })?;
        Ok((head.name.clone(), head.members.len()))
    }

    /// Refuses a link that does not work, or one more than the group can hold.
    pub fn require_place(&self, secret: Digest) -> Result<(), Problem> {
        if self.preview(secret)?.1 < MAX_MEMBERS {
            return Ok(());
        }
        Err(Problem::new(
            ErrorCode::Limit,
            say!(
                "error.group.full",
                "This group is full. It can hold {limit} people.",
                limit = MAX_MEMBERS
            ),
        ))
    }

    /// The keys of the group link and of the watch link.
    pub fn links(&self, who: Person) -> Result<(Key, Key), Problem> {
        self.require_member(who)?;
        let head = self.head()?;
        Ok((self.key(head.join), self.key(head.watch)))
    }

    /// Gives the group another name.
    pub fn rename(&mut self, who: Person, name: Nickname) -> Result<(), Problem> {
        self.head_for_maker(who)?.name = name;
        Ok(())
    }

    /// Ends both links, and makes new ones.
    pub fn replace_links(&mut self, who: Person, moment: Moment) -> Result<(), Problem> {
        let head = self.head_for_maker(who)?;
        (head.join, head.watch) = Secret::pair(moment.seed);
        Ok(())
    }

    /// Takes a member out. They know the links, so those are replaced.
    pub fn remove(&mut self, who: Person, member: MemberId, moment: Moment) -> Result<(), Problem> {
        self.head_for_maker(who)?;
        if self.member(member).is_some() {
            self.replace_links(who, moment)?;
            self.depart(member);
        }
        Ok(())
    }

    /// Makes another member the maker.
    pub fn hand_over(&mut self, who: Person, member: MemberId) -> Result<(), Problem> {
        self.require_member(who)?;
        self.member(member).ok_or_else(no_such_member)?;
        if self.head()?.maker != member {
            self.head_for_maker(who)?.maker = member;
        }
        Ok(())
    }

    /// Deletes the group, with all its names and results.
    pub fn delete(&mut self, who: Person) -> Result<(), Problem> {
        if !self.deleted {
            self.head_for_maker(who)?;
            self.erase();
        }
        Ok(())
    }

    pub(crate) fn member(&self, id: MemberId) -> Option<&Member> {
        self.head.as_ref()?.members.iter().find(|it| it.id == id)
    }

    pub(crate) fn key(&self, secret: Secret) -> Key {
        Key::new(self.id.0, secret.0)
    }

    pub(crate) fn found(
        &mut self,
        who: Person,
        group_name: &Nickname,
        name: &Nickname,
        moment: Moment,
    ) -> Result<(), Problem> {
        if self.deleted || self.head.is_some() {
            return Err(no_such_group());
        }
        let (join, watch) = Secret::pair(moment.seed);
        self.head = Some(Arc::new(Head {
            format: FORMAT,
            name: group_name.clone(),
            maker: who.member,
            join,
            watch,
            members: Vec::new(),
            departed: Vec::new(),
            races: 0,
        }));
        self.admit(who, name)
    }

    pub(crate) fn admit(&mut self, who: Person, name: &Nickname) -> Result<(), Problem> {
        if self.head()?.departed.contains(&who.member) {
            return Err(no_such_group());
        }
        // A save that was rolled back has forgotten its earlier stay.
        let earlier = self
            .head()?
            .members
            .iter()
            .find(|it| it.save == who.save)
            .map(|it| it.id);
        let head = self.head_mut()?;
        let free = |colour: &u8| head.members.iter().all(|it| it.colour != *colour);
        let colour = (0..u8::MAX).find(free).unwrap_or_default();
        head.members.push(Member {
            id: who.member,
            save: who.save,
            moved_at: 0,
            name: name.clone(),
            named_at: 0,
            colour,
        });
        earlier.into_iter().for_each(|member| self.depart(member));
        Ok(())
    }

    /// Takes a member's name and results out.
    pub(crate) fn depart(&mut self, member: MemberId) {
        let Ok(head) = self.head_mut() else { return };
        head.members.retain(|it| it.id != member);
        if !head.departed.contains(&member) {
            head.departed.push(member);
            head.departed
                .drain(..head.departed.len().saturating_sub(MAX_DEPARTED));
        }
        let Some(eldest) = head.members.first() else {
            return self.erase();
        };
        if head.maker == member {
            head.maker = eldest.id;
        }
        let maker = head.maker;
        for day in self.days.values_mut().map(Arc::make_mut) {
            day.entries.retain(|it| it.member != member);
        }
        for race in self.races.values_mut().map(Arc::make_mut) {
            race.racers.retain(|it| it.member != member);
            if race.caller == member {
                race.caller = race.racers.first().map_or(maker, |it| it.member);
            }
        }
    }

    fn erase(&mut self) {
        *self = Self {
            deleted: true,
            ..Self::absent(self.id)
        };
    }

    fn head_for_maker(&mut self, who: Person) -> Result<&mut Head, Problem> {
        self.require_member(who)?;
        if self.head()?.maker != who.member {
            return Err(Problem::new(
                ErrorCode::Forbidden,
                say!(
                    "error.group.not-maker",
                    "Only the group's maker can do that."
                ),
            ));
        }
        self.head_mut()
    }
}

pub(crate) fn no_such_member() -> Problem {
    Problem::new(
        ErrorCode::NotFound,
        say!("error.group.no-member", "That person is not in this group."),
    )
}
