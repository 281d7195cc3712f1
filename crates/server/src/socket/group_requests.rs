//! Answers a player's requests about groups and races. Joining and leaving are stored in the save first
//! and reach the group as notes, so that no commit spans two documents.

use std::{sync::Arc, time::Duration};

use meowdoku_core::Puzzle;
use meowdoku_group::{Group, Moment, Person, Present, no_such_group};
use meowdoku_save::{
    Digest, Draft, Halt, Key, Layout, Nickname, Sender, say,
    wire::{Answer, ErrorCode, GroupAsk, GroupId, Id, MemberId, Origin, Problem, Request},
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

/// A player whose right to ask has just been checked, and their save as it was then.
pub(super) struct Asker<'a> {
    pub app: &'a App,
    pub groups: &'a Arc<Groups>,
    pub viewer: &'a Viewer,
    pub cached: CachedSave,
}

impl Asker<'_> {
    pub async fn answer(mut self, request: Request) -> Result<Answer, Problem> {
        match request {
            Request::Name { name } => {
                let name = Nickname::person(&name)?;
                self.change(|draft, sender| draft.set_name(sender, &name))
                    .await?;
            }
            Request::NewGroup {
                nonce,
                name,
                your_name,
            } => {
                return self
                    .found(
                        &nonce,
                        Nickname::group(&name)?,
                        Nickname::person(&your_name)?,
                    )
                    .await;
            }
            Request::PreviewGroup { key } => return self.preview(&key).await,
            Request::JoinGroup { key, your_name } => {
                return self.join(&key, Nickname::person(&your_name)?).await;
            }
            Request::LeaveGroup { group } => {
                self.change(|draft, sender| draft.leave_group(sender, group))
                    .await?;
            }
            Request::OpenRace { group, race } => self.open_race(group, race).await?,
            Request::GiveUp { group, race } => {
                self.change(|draft, sender| draft.give_up(sender, group, race))
                    .await?;
            }
            Request::Group { group, ask } => return self.ask(group, ask).await,
            other => unreachable!("{other:?} is not about groups"),
        }
        Ok(Answer::Done)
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
    async fn found(
        &mut self,
        nonce: &Id,
        group_name: Nickname,
        name: Nickname,
    ) -> Result<Answer, Problem> {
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

    async fn preview(&mut self, key: &str) -> Result<Answer, Problem> {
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

    async fn join(&mut self, key: &str, name: Nickname) -> Result<Answer, Problem> {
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
    async fn open_race(&mut self, group: GroupId, race: u32) -> Result<(), Problem> {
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

    async fn ask(&mut self, id: GroupId, ask: GroupAsk) -> Result<Answer, Problem> {
        let who = self.person(id).await?.ok_or_else(no_such_group)?;
        let (app, open) = (self.app, self.groups.open(id));
        match ask {
            GroupAsk::Links => {
                let (join, watch) = open.read().await?.links(who)?;
                let page = &self.viewer.page;
                return Ok(Answer::GroupLinks {
                    join: app.site.link(page, "group", join.expose()),
                    watch: app.site.stage_link(page, "races", watch.expose()),
                });
            }
            GroupAsk::Table { date } => {
                let group = open.read().await?;
                group.require_member(who)?;
                return Ok(Answer::Table {
                    table: group.table(date, &Present::default()),
                });
            }
            GroupAsk::Replay { date, member } => {
                let (save, puzzle) =
                    open.read()
                        .await?
                        .solve_to_replay(who, date, member, app.store.now())?;
                let mut theirs = CachedSave::open(app, DocumentId(save)).await?;
                let found = theirs
                    .query(app, |save| save.first_solve_replay(puzzle))
                    .await?;
                let recording = found.ok_or_else(|| {
                    Problem::new(
                        ErrorCode::NotFound,
                        say!(
                            "error.group.no-replay",
                            "That solve can no longer be replayed."
                        ),
                    )
                })?;
                app.throttle.job(self.viewer.address)?;
                return app
                    .workers
                    .for_request(|| Answer::Replay(recording.replay()))
                    .await;
            }
            GroupAsk::Go { race } => self.go(&open, who, race).await?,
            ask => {
                open.transact(self.cached.author, |group, moment| {
                    change_group(group, who, &ask, moment, &open)
                })
                .await?
            }
        }
        Ok(Answer::Done)
    }

    async fn go(&self, open: &OpenGroup, who: Person, race: u32) -> Result<(), Problem> {
        let app = self.app;
        let Some((size, grade)) = open
            .read()
            .await?
            .puzzle_to_make(who, race, app.store.now())?
        else {
            return Ok(());
        };
        app.throttle.job(self.viewer.address)?;
        let rows = app.ready_puzzles.take(size, grade).await?.rows;
        let solve =
            move || Layout::new(Puzzle::from_rows(&rows).ok()?, None, Origin::Generated).ok();
        let layout = app
            .workers
            .for_request(solve)
            .await?
            .ok_or_else(store_unavailable)?;
        open.transact(self.cached.author, |group, moment| {
            group.go(who, race, &layout, moment.now)
        })
        .await
    }
}

fn change_group(
    group: &mut Group,
    who: Person,
    ask: &GroupAsk,
    moment: Moment,
    open: &OpenGroup,
) -> Result<(), Problem> {
    let now = moment.now;
    match *ask {
        GroupAsk::Rename { ref name } => group.rename(who, Nickname::group(name)?),
        GroupAsk::Remove { member } => group.remove(who, member, moment),
        GroupAsk::ReplaceLinks => group.replace_links(who, moment),
        GroupAsk::HandOver { member } => group.hand_over(who, member),
        GroupAsk::Delete => group.delete(who),
        GroupAsk::StartRace { size, grade, limit } => {
            group.start_race(who, size, grade, limit, now)
        }
        GroupAsk::JoinRace { race } => group.join_race(who, race, now),
        GroupAsk::LeaveRace { race } => group.leave_race(who, race, now),
        GroupAsk::NextRound { race, size, grade } => group.next_round(who, race, size, grade, now),
        GroupAsk::TakeOver { race } => {
            group.take_over(who, race, |member| open.is_here(member), now)
        }
        GroupAsk::EndRace { race } => group.end_race(who, race, now),
        GroupAsk::Links
        | GroupAsk::Table { .. }
        | GroupAsk::Replay { .. }
        | GroupAsk::Go { .. } => unreachable!("it needs more than the group"),
    }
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
