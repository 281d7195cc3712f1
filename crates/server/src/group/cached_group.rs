//! One group between the store and memory. It is small enough to hold whole.

use meowdoku_group::{Group, Moment, document_of};
use meowdoku_save::wire::{GroupId, Problem};
use meowdoku_store::{Change, Commit, DocumentId, Revision};

use crate::{
    address::Address, app::App, attempts::Attempts, problems::store_failed, system::random,
};

pub(super) struct CachedGroup {
    pub document: DocumentId,
    /// The revision of `group`; none until it has been read, or while the store has no such group.
    pub revision: Option<Revision>,
    pub group: Group,
}

impl CachedGroup {
    pub fn new(id: GroupId) -> Self {
        Self {
            document: DocumentId(document_of(id)),
            revision: None,
            group: Group::absent(id),
        }
    }

    /// Reads it unless this copy is current.
    pub async fn refresh(&mut self, app: &App) -> Result<(), Problem> {
        if self.revision.is_some() {
            let stored = app.store.revisions(&[self.document]).await;
            if stored.map_err(store_failed)? == [self.revision] {
                return Ok(());
            }
        }
        self.read(app).await
    }

    /// Takes in a commit. False if this copy must be refreshed instead.
    pub fn hear(&mut self, change: &Change) -> bool {
        if let Some(delta) = &change.parts
            && self.revision.is_some()
            && self.revision == change.from
        {
            let mut next = self.group.clone();
            if next.absorb(&delta.put, &delta.remove).is_ok() {
                (self.group, self.revision) = (next, Some(change.to));
            }
        }
        self.revision == Some(change.to)
    }

    pub async fn transact<T>(
        &mut self,
        app: &App,
        author: Option<Address>,
        mut change: impl FnMut(&mut Group, Moment) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut attempts = Attempts::default();
        let mut current = self.revision.is_none();
        if current {
            self.read(app).await?;
        }
        loop {
            let mut draft = self.group.clone();
            let moment = Moment {
                now: app.store.now(),
                seed: random(),
            };
            let result = change(&mut draft, moment);
            let writes = result.as_ref().ok().and_then(|_| draft.writes(&self.group));
            let Some(writes) = writes else {
                // Only a commit proves that a copy was current.
                if std::mem::replace(&mut current, true) {
                    return result;
                }
                self.refresh(app).await?;
                continue;
            };
            if let Some(author) = author {
                app.throttle
                    .grow(&app.store, author, writes.growth())
                    .await?;
            }
            let next = Revision::after(self.revision);
            let put = writes.put.into_iter();
            let commit = Commit {
                id: self.document,
                expected: self.revision,
                next,
                clear: false,
                put: put.map(|(name, bytes)| (name, bytes.into())).collect(),
                remove: writes.remove,
                keep_for: app.limits.keep_days,
                origin: None,
            };
            if attempts.commit(app, commit).await? {
                (self.group, self.revision) = (draft, Some(next));
                return result;
            }
            self.read(app).await?;
            current = true;
        }
    }

    async fn read(&mut self, app: &App) -> Result<(), Problem> {
        let found = app.store.read_prefixed(self.document, &[""]).await;
        let (mut group, mut revision) = (Group::absent(self.group.id()), None);
        if let Some(found) = found.map_err(store_failed)? {
            group.absorb(&found.parts, &[])?;
            revision = Some(found.revision);
        }
        (self.group, self.revision) = (group, revision);
        Ok(())
    }
}
