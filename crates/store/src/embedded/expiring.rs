//! The tables of tickets, counters and feedback. Each row begins with the time when it expires.

use std::time::Duration;

use bytes::Bytes;
use redb::{
    AccessGuard, ReadTransaction, ReadableTable, ReadableTableMetadata, TableDefinition,
    WriteTransaction,
};

use super::writer::Batch;
use super::{DiskResult, Millis};

type Row = (Millis, &'static [u8]);

const TICKETS: TableDefinition<&str, Row> = TableDefinition::new("tickets");
const COUNTERS: TableDefinition<&str, (Millis, u64)> = TableDefinition::new("counters");
/// Keyed by order of arrival.
const FEEDBACK: TableDefinition<u64, Row> = TableDefinition::new("feedback");

pub(super) fn create_tables(transaction: &WriteTransaction) -> DiskResult<()> {
    transaction.open_table(TICKETS)?;
    transaction.open_table(COUNTERS)?;
    transaction.open_table(FEEDBACK)?;
    Ok(())
}

pub(super) fn put_ticket(
    batch: &Batch,
    key: &str,
    value: &[u8],
    keep_for: Duration,
) -> DiskResult<bool> {
    let mut tickets = batch.transaction.open_table(TICKETS)?;
    let free = live(tickets.get(key)?, batch.now).is_none();
    if free {
        tickets.insert(key, (batch.after(keep_for), value))?;
    }
    Ok(free)
}

pub(super) fn ticket(view: &ReadTransaction, now: Millis, key: &str) -> DiskResult<Option<Bytes>> {
    Ok(live(view.open_table(TICKETS)?.get(key)?, now))
}

pub(super) fn count(batch: &Batch, key: &str, window: Duration) -> DiskResult<u64> {
    let mut counters = batch.transaction.open_table(COUNTERS)?;
    let (expires, count) = (counters.get(key)?.map(|row| row.value()))
        .filter(|&(expires, _)| expires > batch.now)
        .unwrap_or((batch.after(window), 0));
    counters.insert(key, (expires, count + 1))?;
    Ok(count + 1)
}

pub(super) fn push_feedback(
    batch: &Batch,
    entry: &[u8],
    cap: usize,
    keep_for: Duration,
) -> DiskResult<()> {
    let mut feedback = batch.transaction.open_table(FEEDBACK)?;
    let next = feedback.last()?.map_or(0, |(last, _)| last.value() + 1);
    feedback.insert(next, (batch.after(keep_for), entry))?;
    while feedback.len()? > cap as u64 {
        feedback.pop_first()?;
    }
    Ok(())
}

pub(super) fn feedback(view: &ReadTransaction, now: Millis) -> DiskResult<Vec<Bytes>> {
    let mut entries = Vec::new();
    for row in view.open_table(FEEDBACK)?.iter()? {
        entries.extend(live(Some(row?.1), now));
    }
    Ok(entries)
}

pub(super) fn sweep(batch: &Batch) -> DiskResult<()> {
    let (transaction, now) = (batch.transaction, batch.now);
    transaction
        .open_table(TICKETS)?
        .retain(|_, row| row.0 > now)?;
    transaction
        .open_table(COUNTERS)?
        .retain(|_, row| row.0 > now)?;
    transaction
        .open_table(FEEDBACK)?
        .retain(|_, row| row.0 > now)?;
    Ok(())
}

fn live(row: Option<AccessGuard<Row>>, now: Millis) -> Option<Bytes> {
    let row = row?;
    let (expires, value) = row.value();
    (expires > now).then(|| Bytes::copy_from_slice(value))
}
