//! A room's loop: take what is waiting, catch up with the store, commit, and show the result.

use std::sync::Arc;

use meowdoku_save::{
    AccessMark, Halt, Name, Scene,
    wire::{ErrorCode, PROTOCOL, Problem, Role, Seat, ServerMessage, Welcome},
};
use meowdoku_store::{Signal, Subscription};
use tokio::sync::mpsc;

use super::{
    Entrant, Event, Submission,
    audience::Audience,
    directory::{Door, INBOX},
    member::{Member, Staging},
    presence::Presence,
};
use crate::{
    app::{App, limit_reached, lock, now, store_failed},
    ledger::Ledger,
    socket::Viewer,
};

pub(super) struct Room {
    app: Arc<App>,
    door: Arc<Door>,
    ledger: Ledger,
    subscription: Option<Subscription>,
    /// The ledger may be behind the store.
    doubtful: bool,
    /// Players and guests.
    members: Vec<Member>,
    audience: Audience,
    presence: Presence,
    /// What the last frames showed: who has access, the selected board, and the guests' board.
    access: Option<AccessMark>,
    selected: Option<Scene>,
    invited: Option<Scene>,
}

pub(super) async fn run(mut room: Box<Room>, mut inbox: mpsc::Receiver<Event>) {
    while let Some(first) = inbox.recv().await {
        // Boxed, so that an idle room does not hold room for a round.
        Box::pin(room.round(first, &mut inbox)).await;
    }
    room.app.rooms.forget(&room.door);
}

impl Room {
    pub fn new(app: &Arc<App>, door: Arc<Door>) -> Box<Self> {
        Box::new(Self {
            app: Arc::clone(app),
            ledger: Ledger::new(app, door.save),
            door,
            subscription: None,
            doubtful: true,
            members: Vec::new(),
            audience: Audience::default(),
            presence: Presence::default(),
            access: None,
            selected: None,
            invited: None,
        })
    }

    async fn round(&mut self, first: Event, inbox: &mut mpsc::Receiver<Event>) {
        let (mut entrants, mut submissions) = (Vec::new(), Vec::new());
        for event in std::iter::once(first)
            .chain(std::iter::from_fn(|| inbox.try_recv().ok()))
            .take(INBOX)
        {
            match event {
                Event::Enter(entrant) => entrants.push(*entrant),
                Event::Submit(submission) => submissions.push(*submission),
                Event::Leave(viewer) => {
                    self.members.retain(|member| !member.is(&viewer));
                    self.audience.remove(&viewer);
                }
                Event::Focus(focus) => self
                    .member(&focus.0)
                    .into_iter()
                    .for_each(|member| member.focus = focus.1),
                Event::Signal(signal) => self.hear(*signal),
                Event::Doubt => self.doubtful = true,
                Event::Tick => self.presence.tick(),
                Event::Drain => {}
            }
        }

        let mut problem = self.serve(&mut entrants, submissions).await.err();
        if self.app.stopping.is_cancelled() {
            problem = Some(Problem::new(
                ErrorCode::Restarting,
                "The server is restarting.",
            ));
        }
        // A page that cannot be kept current is sent away, so that it never looks live while stale.
        if let Some(problem) = problem {
            for entrant in entrants {
                let _ = entrant.admitted.send(Err(problem.clone()));
            }
            self.members
                .drain(..)
                .for_each(|member| member.viewer.outlet.close(problem.clone()));
            self.audience.retain(|_| Err(problem.clone()));
            self.doubtful = true;
        }
        self.show_presence().await;

        let mut status = lock(&self.door.status);
        status.moved |= status.revision != self.ledger.revision();
        status.revision = self.ledger.revision();
        status.shared = self.ledger.save.is_shared();
    }

    fn hear(&mut self, signal: Signal) {
        match signal {
            Signal::Changed(change) => self.doubtful |= !self.ledger.hear(&change),
            Signal::Message(message) => self.presence.hear(&message),
            Signal::Resync => self.doubtful = true,
        }
    }

    async fn serve(
        &mut self,
        entrants: &mut Vec<Entrant>,
        submissions: Vec<Submission>,
    ) -> Result<(), Problem> {
        if self.members.is_empty()
            && self.audience.is_empty()
            && entrants.is_empty()
            && submissions.is_empty()
        {
            return Ok(());
        }
        // Joining reads the store: the tab may have just been acknowledged by another node.
        if self.doubtful || !entrants.is_empty() {
            Box::pin(self.catch_up(entrants)).await?;
        }
        if !submissions.is_empty() {
            self.commit(submissions).await?;
        }
        self.read_for_frames(entrants).await?;
        self.check_access();
        self.show().await?;
        if !entrants.is_empty() {
            Box::pin(self.admit(entrants)).await?;
        }
        let members = &self.members;
        self.ledger
            .save
            .trim(|tab| members.iter().any(|member| member.has_tab(tab)));
        Ok(())
    }

