//! The default back end: one redb file, read on blocking threads and written by a thread of its own.

mod expiring;
mod file;
mod saves;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use bytes::Bytes;
use redb::ReadTransaction;

use self::file::DataFile;
use self::writer::{Batch, Writer};
use crate::backend::{Backend, Expiring, Saves, Signals};
use crate::error::Result;
use crate::subscribers::Subscribers;
use crate::{Commit, Committed, Cursor, Listing, Revision, SaveId, Snapshot, StoreError};

type DiskResult<T> = Result<T, redb::Error>;

/// Milliseconds since 1970.
type Millis = u64;

#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    Write { cap: Option<u64> },
}

pub(crate) struct Embedded {
    /// `None` when the store is open for reading only.
    writer: Option<Writer>,
    file: Arc<DataFile>,
}

impl Embedded {
    pub async fn open(dir: &Path, access: Access, subscribers: Arc<Subscribers>) -> Result<Self> {
        let dir = dir.to_owned();
        blocking(move || {
            let (file, writer) = match access {
                Access::Read => (Arc::new(DataFile::open_read_only(&dir)?), None),
                Access::Write { cap } => {
                    let file = Arc::new(DataFile::open(&dir)?);
                    (
                        Arc::clone(&file),
                        Some(Writer::start(file, cap, subscribers)?),
                    )
                }
            };
            Ok(Self { writer, file })
        })
        .await
    }

    async fn view<T: Send + 'static>(
        &self,
        read: impl FnOnce(&ReadTransaction, Millis) -> DiskResult<T> + Send + 'static,
    ) -> Result<T> {
        let file = Arc::clone(&self.file);
        blocking(move || file.read(|transaction| read(transaction, now()))).await
    }

    async fn change<T: Send + 'static>(
        &self,
        write: impl FnOnce(&mut Batch) -> DiskResult<T> + Send + 'static,
    ) -> Result<T> {
        match &self.writer {
            Some(writer) => writer.run(write).await,
            None => Err(StoreError::Invalid("the store is open for reading only")),
        }
    }
}

#[async_trait]
impl Saves for Embedded {
    async fn read(&self, id: SaveId, names: &[String]) -> Result<Option<Snapshot>> {
        let names = names.to_vec();
        self.view(move |view, now| saves::read(view, now, id, names))
            .await
    }

    async fn read_prefixed(&self, id: SaveId, prefixes: &[&str]) -> Result<Option<Snapshot>> {
        let prefixes: Vec<String> = prefixes.iter().map(|&prefix| prefix.into()).collect();
        self.view(move |view, now| saves::read_prefixed(view, now, id, &prefixes))
            .await
    }

    async fn revisions(&self, ids: &[SaveId]) -> Result<Vec<Option<Revision>>> {
        let ids = ids.to_vec();
        self.view(move |view, now| saves::revisions(view, now, &ids))
            .await
    }

    async fn time_left(&self, id: SaveId) -> Result<Option<Duration>> {
        self.view(move |view, now| saves::time_left(view, now, id))
            .await
    }

    async fn commit(&self, commit: Commit) -> Result<Committed> {
        self.change(|batch| batch.commit(commit)).await?
    }

    async fn scan(&self, cursor: Cursor) -> Result<Listing> {
        self.view(move |view, now| saves::scan(view, now, cursor))
            .await
    }
}

/// There are no other nodes: this one's subscribers have been told already.
#[async_trait]
impl Signals for Embedded {
    async fn listen(&self, _: SaveId) -> Result<()> {
        Ok(())
    }

    async fn publish(&self, _: SaveId, _: &[u8]) -> Result<()> {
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

    async fn feedback(&self) -> Result<Vec<Bytes>> {
        self.view(expiring::feedback).await
    }
}

#[async_trait]
impl Backend for Embedded {
    fn describe(&self) -> String {
        format!("the data folder {}", self.file.dir().display())
    }

    async fn ping(&self) -> Result<()> {
        if let Some(trouble) = self.writer.as_ref().and_then(Writer::trouble) {
            return Err(trouble);
        }
        self.view(|_, _| Ok(())).await
    }

    async fn warnings(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let stopped = |error| StoreError::Unavailable(format!("the store stopped: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(stopped)?
}

fn now() -> Millis {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_millis() as Millis
}
