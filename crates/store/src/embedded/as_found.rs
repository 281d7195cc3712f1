//! A damaged file, shown to redb so that it reads what it can. It would open a file that was not closed
//! properly only after a repair, which damage rules out, and would give up for good after one failed read.

use std::fs::File;
use std::ops::Bound;

use redb::backends::FileBackend;
use redb::{BackendError, StorageBackend};

/// The byte of redb's header, and the bit in it, that ask for a repair.
const FLAGS_AT: u64 = 9;
const NEEDS_REPAIR: u8 = 2;

type Result<T> = std::result::Result<T, BackendError>;
type Edge = Bound<u64>;

/// Lacks that bit, and has zeros wherever the file cannot be read.
#[derive(Debug)]
pub(super) struct AsFound(FileBackend);

impl AsFound {
    pub fn new(file: File) -> Self {
        Self(FileBackend::new(file))
    }
}

impl StorageBackend for AsFound {
    fn read(&self, offset: u64, out: &mut [u8]) -> Result<()> {
        if self.0.read(offset, out).is_err() {
            out.fill(0);
        }
        if let Some(flags) = (FLAGS_AT.checked_sub(offset)).and_then(|at| out.get_mut(at as usize))
        {
            *flags &= !NEEDS_REPAIR;
        }
        Ok(())
    }

    fn len(&self) -> Result<u64> {
        self.0.len()
    }

    fn set_len(&self, _: u64) -> Result<()> {
        Err(BackendError::Unsupported)
    }

    fn sync_data(&self) -> Result<()> {
        Ok(())
    }

    fn write(&self, _: u64, _: &[u8]) -> Result<()> {
        Err(BackendError::Unsupported)
    }

    fn try_lock_shared_range(&self, start: Edge, end: Edge) -> Result<bool> {
        self.0.try_lock_shared_range(start, end)
    }

    fn lock_shared_range(&self, start: Edge, end: Edge) -> Result<()> {
        self.0.lock_shared_range(start, end)
    }

    fn unlock_range(&self, start: Edge, end: Edge) -> Result<()> {
        self.0.unlock_range(start, end)
    }

    fn query_lock_range(&self, start: Edge, end: Edge) -> Result<bool> {
        self.0.query_lock_range(start, end)
    }

    fn close(&self) -> Result<()> {
        self.0.close()
    }
}
