//! Groups on a node. Requests and the courier change a group through its one cached copy. A group that
//! someone follows also has a room, which sends them its frames. Nothing here holds up a save's room.

mod boards;
mod cached_group;
mod courier;
mod follow;
mod frames;
mod here;
mod revisions;
mod room;

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex, Weak},
};

use meowdoku_group::{Group, Moment};
use meowdoku_save::wire::{GroupId, MemberId, Problem};
use meowdoku_store::DocumentId;
use tokio::sync::mpsc;

use self::{cached_group::CachedGroup, revisions::Revisions, room::Event};
pub(crate) use self::{follow::Following, frames::Follower, room::GroupPlace};
use crate::{address::Address, app::App, system::lock};

/// A node's groups that are in use.
pub(crate) struct Groups {
    pub app: Arc<App>,
    open: Mutex<HashMap<GroupId, Weak<OpenGroup>>>,
    /// The saves whose notes a courier is taking, and whether it must look again afterwards.
    delivering: Mutex<HashMap<DocumentId, bool>>,
    revisions: Revisions,
}

/// One group, for as long as a request, a courier or a room has it.
pub(crate) struct OpenGroup {
    groups: Arc<Groups>,
    id: GroupId,
    /// Its lock makes this node's changes take turns, so that a crowd does not conflict with itself.
    cached: tokio::sync::Mutex<CachedGroup>,
    room: Mutex<Option<mpsc::WeakSender<Event>>>,
    here: Mutex<BTreeSet<MemberId>>,
}

impl Groups {
    pub fn new(app: Arc<App>) -> Arc<Self> {
        Arc::new(Self {
            app,
            open: Mutex::default(),
            delivering: Mutex::default(),
            revisions: Revisions::default(),
        })
    }

    pub fn open(self: &Arc<Self>, id: GroupId) -> Arc<OpenGroup> {
        let mut open = lock(&self.open);
        open.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let group = Arc::new(OpenGroup {
                groups: Arc::clone(self),
                id,
                cached: CachedGroup::new(id).into(),
                room: Mutex::default(),
                here: Mutex::default(),
            });
            open.insert(id, Arc::downgrade(&group));
            group
        })
    }
}

impl OpenGroup {
    /// The group as the store has it now.
    pub async fn read(&self) -> Result<Group, Problem> {
        let mut cached = self.cached.lock().await;
        cached.refresh(&self.groups.app).await?;
        Ok(cached.group.clone())
    }

    /// Makes a change, and returns once it is stored. After an error it may be stored all the same.
    /// What it adds to the store counts against its `author`.
    pub async fn transact<T>(
        &self,
        author: Option<Address>,
        change: impl FnMut(&mut Group, Moment) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut cached = self.cached.lock().await;
        cached.transact(&self.groups.app, author, change).await
    }

    /// Whether a member has the site open, on any node, as far as this node's room has heard.
    pub fn is_here(&self, member: MemberId) -> bool {
        lock(&self.here).contains(&member)
    }
}

impl Drop for OpenGroup {
    fn drop(&mut self) {
        let mut open = lock(&self.groups.open);
        if open.get(&self.id).is_some_and(|it| it.strong_count() == 0) {
            open.remove(&self.id);
        }
    }
}