    /// Subscribes before it reads, so that no change can fall between the two.
    async fn catch_up(&mut self, entrants: &[Entrant]) -> Result<(), Problem> {
        if self.subscription.is_none() {
            let door = Arc::clone(&self.door);
            let subscribe = self.app.store.subscribe(door.save, move |signal| {
                door.knock(Event::Signal(Box::new(signal)))
            });
            self.ledger.origin = Some(
                self.subscription
                    .insert(subscribe.await.map_err(store_failed)?)
                    .id(),
            );
        }
        self.ledger
            .read(&self.app, tabs_of(entrants).collect())
            .await?;
        self.doubtful = false;
        Ok(())
    }

    /// Applies all waiting commands in one commit.
    async fn commit(&mut self, mut submissions: Vec<Submission>) -> Result<(), Problem> {
        if !self.ledger.save.is_stored() {
            submissions.retain(|Submission { viewer, batch, .. }| {
                let allowed = if batch.commands.is_empty() {
                    Ok(())
                } else {
                    self.app.throttle.new_save(viewer.address)
                };
                allowed
                    .map_err(|problem| viewer.outlet.close(problem))
                    .is_ok()
            });
        }
        let committed = self.ledger.transact(&self.app, |draft| {
            let mut denied = Vec::new();
            for (
                index,
                Submission {
                    viewer,
                    batch,
                    received,
                },
            ) in submissions.iter().enumerate()
            {
                match draft.commands(viewer.sender(*received), batch) {
                    Err(Halt::Denied(problem)) => denied.push((index, problem)),
                    other => other?,
                }
            }
            Ok(denied)
        });
        let denied = match committed.await {
            Ok(denied) => denied,
            // A full store still serves those who only look.
            Err(problem) => {
                submissions
                    .iter()
                    .for_each(|submission| submission.viewer.outlet.close(problem.clone()));
                return Box::pin(self.catch_up(&[])).await;
            }
        };
        for (index, Submission { viewer, batch, .. }) in submissions.iter().enumerate() {
            match denied.iter().find(|(other, _)| *other == index) {
                Some((_, problem)) if problem.code == ErrorCode::Forbidden => {
                    viewer.outlet.say(&problem.clone().into_message(None))
                }
                Some((_, problem)) => viewer.outlet.close(problem.clone()),
                None => {
                    metrics::counter!("meowdoku_commands_total")
                        .increment(batch.commands.len() as u64);
                    self.member(viewer)
                        .into_iter()
                        .for_each(|member| member.owe_ack(batch));
                }
            }
        }
        Ok(())
    }

    /// Makes sure that the boards and tabs of the next frames are at hand, all of one revision.
    async fn read_for_frames(&mut self, entrants: &[Entrant]) -> Result<(), Problem> {
        let members = &self.members;
        let lacking = self.ledger.query(&self.app, |save| {
            let tabs = members
                .iter()
                .flat_map(Member::tab_names)
                .chain(tabs_of(entrants));
            let mut unread = save.unread_for_frames();
            unread.extend(tabs.filter(|name| !save.has_read(name)));
            if unread.is_empty() {
                Ok(())
            } else {
                Err(Halt::Read(unread))
            }
        });
        lacking.await
    }

    /// Sends away whoever the save, as it is about to be shown, no longer lets in.
    fn check_access(&mut self) {
        let save = &self.ledger.save;
        let access = Some(save.access_mark());
        if self.access == access {
            return;
        }
        self.access = access;
        self.audience
            .retain(|viewer| save.role(&viewer.pass).map(drop));
        self.members.retain(|member| {
            save.role(&member.viewer.pass)
                .map_err(|problem| member.viewer.outlet.close(problem))
                .is_ok()
        });
        self.members
            .iter()
            .for_each(|member| member.show_access(save));
    }

