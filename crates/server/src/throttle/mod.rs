//! The limits that go by address.

mod growth;
mod guesses;

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use meowdoku_save::{Digest, say, wire::Problem};
use meowdoku_store::Store;
use tokio::sync::Semaphore;

use crate::{
    address::Address,
    limits::Limits,
    problems::{limit_reached, store_failed},
    system::lock,
};

const FEEDBACK_WINDOW: Duration = Duration::from_secs(60 * 60);
/// A browser opens this many connections to load a page, besides its socket.
const CONNECTIONS_PER_PAGE: u32 = 6;

pub(crate) struct Throttle {
    limits: Limits,
    sockets: Arc<Tally>,
    connections: Arc<Tally>,
    new_saves: DefaultKeyedRateLimiter<Address>,
    jobs: DefaultKeyedRateLimiter<Address>,
    code_checks: Semaphore,
    /// The addresses that may add nothing more to the store, and since when.
    grown_up_to_limit: Mutex<HashMap<Address, Instant>>,
}

type Tally = Mutex<HashMap<Address, u32>>;

/// One of an address's open sockets or connections, until it is dropped.
pub(crate) struct Counted(Option<(Arc<Tally>, Address)>);

impl Throttle {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            code_checks: Semaphore::new(guesses::CODE_CHECKS_AT_ONCE),
            grown_up_to_limit: Mutex::default(),
            sockets: Arc::default(),
            connections: Arc::default(),
            new_saves: RateLimiter::keyed(Quota::per_hour(limits.new_saves_per_hour)),
            jobs: RateLimiter::keyed(Quota::per_minute(limits.jobs_per_minute)),
        }
    }

    pub fn socket(&self, address: Address) -> Result<Counted, Problem> {
        self.hold(
            &self.sockets,
            address,
            self.limits.max_sockets_per_address.get(),
        )
        .ok_or_else(|| {
            limit_reached(
                "max-sockets-per-address",
                say!(
                    "error.many-pages",
                    "Too many pages are open from your network."
                ),
            )
        })
    }

    /// Counts a connection that is not a socket, or not yet.
    pub fn connection(&self, address: Address) -> Option<Counted> {
        self.hold(
            &self.connections,
            address,
            self.limits
                .max_sockets_per_address
                .get()
                .saturating_mul(CONNECTIONS_PER_PAGE),
        )
    }

    pub fn new_save(&self, address: Address) -> Result<(), Problem> {
        if self.limits.no_address_limits || self.new_saves.check_key(&address).is_ok() {
            return Ok(());
        }
        Err(limit_reached(
            "new-saves-per-hour",
            say!(
                "error.many-saves",
                "Too many new saves have come from your network. Try again later."
            ),
        ))
    }

    pub fn job(&self, address: Address) -> Result<(), Problem> {
        if self.limits.no_address_limits || self.jobs.check_key(&address).is_ok() {
            return Ok(());
        }
        Err(limit_reached(
            "jobs-per-minute",
            say!(
                "error.many-jobs",
                "Your network has asked for too much at once. Try again in a minute."
            ),
        ))
    }

    pub async fn feedback(&self, store: &Store, address: Address) -> Result<(), Problem> {
        let key = counter("feedback", address);
        if self.limits.no_address_limits
            || store
                .count(&key, FEEDBACK_WINDOW)
                .await
                .map_err(store_failed)?
                <= self.limits.feedback_per_hour.get().into()
        {
            return Ok(());
        }
        Err(limit_reached(
            "feedback-per-hour",
            say!(
                "error.much-feedback",
                "That is a lot of feedback for one hour. Please send the rest later."
            ),
        ))
    }

    /// Forgets the addresses that have their whole allowance again.
    pub fn tidy(&self) {
        for limiter in [&self.new_saves, &self.jobs] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        lock(&self.grown_up_to_limit).retain(|_, since| since.elapsed() < self.limits.keep_days);
    }

    fn hold(&self, tally: &Arc<Tally>, address: Address, limit: u32) -> Option<Counted> {
        if self.limits.no_address_limits {
            return Some(Counted(None));
        }
        let mut counts = lock(tally);
        let count = counts.entry(address).or_default();
        (*count < limit).then(|| {
            *count += 1;
            Counted(Some((Arc::clone(tally), address)))
        })
    }
}

/// The name of an address's counter in the store, which holds no address.
fn counter(what: &str, address: Address) -> String {
    format!(
        "{what}:{}",
        Digest::of("address", address.0.to_string().as_bytes())
    )
}

impl Drop for Counted {
    fn drop(&mut self) {
        if let Some((tally, address)) = &self.0
            && let Entry::Occupied(mut count) = lock(tally).entry(*address)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
