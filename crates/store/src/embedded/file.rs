//! The redb file: opening it, opening it again after a disk error, and leaving it alone once it is
//! found to be damaged.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use parking_lot::{Mutex, RwLock};
use redb::{
    Builder, ConcurrencyMode, Database, ReadOnlyDatabase, ReadTransaction, ReadableDatabase,
    ReadableTable, TableDefinition, TableError, WriteTransaction,
};

use super::as_found::AsFound;
use super::damage::{self, Fingerprint, catching};
use super::folder::{self, DATA_FILE, cannot_open};
use super::{DiskResult, expiring, saves};
use crate::StoreError;
use crate::error::Result;

/// Small, since rooms hold the open saves and the system caches the file.
const CACHE_BYTES: usize = 2 << 20;

/// Holds the version of the tables' layout.
const FORMAT: TableDefinition<(), u32> = TableDefinition::new("format");
const CURRENT_FORMAT: u32 = 1;

pub(super) struct DataFile {
    dir: PathBuf,
    path: PathBuf,
    handle: RwLock<Handle>,
    damage: OnceLock<StoreError>,
    /// The file as this process last left it.
    fingerprint: Mutex<Option<Fingerprint>>,
    /// redb's own lock lapses while the file is being reopened; this one does not.
    _lock: Option<File>,
}

enum Handle {
    Writable(Database),
    ReadOnly(ReadOnlyDatabase),
    Closed,
}

impl DataFile {
    /// A damaged file is opened for reading only.
    pub fn open(dir: &Path) -> Result<Self> {
        let file = Self::closed(dir, Some(folder::lock(dir)?))?;
        file.adopt(catching(|| {
            Ok(Handle::Writable(checking().create(&file.path)?))
        }))?;
        if file.damage().is_none() {
            // Makes the new file's name as durable as its contents. Not every system allows it.
            let _ = File::open(dir).and_then(|dir| dir.sync_all());
            file.write(|transaction| {
                transaction.open_table(FORMAT)?.insert((), CURRENT_FORMAT)?;
                saves::create_tables(transaction)?;
                expiring::create_tables(transaction)
            })?;
        }
        Ok(file)
    }

    pub fn open_read_only(dir: &Path) -> Result<Self> {
        let file = Self::closed(dir, None)?;
        if let Ok(false) = file.path.try_exists() {
            return Err(cannot_open(dir, format!("there is no {DATA_FILE} in it")));
        }
        let open = || catching(|| Ok(Handle::ReadOnly(checking().open_read_only(&file.path)?)));
        let mut opened = open();
        // A server was killed, and only a writer can tidy up after it.
        if let Err(redb::Error::RepairAborted) = opened {
            opened = match Self::open(dir) {
                Ok(damaged) if damaged.damage().is_some() => return Ok(damaged),
                Ok(repaired) => {
                    drop(repaired);
                    open()
                }
                // The folder may be held by a server that could not repair it either.
                Err(error) => match file.as_found(&checking()) {
                    Err(found) if damage::cause(&found).is_some() => Err(found),
                    _ => return Err(error),
                },
            };
        }
        file.adopt(opened)?;
        Ok(file)
    }

    fn closed(dir: &Path, lock: Option<File>) -> Result<Self> {
        folder::refuse_empty_file(dir)?;
        Ok(Self {
            dir: dir.to_owned(),
            path: dir.join(DATA_FILE),
            handle: RwLock::new(Handle::Closed),
            damage: OnceLock::new(),
            fingerprint: Mutex::default(),
            _lock: lock,
        })
    }

    /// Takes the file as it was opened or, if that found damage, opens it for what can still be read.
    fn adopt(&self, opened: DiskResult<Handle>) -> Result<()> {
        let opened = opened.or_else(|error| {
            self.note_damage(&error).ok_or(error)?;
            self.as_found(&builder())
        });
        *self.handle.write() = opened.map_err(|error| cannot_open(&self.dir, error))?;
        self.take_fingerprint();
        let format = self.read(|view| match view.open_table(FORMAT) {
            Err(TableError::TableDoesNotExist(_)) => Ok(None),
            table => Ok(table?.get(())?.map(|format| format.value())),
        });
        match format {
            Ok(None | Some(CURRENT_FORMAT)) | Err(StoreError::Damaged(_)) => Ok(()),
            Ok(Some(other)) => Err(cannot_open(
                &self.dir,
                format!(
                    "it has format {other}, from a newer release; this one reads format {CURRENT_FORMAT}"
                ),
            )),
            Err(error) => Err(error),
        }
    }

