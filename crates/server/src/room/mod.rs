//! A room is the one task that a node runs for an open save. It keeps the save cached, commits
//! whatever commands are waiting in one go, and then sends everyone the new frame.

mod admit;
mod audience;
mod commit;
mod directory;
mod history;
mod member;
mod presence;
mod reactions;
mod relay;
mod scene_frames;
mod show;
mod task;
mod timers;
mod viewer;

use std::sync::Arc;

use meowdoku_save::{
    AccessMark, Scene,
    wire::{Commands, Focus, Hello, Problem, Role, SharedLink},
};
use meowdoku_store::{DocumentId, Signal, Subscription};
use tokio::sync::{mpsc, oneshot};

use self::{
    audience::Audience, directory::RoomHandle, history::SharedHistory, member::Member,
    presence::Presence, relay::Relay,
};
pub(crate) use self::{directory::Rooms, viewer::Viewer};
use crate::{app::App, cached_save::CachedSave, problems::store_unavailable, publisher::Publisher};

struct Room {
    app: Arc<App>,
    rooms: Arc<Rooms>,
    handle: Arc<RoomHandle>,
    cached: CachedSave,
    subscription: Option<Subscription>,
    /// The cached save may be behind the store.
    stale: bool,
    /// Players and guests.
    members: Vec<Member>,
    audience: Audience,
    presence: Presence,
    /// Made when the save is first shared.
    publisher: Option<Publisher>,
    /// Kept while the save has a watch link.
    relay: Option<Box<Relay>>,
    /// What the last frames showed: who has access, the selected board, and the guests' board.
    access: Option<AccessMark>,
    selected: Option<Scene>,
    invited: Option<Scene>,
}

/// What a room is told. A channel holds room for 32 at a time, so anything large is boxed.
enum Event {
    Enter(Box<Entrant>),
    Leave(Arc<Viewer>),
    Submit(Box<Submission>),
    Focus(Box<(Arc<Viewer>, Focus)>),
    /// A guest has taken another name.
    Renamed,
    /// Time to pass on the cheers and pointing that have gathered.
    Relay,
    Signal(Box<Signal>),
    /// The store may hold something newer than the room does.
    Reread,
    /// Time to repeat this node's presence and let others' expire.
    Tick,
    Drain,
}

struct Entrant {
    viewer: Arc<Viewer>,
    hello: Hello,
    /// For a stage: its watch link.
    link: Option<SharedLink>,
    admitted: oneshot::Sender<Result<Role, Problem>>,
}

struct Submission {
    viewer: Arc<Viewer>,
    batch: Commands,
    received: u64,
}

/// A socket's place in a room. The room lives for as long as anyone has one.
#[derive(Clone)]
pub(crate) struct Place {
    handle: Arc<RoomHandle>,
    pub viewer: Arc<Viewer>,
    room: mpsc::Sender<Event>,
}

impl Place {
    pub fn save(&self) -> DocumentId {
        self.handle.save
    }

    pub fn history(&self) -> &SharedHistory {
        &self.handle.history
    }

    /// Returns once the viewer has been sent its first frame.
    pub async fn enter(&self, hello: Hello, link: Option<SharedLink>) -> Result<Role, Problem> {
        let (admitted, answer) = oneshot::channel();
        self.tell(Event::Enter(Box::new(Entrant {
            viewer: Arc::clone(&self.viewer),
            hello,
            link,
            admitted,
        })))
        .await;
        answer.await.unwrap_or_else(|_| Err(store_unavailable()))
    }

    pub async fn submit(&self, batch: Commands, received: u64) {
        self.tell(Event::Submit(Box::new(Submission {
            viewer: Arc::clone(&self.viewer),
            batch,
            received,
        })))
        .await;
    }

    pub async fn focus(&self, focus: Focus) {
        self.tell(Event::Focus(Box::new((Arc::clone(&self.viewer), focus))))
            .await;
    }

    pub async fn rename(&self, typed: &str) -> Result<(), Problem> {
        self.viewer.rename(typed)?;
        self.tell(Event::Renamed).await;
        Ok(())
    }

    pub async fn leave(self) {
        self.tell(Event::Leave(Arc::clone(&self.viewer))).await;
    }

    /// Waits while the room is behind, which is what keeps a socket from outrunning the store.
    async fn tell(&self, event: Event) {
        if self.room.send(event).await.is_err() {
            self.viewer.writer.close(store_unavailable());
        }
    }
}