    /// Sends frames to those for whom something changed: first the members, who wait for acks.
    async fn show(&mut self) -> Result<(), Problem> {
        let save = &self.ledger.save;
        let mut selected = Staging::new(save.scene(Role::Player)?, &mut self.selected);
        let has_guests = self.members.iter().any(|member| member.role == Role::Guest);
        if has_guests {
            let mut invited = Staging::new(save.scene(Role::Guest)?, &mut self.invited);
            self.members
                .iter_mut()
                .filter(|member| member.role == Role::Guest)
                .for_each(|guest| guest.show(save, &mut invited));
        } else {
            self.invited = None;
        }
        self.members
            .iter_mut()
            .filter(|member| member.role == Role::Player)
            .for_each(|player| player.show(save, &mut selected));
        if !self.audience.is_empty() {
            Box::pin(self.audience.show(&selected.shared_frames())).await;
        }
        Ok(())
    }

    async fn admit(&mut self, entrants: &mut Vec<Entrant>) -> Result<(), Problem> {
        let mut first_sight = Staging::new(self.ledger.save.scene(Role::Player)?, &mut None);
        let mut visitors = Vec::new();
        for Entrant {
            viewer,
            hello,
            admitted,
        } in entrants.drain(..)
        {
            let save = &self.ledger.save;
            let role = save
                .role(&viewer.pass)
                .and_then(|role| self.check_room_for(role));
            let Ok(role) = role else {
                let _ = admitted.send(role);
                continue;
            };
            // A socket that has gone meanwhile may have sent its last event already.
            if admitted.send(Ok(role)).is_err() {
                continue;
            }
            viewer.outlet.say(&ServerMessage::Welcome(Welcome {
                protocol: PROTOCOL,
                role,
                save: self.ledger.id().to_string(),
                seat: Seat::of(&hello.tab),
                now: now(),
                release: self.app.assets.release.clone(),
            }));
            if role == Role::Spectator {
                first_sight
                    .shared_frames()
                    .iter()
                    .for_each(|frame| viewer.outlet.send(frame));
                self.presence.greet_spectator(&viewer);
                self.audience.add(viewer);
                continue;
            }
            let mut member = Member::new(Arc::clone(&viewer), role, hello);
            if role == Role::Guest {
                let scene = save.scene(role)?;
                self.invited = Some(scene.clone());
                member.show(save, &mut Staging::new(scene, &mut None));
            } else {
                member.show(save, &mut first_sight);
                member.show_access(save);
                visitors.push(viewer);
            }
            self.members.reserve_exact(1);
            self.members.push(member);
        }
        self.note_visits(&visitors).await;
        Ok(())
    }

    /// A visit renews the save's expiry. If the store is too full for that, the next one will.
    async fn note_visits(&mut self, visitors: &[Arc<Viewer>]) {
        let (before, now) = (self.ledger.revision(), now());
        let noted = self.ledger.transact(&self.app, |draft| {
            visitors
                .iter()
                .for_each(|viewer| draft.visit(viewer.sender(now)));
            Ok(())
        });
        if noted.await.is_err() || self.ledger.revision() != before {
            self.door.knock(Event::Doubt);
        }
    }

    fn check_room_for(&self, role: Role) -> Result<Role, Problem> {
        let limits = &self.app.limits;
        if role == Role::Spectator {
            if self.audience.len() + self.presence.watchers_elsewhere()
                >= limits.max_spectators.get() as usize
            {
                return Err(limit_reached(
                    "max-spectators",
                    "This game has as many spectators as it can take.",
                ));
            }
        } else if self
            .members
            .iter()
            .filter(|member| member.role == role)
            .count()
            >= limits.max_sockets_per_save.get() as usize
        {
            return Err(limit_reached(
                "max-sockets-per-save",
                "This game is open in too many tabs. Close one.",
            ));
        }
        Ok(role)
    }

    async fn show_presence(&mut self) {
        if !self.ledger.save.is_shared() && !self.presence.is_live() {
            return;
        }
        let invited = self.invited.as_ref().map(Scene::puzzle);
        let update = self.presence.update(
            self.ledger.save.is_shared(),
            &mut self.members,
            &self.audience,
            invited,
        );
        if let (Some(message), Some(subscription)) = (Box::pin(update).await, &self.subscription)
            // In an outage this would only wait, and presence is allowed to be lost.
            && !self.doubtful
        {
            let _ = Box::pin(
                self.app
                    .store
                    .publish(self.ledger.id(), subscription.id(), message),
            )
            .await;
        }
    }

    fn member(&mut self, viewer: &Arc<Viewer>) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.is(viewer))
    }
}

fn tabs_of(entrants: &[Entrant]) -> impl Iterator<Item = Name> {
    entrants
        .iter()
        .map(|entrant| Name::Tab(entrant.hello.tab.clone()))
}
