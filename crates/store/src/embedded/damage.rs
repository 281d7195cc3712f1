//! Finding out that the data file is damaged, which redb often says by panicking.

use std::cell::Cell;
use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use super::DiskResult;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a call into redb. A panic in it becomes an error, and is not printed.
pub(super) fn catching<T>(call: impl FnOnce() -> DiskResult<T>) -> DiskResult<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CATCHING.get() {
                print(panic);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(outer);
    outcome.unwrap_or_else(|_| Err(redb::Error::Corrupted("a page cannot be read".into())))
}

/// What is wrong with the file's contents, if that is why a call failed.
pub(super) fn cause(error: &redb::Error) -> Option<&str> {
    match error {
        redb::Error::Corrupted(cause) => Some(cause),
        redb::Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Some("it is cut short")
        }
        _ => None,
    }
}

/// Changes when someone empties, removes or replaces a file. redb would not notice that, and would go
/// on storing moves where the next start cannot find them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint {
    length: u64,
    #[cfg(unix)]
    inode: u64,
}

impl Fingerprint {
    /// `None` if there is no such file. An error says nothing about the file itself.
    pub fn of(path: &Path) -> DiskResult<Option<Self>> {
        let metadata = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            metadata => metadata?,
        };
        Ok(Some(Self {
            length: metadata.len(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        }))
    }
}
