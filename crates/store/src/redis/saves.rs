//! Reading and listing saves.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use async_trait::async_trait;
use redis::{Value, cmd};

use super::keys::{SAVE_PATTERN, SaveKey, read_revision, unreadable};
use super::script::READ_PREFIXED;
use super::{Redis, bytes, revisions};
use crate::backend::{RESERVED_PART, Saves};
use crate::error::Result;
use crate::{Commit, Committed, Cursor, DocumentId, Listing, Revision, Snapshot, StoreError};

const KEYS_AT_ONCE: usize = 500;

#[async_trait]
impl Saves for Redis {
    async fn read(&self, id: DocumentId, names: &[String]) -> Result<Option<Snapshot>> {
        let key = SaveKey::new(id);
        let mut command = cmd("HMGET");
        command.arg(key.name()).arg(RESERVED_PART).arg(names);
        let mut values = items(self.shared.router.run(key.tag(), &command).await?);
        let Some(revision) = values.next().flatten() else {
            return Ok(None);
        };
        let part = |(name, value): (&String, Option<Vec<u8>>)| Some((name.clone(), value?.into()));
        Ok(Some(Snapshot {
            revision: read_revision(id, &revision)?,
            parts: names.iter().zip(values).filter_map(part).collect(),
        }))
    }

    async fn read_prefixed(&self, id: DocumentId, prefixes: &[&str]) -> Result<Option<Snapshot>> {
        let key = SaveKey::new(id);
        let command = match prefixes {
            [""] => cmd("HGETALL").arg(key.name()).take(),
            _ => READ_PREFIXED.call(1).arg(key.name()).arg(prefixes).take(),
        };
        let mut values = items(self.shared.router.run(key.tag(), &command).await?).flatten();
        let (mut revision, mut parts) = (None, Vec::new());
        while let Some((name, value)) = values.next().zip(values.next()) {
            match String::from_utf8(name).map_err(|_| unreadable(id))? {
                name if name == RESERVED_PART => revision = Some(read_revision(id, &value)?),
                name => parts.push((name, value.into())),
            }
        }
        if revision.is_none() && !parts.is_empty() {
            return Err(unreadable(id));
        }
        Ok(revision.map(|revision| Snapshot { revision, parts }))
    }

    async fn revisions(&self, ids: &[DocumentId]) -> Result<Vec<Option<Revision>>> {
        revisions::read(&self.shared.router, ids).await
    }

    async fn time_left(&self, id: DocumentId) -> Result<Option<Duration>> {
        let key = SaveKey::new(id);
        let millis: i64 = self
            .shared
            .router
            .run(key.tag(), cmd("PTTL").arg(key.name()))
            .await?;
        Ok(match millis {
            // Someone has made the key persistent.
            -1 => Some(Duration::MAX),
            _ => millis.try_into().ok().map(Duration::from_millis),
        })
    }

    async fn commit(&self, commit: Commit) -> Result<Committed> {
        self.commits.commit(commit).await
    }

    /// A cursor holds a digest of the routes, which primary it is at, and that primary's cursor.
    async fn scan(&self, cursor: Cursor) -> Result<Listing> {
        let router = &self.shared.router;
        let mut hasher = DefaultHasher::new();
        router.ranges().hash(&mut hasher);
        let digest = hasher.finish() as u32;
        let primaries = router.primaries();
        let index = (cursor.position >> 64) as u32 as usize;
        let unchanged = cursor.position == 0 || (cursor.position >> 96) as u32 == digest;
        let Some(primary) = primaries.get(index).filter(|_| unchanged) else {
            let reason =
                "Redis failed over or moved slots during the scan, which may have missed saves";
            return Err(StoreError::Unavailable(reason.into()));
        };

        let mut command = cmd("SCAN");
        command
            .arg(cursor.position as u64)
            .arg("MATCH")
            .arg(SAVE_PATTERN)
            .arg("COUNT")
            .arg(KEYS_AT_ONCE);
        let (place, keys): (u64, Value) = primary.commands.ask(&command).await?;
        let index = index + usize::from(place == 0);
        let position = u128::from(digest) << 96 | (index as u128) << 64 | u128::from(place);
        Ok(Listing {
            ids: items(keys)
                .filter_map(|key| SaveKey::id_of(&key?))
                .collect(),
            next: (index < primaries.len()).then_some(Cursor { position }),
        })
    }
}

/// The strings of an array, or a map's names and values in turn, without copying them.
pub(super) fn items(reply: Value) -> impl Iterator<Item = Option<Vec<u8>>> {
    let values = match reply {
        Value::Array(values) => values,
        Value::Map(pairs) => pairs.into_iter().flat_map(<[Value; 2]>::from).collect(),
        _ => Vec::new(),
    };
    values.into_iter().map(bytes)
}
