//! The limits on wrong pairing and recovery codes, which all nodes count together in the store.

use std::time::Duration;

use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem},
};
use meowdoku_store::Store;

use super::{Throttle, counter};
use crate::{
    address::Address,
    problems::{limit_reached, store_failed},
};

const GUESS_WINDOW: Duration = Duration::from_secs(10 * 60);
/// A wrong code is counted after its check, so guesses in parallel can pass a limit by this many.
pub(super) const CODE_CHECKS_AT_ONCE: usize = 8;

impl Throttle {
    /// Runs the `check` of a key or code, and counts it if it is wrong. Past a limit no short code is
    /// checked. A link or a recovery code is too long to guess, so a right one always works.
    pub async fn guess<T>(
        &self,
        store: &Store,
        address: Address,
        short_code: bool,
        check: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let (own, all) = (counter("guesses", address), "guesses".to_owned());
        let counters = [
            (!self.limits.no_address_limits).then_some((
                own,
                self.limits.guesses_per_address,
                too_many_guesses as fn() -> Problem,
            )),
            short_code.then_some((
                all,
                self.limits.guesses_in_all,
                too_many_guesses_in_all as fn() -> Problem,
            )),
        ];
        let mut _turn = None;
        if short_code {
            _turn = Some(self.code_checks.acquire().await);
            for (key, _, refusal) in counters.iter().flatten() {
                if store.ticket(key).await.map_err(store_failed)?.is_some() {
                    return Err(refusal());
                }
            }
        }
        let checked = check.await;
        if checked
            .as_ref()
            .is_err_and(|problem| problem.code == ErrorCode::BadKey)
        {
            for (key, limit, refusal) in counters.iter().flatten() {
                let (count, limit) = (
                    store.count(key, GUESS_WINDOW).await.map_err(store_failed)?,
                    u64::from(limit.get()),
                );
                if count >= limit {
                    let barred = store.put_ticket(key, "barred".into(), GUESS_WINDOW);
                    barred.await.map_err(store_failed)?;
                }
                if count > limit {
                    return Err(refusal());
                }
            }
        }
        checked
    }
}

fn too_many_guesses() -> Problem {
    limit_reached(
        "guesses-per-address",
        say!(
            "error.many-guesses",
            "Too many wrong codes have come from your network. Use the link or the QR code, or wait ten minutes."
        ),
    )
}

fn too_many_guesses_in_all() -> Problem {
    limit_reached(
        "guesses-in-all",
        say!(
            "error.many-guesses-in-all",
            "Too many codes have been tried on this server. Use the link or the QR code."
        ),
    )
}
