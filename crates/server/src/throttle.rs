//! The limits that go by address.

use std::{
    collections::{HashMap, hash_map::Entry},
    num::NonZeroU32,
    sync::{Arc, Mutex},
    time::Duration,
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use meowdoku_save::{Digest, say, wire::Problem};
use meowdoku_store::Store;

use crate::{
    address::Address,
    limits::Limits,
    problems::{limit_reached, store_failed},
    system::lock,
};

const GUESS_WINDOW: Duration = Duration::from_secs(10 * 60);
const FEEDBACK_WINDOW: Duration = Duration::from_secs(60 * 60);
/// A browser opens this many connections to load a page, besides its socket.
const CONNECTIONS_PER_PAGE: u32 = 6;

pub(crate) struct Throttle {
    limits: Limits,
    sockets: Arc<Tally>,
    connections: Arc<Tally>,
    new_saves: DefaultKeyedRateLimiter<Address>,
    jobs: DefaultKeyedRateLimiter<Address>,
}

type Tally = Mutex<HashMap<Address, u32>>;

/// One of an address's open sockets or connections, until it is dropped.
pub(crate) struct Counted(Option<(Arc<Tally>, Address)>);

impl Throttle {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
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

    /// Counts a try of a key or code before it is checked, so that tries in parallel gain nothing.
    pub async fn guess(
        &self,
        store: &Store,
        address: Address,
        short_code: bool,
    ) -> Result<(), Problem> {
        if self
            .exceeds(
                store,
                "guesses",
                address,
                GUESS_WINDOW,
                self.limits.guesses_per_address,
            )
            .await?
        {
            return Err(limit_reached(
                "guesses-per-address",
                say!(
                    "error.many-guesses",
                    "Too many codes have been tried. Wait ten minutes."
                ),
            ));
        }
        // Only a short code is short enough to be found from many addresses together.
        if short_code
            && store
                .count("guesses", GUESS_WINDOW)
                .await
                .map_err(store_failed)?
                > self.limits.guesses_in_all.get().into()
        {
            return Err(limit_reached(
                "guesses-in-all",
                say!(
                    "error.many-guesses-in-all",
                    "Too many codes have been tried on this server. Use the link or the QR code."
                ),
            ));
        }
        Ok(())
    }

    pub async fn feedback(&self, store: &Store, address: Address) -> Result<(), Problem> {
        if self
            .exceeds(
                store,
                "feedback",
                address,
                FEEDBACK_WINDOW,
                self.limits.feedback_per_hour,
            )
            .await?
        {
            return Err(limit_reached(
                "feedback-per-hour",
                say!(
                    "error.much-feedback",
                    "That is a lot of feedback for one hour. Please send the rest later."
                ),
            ));
        }
        Ok(())
    }

    /// Forgets the addresses that have their whole allowance again.
    pub fn tidy(&self) {
        for limiter in [&self.new_saves, &self.jobs] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    async fn exceeds(
        &self,
        store: &Store,
        what: &str,
        address: Address,
        window: Duration,
        limit: NonZeroU32,
    ) -> Result<bool, Problem> {
        if self.limits.no_address_limits {
            return Ok(false);
        }
        let key = format!(
            "{what}:{}",
            Digest::of("address", address.0.to_string().as_bytes())
        );
        Ok(store.count(&key, window).await.map_err(store_failed)? > limit.get().into())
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
