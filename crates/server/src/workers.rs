//! The threads that run the engine, so that no search ever holds up a socket.

use std::sync::Arc;

use meowdoku_save::wire::Problem;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::{metric, problems::limit_reached};

/// Two pools, so that a hint never waits behind the generator.
pub(crate) struct Workers {
    for_commands: ThreadPool,
    for_requests: ThreadPool,
    waiting_requests: Arc<Semaphore>,
}

impl Workers {
    pub fn new(max_waiting: usize) -> std::io::Result<Self> {
        Ok(Self {
            for_commands: pool("hints", 5)?,
            for_requests: pool("generator", 15)?,
            waiting_requests: Arc::new(Semaphore::new(max_waiting)),
        })
    }

    /// Runs what a command waits for. It is never refused: each open save has at most one such job.
    pub async fn for_command<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        run(&self.for_commands, "command", job).await
    }

    /// Runs what a request waits for, unless too many wait already.
    pub async fn for_request<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let place = Arc::clone(&self.waiting_requests).try_acquire_owned();
        let place = place.map_err(|_| {
            limit_reached(
                "max-waiting-jobs",
                "The server is busy. Try again in a moment.",
            )
        })?;
        run(&self.for_requests, "request", move || {
            let _place = place;
            job()
        })
        .await
    }
}

async fn run<T: Send + 'static>(
    pool: &ThreadPool,
    kind: &'static str,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Problem> {
    metrics::counter!(metric::ENGINE_JOBS, "for" => kind).increment(1);
    let (done, result) = oneshot::channel();
    pool.spawn_fifo(move || {
        if !done.is_closed() {
            // Whoever asked may leave meanwhile.
            let _ = done.send(job());
        }
    });
    result
        .await
        .map_err(|_| limit_reached("engine", "The server could not work that out."))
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
