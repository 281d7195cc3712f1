//! What comes from the operating system: random bytes and locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Bytes fit for a secret.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}

/// Locks a mutex even if a task panicked while holding it: one task's fault must not stop the rest.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
