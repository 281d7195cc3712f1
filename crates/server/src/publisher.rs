//! Sends who is present in a room to the other nodes, without the room waiting for the store.

use std::sync::{Arc, Mutex};

use bytes::Bytes;
use meowdoku_store::{DocumentId, Store, SubscriptionId};

use crate::system::lock;

/// Reports go one at a time and in order. Of those made meanwhile, only the newest is sent.
#[derive(Default)]
pub(crate) struct Publisher(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    sending: bool,
    next: Option<Bytes>,
}

impl Publisher {
    pub fn publish(
        &self,
        store: &Store,
        document: DocumentId,
        origin: SubscriptionId,
        report: Bytes,
    ) {
        let mut state = lock(&self.0);
        state.next = Some(report);
        if std::mem::replace(&mut state.sending, true) {
            return;
        }
        let (shared, store) = (Arc::clone(&self.0), store.clone());
        let take = move || {
            let mut state = lock(&shared);
            state.sending = state.next.is_some();
            state.next.take()
        };
        tokio::spawn(async move {
            while let Some(report) = take() {
                // Presence is allowed to be lost: it is repeated.
                let _ = store.publish(document, origin, report).await;
            }
        });
    }
}
