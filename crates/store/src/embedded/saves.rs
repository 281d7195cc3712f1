//! The tables that hold saves. An expired save is invisible at once, and swept away later.

use std::time::Duration;

use bytes::Bytes;
use redb::{
    ReadTransaction, ReadableTable, ReadableTableMetadata, Table, TableDefinition, WriteTransaction,
};

use super::DiskResult;
use super::clock::Now;
use crate::clock::Millis;
use crate::{Commit, Committed, Cursor, DocumentId, Listing, Revision, Snapshot};

/// A save's id, to its revision and the time when it expires.
const HEADS: TableDefinition<u128, Head> = TableDefinition::new("saves");
type Head = (u128, Millis);

/// A save's id followed by a part's name, to the part.
const PARTS: TableDefinition<&[u8], &[u8]> = TableDefinition::new("parts");

pub(super) const IDS_AT_ONCE: usize = 500;

pub(super) fn create_tables(transaction: &WriteTransaction) -> DiskResult<()> {
    Tables::open(transaction, Now::default()).map(drop)
}

pub(super) fn read(
    view: &ReadTransaction,
    now: Now,
    id: DocumentId,
    names: Vec<String>,
) -> DiskResult<Option<Snapshot>> {
    let Some(revision) = revision(&view.open_table(HEADS)?, now, id)? else {
        return Ok(None);
    };
    let table = view.open_table(PARTS)?;
    let mut parts = Vec::with_capacity(names.len());
    for name in names {
        if let Some(part) = table.get(&*part_key(id, &name))? {
            parts.push((name, Bytes::copy_from_slice(part.value())));
        }
    }
    Ok(Some(Snapshot { revision, parts }))
}

pub(super) fn read_prefixed(
    view: &ReadTransaction,
    now: Now,
    id: DocumentId,
    prefixes: &[String],
) -> DiskResult<Option<Snapshot>> {
    let Some(revision) = revision(&view.open_table(HEADS)?, now, id)? else {
        return Ok(None);
    };
    let parts = parts(view, id, prefixes)?;
    Ok(Some(Snapshot { revision, parts }))
}

pub(super) fn parts(
    view: &ReadTransaction,
    id: DocumentId,
    prefixes: &[String],
) -> DiskResult<Vec<(String, Bytes)>> {
    let table = view.open_table(PARTS)?;
    let mut parts = Vec::new();
    for prefix in prefixes {
        let (first, end) = prefix_range(id, prefix);
        for entry in table.range(&*first..&*end)? {
            let (key, part) = entry?;
            let name = String::from_utf8_lossy(&key.value()[id.0.len()..]).into_owned();
            parts.push((name, Bytes::copy_from_slice(part.value())));
        }
    }
    Ok(parts)
}

pub(super) fn revisions(
    view: &ReadTransaction,
    now: Now,
    ids: &[DocumentId],
) -> DiskResult<Vec<Option<Revision>>> {
    let heads = view.open_table(HEADS)?;
    ids.iter().map(|&id| revision(&heads, now, id)).collect()
}

pub(super) fn time_left(
    view: &ReadTransaction,
    now: Now,
    id: DocumentId,
) -> DiskResult<Option<Duration>> {
    let head = live_head(&view.open_table(HEADS)?, now, id)?;
    Ok(head.map(|(_, expires)| Duration::from_millis(expires.saturating_sub(now.system))))
}

pub(super) fn scan(view: &ReadTransaction, now: Now, cursor: Cursor) -> DiskResult<Listing> {
    list(view, cursor, IDS_AT_ONCE, |expires| !now.is_past(expires))
}

/// The expired saves among the `count` that follow `cursor`.
pub(super) fn expired(
    view: &ReadTransaction,
    now: Now,
    cursor: Cursor,
    count: usize,
) -> DiskResult<Listing> {
    list(view, cursor, count, |expires| now.is_past(expires))
}

fn list(
    view: &ReadTransaction,
    cursor: Cursor,
    count: usize,
    wanted: impl Fn(Millis) -> bool,
) -> DiskResult<Listing> {
    let heads = view.open_table(HEADS)?;
    let mut ids = Vec::new();
    for (seen, entry) in heads.range(cursor.position..)?.enumerate() {
        let (id, head) = entry?;
        if seen == count {
            let next = Some(Cursor {
                position: id.value(),
            });
            return Ok(Listing { ids, next });
        }
        if wanted(head.value().1) {
            ids.push(DocumentId(id.value().to_be_bytes()));
        }
    }
    Ok(Listing { ids, next: None })
}

