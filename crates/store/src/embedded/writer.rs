//! The thread that writes. Whatever arrives while the disk is busy goes into the next transaction,
//! so many commits share one flush. Between transactions it sweeps away what has expired.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redb::{TableDefinition, WriteTransaction};
use tokio::sync::oneshot;

use super::clock::{Clock, Now};
use super::file::DataFile;
use super::{DiskResult, expiring, saves, start_thread};
use crate::error::Result;
use crate::subscribers::Subscribers;
use crate::{Commit, Committed, Cursor, StoreError};

const MAX_WAITING: usize = 65_536;
const MAX_BATCH: usize = 1024;

/// How often a stretch of the saves is searched for expired ones, and a failed disk is tried again.
const TICK: Duration = Duration::from_secs(1);
const SWEEP_STRETCH: usize = 1000;
const SWEEP_SMALL_THINGS_EVERY: Duration = Duration::from_secs(60);

/// Written and dropped again, to learn whether a failed disk has room.
const PROBE: TableDefinition<(), &[u8]> = TableDefinition::new("probe");
const PROBE_BYTES: usize = 256 << 10;

pub(super) struct Writer {
    /// `None` asks the thread to stop.
    jobs: SyncSender<Option<Box<dyn Job>>>,
    trouble: Arc<Mutex<Option<StoreError>>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(
        file: Arc<DataFile>,
        clock: Arc<Clock>,
        cap: Option<u64>,
        subscribers: Arc<Subscribers>,
    ) -> Result<Self> {
        let (jobs, waiting) = sync_channel(MAX_WAITING);
        let trouble = Arc::default();
        let mut worker = Worker {
            file,
            clock,
            subscribers,
            cap,
            bytes_left: None,
            failure: None,
            trouble: Arc::clone(&trouble),
            sweep_from: Cursor::default(),
            small_things_swept: Instant::now(),
        };
        worker.measure()?;
        worker.sweep_small_things()?;
        let thread = start_thread("store-writer", move || worker.run(&waiting))?;
        Ok(Self {
            jobs,
            trouble,
            thread: Some(thread),
        })
    }

    /// Runs `write` in the next transaction, and returns once that is on the disk.
    pub async fn run<T: Send + 'static>(
        &self,
        write: impl FnOnce(&mut Batch) -> DiskResult<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, outcome) = oneshot::channel();
        let job = Box::new(Call {
            write: Some(write),
            value: None,
            reply,
        });
        let busy = || StoreError::Unavailable("the disk is not keeping up with writes".into());
        self.jobs.try_send(Some(job)).map_err(|_| busy())?;
        outcome.await.map_err(|_| busy())?
    }

    /// Why commits are failing, if they are.
    pub fn trouble(&self) -> Option<StoreError> {
        self.trouble.lock().clone()
    }
}

/// Waits for the thread, so that the folder is free as soon as the store is dropped.
impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.jobs.send(None);
        let other_thread = |thread: &JoinHandle<()>| thread.thread().id() != thread::current().id();
        if let Some(thread) = self.thread.take().filter(other_thread) {
            let _ = thread.join();
        }
    }
}

/// One transaction in the making.
pub(super) struct Batch<'t> {
    pub transaction: &'t WriteTransaction,
    pub now: Now,
    saves: saves::Tables<'t>,
    bytes_left: Option<i64>,
    /// Subscribers are told of these once the transaction is on the disk.
    stored: Vec<Commit>,
}

impl Batch<'_> {
    /// The inner error refuses this commit alone; the outer one fails the whole batch.
    pub fn commit(&mut self, commit: Commit) -> DiskResult<Result<Committed>> {
        if self
            .bytes_left
            .is_some_and(|left| left <= self.saves.growth)
        {
            return Ok(Err(at_cap()));
        }
        let outcome = self.saves.commit(&commit)?;
        if outcome == Committed::Yes {
            self.stored.push(commit);
        }
        Ok(Ok(outcome))
    }
}

trait Job: Send {
    fn apply(&mut self, batch: &mut Batch) -> DiskResult<()>;
    fn finish(self: Box<Self>, stored: Result<()>);
}

struct Call<F, T> {
    write: Option<F>,
    value: Option<T>,
    reply: oneshot::Sender<Result<T>>,
}

impl<F: FnOnce(&mut Batch) -> DiskResult<T> + Send, T: Send> Job for Call<F, T> {
    fn apply(&mut self, batch: &mut Batch) -> DiskResult<()> {
        self.value = self.write.take().map(|write| write(batch)).transpose()?;
        Ok(())
    }

    fn finish(self: Box<Self>, stored: Result<()>) {
        let Self { value, reply, .. } = *self;
        if let Some(outcome) = stored.map(|()| value).transpose() {
            let _ = reply.send(outcome);
        }
    }
}

