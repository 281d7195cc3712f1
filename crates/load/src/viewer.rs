//! The task of one socket: it checks and times every frame, and a player's also sends the edits.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;
use tokio::time::interval_at;

use crate::board;
use crate::socket::{Socket, acknowledged_by, on_run};

/// What all the sockets of a crowd have seen.
#[derive(Default)]
pub struct Counts {
    /// For each save, when each of its edits was due to be sent.
    pub due: Vec<Vec<Instant>>,
    /// The edits that have been sent and that some socket has not shown yet, counted once for each
    /// such socket, and once more until they are acknowledged.
    pub owed: u64,
    /// For each save, how many sockets show it.
    pub sockets: Vec<u64>,
    /// Participants are to cheer and point.
    pub reacting: bool,
    pub tally: Tally,
    pub failure: Option<anyhow::Error>,
}

#[derive(Default)]
pub struct Tally {
    pub edits: u64,
    /// Edits shown to a socket other than their author's.
    pub deliveries: u64,
    /// Deliveries that came within a later edit's frame.
    pub skipped: u64,
    /// From when each edit was due to each of its deliveries.
    pub delays: Vec<Duration>,
    /// From when each edit was due until its own player was shown it, which comes with its ack.
    pub acks: Vec<Duration>,
    /// Cheers and points sent.
    pub reactions: u64,
    /// Frames of cheers that players got.
    pub cheer_frames: u64,
}

#[derive(Clone, Default)]
pub struct SharedCounts(Arc<Mutex<Counts>>);

impl SharedCounts {
    pub fn lock(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().expect("no task panics with the counts")
    }
}

/// Asks a player for this many edits at once, which were due at this time.
pub type Order = (u32, Instant);

/// A socket's task. The socket closes when this is dropped.
pub struct Viewer(JoinHandle<()>);

impl Drop for Viewer {
    fn drop(&mut self) {
        self.0.abort();
    }
}

struct Task {
    socket: Socket,
    counts: SharedCounts,
    save: usize,
    shown: u32,
}

impl Viewer {
    /// Follows a save that is at rest, whose board the socket must have joined on.
    /// With a puzzle that it `reacts_to`, it takes part.
    pub fn watch(
        socket: Socket,
        counts: &SharedCounts,
        save: usize,
        reacts_to: Option<String>,
    ) -> Result<Self> {
        let task = Task::new(socket, counts, save)?;
        let number = counts.lock().sockets[save] as usize;
        Ok(match reacts_to {
            Some(puzzle) => Self::spawn(counts, task.take_part(puzzle, number)),
            None => Self::spawn(counts, task.watch()),
        })
    }

    /// Plays such a save, as it is ordered to.
    pub fn play(
        socket: Socket,
        counts: &SharedCounts,
        save: usize,
        puzzle: String,
    ) -> Result<(Self, UnboundedSender<Order>)> {
        let (orders, inbox) = unbounded_channel();
        let task = Task::new(socket, counts, save)?;
        Ok((Self::spawn(counts, task.play(puzzle, inbox)), orders))
    }

    fn spawn(
        counts: &SharedCounts,
        task: impl Future<Output = Result<()>> + Send + 'static,
    ) -> Self {
        let counts = counts.clone();
        Self(tokio::spawn(async move {
            if let Err(error) = task.await {
                counts.lock().failure.get_or_insert(error);
            }
        }))
    }
}

impl Task {
    fn new(socket: Socket, counts: &SharedCounts, save: usize) -> Result<Self> {
        let (shown, made) = (socket.joined_at, counts.lock().due[save].len());
        ensure!(
            shown as usize == made,
            "joined on a board of {shown} edits, after {made} were stored"
        );
        counts.lock().sockets[save] += 1;
        Ok(Self {
            socket,
            counts: counts.clone(),
            save,
            shown,
        })
    }

    async fn watch(mut self) -> Result<()> {
        loop {
            let message = self.socket.receive().await?;
            self.note_delivery(&message)?;
        }
    }

