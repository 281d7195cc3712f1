//! One save between the store and memory: read it, apply a pure change, commit by compare-and-swap,
//! and on a conflict or an unknown outcome read and apply again.

use meowdoku_save::{Draft, Halt, Name, Save, Worked, Writes, wire::Problem};
use meowdoku_store::{Change, Commit, DocumentId, Revision, Snapshot, SubscriptionId};

use crate::{
    address::Address,
    app::App,
    attempts::Attempts,
    problems::{save_missing, store_failed, store_unavailable},
};

/// Each read adds parts, so only a save that never stops changing could need this many.
const MAX_READS: u32 = 200;
/// A draft over more parts than this, such as one that builds the index, can take milliseconds.
/// Its thread hands the sockets to another meanwhile.
const MANY_PARTS: usize = 2000;

pub(crate) struct CachedSave {
    id: DocumentId,
    /// The revision of `save`; none while the store has no such save.
    revision: Option<Revision>,
    pub save: Save,
    /// For a room's copy: its subscription, which need not hear of its own commits.
    pub origin: Option<SubscriptionId>,
    /// A read that finds no such save fails, instead of giving a blank one.
    pub must_exist: bool,
    /// The address whose limit counts what this copy's commits add to the store.
    pub author: Option<Address>,
}

impl CachedSave {
    /// A copy that has read nothing yet.
    pub fn new(app: &App, id: DocumentId) -> Self {
        Self {
            id,
            revision: None,
            save: Save::blank(&app.catalog),
            origin: None,
            must_exist: false,
            author: None,
        }
    }

    /// Reads who may open a save.
    pub async fn open(app: &App, id: DocumentId) -> Result<Self, Problem> {
        let mut cached = Self::new(app, id);
        cached.read(app, Vec::new()).await?;
        Ok(cached)
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn revision(&self) -> Option<Revision> {
        self.revision
    }

    /// Reads afresh the parts that are held, and `more`, as of one revision.
    pub async fn read(&mut self, app: &App, mut more: Vec<Name>) -> Result<(), Problem> {
        more.extend(self.save.names());
        more.sort();
        more.dedup();
        let names: Vec<_> = more.iter().map(Name::to_string).collect();
        (self.revision, self.save) = match app
            .store
            .read(self.id, &names)
            .await
            .map_err(store_failed)?
        {
            Some(found) => (
                Some(found.revision),
                Save::decode(Some(more), &found.parts)?,
            ),
            None if self.must_exist => return Err(save_missing()),
            None => (None, Save::blank(&app.catalog)),
        };
        Ok(())
    }

    pub async fn read_all(&mut self, app: &App) -> Result<(), Problem> {
        self.read_prefixed(app, &[""]).await
    }

    /// Reads all parts of some kinds, which may be megabytes, in place of those that are held.
    pub async fn read_prefixed(&mut self, app: &App, prefixes: &[&str]) -> Result<(), Problem> {
        let asked = (prefixes != [""]).then(Vec::new);
        let read = async {
            app.store
                .read_prefixed(self.id, prefixes)
                .await
                .map_err(store_failed)
        };
        let decode = move |found: Option<Snapshot>| {
            found.map(|found| (found.revision, Save::decode(asked, &found.parts)))
        };
        // Moves wait for a room's copy, so none of its reads queues behind a request's.
        let decoded = if self.origin.is_some() {
            let found = read.await?;
            app.workers.for_command(|| decode(found)).await?
        } else {
            app.workers.for_large_read(read, decode).await?
        };
        (self.revision, self.save) = match decoded {
            Some((revision, save)) => (Some(revision), save?),
            None if self.must_exist => return Err(save_missing()),
            None => (None, Save::blank(&app.catalog)),
        };
        Ok(())
    }

    /// Takes in a commit made elsewhere. False if the save must be read instead.
    pub fn hear(&mut self, change: &Change) -> bool {
        if self.revision == Some(change.to) {
            return true;
        }
        let follows = self.revision.is_some() && self.revision == change.from;
        let taken = follows
            && change
                .parts
                .as_ref()
                .is_some_and(|delta| self.save.absorb(&delta.put, &delta.remove).is_ok());
        if taken {
            self.revision = Some(change.to);
        }
        taken
    }

    /// Looks something up, reading whatever parts that takes.
    pub async fn query<T>(
        &mut self,
        app: &App,
        mut look: impl FnMut(&Save) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        self.dry_run(app, |draft| look(draft.base())).await
    }

    /// Works out what a change would do, without committing it.
    pub async fn dry_run<T>(
        &mut self,
        app: &App,
        mut change: impl FnMut(&mut Draft) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        Ok(self
            .draft(app, &mut Worked::default(), &mut change)
            .await?
            .0)
    }

    /// Makes a change, and returns once it is stored. After an error it may be stored all the same.
    pub async fn transact<T>(
        &mut self,
        app: &App,
        mut change: impl FnMut(&mut Draft) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        let mut worked = Worked::default();
        let mut attempts = Attempts::default();
        loop {
            let (result, writes) = self.draft(app, &mut worked, &mut change).await?;
            let Some(writes) = writes else {
                return Ok(result);
            };
            if let Some(author) = self.author {
                app.throttle.grow(&app.store, author, writes.growth).await?;
            }
            let next = Revision::after(self.revision);
            if attempts
                .commit(app, self.commit(app, &writes, next))
                .await?
            {
                self.save.apply(writes);
                self.revision = Some(next);
                return Ok(result);
            }
            Box::pin(self.read(app, Vec::new())).await?;
        }
    }

    /// Drafts a change again and again, fetching what it halts for, until it gets through.
    async fn draft<T>(
        &mut self,
        app: &App,
        worked: &mut Worked,
        change: &mut impl FnMut(&mut Draft) -> Result<T, Halt>,
    ) -> Result<(T, Option<Writes>), Problem> {
        let mut reads = 0;
        loop {
            let mut attempt = || {
                let mut draft = Draft::new(&self.save, &app.catalog, app.limits.caps(), worked);
                change(&mut draft).map(|result| (result, draft.finish()))
            };
            let drafted = if self.save.parts_held() > MANY_PARTS {
                tokio::task::block_in_place(attempt)
            } else {
                attempt()
            };
            let halt = match drafted {
                Ok(done) => return Ok(done),
                Err(halt) => halt,
            };
            reads += u32::from(!matches!(halt, Halt::Work(_)));
            // Boxed, so that the usual path does not carry their size.
            match halt {
                Halt::Denied(problem) => return Err(problem),
                _ if reads > MAX_READS => return Err(store_unavailable()),
                Halt::Read(names) => Box::pin(self.read(app, names)).await?,
                Halt::ReadAll => Box::pin(self.read_all(app)).await?,
                Halt::Work(job) => {
                    worked.add(Box::pin(app.workers.for_command(|| job.run())).await?)
                }
            }
        }
    }

    fn commit(&self, app: &App, writes: &Writes, next: Revision) -> Commit {
        Commit {
            id: self.id,
            expected: self.revision,
            next,
            clear: writes.clear,
            put: writes
                .put()
                .map(|(name, bytes)| (name, bytes.into()))
                .collect(),
            remove: writes.remove().collect(),
            keep_for: app.limits.keep_days,
            origin: self.origin,
        }
    }
}
