//! Answers a player's requests about groups and races. Joining and leaving are stored in the save first
//! and reach the group as notes, so that no commit spans two documents.

use std::{sync::Arc, time::Duration};

use jiff::civil::Date;
use meowdoku_core::Puzzle;
use meowdoku_group::{Group, Moment, Person, Present, no_such_group};
use meowdoku_save::{
    Digest, Draft, Halt, Key, Layout, Nickname, Sender, say,
    wire::{Answer, ErrorCode, GroupAsk, GroupId, Id, MemberId, Origin, Problem},
};
use meowdoku_store::DocumentId;

use crate::{
    app::App,
    cached_save::CachedSave,
    group::{Groups, OpenGroup},
    problems::store_unavailable,
    room::Viewer,
};

/// About what a new group takes in the store, beyond the note that founds it.
const NEW_GROUP_BYTES: usize = 500;

type GroupChange<'a> = &'a (dyn Fn(&mut Group, Moment) -> Result<(), Problem> + Sync);

/// A player whose right to ask has just been checked, and their save as it was then.
pub(super) struct Asker<'a> {
    pub app: &'a App,
    pub groups: &'a Arc<Groups>,
    pub viewer: &'a Viewer,
    pub cached: CachedSave,
}

impl Asker<'_> {
    pub async fn set_name(mut self, name: &str) -> Result<(), Problem> {
        let name = Nickname::person(name)?;
        self.change(|draft, sender| draft.set_name(sender, &name))
            .await
    }

    pub async fn leave(mut self, group: GroupId) -> Result<(), Problem> {
        self.change(|draft, sender| draft.leave_group(sender, group))
            .await
    }

    pub async fn give_up(mut self, group: GroupId, race: u32) -> Result<(), Problem> {
        self.change(|draft, sender| draft.give_up(sender, group, race))
            .await
    }

    async fn change<T>(
        &mut self,
        mut change: impl FnMut(&mut Draft, Sender) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        let (app, viewer) = (self.app, self.viewer);
        let changed = self
            .cached
            .transact(app, |draft| change(draft, viewer.sender(app.store.now())));
        changed.await
    }

    /// Who the save says that it is in a group. The group has the last word.
    async fn person(&mut self, group: GroupId) -> Result<Option<Person>, Problem> {
        let memberships = self
            .cached
            .query(self.app, |save| save.memberships())
            .await?;
        let found = memberships.into_iter().find(|it| it.group == group);
        Ok(found.map(|it| Person {
            member: it.member,
            save: self.cached.id().0,
        }))
    }

    /// The same request makes the same group, so a repeat makes no second one.
    pub async fn found(
        mut self,
        nonce: &Id,
        group_name: &str,
        name: &str,
    ) -> Result<Answer, Problem> {
        let (group_name, name) = (Nickname::group(group_name)?, Nickname::person(name)?);
        let seed = format!("{}/{nonce}", self.cached.id());
        let group = GroupId(Digest::of("group", seed.as_bytes()).prefix());
        if self.person(group).await?.is_none() {
            let (app, address) = (self.app, self.viewer.address);
            app.throttle.new_save(address)?;
            app.throttle
                .grow(&app.store, address, NEW_GROUP_BYTES)
                .await?;
        }
        let member = self
            .change(|draft, sender| draft.found_group(sender, group, &group_name, &name))
            .await?;
        self.arrive(group, member).await
    }

    pub async fn preview(mut self, key: &str) -> Result<Answer, Problem> {
        let (group, secret) = read_link(key)?;
        let stored = self.groups.open(group).read().await?;
        let (name, members) = stored.preview(secret)?;
        let already = self
            .person(group)
            .await?
            .is_some_and(|who| stored.require_member(who).is_ok());
        Ok(Answer::GroupPreview {
            group,
            name,
            members,
            already,
        })
    }

    pub async fn join(mut self, key: &str, name: &str) -> Result<Answer, Problem> {
        let name = Nickname::person(name)?;
        let (group, secret) = read_link(key)?;
        // An earlier try, or a Leave, may still be waiting.
        if self.cached.save.has_notes() {
            self.groups
                .deliver_to(self.cached.id(), |it| it == group)
                .await?;
            self.cached.read(self.app, Vec::new()).await?;
        }
        let (open, known) = (self.groups.open(group), self.person(group).await?);
        let stored = open.read().await?;
        let ended = known.filter(|&who| stored.require_member(who).is_err());
        if known.is_none() || ended.is_some() {
            stored.require_place(secret)?;
        }
        let joined = self.change(|draft, sender| {
            ended
                .iter()
                .try_for_each(|who| draft.forget_group(group, who.member))?;
            draft.join_group(sender, group, secret, &name)
        });
        let member = joined.await?;
        self.arrive(group, member).await
    }

    /// Answers once the group has the member, whichever courier took the note.
    async fn arrive(&self, group: GroupId, member: MemberId) -> Result<Answer, Problem> {
        let (open, save) = (self.groups.open(group), self.cached.id());
        let refused = self.groups.deliver_to(save, |it| it == group).await?;
        if let Some((.., problem)) = refused.into_iter().find(|(_, who, _)| *who == member) {
            return Err(problem);
        }
        open.read().await?.require_member(Person {
            member,
            save: save.0,
        })?;
        Ok(Answer::Joined { group })
    }

    /// Waits for zero, and puts the puzzle in the racer's save.
    pub async fn open_race(mut self, group: GroupId, race: u32) -> Result<(), Problem> {
        let who = self.person(group).await?.ok_or_else(no_such_group)?;
        let open = self.groups.open(group);
        loop {
            let (stored, now) = (open.read().await?, self.app.store.now());
            let Some(starts) = stored.zero_for(who, race, now)? else {
                return Ok(());
            };
            if let Some(layout) = stored.race_puzzle(now) {
                return self
                    .change(|draft, sender| draft.open_race(sender, layout))
                    .await;
            }
            tokio::time::sleep(Duration::from_millis(starts.saturating_sub(now).max(1))).await;
        }
    }

    pub async fn ask(mut self, id: GroupId, ask: GroupAsk) -> Result<Answer, Problem> {
        let who = self.person(id).await?.ok_or_else(no_such_group)?;
        let open = &*self.groups.open(id);
        let change: GroupChange = match ask {
            GroupAsk::Links => return self.links(open, who).await,
            GroupAsk::Table { date } => return table(open, who, date).await,
            GroupAsk::Replay { date, member } => return self.replay(open, who, date, member).await,
            GroupAsk::Rename { ref name } => {
                &move |group, _| group.rename(who, Nickname::group(name)?)
            }
            GroupAsk::Remove { member } => &move |group, at| group.remove(who, member, at),
            GroupAsk::ReplaceLinks => &move |group, at| group.replace_links(who, at),
            GroupAsk::HandOver { member } => &move |group, _| group.hand_over(who, member),
            GroupAsk::Delete => &move |group, _| group.delete(who),
            GroupAsk::StartRace { size, grade, limit } => {
                &move |group, at| group.start_race(who, size, grade, limit, at.now)
            }
            GroupAsk::JoinRace { race } => &move |group, at| group.join_race(who, race, at.now),
            GroupAsk::LeaveRace { race } => &move |group, at| group.leave_race(who, race, at.now),
            GroupAsk::Go { race } => match self.make_puzzle(open, who, race).await? {
                Some(layout) => &move |group, at| group.go(who, race, &layout, at.now),
                None => return Ok(Answer::Done),
            },
            GroupAsk::NextRound { race, size, grade } => {
                &move |group, at| group.next_round(who, race, size, grade, at.now)
            }
            GroupAsk::TakeOver { race } => {
                &move |group, at| group.take_over(who, race, |it| open.is_here(it), at.now)
            }
            GroupAsk::EndRace { race } => &move |group, at| group.end_race(who, race, at.now),
        };
        open.transact(self.cached.author, change).await?;
        Ok(Answer::Done)
    }

    async fn links(&self, open: &OpenGroup, who: Person) -> Result<Answer, Problem> {
        let (join, watch) = open.read().await?.links(who)?;
        let (site, page) = (&self.app.site, &self.viewer.page);
        Ok(Answer::GroupLinks {
            join: site.link(page, "group", join.expose()),
            watch: site.stage_link(page, "races", watch.expose()),
        })
    }

    async fn replay(
        &self,
        open: &OpenGroup,
        who: Person,
        date: Date,
        member: MemberId,
    ) -> Result<Answer, Problem> {
        let (app, group) = (self.app, open.read().await?);
        let (save, puzzle) = group.solve_to_replay(who, date, member, app.store.now())?;
        let mut theirs = CachedSave::open(app, DocumentId(save)).await?;
        let found = theirs.query(app, |save| save.first_solve_replay(puzzle));
        let recording = found.await?.ok_or_else(|| {
            let why = say!(
                "error.group.no-replay",
                "That solve can no longer be replayed."
            );
            Problem::new(ErrorCode::NotFound, why)
        })?;
        app.throttle.job(self.viewer.address)?;
        app.workers
            .for_request(|| Answer::Replay(recording.replay()))
            .await
    }

    /// The puzzle for a race, unless it has started already.
    async fn make_puzzle(
        &self,
        open: &OpenGroup,
        who: Person,
        race: u32,
    ) -> Result<Option<Layout>, Problem> {
        let (app, mut group) = (self.app, open.read().await?);
        let Some((size, grade)) = group.puzzle_to_make(who, race, app.store.now())? else {
            return Ok(None);
        };
        app.throttle.job(self.viewer.address)?;
        let rows = app.ready_puzzles.take(size, grade).await?.rows;
        let solve =
            move || Layout::new(Puzzle::from_rows(&rows).ok()?, None, Origin::Generated).ok();
        let layout = app.workers.for_request(solve).await?;
        layout.map(Some).ok_or_else(store_unavailable)
    }
}

async fn table(open: &OpenGroup, who: Person, date: Date) -> Result<Answer, Problem> {
    let group = open.read().await?;
    group.require_member(who)?;
    let table = group.table(date, &Present::default());
    Ok(Answer::Table { table })
}

fn read_link(key: &str) -> Result<(GroupId, Digest), Problem> {
    let key: Key = key.trim().parse().map_err(|_| {
        Problem::new(
            ErrorCode::BadKey,
            say!(
                "error.partial-link",
                "This link is not complete. Ask for a new one."
            ),
        )
    })?;
    Ok((GroupId(key.save()), key.digest()))
}
