//! The threads that read. There are always the same few: Tokio's blocking pool would grow to a thread
//! for each player in a rush, and every thread holds on to megabytes of the allocator's.

use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::start_thread;
use crate::StoreError;
use crate::error::Result;

/// More than one, so that reading a whole large save holds up nobody's board.
const THREADS: usize = 2;
const MAX_WAITING: usize = 65_536;

type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Readers {
    /// Taken away to stop the threads.
    jobs: Option<mpsc::Sender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

impl Readers {
    pub fn start() -> Result<Self> {
        let (jobs, waiting) = mpsc::channel::<Job>(MAX_WAITING);
        let waiting = Arc::new(Mutex::new(waiting));
        let start = |_| {
            let waiting = Arc::clone(&waiting);
            let next = move || waiting.lock().blocking_recv();
            start_thread("store-reader", || {
                std::iter::from_fn(next).for_each(|job| job())
            })
        };
        Ok(Self {
            jobs: Some(jobs),
            threads: (0..THREADS).map(start).collect::<Result<_>>()?,
        })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        read: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, outcome) = oneshot::channel();
        let job: Job = Box::new(|| {
            // After a stall, many of the callers will have given up.
            if !reply.is_closed() {
                let _ = reply.send(read());
            }
        });
        // A job that is refused drops its reply, which ends the wait below.
        drop(self.jobs.as_ref().map(|jobs| jobs.try_send(job)));
        let busy = |_| StoreError::Unavailable("the disk is not keeping up with reads".into());
        outcome.await.map_err(busy)?
    }
}

/// Waits for the threads, so that the folder is free as soon as the store is dropped.
impl Drop for Readers {
    fn drop(&mut self) {
        self.jobs = None;
        self.threads
            .drain(..)
            .for_each(|thread| drop(thread.join()));
    }
}
