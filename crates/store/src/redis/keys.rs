//! How saves are named and revisions written in Redis.
//!
//! A save is one hash, `meowdoku:save:{ID}`, with a field for each part and its revision under `@`.
//! Its signals go over the shard channel of the same name.

use crate::error::Result;
use crate::{DocumentId, Revision, StoreError};

const PREFIX: &str = "meowdoku:save:{";
const KEY_BYTES: usize = PREFIX.len() + 32 + 1;
pub(super) const SAVE_PATTERN: &str = "meowdoku:save:*";

/// Begins every stored revision. It is the version of the hash's layout: a commit cannot match a
/// revision that it could not have read, so a newer layout is never written over.
const FORMAT: u8 = 1;

pub(super) struct SaveKey([u8; KEY_BYTES]);

impl SaveKey {
    pub fn new(id: DocumentId) -> Self {
        let mut key = [b'}'; KEY_BYTES];
        let (prefix, digits) = key.split_at_mut(PREFIX.len());
        prefix.copy_from_slice(PREFIX.as_bytes());
        for (pair, byte) in digits.chunks_exact_mut(2).zip(id.0) {
            pair.copy_from_slice(
                &[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]),
            );
        }
        Self(key)
    }

    pub fn id_of(key: &[u8]) -> Option<DocumentId> {
        str::from_utf8(key)
            .ok()?
            .strip_prefix(PREFIX)?
            .strip_suffix('}')?
            .parse()
            .ok()
    }

    pub fn name(&self) -> &[u8] {
        &self.0
    }

    pub fn tag(&self) -> &[u8] {
        &self.0[PREFIX.len()..KEY_BYTES - 1]
    }
}

pub(super) fn write_revision(revision: Revision) -> [u8; 17] {
    let mut stored = [FORMAT; 17];
    stored[1..].copy_from_slice(&revision.to_bits().to_be_bytes());
    stored
}

pub(super) fn read_revision(id: DocumentId, stored: &[u8]) -> Result<Revision> {
    let bits = stored
        .strip_prefix(&[FORMAT])
        .and_then(|bits| bits.try_into().ok());
    let bits = bits.ok_or_else(|| unreadable(id))?;
    Ok(Revision::from_bits(u128::from_be_bytes(bits)))
}

pub(super) fn unreadable(id: DocumentId) -> StoreError {
    StoreError::Unreadable(format!("save {id}"))
}
