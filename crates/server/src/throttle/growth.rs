//! The limit on how much one address adds to the store, which all nodes count together there.
//!
//! It is counted in shares, by lot: a commit that adds a hundredth of a share counts one with a chance
//! of one in a hundred. So hardly any commit waits for the counter, and a node remembers only the
//! addresses that have reached the limit.

use std::{
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use futures_util::future::try_join_all;
use meowdoku_save::{say, wire::Problem};
use meowdoku_store::Store;

use super::{Throttle, counter};
use crate::{
    address::Address,
    problems::{limit_reached, store_failed},
    system::lock,
    warning::RepeatedWarning,
};

/// With this many to an allowance, chance moves the limit by about 3%.
const SHARES: u64 = 1024;
/// The counter lasts as long as a save, so its name is cut to fit some 256 IPv4 addresses.
const NAME_LENGTH: usize = "bytes:".len() + 6;

static REACHED: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(60 * 60));

impl Throttle {
    /// Refuses an address that is known to have added all that it may.
    pub fn may_grow(&self, address: Address) -> Result<(), Problem> {
        if !lock(&self.grown_up_to_limit).contains_key(&address) {
            return Ok(());
        }
        REACHED.log(format_args!(
            "one address has stored all that it may, so its players' edits wait in their browsers; if the store has room, raise --max-bytes-per-address"
        ));
        Err(limit_reached(
            "max-bytes-per-address",
            say!(
                "error.much-stored",
                "Your network has stored as much as this server allows. Ask the host to raise the limit."
            ),
        ))
    }

    /// Counts `bytes` that an address is about to add to the store, or refuses them.
    pub async fn grow(&self, store: &Store, address: Address, bytes: usize) -> Result<(), Problem> {
        if self.limits.no_address_limits || bytes == 0 {
            return Ok(());
        }
        self.may_grow(address)?;
        let share = self.limits.max_bytes_per_address.get().div_ceil(SHARES);
        let lot = RandomState::new().hash_one(address) % share;
        let shares = ((bytes as u64 + lot) / share).min(SHARES + 1);
        if shares == 0 {
            return Ok(());
        }
        let name = &counter("bytes", address)[..NAME_LENGTH];
        let counts = try_join_all((0..shares).map(|_| store.count(name, self.limits.keep_days)));
        if counts
            .await
            .map_err(store_failed)?
            .iter()
            .any(|&count| count > SHARES)
        {
            lock(&self.grown_up_to_limit).insert(address, Instant::now());
        }
        self.may_grow(address)
    }
}
