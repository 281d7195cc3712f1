//! Slows a socket that sends too much. Nothing is dropped: it is only read later.

use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};
use meowdoku_save::wire::{Action, ClientMessage};

use crate::limits::Limits;

/// How many seconds' worth a socket may send at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).unwrap();

pub(super) struct Pace {
    light: DefaultDirectRateLimiter,
    heavy: DefaultDirectRateLimiter,
}

/// What a message is charged: all of its commands, and those that take a search or a long read.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    light: usize,
    heavy: usize,
}

impl Cost {
    pub const LEAST: Self = Self { light: 1, heavy: 0 };

    /// Charged for a `follow`, and by the socket's queue of requests, which has a pace of its own.
    pub const ANSWER: Self = Self { light: 0, heavy: 1 };

    pub fn of(message: &ClientMessage) -> Self {
        match message {
            ClientMessage::Commands(batch) => {
                let hints = batch
                    .commands
                    .iter()
                    .filter(|command| matches!(command.action, Action::Hint { .. }))
                    .count();
                // A queue of edits on one new puzzle repeats its layout, which is solved once.
                let stretches = batch.commands.chunk_by(|a, b| a.puzzle == b.puzzle);
                let layouts = stretches
                    .filter(|stretch| stretch.iter().any(|command| command.layout.is_some()))
                    .count();
                Self {
                    light: batch.commands.len().max(1),
                    heavy: hints + layouts,
                }
            }

            ClientMessage::Follow(_) => Self::ANSWER,
            _ => Self::LEAST,
        }
    }
}

impl Pace {
    pub fn new(limits: &Limits) -> Self {
        let limiter = |rate: NonZeroU32| {
            RateLimiter::direct(
                Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS)),
            )
        };
        Self {
            light: limiter(limits.edits_per_second),
            heavy: limiter(limits.hints_per_second),
        }
    }

    /// Returns once the socket has earned `cost`.
    pub async fn pay(&self, cost: Cost) {
        for (limiter, mut owed) in [(&self.light, cost.light), (&self.heavy, cost.heavy)] {
            while owed > 0 {
                match limiter
                    .check()
                    .map_err(|wait| wait.wait_time_from(limiter.clock().now()))
                {
                    Ok(()) => owed -= 1,
                    Err(wait) => Box::pin(tokio::time::sleep(wait)).await,
                }
            }
        }
    }
}
