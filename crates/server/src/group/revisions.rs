//! Signals can be lost, so a group's room has its revisions compared with the store's.
//! Rooms that ask at about the same time share one call, and none of them waits for it.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use meowdoku_store::{Change, DocumentId, Revision, Signal, Store};

use crate::system::lock;

/// How long the first to ask waits for company.
const LINGER: Duration = Duration::from_millis(250);

/// The comparisons that wait for the next call.
#[derive(Default)]
pub(super) struct Revisions(Arc<Mutex<Vec<Comparison>>>);

struct Comparison {
    document: DocumentId,
    known: Option<Revision>,
    listener: Box<dyn Fn(Signal) + Send>,
}

impl Revisions {
    /// Signals `listener`, unless the store confirms the `known` revision.
    pub fn compare(
        &self,
        store: &Store,
        document: DocumentId,
        known: Option<Revision>,
        listener: impl Fn(Signal) + Send + 'static,
    ) {
        let mut waiting = lock(&self.0);
        if waiting.is_empty() {
            tokio::spawn(compare_all(store.clone(), Arc::clone(&self.0)));
        }
        waiting.push(Comparison {
            document,
            known,
            listener: Box::new(listener),
        });
    }
}

async fn compare_all(store: Store, waiting: Arc<Mutex<Vec<Comparison>>>) {
    tokio::time::sleep(LINGER).await;
    let comparisons = std::mem::take(&mut *lock(&waiting));
    let documents: Vec<_> = comparisons.iter().map(|it| it.document).collect();
    let stored = store.revisions(&documents).await.unwrap_or_default();
    for (
        index,
        Comparison {
            known, listener, ..
        },
    ) in comparisons.into_iter().enumerate()
    {
        match stored.get(index) {
            Some(&stored) if stored == known => {}
            // Named, so that a room that has heard of this commit meanwhile reads nothing.
            Some(&Some(to)) => listener(Signal::Changed(Change {
                from: known,
                to,
                parts: None,
            })),
            Some(None) | None => listener(Signal::Resync),
        }
    }
}