    fn as_found(&self, builder: &Builder) -> DiskResult<Handle> {
        let file = AsFound::new(File::open(&self.path)?);
        catching(|| Ok(Handle::ReadOnly(builder.open_read_only_with_backend(file)?)))
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn damage(&self) -> Option<StoreError> {
        self.damage.get().cloned()
    }

    pub fn read<T>(&self, read: impl FnOnce(&ReadTransaction) -> DiskResult<T>) -> Result<T> {
        let handle = self.handle.read();
        let attempt = || match &*handle {
            Handle::Writable(database) => read(&database.begin_read()?),
            Handle::ReadOnly(database) => read(&database.begin_read()?),
            Handle::Closed => Err(redb::Error::PreviousIo),
        };
        catching(attempt).map_err(|error| self.explain(error))
    }

    /// Returns once the transaction is on the disk.
    pub fn write<T>(&self, write: impl FnOnce(&WriteTransaction) -> DiskResult<T>) -> Result<T> {
        self.check()?;
        let handle = self.handle.read();
        let written = catching(|| {
            let Handle::Writable(database) = &*handle else {
                return Err(redb::Error::PreviousIo);
            };
            let transaction = database.begin_write()?;
            let value = write(&transaction)?;
            transaction.commit()?;
            Ok(value)
        });
        self.take_fingerprint();
        written.map_err(|error| self.explain(error))
    }

    /// Fails if the file is not fit to write to. Only the thread that writes may ask.
    pub fn check(&self) -> Result<()> {
        let left = *self.fingerprint.lock();
        if left.is_some() && Fingerprint::of(&self.path).is_ok_and(|found| found != left) {
            let cause = "it was emptied, removed or replaced while the server was using it";
            self.note_damage(&redb::Error::Corrupted(cause.into()));
        }
        self.damage().map_or(Ok(()), Err)
    }

    /// After one failed write, redb refuses everything until the file is opened again.
    pub fn reopen(&self) -> Result<()> {
        self.check()?;
        let mut handle = self.handle.write();
        let database = catching(|| {
            *handle = Handle::Closed;
            Ok(builder().open(&self.path)?)
        });
        self.take_fingerprint();
        *handle = Handle::Writable(database.map_err(|error| self.explain(error))?);
        Ok(())
    }

    fn take_fingerprint(&self) {
        let mut fingerprint = self.fingerprint.lock();
        match Fingerprint::of(&self.path) {
            Ok(Some(found)) => *fingerprint = Some(found),
            // The one that is kept tells the next check that the file has gone.
            Ok(None) => {}
            Err(_) => *fingerprint = None,
        }
    }

    fn note_damage(&self, error: &redb::Error) -> Option<StoreError> {
        let (path, cause) = (self.path.display(), damage::cause(error)?);
        let damage = self.damage.get_or_init(|| {
            let damage = StoreError::Damaged(format!("the data file {path} is damaged ({cause})"));
            tracing::error!(
                "{damage}, so nothing more is saved: stop the server, rescue the saves with \
                 `meowdoku export`, and import them into a new folder"
            );
            damage
        });
        Some(damage.clone())
    }

    fn explain(&self, error: redb::Error) -> StoreError {
        use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let dir = self.dir.display();
        self.note_damage(&error).unwrap_or_else(|| match error {
            redb::Error::Io(error)
                if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
            {
                StoreError::Full(format!("cannot write in {dir}: {error}"))
            }
            error => StoreError::Unavailable(format!("the data folder {dir} failed: {error}")),
        })
    }
}

impl Drop for DataFile {
    fn drop(&mut self) {
        let handle = std::mem::replace(self.handle.get_mut(), Handle::Closed);
        // Closing writes to the file, which may by now be a backup that was copied over it.
        if matches!(handle, Handle::Writable(_)) && self.check().is_err() {
            return std::mem::forget(handle);
        }
        let _ = catching(|| {
            drop(handle);
            Ok(())
        });
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    // This mode lets `export` and `feedback` read while the server writes.
    builder.set_concurrency_mode(ConcurrencyMode::SingleWriter);
    builder.set_cache_size(CACHE_BYTES);
    builder
}

/// Verifies every page's checksum on opening, which redb does at no other time.
fn checking() -> Builder {
    let mut builder = builder();
    builder.set_check_integrity_on_open(true);
    builder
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