/// The first save from the id `from` on that has a revision.
pub(super) fn seek_head(view: &ReadTransaction, from: u128) -> DiskResult<Option<u128>> {
    let heads = view.open_table(HEADS)?;
    let first = heads.range(from..)?.next().transpose()?;
    Ok(first.map(|(id, _)| id.value()))
}

/// The first save from the id `from` on that has a part.
pub(super) fn seek_parts(view: &ReadTransaction, from: u128) -> DiskResult<Option<u128>> {
    let (parts, from) = (view.open_table(PARTS)?, from.to_be_bytes());
    let first = parts.range(&from[..]..)?.next().transpose()?;
    Ok(first.and_then(|(key, _)| Some(u128::from_be_bytes(*key.value().first_chunk()?))))
}

/// The size of all parts with their keys. Reads the whole table.
pub(super) fn stored_bytes(view: &ReadTransaction) -> DiskResult<u64> {
    Ok(view.open_table(PARTS)?.stats()?.stored_bytes())
}

/// The tables, open for writing.
pub(super) struct Tables<'t> {
    heads: Table<'t, u128, Head>,
    parts: Table<'t, &'static [u8], &'static [u8]>,
    now: Now,
    /// What this transaction has added to [`stored_bytes`].
    pub growth: i64,
}

impl<'t> Tables<'t> {
    pub fn open(transaction: &'t WriteTransaction, now: Now) -> DiskResult<Self> {
        Ok(Self {
            heads: transaction.open_table(HEADS)?,
            parts: transaction.open_table(PARTS)?,
            now,
            growth: 0,
        })
    }

    pub fn commit(&mut self, commit: &Commit) -> DiskResult<Committed> {
        let id = commit.id;
        if revision(&self.heads, self.now, id)? != commit.expected {
            return Ok(Committed::Conflict);
        }
        // A new save may have the id of an expired one that has not been swept yet.
        if commit.clear || commit.expected.is_none() {
            self.delete(id)?;
        }
        for name in &commit.remove {
            let key = part_key(id, name);
            let old = self.parts.remove(&*key)?;
            self.growth -= old.map_or(0, |old| size(&key, old.value()));
        }
        for (name, part) in &commit.put {
            let key = part_key(id, name);
            let old = self.parts.insert(&*key, &**part)?;
            self.growth += size(&key, part) - old.map_or(0, |old| size(&key, old.value()));
        }
        let expires = self.now.after(commit.keep_for);
        self.heads
            .insert(head_key(id), (commit.next.to_bits(), expires))?;
        Ok(Committed::Yes)
    }

    pub fn delete(&mut self, id: DocumentId) -> DiskResult<()> {
        if self.heads.remove(head_key(id))?.is_some() {
            let (first, end) = prefix_range(id, "");
            self.parts.retain_in(&*first..&*end, |key, part| {
                self.growth -= size(key, part);
                false
            })?;
        }
        Ok(())
    }
}

fn live_head(
    heads: &impl ReadableTable<u128, Head>,
    now: Now,
    id: DocumentId,
) -> DiskResult<Option<Head>> {
    let head = heads.get(head_key(id))?.map(|head| head.value());
    Ok(head.filter(|&(_, expires)| !now.is_past(expires)))
}

fn revision(
    heads: &impl ReadableTable<u128, Head>,
    now: Now,
    id: DocumentId,
) -> DiskResult<Option<Revision>> {
    Ok(live_head(heads, now, id)?.map(|(bits, _)| Revision::from_bits(bits)))
}

fn head_key(id: DocumentId) -> u128 {
    u128::from_be_bytes(id.0)
}

fn part_key(id: DocumentId, name: &str) -> Vec<u8> {
    [&id.0, name.as_bytes()].concat()
}

/// The keys of the parts whose names begin with `prefix`. UTF-8 never has the byte 0xff.
fn prefix_range(id: DocumentId, prefix: &str) -> (Vec<u8>, Vec<u8>) {
    let first = part_key(id, prefix);
    let end = [&*first, &[0xff]].concat();
    (first, end)
}

fn size(key: &[u8], part: &[u8]) -> i64 {
    (key.len() + part.len()) as i64
}
