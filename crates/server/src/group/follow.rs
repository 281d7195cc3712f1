//! A player's socket follows its save's groups. A task of its own does so, which ends with the socket.

use std::{sync::Arc, time::Duration};

use meowdoku_group::{Onlooker, Person};
use meowdoku_save::{
    News, Pass, Save,
    wire::{Follow, Membership, Problem, ServerMessage},
};
use meowdoku_store::DocumentId;
use tokio::sync::{mpsc, watch};

use super::{Follower, GroupPlace, Groups};
use crate::{cached_save::CachedSave, connection::FrameWriter};

const RETRY_AFTER: Duration = Duration::from_secs(1);

/// What a socket last asked to follow. Nothing is kept for one that has never asked.
#[derive(Default)]
pub(crate) struct Following(Option<watch::Sender<Follow>>);

struct Player {
    groups: Arc<Groups>,
    save: DocumentId,
    pass: Pass,
    writer: Arc<FrameWriter>,
    /// Where rooms say that a membership has ended.
    ended: mpsc::UnboundedSender<Membership>,
}

impl Following {
    pub fn set(
        &mut self,
        groups: &Arc<Groups>,
        save: DocumentId,
        pass: Pass,
        writer: &Arc<FrameWriter>,
        wish: Follow,
    ) {
        match &self.0 {
            Some(wishes) => drop(wishes.send(wish)),
            None => {
                let (wishes, latest) = watch::channel(wish);
                let (ended, endings) = mpsc::unbounded_channel();
                let (groups, writer) = (Arc::clone(groups), Arc::clone(writer));
                tokio::spawn(
                    Player {
                        groups,
                        save,
                        pass,
                        writer,
                        ended,
                    }
                    .run(latest, endings),
                );
                self.0 = Some(wishes);
            }
        }
    }
}

impl Player {
    async fn run(
        self,
        mut wishes: watch::Receiver<Follow>,
        mut endings: mpsc::UnboundedReceiver<Membership>,
    ) {
        let mut places = Vec::new();
        loop {
            let wish = *wishes.borrow_and_update();
            // Boxed, so that an idle follower does not hold room for a read.
            let whole = Box::pin(self.enter(wish, &mut places)).await == Ok(true);
            loop {
                tokio::select! {
                    changed = wishes.changed() => if changed.is_ok() { break } else { return },
                    () = tokio::time::sleep(RETRY_AFTER), if !whole => break,
                    Some(ended) = endings.recv() => Box::pin(self.forget(ended)).await,
                }
            }
        }
    }

    /// Takes new places before it gives up the old, so that rooms stay open. False if a group must be tried again.
    async fn enter(&self, wish: Follow, places: &mut Vec<GroupPlace>) -> Result<bool, Problem> {
        let app = &self.groups.app;
        let mut cached = CachedSave::open(app, self.save).await?;
        if cached.save.has_notes() {
            // What is left waiting shows below.
            let _ = self.groups.deliver(self.save).await;
            cached.read(app, Vec::new()).await?;
        }
        let look = |save: &Save| {
            save.role(&self.pass)?;
            Ok((save.memberships()?, save.notes()?))
        };
        let (memberships, mut arrivals) = cached.query(app, look).await?;
        arrivals.retain(|note| {
            matches!(
                note.news,
                News::Found { .. } | News::Join { .. } | News::Moved { .. }
            )
        });

        let mut entered = Vec::new();
        for &Membership { group, member } in &memberships {
            if arrivals.iter().any(|note| note.member == member) {
                self.writer
                    .send_message(&ServerMessage::GroupUnavailable { group });
                continue;
            }
            let on = |date| {
                Onlooker::Member(
                    Person {
                        member,
                        save: self.save.0,
                    },
                    date,
                )
            };
            let follower = Follower {
                writer: Arc::clone(&self.writer),
                onlooker: on(wish.today),
                boards: (wish.boards == Some(group)).then(|| on(wish.day.unwrap_or(wish.today))),
                ended: Some(self.ended.clone()),
            };
            entered.push(self.groups.open(group).enter(follower).await);
        }
        *places = entered;
        Ok(places.len() == memberships.len())
    }

    /// If this fails, the group turns the save away again when it is next followed.
    async fn forget(&self, Membership { group, member }: Membership) {
        let app = &self.groups.app;
        if let Ok(mut cached) = CachedSave::open(app, self.save).await {
            let _ = cached
                .transact(app, |draft| draft.forget_group(group, member))
                .await;
        }
    }
}
