//! A room's loop: take what is waiting, catch up with the store, commit, and show the result.

use std::sync::Arc;

use meowdoku_save::{
    Halt, Name,
    wire::{ErrorCode, Problem},
};
use meowdoku_store::Signal;
use tokio::sync::mpsc;

use super::{
    Entrant, Event, Room, Rooms, Submission, Viewer,
    audience::Audience,
    directory::{INBOX, RoomHandle},
    member::Member,
    presence::Presence,
};
use crate::{
    cached_save::CachedSave,
    problems::{restarting, store_failed, store_unavailable},
    system::lock,
};

pub(super) async fn run(mut room: Box<Room>, mut inbox: mpsc::Receiver<Event>) {
    while let Some(first) = inbox.recv().await {
        // Boxed, so that an idle room does not hold room for a round.
        Box::pin(room.round(first, &mut inbox)).await;
    }
}

/// A room ends with viewers still in it only by a panic. They reconnect to a new one.
impl Drop for Room {
    fn drop(&mut self) {
        self.send_everyone_away(&store_unavailable());
        self.rooms.forget(&self.handle);
    }
}

impl Room {
    pub(super) fn new(rooms: &Arc<Rooms>, handle: Arc<RoomHandle>) -> Box<Self> {
        Box::new(Self {
            app: Arc::clone(&rooms.app),
            rooms: Arc::clone(rooms),
            cached: CachedSave::new(&rooms.app, handle.save),
            handle,
            subscription: None,
            stale: true,
            members: Vec::new(),
            audience: Audience::default(),
            presence: Presence::default(),
            publisher: None,
            relay: None,
            access: None,
            selected: None,
            invited: None,
        })
    }

    async fn round(&mut self, first: Event, inbox: &mut mpsc::Receiver<Event>) {
        let (mut entrants, mut submissions) = (Vec::new(), Vec::new());
        let mut relay_due = false;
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
                    self.handle.withdraw(&viewer);
                }
                Event::Focus(focus) => self
                    .member(&focus.0)
                    .into_iter()
                    .for_each(|member| member.focus = focus.1),
                Event::Signal(signal) => self.hear(*signal),
                Event::Reread => self.stale = true,
                Event::Tick => {
                    self.presence.tick();
                    self.repeat_tally();
                }
                Event::Relay => relay_due = true,
                Event::Renamed | Event::Drain => {}
            }
        }

        let mut problem = self.serve(&mut entrants, submissions).await.err();
        if self.app.stopping.is_cancelled() {
            problem = Some(restarting());
        }
        // A page that cannot be kept current is sent away, so that it never looks live while stale.
        if let Some(problem) = problem {
            if matches!(
                problem.code,
                ErrorCode::DamagedSave | ErrorCode::NewerFormat
            ) {
                tracing::warn!(save = %self.handle.save, "{problem}");
            }
            for entrant in entrants {
                let _ = entrant.admitted.send(Err(problem.clone()));
            }
            self.send_everyone_away(&problem);
            self.stale = true;
        }
        if self.cached.save.has_notes() {
            self.rooms.groups.deliver_soon(self.handle.save);
        }
        self.show_presence().await;
        if self.relay.is_some() {
            Box::pin(self.relay_reactions(relay_due)).await;
        }

        let mut status = lock(&self.handle.status);
        status.moved |= status.revision != self.cached.revision();
        status.revision = self.cached.revision();
        status.shared = self.cached.save.is_shared();
    }

    fn send_everyone_away(&mut self, problem: &Problem) {
        self.members
            .drain(..)
            .for_each(|member| member.viewer.writer.close(problem.clone()));
        self.audience.retain(|_| Err(problem.clone()));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty() && self.audience.is_empty()
    }

    fn hear(&mut self, signal: Signal) {
        match signal {
            Signal::Changed(change) => self.stale |= !self.cached.hear(&change),
            Signal::Message(message) => {
                self.presence.hear(&message);
                self.hear_reactions(&message);
            }
            Signal::Resync => self.stale = true,
        }
    }

    async fn serve(
        &mut self,
        entrants: &mut Vec<Entrant>,
        submissions: Vec<Submission>,
    ) -> Result<(), Problem> {
        if self.is_empty() && entrants.is_empty() && submissions.is_empty() {
            return Ok(());
        }
        // Joining reads the store: the tab may have just been acknowledged by another node.
        if self.stale || !entrants.is_empty() {
            Box::pin(self.catch_up(entrants)).await?;
        }
        if !submissions.is_empty() {
            self.commit(submissions).await?;
            // A page that closes the tally and asks again in one go has dropped it.
            self.repeat_tally();
        }
        self.read_for_frames(entrants).await?;
        self.check_access();
        self.turn_away_strangers(entrants);
        // So it is with a deleted save, which has no board to show.
        if self.is_empty() && entrants.is_empty() {
            return Ok(());
        }
        self.show().await?;
        if !entrants.is_empty() {
            Box::pin(self.admit(entrants)).await?;
        }
        let members = &self.members;
        self.cached
            .save
            .trim(|tab| members.iter().any(|member| member.has_tab(tab)));
        Ok(())
    }

    /// Subscribes before it reads, so that no change can fall between the two.
    pub(super) async fn catch_up(&mut self, entrants: &[Entrant]) -> Result<(), Problem> {
        if self.subscription.is_none() {
            let handle = Arc::clone(&self.handle);
            let subscribe = self.app.store.subscribe(handle.save, move |signal| {
                handle.notify(Event::Signal(Box::new(signal)))
            });
            self.cached.origin = Some(
                self.subscription
                    .insert(subscribe.await.map_err(store_failed)?)
                    .id(),
            );
        }
        self.cached
            .read(&self.app, tabs_of(entrants).collect())
            .await?;
        self.stale = false;
        Ok(())
    }

    /// Makes sure that the boards and tabs of the next frames are at hand, all of one revision.
    async fn read_for_frames(&mut self, entrants: &[Entrant]) -> Result<(), Problem> {
        let members = &self.members;
        let lacking = self.cached.query(&self.app, |save| {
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

    pub(super) fn member(&mut self, viewer: &Arc<Viewer>) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.is(viewer))
    }
}

fn tabs_of(entrants: &[Entrant]) -> impl Iterator<Item = Name> {
    entrants
        .iter()
        .map(|entrant| Name::Tab(entrant.hello.tab.clone()))
}
