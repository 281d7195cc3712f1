//! The tables that hold saves. An expired save is invisible at once, and swept away later.

use std::time::Duration;

use bytes::Bytes;
use redb::{
    ReadTransaction, ReadableTable, ReadableTableMetadata, Table, TableDefinition, WriteTransaction,
};

use super::{DiskResult, Millis};
use crate::{Commit, Committed, Cursor, Listing, Revision, SaveId, Snapshot};

/// A save's id, to its revision and the time when it expires.
const HEADS: TableDefinition<u128, Head> = TableDefinition::new("saves");
type Head = (u128, Millis);

/// A save's id followed by a part's name, to the part.
const PARTS: TableDefinition<&[u8], &[u8]> = TableDefinition::new("parts");

const PAGE_SIZE: usize = 500;

pub(super) fn create_tables(transaction: &WriteTransaction) -> DiskResult<()> {
    Tables::open(transaction, 0).map(drop)
}

pub(super) fn read(
    view: &ReadTransaction,
    now: Millis,
    id: SaveId,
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
    now: Millis,
    id: SaveId,
    prefixes: &[String],
) -> DiskResult<Option<Snapshot>> {
    let Some(revision) = revision(&view.open_table(HEADS)?, now, id)? else {
        return Ok(None);
    };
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
    Ok(Some(Snapshot { revision, parts }))
}

pub(super) fn revisions(
    view: &ReadTransaction,
    now: Millis,
    ids: &[SaveId],
) -> DiskResult<Vec<Option<Revision>>> {
    let heads = view.open_table(HEADS)?;
    ids.iter().map(|&id| revision(&heads, now, id)).collect()
}

pub(super) fn time_left(
    view: &ReadTransaction,
    now: Millis,
    id: SaveId,
) -> DiskResult<Option<Duration>> {
    let head = live_head(&view.open_table(HEADS)?, now, id)?;
    Ok(head.map(|(_, expires)| Duration::from_millis(expires - now)))
}

pub(super) fn scan(view: &ReadTransaction, now: Millis, cursor: Cursor) -> DiskResult<Listing> {
    page(view, cursor, PAGE_SIZE, |expires| expires > now)
}

/// The expired saves among the `count` that follow `cursor`.
pub(super) fn expired(
    view: &ReadTransaction,
    now: Millis,
    cursor: Cursor,
    count: usize,
) -> DiskResult<Listing> {
    page(view, cursor, count, |expires| expires <= now)
}

fn page(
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
            ids.push(SaveId(id.value().to_be_bytes()));
        }
    }
    Ok(Listing { ids, next: None })
}

/// The size of all parts with their keys. Reads the whole table.
pub(super) fn stored_bytes(view: &ReadTransaction) -> DiskResult<u64> {
    Ok(view.open_table(PARTS)?.stats()?.stored_bytes())
}

/// The tables, open for writing.
pub(super) struct Tables<'t> {
    heads: Table<'t, u128, Head>,
    parts: Table<'t, &'static [u8], &'static [u8]>,
    now: Millis,
    /// What this transaction has added to [`stored_bytes`].
    pub growth: i64,
}

impl<'t> Tables<'t> {
    pub fn open(transaction: &'t WriteTransaction, now: Millis) -> DiskResult<Self> {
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
        let expires = self.now + commit.keep_for.as_millis() as Millis;
        self.heads
            .insert(head_key(id), (commit.next.to_bits(), expires))?;
        Ok(Committed::Yes)
    }

    pub fn delete(&mut self, id: SaveId) -> DiskResult<()> {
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
    now: Millis,
    id: SaveId,
) -> DiskResult<Option<Head>> {
    let head = heads.get(head_key(id))?.map(|head| head.value());
    Ok(head.filter(|&(_, expires)| expires > now))
}

fn revision(
    heads: &impl ReadableTable<u128, Head>,
    now: Millis,
    id: SaveId,
) -> DiskResult<Option<Revision>> {
    Ok(live_head(heads, now, id)?.map(|(bits, _)| Revision::from_bits(bits)))
}

fn head_key(id: SaveId) -> u128 {
    u128::from_be_bytes(id.0)
}

fn part_key(id: SaveId, name: &str) -> Vec<u8> {
    [&id.0, name.as_bytes()].concat()
}

/// The keys of the parts whose names begin with `prefix`. UTF-8 never has the byte 0xff.
fn prefix_range(id: SaveId, prefix: &str) -> (Vec<u8>, Vec<u8>) {
    let first = part_key(id, prefix);
    let end = [&*first, &[0xff]].concat();
    (first, end)
}

fn size(key: &[u8], part: &[u8]) -> i64 {
    (key.len() + part.len()) as i64
}
