//! The tables of tickets, counters and feedback. Each row begins with the time when it expires.
//! Tickets and counters last minutes and go by the system's clock; feedback expires as saves do.

use std::time::Duration;

use bytes::Bytes;
use redb::{
    AccessGuard, ReadTransaction, ReadableTable, ReadableTableMetadata, TableDefinition,
    WriteTransaction,
};

use super::DiskResult;
use super::clock::Now;
use super::writer::Batch;
use crate::FeedbackEntry;
use crate::clock::Millis;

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
        tickets.insert(key, (soon(batch.now, keep_for), value))?;
    }
    Ok(free)
}

pub(super) fn ticket(view: &ReadTransaction, now: Now, key: &str) -> DiskResult<Option<Bytes>> {
    Ok(live(view.open_table(TICKETS)?.get(key)?, now))
}

pub(super) fn count(batch: &Batch, key: &str, window: Duration) -> DiskResult<u64> {
    let mut counters = batch.transaction.open_table(COUNTERS)?;
    let ends = soon(batch.now, window);
    // One that ends later still was begun under a wrong clock, and would lock people out until then.
    let (expires, count) = (counters.get(key)?.map(|row| row.value()))
        .filter(|&(expires, _)| batch.now.system < expires && expires <= ends)
        .unwrap_or((ends, 0));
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
    feedback.insert(next, (batch.now.after(keep_for), entry))?;
    while feedback.len()? > cap as u64 {
        feedback.pop_first()?;
    }
    Ok(())
}

pub(super) fn feedback(view: &ReadTransaction, now: Now) -> DiskResult<Vec<FeedbackEntry>> {
    let mut entries = Vec::new();
    for row in view.open_table(FEEDBACK)?.iter()? {
        let (_, row) = row?;
        let (expires, bytes) = row.value();
        if !now.is_past(expires) {
            entries.push(FeedbackEntry {
                bytes: Bytes::copy_from_slice(bytes),
                time_left: Duration::from_millis(expires.saturating_sub(now.system)),
            });
        }
    }
    Ok(entries)
}

pub(super) fn sweep(batch: &Batch) -> DiskResult<()> {
    let (transaction, now) = (batch.transaction, batch.now);
    transaction
        .open_table(TICKETS)?
        .retain(|_, row| row.0 > now.system)?;
    transaction
        .open_table(COUNTERS)?
        .retain(|_, row| row.0 > now.system)?;
    transaction
        .open_table(FEEDBACK)?
        .retain(|_, row| !now.is_past(row.0))?;
    Ok(())
}

fn live(row: Option<AccessGuard<Row>>, now: Now) -> Option<Bytes> {
    let row = row?;
    let (expires, value) = row.value();
    (expires > now.system).then(|| Bytes::copy_from_slice(value))
}

fn soon(now: Now, wait: Duration) -> Millis {
    now.system + wait.as_millis() as Millis
}
