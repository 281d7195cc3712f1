//! A node's open rooms, by save.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use meowdoku_store::{DocumentId, Revision};
use tokio::sync::mpsc;

use super::{Event, Place, Room, Viewer, history::SharedHistory, reactions::Reactions, task};
use crate::{app::App, group::Groups, metric, system::lock};

/// How many events may wait for a room.
pub(super) const INBOX: usize = 64;

pub(crate) struct Rooms {
    pub app: Arc<App>,
    pub groups: Arc<Groups>,
    open: Mutex<HashMap<DocumentId, Arc<RoomHandle>>>,
}

/// What can be reached of a room from outside, without keeping it open.
pub(super) struct RoomHandle {
    pub save: DocumentId,
    pub inbox: mpsc::WeakSender<Event>,
    pub status: Mutex<Status>,
    pub history: SharedHistory,
    pub reactions: Reactions,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub revision: Option<Revision>,
    /// The revision has moved since the timer last looked.
    pub moved: bool,
    pub shared: bool,
}

impl RoomHandle {
    /// Passes on an event unless the room is far behind. What is lost so, the timer makes good.
    pub fn notify(&self, event: Event) {
        if let Some(inbox) = self.inbox.upgrade() {
            let _ = inbox.try_send(event);
        }
    }
}

impl Rooms {
    pub fn new(app: Arc<App>) -> Arc<Self> {
        Arc::new(Self {
            groups: Groups::new(Arc::clone(&app)),
            app,
            open: Mutex::default(),
        })
    }

    /// Finds a place for a viewer in a save's room, which is opened if need be.
    pub fn find(self: &Arc<Self>, save: DocumentId, viewer: Arc<Viewer>) -> Place {
        let mut open = lock(&self.open);
        let running = open
            .get(&save)
            .and_then(|handle| Some((handle.inbox.upgrade()?, Arc::clone(handle))))
            .filter(|(room, _)| !room.is_closed());
        let (room, handle) = running.unwrap_or_else(|| {
            let (room, inbox) = mpsc::channel(INBOX);
            let handle = Arc::new(RoomHandle {
                save,
                inbox: room.downgrade(),
                status: Mutex::default(),
                history: SharedHistory::default(),
                reactions: Reactions::default(),
            });
            open.insert(save, Arc::clone(&handle));
            metrics::gauge!(metric::OPEN_SAVES).set(open.len() as f64);
            tokio::spawn(task::run(Room::new(self, Arc::clone(&handle)), inbox));
            (room, handle)
        });
        Place {
            handle,
            viewer,
            room,
        }
    }

    pub(super) fn handles(&self) -> Vec<Arc<RoomHandle>> {
        lock(&self.open).values().cloned().collect()
    }

    /// Forgets a room that has ended, unless a new one has taken its place.
    pub(super) fn forget(&self, handle: &Arc<RoomHandle>) {
        let mut open = lock(&self.open);
        if open
            .get(&handle.save)
            .is_some_and(|listed| Arc::ptr_eq(listed, handle))
        {
            open.remove(&handle.save);
            metrics::gauge!(metric::OPEN_SAVES).set(open.len() as f64);
        }
    }

    /// Tells every room to finish what it has and send its viewers away.
    pub async fn drain(&self) {
        for inbox in self
            .handles()
            .iter()
            .filter_map(|handle| handle.inbox.upgrade())
        {
            let _ = inbox.send(Event::Drain).await;
        }
    }
}
