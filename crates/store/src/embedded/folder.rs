//! The data folder: making it, and keeping a second server out of it.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;

use crate::StoreError;
use crate::error::Result;

pub(super) const DATA_FILE: &str = "meowdoku.redb";
const LOCK_FILE: &str = "lock";

/// The folder is this process's for as long as the file that is returned stays open.
pub(super) fn lock(dir: &Path) -> Result<File> {
    let create = || -> io::Result<File> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(dir)?;
        File::create(dir.join(LOCK_FILE))
    };
    let lock = create().map_err(|error| cannot_open(dir, error))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(cannot_open(dir, "another process is using it")),
        Err(TryLockError::Error(error)) => Err(cannot_open(dir, error)),
    }
}

/// redb would take an empty file for a new one, and every player would silently start again.
pub(super) fn refuse_empty_file(dir: &Path) -> Result<()> {
    if (dir.join(DATA_FILE).metadata()).is_ok_and(|file| file.len() == 0) {
        let reason = format!(
            "its {DATA_FILE} is empty, so any saves that it held are gone; \
             remove that file, then import a backup or start afresh"
        );
        return Err(cannot_open(dir, reason));
    }
    Ok(())
}

/// A warning if a server has used the folder, but its data file is gone. Ask before [`lock`].
pub(super) fn missing_file_warning(dir: &Path) -> Option<String> {
    (dir.join(LOCK_FILE).exists() && !dir.join(DATA_FILE).exists()).then(|| {
        format!(
            "the data folder {} has been used before, but its {DATA_FILE} is gone, so there are \
             NO SAVES; if that is a mistake, stop the server and import a backup",
            dir.display()
        )
    })
}

pub(super) fn cannot_open(dir: &Path, reason: impl std::fmt::Display) -> StoreError {
    StoreError::Setup(format!(
        "cannot open the data folder {}: {reason}",
        dir.display()
    ))
}
