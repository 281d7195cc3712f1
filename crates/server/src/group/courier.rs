//! Takes a save's notes to its groups, and then out of the save. Any node may, and several at once:
//! a group applies a note once however often it comes.

use std::{
    collections::{BTreeMap, hash_map::Entry},
    sync::Arc,
    time::Duration,
};

use meowdoku_save::{
    Name, Note,
    wire::{GroupId, MemberId, Problem, PuzzleId},
};
use meowdoku_store::DocumentId;

use super::{Groups, OpenGroup};
use crate::{cached_save::CachedSave, system::lock};

const RETRY_AFTER: Duration = Duration::from_secs(2);
/// After these, the notes wait until a room next has their save.
const MAX_TRIES: u32 = 30;

/// A group that has turned a member away, and why.
pub(crate) type Refused = (GroupId, MemberId, Problem);

impl Groups {
    /// Sets a courier going, unless one is on its way.
    pub fn deliver_soon(self: &Arc<Self>, save: DocumentId) {
        match lock(&self.delivering).entry(save) {
            Entry::Occupied(mut again) => return *again.get_mut() = true,
            Entry::Vacant(free) => free.insert(false),
        };
        let groups = Arc::clone(self);
        tokio::spawn(async move {
            let mut tries = 0;
            loop {
                let failed = groups.deliver(save).await.is_err();
                tries += u32::from(failed);
                if failed {
                    tokio::time::sleep(RETRY_AFTER).await;
                }
                let mut delivering = lock(&groups.delivering);
                let asked_again = delivering.insert(save, false) == Some(true);
                if tries == MAX_TRIES || !(failed || asked_again) {
                    delivering.remove(&save);
                    return;
                }
            }
        });
    }

    /// Delivers all that waits. One group's trouble keeps no other from its notes.
    pub async fn deliver(self: &Arc<Self>, save: DocumentId) -> Result<(), Problem> {
        self.deliver_to(save, |_| true).await.map(drop)
    }

    /// Delivers what waits for the `chosen` groups. A save forgets a group that turns it away.
    pub async fn deliver_to(
        self: &Arc<Self>,
        save: DocumentId,
        chosen: impl Fn(GroupId) -> bool,
    ) -> Result<Vec<Refused>, Problem> {
        let app = &self.app;
        let mut cached = CachedSave::new(app, save);
        cached.read(app, vec![Name::Notes]).await?;
        let mut by_group = BTreeMap::<_, Vec<Note>>::new();
        for note in cached.query(app, |save| save.notes()).await? {
            by_group.entry(note.group).or_default().push(note);
        }
        by_group.retain(|&group, _| chosen(group));

        let (mut delivered, mut refused, mut trouble) = (Vec::new(), Vec::new(), Ok(()));
        for (id, notes) in by_group {
            let open = self.open(id);
            // A note was counted against its author when their save stored it.
            let heard = open.transact(None, |group, moment| {
                let refusal =
                    |note: &Note| Some((id, note.member, group.hear(save.0, note, moment).err()?));
                Ok(notes.iter().filter_map(refusal).collect::<Vec<_>>())
            });
            match heard.await {
                Ok(refusals) => {
                    refused.extend(refusals);
                    delivered.extend(notes);
                }
                Err(problem) => trouble = Err(problem),
            }
        }
        if !delivered.is_empty() {
            let tidy = cached.transact(app, |draft| {
                draft.delivered(&delivered)?;
                refused
                    .iter()
                    .try_for_each(|(group, member, _)| draft.forget_group(*group, *member))
            });
            tidy.await?;
        }
        trouble.map(|()| refused)
    }
}

impl OpenGroup {
    /// Takes a result from a member's save once more. After trouble with the store, the room asks again.
    pub(super) async fn fetch_result(
        self: Arc<Self>,
        save: DocumentId,
        puzzle: PuzzleId,
    ) -> Result<(), Problem> {
        let app = &self.groups.app;
        let mut cached = CachedSave::open(app, save).await?;
        let notes = cached.query(app, |save| save.notes_of_result(self.id, puzzle));
        let notes = notes.await?;
        self.transact(None, |group, moment| {
            notes
                .iter()
                .try_for_each(|note| group.hear(save.0, note, moment))
        })
        .await
    }
}
