//! Getting the saves out of a damaged file. Each save is in two tables, so one that has lost its
//! parts can still be named, and one that has lost only its revision and expiry can still be read.

use std::time::Duration;

use redb::ReadTransaction;

use super::file::DataFile;
use super::{DiskResult, saves};
use crate::{Cursor, DocumentId, Listing, Revision, Snapshot};

/// For a save whose expiry is lost. It is the server's default, and the next visit sets its own.
pub(super) const ASSUMED_TIME_LEFT: Duration = Duration::from_hours(400 * 24);

/// Finds the first id in a table that is not less than the one given.
type Seek = fn(&ReadTransaction, u128) -> DiskResult<Option<u128>>;
const TABLES: [Seek; 2] = [saves::seek_head, saves::seek_parts];

/// Lists the saves that either table knows of, expired ones too.
pub(super) fn scan(file: &DataFile, cursor: Cursor) -> Listing {
    let mut ahead = TABLES.map(|seek| next_id(file, seek, cursor.position));
    let mut ids = Vec::new();
    while let Some(&position) = ahead.iter().flatten().min() {
        if ids.len() == saves::IDS_AT_ONCE {
            let next = Some(Cursor { position });
            return Listing { ids, next };
        }
        ids.push(DocumentId(position.to_be_bytes()));
        for (next, seek) in ahead.iter_mut().zip(TABLES) {
            if *next == Some(position) {
                *next = (position.checked_add(1)).and_then(|from| next_id(file, seek, from));
            }
        }
    }
    Listing { ids, next: None }
}

/// Gets past a damaged page with ever longer strides, and then halves its way back to the page's end.
fn next_id(file: &DataFile, seek: Seek, from: u128) -> Option<u128> {
    let attempt = |at| file.read(|view| seek(view, at)).ok();
    let (mut failed, mut at, mut stride) = (from, from, 1_u128);
    let mut found = loop {
        match attempt(at) {
            Some(found) => break found,
            None if at == u128::MAX => return None,
            None => (failed, at) = (at, at.saturating_add(stride)),
        }
        stride = stride.saturating_mul(2);
    };
    while at - failed > 1 {
        let middle = failed.midpoint(at);
        match attempt(middle) {
            Some(earlier) => (at, found) = (middle, earlier),
            None => failed = middle,
        }
    }
    found
}

/// The revision that it makes up is the same each time, so that a second import knows the save again.
pub(super) fn without_head(
    file: &DataFile,
    id: DocumentId,
    prefixes: &[String],
) -> Option<Snapshot> {
    let parts = file.read(|view| saves::parts(view, id, prefixes)).ok()?;
    let revision = Revision::from_bits(u128::from_be_bytes(id.0) >> 64);
    (!parts.is_empty()).then_some(Snapshot { revision, parts })
}
