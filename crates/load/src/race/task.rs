//! The task of a socket that follows a race: it times each place, and a racer's also sends the moves.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use tokio::sync::mpsc::UnboundedReceiver;

use super::SharedSeen;
use super::start::Board;
use crate::board;
use crate::socket::{Socket, acknowledged_by};

/// One move in this many puts a cat down or takes it up, which is all that rivals see.
const MOVES_PER_CAT: u32 = 8;

pub enum Order {
    Move,
    Win,
}

pub struct Follower {
    socket: Socket,
    seen: SharedSeen,
    race: usize,
    /// How many places its table has shown.
    places: usize,
    acknowledged: u32,
}

impl Follower {
    pub(super) fn new(socket: Socket, seen: &SharedSeen, race: usize) -> Self {
        Self {
            acknowledged: socket.seq,
            socket,
            seen: seen.clone(),
            race,
            places: 0,
        }
    }

    pub async fn watch(mut self) {
        let failure = loop {
            let message = self.socket.receive().await;
            if let Err(error) = message.and_then(|message| self.see(&message)) {
                break error;
            }
        };
        self.seen.lock().failure.get_or_insert(failure);
    }

    pub async fn race(mut self, board: Arc<Board>, mut orders: UnboundedReceiver<Order>) {
        let failure = loop {
            let step = tokio::select! {
                message = self.socket.receive() => message.and_then(|message| self.see(&message)),
                Some(order) = orders.recv() => self.make(order, &board).await,
            };
            if let Err(error) = step {
                break error;
            }
        };
        self.seen.lock().failure.get_or_insert(failure);
    }

    async fn make(&mut self, order: Order, board: &Board) -> Result<()> {
        let number = self.socket.seq + 1;
        // Out of step from race to race, as real racers are.
        let cats_after = |moves: u32| (moves + self.race as u32 % MOVES_PER_CAT) / MOVES_PER_CAT;
        let cats = cats_after(number);
        let action = match order {
            Order::Win => board.win.clone(),
            Order::Move if cats > cats_after(number - 1) => board::cat_edit(cats),
            Order::Move => board::edit(number - cats),
        };
        self.socket.command(&board.fields(&action)).await?;
        self.socket.flush().await
    }

    /// Reads no more of a frame than it must, since the load must be cheap.
    fn see(&mut self, message: &str) -> Result<()> {
        let kind = message.split('"').nth(3).unwrap_or_default();
        let mut seen = self.seen.lock();
        match kind {
            "state" => {
                let seq = acknowledged_by(message)?.unwrap_or(self.acknowledged);
                let possible = self.acknowledged..=self.socket.seq;
                ensure!(possible.contains(&seq), "an ack is out of order: {message}");
                seen.owed -= (seq - self.acknowledged) as usize;
                self.acknowledged = seq;
            }
            "group" => {
                let places = message.matches(r#""place":"#).count();
                let wins = &mut seen.wins[self.race];
                let possible = self.places..=wins.len();
                ensure!(
                    possible.contains(&places),
                    "after {possible:?} wins the table cannot be {message}"
                );
                for (due, delay) in &mut wins[self.places..places] {
                    *delay = Instant::now() - *due;
                }
                seen.owed -= places - self.places;
                self.places = places;
            }
            "live" => seen.live_frames += 1,
            _ => ensure!(
                !matches!(kind, "error" | "group-ended" | "group-unavailable"),
                "the server said {message}"
            ),
        }
        Ok(())
    }
}
