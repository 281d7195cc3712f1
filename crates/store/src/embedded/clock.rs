//! The time by which saves expire. The system's clock can be wrong by years for a moment, as at boot,
//! and a deletion cannot be taken back. So a steady clock runs beside it, from the last time that the
//! file recorded, and follows a jump only once the jump has lasted a day.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redb::{ReadTransaction, ReadableTable, TableDefinition, TableError, WriteTransaction};

use super::DiskResult;
use crate::clock::{Millis, system_time};

const RECORDED: TableDefinition<(), Millis> = TableDefinition::new("clock");

const DAY: Millis = 24 * 60 * 60 * 1000;
/// A difference up to this is drift or a restart, and is followed at once.
const SMALL_JUMP: Millis = 10 * 60 * 1000;
/// A server that was switched off for a few days deserves no warning.
const ODD_JUMP: Millis = 7 * DAY;

pub(super) struct Clock {
    opened: Instant,
    state: Mutex<State>,
}

/// Each clock is held as the time at which, by that clock, the store was opened.
struct State {
    steady: i64,
    /// The system's clock while it disagrees, and how long the store had been open when that began.
    jump: Option<(i64, Millis)>,
}

/// One moment by both clocks.
#[derive(Clone, Copy, Default)]
pub(super) struct Now {
    pub system: Millis,
    steady: Millis,
}

impl Now {
    /// Only if both clocks say so.
    pub fn is_past(self, time: Millis) -> bool {
        time <= self.system.min(self.steady)
    }

    /// At least `wait` from now, whichever clock is right.
    pub fn after(self, wait: Duration) -> Millis {
        self.system.max(self.steady) + wait.as_millis() as Millis
    }

    /// Leaves the time for the next start to go on from.
    pub fn record(self, transaction: &WriteTransaction) -> DiskResult<()> {
        transaction.open_table(RECORDED)?.insert((), self.steady)?;
        Ok(())
    }
}

pub(super) fn recorded(view: &ReadTransaction) -> DiskResult<Option<Millis>> {
    match view.open_table(RECORDED) {
        Err(TableError::TableDoesNotExist(_)) => Ok(None),
        table => Ok(table?.get(())?.map(|time| time.value())),
    }
}

impl Clock {
    pub fn new(recorded: Option<Millis>) -> Self {
        let steady = recorded.unwrap_or_else(system_time) as i64;
        Self {
            opened: Instant::now(),
            state: Mutex::new(State { steady, jump: None }),
        }
    }

    pub fn now(&self) -> Now {
        let mut state = self.state.lock();
        state.read(system_time(), self.opened.elapsed().as_millis() as Millis)
    }
}

impl State {
    fn read(&mut self, system: Millis, open_for: Millis) -> Now {
        let claimed = system as i64 - open_for as i64;
        let agrees = |clock: i64| clock.abs_diff(claimed) <= SMALL_JUMP;
        let jump = self.jump.filter(|&(clock, _)| agrees(clock));
        if agrees(self.steady) || jump.is_some_and(|(_, since)| open_for - since >= DAY) {
            (self.steady, self.jump) = (claimed, None);
        } else if jump.is_none() {
            self.jump = Some((claimed, open_for));
            if self.steady.abs_diff(claimed) >= ODD_JUMP {
                let days = (claimed - self.steady) / DAY as i64;
                tracing::warn!(
                    "the system's clock has moved by {days} days since the store last saw it; \
                     saves expire by it only once it has stayed so for a day"
                );
            }
        }
        let steady = open_for.saturating_add_signed(self.steady);
        Now { system, steady }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Millis = 20_000 * DAY;
    const EXPIRY: Millis = START + 400 * DAY;

    /// Reads a clock that was right when the store was opened, and is now `days` ahead.
    fn clock() -> impl FnMut(Millis, i64) -> Now {
        let steady = START as i64;
        let mut state = State { steady, jump: None };
        move |open_for, days| {
            let system = (START + open_for).saturating_add_signed(days * DAY as i64);
            state.read(system, open_for)
        }
    }

    #[test]
    fn a_jump_expires_nothing_until_that_very_jump_has_lasted_a_day() {
        let mut at = clock();
        assert!(!at(0, 401).is_past(EXPIRY));
        assert!(!at(3000, 0).is_past(EXPIRY));
        assert!(!at(DAY, 2).is_past(START + 2 * DAY));
        assert!(!at(2 * DAY, 401).is_past(EXPIRY));
        assert!(!at(3 * DAY - 1, 401).is_past(EXPIRY));
        assert!(at(3 * DAY, 401).is_past(EXPIRY));
    }

    #[test]
    fn time_that_really_passes_expires_saves() {
        let mut at = clock();
        assert!(!at(400 * DAY - 1, 0).is_past(EXPIRY));
        assert!(at(400 * DAY, 0).is_past(EXPIRY));
    }

    #[test]
    fn a_save_made_while_the_clock_is_behind_gets_its_whole_time() {
        let keep_for = Duration::from_millis(400 * DAY);
        assert_eq!(clock()(0, -20_000).after(keep_for), EXPIRY);
    }
}
