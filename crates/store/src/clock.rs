//! This machine's own clock.

use std::time::SystemTime;

/// Milliseconds since 1970.
pub(crate) type Millis = u64;

pub(crate) fn system_time() -> Millis {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_millis() as Millis
}
