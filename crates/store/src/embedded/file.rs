//! The data folder: locking it, opening its redb file, and opening that again after a disk error.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use parking_lot::RwLock;
use redb::{
    Builder, ConcurrencyMode, Database, DatabaseError, ReadOnlyDatabase, ReadTransaction,
    ReadableDatabase, ReadableTable, TableDefinition, TableError, WriteTransaction,
};

use super::{DiskResult, expiring, saves};
use crate::StoreError;
use crate::error::Result;

const DATA_FILE: &str = "meowdoku.redb";
const LOCK_FILE: &str = "lock";
/// Small, since rooms hold the open saves and the system caches the file.
const CACHE_BYTES: usize = 8 << 20;

/// Holds the version of the tables' layout.
const FORMAT: TableDefinition<(), u32> = TableDefinition::new("format");
const CURRENT_FORMAT: u32 = 1;

pub(super) struct DataFile {
    dir: PathBuf,
    handle: RwLock<Handle>,
    /// redb's own lock lapses while the file is being reopened; this one does not.
    _lock: Option<File>,
}

enum Handle {
    Writable(Database),
    ReadOnly(ReadOnlyDatabase),
    Closed,
}

impl DataFile {
    pub fn open(dir: &Path) -> Result<Self> {
        let lock = lock_folder(dir).map_err(|error| match error {
            TryLockError::WouldBlock => cannot_open(dir, "another process is using it"),
            TryLockError::Error(error) => cannot_open(dir, error),
        })?;
        let database = builder().create(dir.join(DATA_FILE));
        let database = database.map_err(|error| cannot_open(dir, error))?;
        // Makes the new file's name as durable as its contents. Not every system allows it.
        let _ = File::open(dir).and_then(|dir| dir.sync_all());
        let file = Self::checked(dir, Handle::Writable(database), Some(lock))?;
        file.write(|transaction| {
            transaction.open_table(FORMAT)?.insert((), CURRENT_FORMAT)?;
            saves::create_tables(transaction)?;
            expiring::create_tables(transaction)
        })?;
        Ok(file)
    }

    pub fn open_read_only(dir: &Path) -> Result<Self> {
        let path = dir.join(DATA_FILE);
        if let Ok(false) = path.try_exists() {
            return Err(cannot_open(dir, format!("there is no {DATA_FILE} in it")));
        }
        let database = match builder().open_read_only(&path) {
            // A server was killed, and only a writer can tidy up after it.
            Err(DatabaseError::RepairAborted) => {
                drop(Self::open(dir)?);
                builder().open_read_only(&path)
            }
            opened => opened,
        };
        let database = database.map_err(|error| cannot_open(dir, error))?;
        Self::checked(dir, Handle::ReadOnly(database), None)
    }

    fn checked(dir: &Path, handle: Handle, lock: Option<File>) -> Result<Self> {
        let file = Self {
            dir: dir.to_owned(),
            handle: RwLock::new(handle),
            _lock: lock,
        };
        let format = file.read(|view| match view.open_table(FORMAT) {
            Err(TableError::TableDoesNotExist(_)) => Ok(None),
            table => Ok(table?.get(())?.map(|format| format.value())),
        })?;
        match format {
            None | Some(CURRENT_FORMAT) => Ok(file),
            Some(other) => Err(cannot_open(
                dir,
                format!(
                    "it has format {other}, from a newer release; this one reads format {CURRENT_FORMAT}"
                ),
            )),
        }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn read<T>(&self, read: impl FnOnce(&ReadTransaction) -> DiskResult<T>) -> Result<T> {
        let handle = self.handle.read();
        let attempt = || match &*handle {
            Handle::Writable(database) => read(&database.begin_read()?),
            Handle::ReadOnly(database) => read(&database.begin_read()?),
            Handle::Closed => Err(redb::Error::PreviousIo),
        };
        attempt().map_err(|error| self.explain(error))
    }

    /// Returns once the transaction is on the disk.
    pub fn write<T>(&self, write: impl FnOnce(&WriteTransaction) -> DiskResult<T>) -> Result<T> {
        let handle = self.handle.read();
        let attempt = || {
            let Handle::Writable(database) = &*handle else {
                return Err(redb::Error::PreviousIo);
            };
            let transaction = database.begin_write()?;
            let value = write(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|error| self.explain(error))
    }

    /// After one failed write, redb refuses everything until the file is opened again.
    pub fn reopen(&self) -> Result<()> {
        let mut handle = self.handle.write();
        *handle = Handle::Closed;
        let database = builder().open(self.dir.join(DATA_FILE));
        *handle = Handle::Writable(database.map_err(|error| self.explain(error.into()))?);
        Ok(())
    }

    fn explain(&self, error: redb::Error) -> StoreError {
        use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let dir = self.dir.display();
        match error {
            redb::Error::Io(error)
                if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
            {
                StoreError::Full(format!("cannot write in {dir}: {error}"))
            }
            error => StoreError::Unavailable(format!("the data folder {dir} failed: {error}")),
        }
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    // This mode lets `export` and `feedback` read while the server writes.
    builder.set_concurrency_mode(ConcurrencyMode::SingleWriter);
    builder.set_cache_size(CACHE_BYTES);
    builder
}

fn lock_folder(dir: &Path) -> Result<File, TryLockError> {
    let create = || -> io::Result<File> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(dir)?;
        File::create(dir.join(LOCK_FILE))
    };
    let lock = create().map_err(TryLockError::Error)?;
    lock.try_lock()?;
    Ok(lock)
}

fn cannot_open(dir: &Path, reason: impl std::fmt::Display) -> StoreError {
    StoreError::Setup(format!(
        "cannot open the data folder {}: {reason}",
        dir.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_from_a_newer_release_is_refused_and_keeps_its_format() {
        let dir = tempfile::tempdir().unwrap();
        let file = DataFile::open(dir.path()).unwrap();
        file.write(|write| Ok(write.open_table(FORMAT)?.insert((), 2).map(drop)?))
            .unwrap();
        drop(file);

        for open in [DataFile::open, DataFile::open_read_only] {
            let error = open(dir.path()).err().unwrap().to_string();
            assert!(error.contains("format 2, from a newer release"), "{error}");
        }
    }
}
