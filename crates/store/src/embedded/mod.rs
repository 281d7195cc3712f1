//! The default back end: one redb file, read by two threads and written by a third.

mod as_found;
mod clock;
mod damage;
mod expiring;
mod file;
mod folder;
mod readers;
mod rescue;
mod saves;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use redb::ReadTransaction;

use self::clock::{Clock, Now};
use self::file::DataFile;
use self::readers::Readers;
use self::writer::{Batch, Writer};
use crate::backend::{Backend, Expiring, Saves, Signals};
use crate::clock::{Millis, system_time};
use crate::error::Result;
use crate::subscribers::Subscribers;
use crate::{
    Commit, Committed, Cursor, DocumentId, FeedbackEntry, Listing, Revision, Snapshot, StoreError,
};

type DiskResult<T> = Result<T, redb::Error>;

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    Write { cap: Option<u64> },
}

pub(crate) struct Embedded {
    /// `None` when the file is open for reading only, by choice or because it is damaged.
    writer: Option<Writer>,
    readers: Readers,
    file: Arc<DataFile>,
    clock: Arc<Clock>,
    access: Access,
    warning: Option<String>,
}

impl Embedded {
    pub async fn open(dir: &Path, access: Access, subscribers: Arc<Subscribers>) -> Result<Self> {
        let (readers, dir) = (Readers::start()?, dir.to_owned());
        let open = move || {
            let warning = folder::missing_file_warning(&dir);
            let file = Arc::new(match access {
                Access::Read => DataFile::open_read_only(&dir)?,
                Access::Write { .. } => DataFile::open(&dir)?,
            });
            let clock = Arc::new(Clock::new(file.read(clock::recorded).ok().flatten()));
            let writer = match access {
                Access::Write { cap } if file.damage().is_none() => Some(Writer::start(
                    file.clone(),
                    clock.clone(),
                    cap,
                    subscribers,
                )?),
                _ => None,
            };
            Ok((writer, file, clock, warning))
        };
        let (writer, file, clock, warning) = readers.run(open).await?;
        Ok(Self {
            writer,
            readers,
            file,
            clock,
            access,
            warning,
        })
    }

    async fn view<T: Send + 'static>(
        &self,
        read: impl FnOnce(&ReadTransaction, Now) -> DiskResult<T> + Send + 'static,
    ) -> Result<T> {
        let now = self.clock.now();
        self.with_file(move |file| file.read(|view| read(view, now)))
            .await
    }

    async fn with_file<T: Send + 'static>(
        &self,
        read: impl FnOnce(&DataFile) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let file = Arc::clone(&self.file);
        self.readers.run(move || read(&file)).await
    }

    async fn change<T: Send + 'static>(
        &self,
        write: impl FnOnce(&mut Batch) -> DiskResult<T> + Send + 'static,
    ) -> Result<T> {
        let read_only = StoreError::Invalid("the store is open for reading only");
        match &self.writer {
            Some(writer) => writer.run(write).await,
            None => Err(self.damage().unwrap_or(read_only)),
        }
    }

    /// An export takes what it can get. A server must not go on from a revision that is made up.
    fn is_rescuing(&self) -> bool {
        matches!(self.access, Access::Read) && self.damage().is_some()
    }
}

#[async_trait]
impl Saves for Embedded {
    async fn read(&self, id: DocumentId, names: &[String]) -> Result<Option<Snapshot>> {
        let names = names.to_vec();
        self.view(move |view, now| saves::read(view, now, id, names))
            .await
    }

    async fn read_prefixed(&self, id: DocumentId, prefixes: &[&str]) -> Result<Option<Snapshot>> {
        let prefixes: Arc<[String]> = prefixes.iter().map(|&prefix| prefix.into()).collect();
        let wanted = Arc::clone(&prefixes);
        let read = self.view(move |view, now| saves::read_prefixed(view, now, id, &wanted));
        match read.await {
            Err(damage @ StoreError::Damaged(_)) if self.is_rescuing() => {
                let rescue =
                    move |file: &_| rescue::without_head(file, id, &prefixes).ok_or(damage);
                self.with_file(rescue).await.map(Some)
            }
            read => read,
        }
    }

    async fn revisions(&self, ids: &[DocumentId]) -> Result<Vec<Option<Revision>>> {
        let ids = ids.to_vec();
        self.view(move |view, now| saves::revisions(view, now, &ids))
            .await
    }

    async fn time_left(&self, id: DocumentId) -> Result<Option<Duration>> {
        let left = self.view(move |view, now| saves::time_left(view, now, id));
        match left.await {
            Err(StoreError::Damaged(_)) if self.is_rescuing() => {
                Ok(Some(rescue::ASSUMED_TIME_LEFT))
            }
            left => left,
        }
    }

    async fn commit(&self, commit: Commit) -> Result<Committed> {
        self.change(|batch| batch.commit(commit)).await?
    }

    async fn scan(&self, cursor: Cursor) -> Result<Listing> {
        if self.is_rescuing() {
            return self
                .with_file(move |file| Ok(rescue::scan(file, cursor)))
                .await;
        }
        self.view(move |view, now| saves::scan(view, now, cursor))
            .await
    }
}

/// There are no other nodes: this one's subscribers have been told already.
#[async_trait]
impl Signals for Embedded {
    async fn listen(&self, _: DocumentId) -> Result<()> {
        Ok(())
    }

    async fn publish(&self, _: DocumentId, _: &[u8]) -> Result<()> {
        Ok(())
    }
}

#[async_trait]
impl Expiring for Embedded {
    async fn put_ticket(&self, key: &str, value: Bytes, keep_for: Duration) -> Result<bool> {
        let key = key.to_owned();
        self.change(move |batch| expiring::put_ticket(batch, &key, &value, keep_for))
            .await
    }

    async fn ticket(&self, key: &str) -> Result<Option<Bytes>> {
        let key = key.to_owned();
        self.view(move |view, now| expiring::ticket(view, now, &key))
            .await
    }

    async fn count(&self, key: &str, window: Duration) -> Result<u64> {
        let key = key.to_owned();
        self.change(move |batch| expiring::count(batch, &key, window))
            .await
    }

    async fn push_feedback(&self, entry: Bytes, cap: usize, keep_for: Duration) -> Result<()> {
        self.change(move |batch| expiring::push_feedback(batch, &entry, cap, keep_for))
            .await
    }

    async fn feedback(&self) -> Result<Vec<FeedbackEntry>> {
        self.view(expiring::feedback).await
    }
}

#[async_trait]
impl Backend for Embedded {
    fn describe(&self) -> String {
        format!("the data folder {}", self.file.dir().display())
    }

    fn now(&self) -> Millis {
        system_time()
    }

    fn damage(&self) -> Option<StoreError> {
        self.file.damage()
    }

    async fn ping(&self) -> Result<()> {
        let failing_writes = || self.writer.as_ref().and_then(Writer::trouble);
        if let Some(trouble) = self.damage().or_else(failing_writes) {
            return Err(trouble);
        }
        self.view(|_, _| Ok(())).await
    }

    async fn warnings(&self) -> Result<Vec<String>> {
        Ok(Vec::from_iter(self.warning.clone()))
    }
}

fn start_thread(name: &str, run: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    let started = thread::Builder::new().name(name.into()).spawn(run);
    started.map_err(|error| StoreError::Setup(format!("cannot start a thread: {error}")))
}
