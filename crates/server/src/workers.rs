//! The threads that run the engine, so that no search ever holds up a socket.

use std::sync::Arc;

use meowdoku_save::{say, wire::Problem};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::{metric, problems::limit_reached};

/// A large read holds megabytes, here and in Redis, until it has been decoded.
const LARGE_READS_AT_ONCE: usize = 4;

/// A pool for each kind of work, so that nothing waits behind something slower.
pub(crate) struct Workers {
    commands: ThreadPool,
    requests: Queue,
    puzzles: Queue,
    large_reads: Semaphore,
}

/// A pool that refuses a job when too many wait.
struct Queue {
    pool: ThreadPool,
    places: Arc<Semaphore>,
}

impl Workers {
    pub fn new(max_waiting: usize) -> std::io::Result<Self> {
        let queue = |pool| Queue {
            pool,
            places: Arc::new(Semaphore::new(max_waiting)),
        };
        Ok(Self {
            commands: pool("hints", 5)?,
            requests: queue(pool("requests", 10)?),
            puzzles: queue(pool("generator", 15)?),
            large_reads: Semaphore::new(LARGE_READS_AT_ONCE),
        })
    }

    /// Runs what a command waits for. It is never refused: each open save has at most one such job.
    pub async fn for_command<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        run(&self.commands, "command", None, job).await
    }

    /// Runs work on a save's past, which takes milliseconds.
    pub async fn for_request<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        run(
            &self.requests.pool,
            "request",
            Some(self.requests.place()?),
            job,
        )
        .await
    }

    /// Runs the making or checking of a puzzle, which may take seconds.
    pub async fn for_puzzle<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        run(
            &self.puzzles.pool,
            "puzzle",
            Some(self.puzzles.place()?),
            job,
        )
        .await
    }

    /// Starts a large `read` only once there is room to `decode` what it finds.
    pub async fn for_large_read<F: Send + 'static, T: Send + 'static>(
        &self,
        read: impl Future<Output = Result<F, Problem>>,
        decode: impl FnOnce(F) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let place = self.requests.place()?;
        let _turn = self.large_reads.acquire().await;
        let found = read.await?;
        run(&self.requests.pool, "request", Some(place), || {
            decode(found)
        })
        .await
    }
}

impl Queue {
    fn place(&self) -> Result<OwnedSemaphorePermit, Problem> {
        Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            limit_reached(
                "max-waiting-jobs",
                say!("error.busy", "The server is busy. Try again in a moment."),
            )
        })
    }
}

async fn run<T: Send + 'static>(
    pool: &ThreadPool,
    kind: &'static str,
    place: Option<OwnedSemaphorePermit>,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Problem> {
    metrics::counter!(metric::ENGINE_JOBS, "for" => kind).increment(1);
    let (done, result) = oneshot::channel();
    pool.spawn_fifo(move || {
        if !done.is_closed() {
            let result = job();
            // Before the answer, on which its asker may come straight back.
            drop(place);
            // Whoever asked may leave meanwhile.
            let _ = done.send(result);
        }
    });
    result.await.map_err(|_| {
        limit_reached(
            "engine",
            say!("error.engine", "The server could not work that out."),
        )
    })
}

/// A thread for each core, which on Linux gives way to the threads that serve sockets.
fn pool(name: &'static str, niceness: i32) -> std::io::Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .thread_name(move |_| name.to_owned())
        .start_handler(move |_| lower_priority(niceness))
        .panic_handler(|_| tracing::error!("an engine job panicked"))
        .build()
        .map_err(std::io::Error::other)
}

#[cfg(target_os = "linux")]
fn lower_priority(niceness: i32) {
    if let Err(error) = rustix::process::nice(niceness) {
        tracing::debug!(%error, "engine threads keep their priority");
    }
}

/// Elsewhere a priority belongs to the whole process.
#[cfg(not(target_os = "linux"))]
fn lower_priority(_niceness: i32) {}