    /// Cheers and points by turns. Each socket has its own moment in the second, and its own squares.
    async fn take_part(mut self, puzzle: String, mut turn: usize) -> Result<()> {
        let first = Instant::now() + Duration::from_millis(turn as u64 * 617 % 1000);
        let mut timer = interval_at(first.into(), Duration::from_secs(1));
        loop {
            tokio::select! {
                message = self.socket.receive() => self.note_delivery(&message?)?,
                _ = timer.tick() => {
                    turn += 1;
                    if self.counts.lock().reacting {
                        self.counts.lock().tally.reactions += 1;
                        self.socket.send(reaction(&puzzle, turn)).await?;
                    }
                }
            }
        }
    }

    fn note_delivery(&mut self, message: &str) -> Result<()> {
        let (before, now) = (self.shown as usize, Instant::now());
        let new = self.see(message)?;
        let Counts { due, tally, .. } = &mut *self.counts.lock();
        tally.deliveries += new;
        tally.skipped += new.saturating_sub(1);
        let due = &due[self.save][before..self.shown as usize];
        tally.delays.extend(due.iter().map(|&due| now - due));
        Ok(())
    }

    async fn play(mut self, puzzle: String, mut orders: UnboundedReceiver<Order>) -> Result<()> {
        let mut acknowledged = self.socket.seq;
        loop {
            tokio::select! {
                message = self.socket.receive() => {
                    let message = message?;
                    let (before, now) = (self.shown as usize, Instant::now());
                    self.see(&message)?;
                    let seq = acknowledged_by(&message)?.unwrap_or(acknowledged);
                    ensure!((acknowledged..=self.socket.seq).contains(&seq), "an ack is out of order: {message}");
                    let Counts { due, tally, owed, .. } = &mut *self.counts.lock();
                    let due = &due[self.save][before..self.shown as usize];
                    tally.acks.extend(due.iter().map(|&due| now - due));
                    tally.cheer_frames += u64::from(message.starts_with(r#"{"type":"cheers""#));
                    *owed -= u64::from(seq - acknowledged);
                    acknowledged = seq;
                }
                Some((count, due)) = orders.recv() => {
                    for _ in 0..count {
                        let action = board::edit(self.note_edit(due));
                        self.socket.command(&on_run(&puzzle, "first", &action)).await?;
                    }
                    self.socket.flush().await?;
                }
            }
        }
    }

    /// Enters one more edit in the counts, and gives its number.
    fn note_edit(&self, due: Instant) -> u32 {
        let mut counts = self.counts.lock();
        counts.tally.edits += 1;
        counts.owed += counts.sockets[self.save] + 1;
        counts.due[self.save].push(due);
        counts.due[self.save].len() as u32
    }

    /// Checks a message, and gives the number of edits that it shows for the first time.
    fn see(&mut self, message: &str) -> Result<u64> {
        let Some(marks) = board::marks(message) else {
            ensure!(
                !message.contains(r#""type":"error""#),
                "the server said {message}"
            );
            return Ok(0);
        };
        let mut counts = self.counts.lock();
        let possible = self.shown..=counts.due[self.save].len() as u32;
        let shown = board::edits_shown(marks).filter(|shown| possible.contains(shown));
        let shown = shown
            .with_context(|| format!("after {possible:?} edits the board cannot be {marks}"))?;
        let new = u64::from(shown - self.shown);
        counts.owed -= new;
        self.shown = shown;
        Ok(new)
    }
}

fn reaction(puzzle: &str, turn: usize) -> String {
    let (row, column) = (turn / board::SIZE % board::SIZE, turn % board::SIZE);
    match turn % 2 {
        0 => r#"{"type":"cheer","cheer":"clap"}"#.to_owned(),
        _ => format!(r#"{{"type":"point","puzzle":"{puzzle}","square":[{row},{column}]}}"#),
    }
}