struct Worker {
    clock: Arc<Clock>,
    file: Arc<DataFile>,
    subscribers: Arc<Subscribers>,
    cap: Option<u64>,
    /// Bytes left under the cap.
    bytes_left: Option<i64>,
    /// Set by a failed write. Until a probe succeeds, writes are refused without trying the disk,
    /// since each failure costs a repair of the whole file.
    failure: Option<StoreError>,
    trouble: Arc<Mutex<Option<StoreError>>>,
    sweep_from: Cursor,
    small_things_swept: Instant,
}

impl Worker {
    fn run(mut self, waiting: &Receiver<Option<Box<dyn Job>>>) {
        let mut next_tick = Instant::now() + TICK;
        loop {
            match waiting.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok(first) => {
                    let rest = waiting.try_iter().take(MAX_BATCH - 1);
                    let jobs: Vec<_> = [first].into_iter().chain(rest).collect();
                    let stop = jobs.iter().any(Option::is_none);
                    self.work(jobs.into_iter().flatten().collect());
                    if stop {
                        return;
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if Instant::now() >= next_tick {
                // A failure has been logged, and the next tick tries again.
                let _ = self.file.check().and_then(|()| match self.failure {
                    Some(_) => self.probe(),
                    None => self.sweep(),
                });
                next_tick = Instant::now() + TICK;
            }
        }
    }

    fn work(&mut self, mut jobs: Vec<Box<dyn Job>>) {
        let stored = match &self.failure {
            Some(failure) => Err(failure.clone()),
            None if jobs.is_empty() => return,
            None => self.write(|batch| jobs.iter_mut().try_for_each(|job| job.apply(batch))),
        };
        jobs.into_iter().for_each(|job| job.finish(stored.clone()));
    }

    fn write(&mut self, fill: impl FnOnce(&mut Batch) -> DiskResult<()>) -> Result<()> {
        let written = self.file.write(|transaction| {
            let now = self.clock.now();
            let saves = saves::Tables::open(transaction, now)?;
            let mut batch = Batch {
                transaction,
                now,
                saves,
                bytes_left: self.bytes_left,
                stored: Vec::new(),
            };
            fill(&mut batch)?;
            Ok((batch.saves.growth, batch.stored))
        });
        let (growth, stored) = written.inspect_err(|error| self.fail(error))?;
        self.bytes_left = self.bytes_left.map(|left| left - growth);
        self.report();
        for commit in stored {
            self.subscribers.committed(commit);
        }
        Ok(())
    }

    fn fail(&mut self, error: &StoreError) {
        // The file has said so already, and no second try can mend it.
        if self.file.damage().is_some() {
            return;
        }
        if self.failure.is_none() {
            tracing::error!(%error, "cannot write; trying again every second");
        }
        self.failure = Some(error.clone());
        self.report();
        // Reading can go on meanwhile. If this fails, so does the next probe, which comes back here.
        if let Err(error) = self.file.reopen().and_then(|()| self.measure()) {
            tracing::debug!(%error, "cannot reopen the data file");
        }
    }

    fn probe(&mut self) -> Result<()> {
        // Sweeping first may be what makes room.
        self.sweep()?;
        self.write(|batch| {
            let mut probe = batch.transaction.open_table(PROBE)?;
            probe.insert((), &*vec![0; PROBE_BYTES])?;
            Ok(())
        })?;
        self.write(|batch| Ok(batch.transaction.delete_table(PROBE).map(drop)?))?;
        tracing::info!("writing again");
        self.failure = None;
        self.report();
        Ok(())
    }

    fn sweep(&mut self) -> Result<()> {
        let expired = self
            .file
            .read(|view| saves::expired(view, self.clock.now(), self.sweep_from, SWEEP_STRETCH));
        let expired = expired.inspect_err(|error| self.fail(error))?;
        self.sweep_from = expired.next.unwrap_or_default();
        if !expired.ids.is_empty() {
            // Only this thread writes, so nothing has revived these saves since they were found.
            self.write(|batch| {
                expired
                    .ids
                    .iter()
                    .try_for_each(|&id| batch.saves.delete(id))
            })?;
        }
        if self.small_things_swept.elapsed() >= SWEEP_SMALL_THINGS_EVERY {
            self.sweep_small_things()?;
        }
        Ok(())
    }

    fn sweep_small_things(&mut self) -> Result<()> {
        self.small_things_swept = Instant::now();
        self.write(|batch| {
            batch.now.record(batch.transaction)?;
            expiring::sweep(batch)
        })
    }

    fn measure(&mut self) -> Result<()> {
        if let Some(cap) = self.cap {
            let used = self.file.read(saves::stored_bytes)?;
            self.bytes_left = Some(i64::try_from(cap).unwrap_or(i64::MAX) - used as i64);
        }
        Ok(())
    }

    fn report(&self) {
        let full = || self.bytes_left.is_some_and(|left| left <= 0).then(at_cap);
        *self.trouble.lock() = self.failure.clone().or_else(full);
    }
}

fn at_cap() -> StoreError {
    StoreError::Full("the saves have reached the size that the host allows".into())
}
