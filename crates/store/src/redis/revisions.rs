//! The revisions of many saves, in as few calls as the server allows. Every node asks for those of
//! all its quiet saves over and over.

use std::sync::Arc;

use futures_util::future::try_join_all;
use redis::{Cmd, Value};

use super::keys::{SaveKey, read_revision};
use super::router::{Primary, Router};
use super::script::REVISIONS;
use crate::error::Result;
use crate::{DocumentId, Revision};

const AT_ONCE: usize = 500;

/// A save that cannot be read counts as missing, so that it does not hide the others' revisions.
pub(super) async fn read(router: &Router, ids: &[DocumentId]) -> Result<Vec<Option<Revision>>> {
    let mut by_primary: Vec<(Arc<Primary>, Vec<usize>)> = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let primary = router.primary(SaveKey::new(id).tag());
        match (by_primary.iter_mut()).find(|(known, _)| Arc::ptr_eq(known, &primary)) {
            Some((_, indices)) => indices.push(index),
            None => by_primary.push((primary, vec![index])),
        }
    }
    let asked = by_primary.iter().map(|(primary, indices)| async move {
        let mut found = Vec::with_capacity(indices.len());
        for indices in indices.chunks(AT_ONCE) {
            let ids: Vec<_> = indices.iter().map(|&index| ids[index]).collect();
            found.extend(indices.iter().zip(from_one(router, primary, &ids).await?));
        }
        Result::<_>::Ok(found)
    });
    let mut revisions = vec![None; ids.len()];
    for (&index, revision) in try_join_all(asked).await?.into_iter().flatten() {
        revisions[index] = revision;
    }
    Ok(revisions)
}

/// Whatever one call leaves unanswered, as while a slot migrates, is asked for alone.
async fn from_one(
    router: &Router,
    primary: &Primary,
    ids: &[DocumentId],
) -> Result<Vec<Option<Revision>>> {
    let together = if router.url.is_cluster() {
        // No redirection is followed: a server that is importing a slot would call missing the
        // saves that it has yet to receive.
        primary.commands.ask(&call(ids, 1)).await.ok()
    } else if router.takes_several_slots() {
        let (first, command) = (SaveKey::new(ids[0]), call(ids, ids.len()));
        router.run_across_slots(first.tag(), &command).await?
    } else {
        None
    };
    let mut answers = together.into_iter().flat_map(Vec::<Value>::into_iter);
    let answered = ids.iter().map(move |&id| (id, answers.next()));
    let revisions = answered.map(|(id, mut answer)| async move {
        if !matches!(answer, Some(Value::BulkString(_) | Value::Nil)) {
            let (key, command) = (SaveKey::new(id), call(&[id], 1));
            answer = router.run::<Vec<Value>>(key.tag(), &command).await?.pop();
        }
        let stored = answer.and_then(super::bytes);
        Ok(stored.and_then(|stored| read_revision(id, &stored).ok()))
    });
    try_join_all(revisions).await
}

/// The first `declared` of the saves are the script's keys, and the rest are its arguments.
fn call(ids: &[DocumentId], declared: usize) -> Cmd {
    let mut command = REVISIONS.call(declared);
    for &id in ids {
        command.arg(SaveKey::new(id).name());
    }
    command
}
