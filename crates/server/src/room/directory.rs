//! A node's open rooms, by save.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use meowdoku_store::{Revision, SaveId, StoreError};
use tokio::sync::mpsc;

use super::{Event, Place, Room, task};
use crate::{
    app::{App, lock},
    meters,
    socket::Viewer,
};

/// How many events may wait for a room.
pub(super) const INBOX: usize = 64;
const LOG_FAILURES_EVERY: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Rooms {
    open: Mutex<HashMap<SaveId, Arc<Door>>>,
    failure_logged: Mutex<Option<Instant>>,
}

/// What can be reached of a room from outside, without keeping it open.
pub(super) struct Door {
    pub save: SaveId,
    pub inbox: mpsc::WeakSender<Event>,
    pub status: Mutex<Status>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub revision: Option<Revision>,
    /// The revision has moved since the watch last looked.
    pub moved: bool,
    pub shared: bool,
}

impl Door {
    /// Passes on an event unless the room is far behind. What is lost so, the watch makes good.
    pub fn knock(&self, event: Event) {
        if let Some(inbox) = self.inbox.upgrade() {
            let _ = inbox.try_send(event);
        }
    }
}

/// Finds a place for a viewer in a save's room, which is opened if need be.
pub(crate) fn find(app: &Arc<App>, save: SaveId, viewer: Arc<Viewer>) -> Place {
    let mut open = lock(&app.rooms.open);
    let running = open
        .get(&save)
        .and_then(|door| door.inbox.upgrade())
        .filter(|room| !room.is_closed());
    let room = running.unwrap_or_else(|| {
        let (room, inbox) = mpsc::channel(INBOX);
        let door = Arc::new(Door {
            save,
            inbox: room.downgrade(),
            status: Mutex::default(),
        });
        open.insert(save, Arc::clone(&door));
        metrics::gauge!(meters::OPEN_SAVES).set(open.len() as f64);
        tokio::spawn(task::run(Room::new(app, door), inbox));
        room
    });
    Place { save, viewer, room }
}

impl Rooms {
    pub(super) fn doors(&self) -> Vec<Arc<Door>> {
        lock(&self.open).values().cloned().collect()
    }

    /// Forgets a room that has ended, unless a new one has taken its place.
    pub(super) fn forget(&self, door: &Arc<Door>) {
        let mut open = lock(&self.open);
        if open
            .get(&door.save)
            .is_some_and(|listed| Arc::ptr_eq(listed, door))
        {
            open.remove(&door.save);
            metrics::gauge!(meters::OPEN_SAVES).set(open.len() as f64);
        }
    }

    /// Tells every room to finish what it has and send its viewers away.
    pub async fn drain(&self) {
        for inbox in self.doors().iter().filter_map(|door| door.inbox.upgrade()) {
            let _ = inbox.send(Event::Drain).await;
        }
    }

    /// Logs why commits fail, but not once for each of them.
    pub fn note_failed_commit(&self, error: &StoreError) {
        let mut logged = lock(&self.failure_logged);
        if logged.is_none_or(|at| at.elapsed() > LOG_FAILURES_EVERY) {
            *logged = Some(Instant::now());
            tracing::warn!(%error, "commits are failing; players' edits wait in their browsers");
        }
    }
}
