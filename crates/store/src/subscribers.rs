//! This node's subscribers, by save. Signals between them never leave the process.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::{Commit, DocumentId, Signal};

type Callback = Arc<dyn Fn(Signal) + Send + Sync>;

/// Names a [`Subscription`], so that it is spared its own commits and messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SubscriptionId(NonZeroU64);

/// Signals of one document arrive for as long as this is kept.
pub struct Subscription {
    subscribers: Arc<Subscribers>,
    save: DocumentId,
    id: SubscriptionId,
}

#[derive(Default)]
pub(crate) struct Subscribers {
    saves: Mutex<HashMap<DocumentId, Vec<Subscriber>>>,
}

struct Subscriber {
    id: SubscriptionId,
    /// `None` until the back end listens to the document.
    callback: Option<Callback>,
}

impl Subscribers {
    /// Marks a document as wanted. Nothing is delivered before [`Subscription::start`].
    pub fn reserve(self: &Arc<Self>, save: DocumentId) -> Subscription {
        static TAKEN: AtomicU64 = AtomicU64::new(0);
        let id = NonZeroU64::MIN.saturating_add(TAKEN.fetch_add(1, Ordering::Relaxed));
        let id = SubscriptionId(id);
        self.saves
            .lock()
            .entry(save)
            .or_insert_with(|| Vec::with_capacity(1))
            .push(Subscriber { id, callback: None });
        Subscription {
            subscribers: Arc::clone(self),
            save,
            id,
        }
    }

    /// Tells everyone but `origin`. The signal is only made if someone is there to hear it.
    pub fn tell(
        &self,
        save: DocumentId,
        origin: Option<SubscriptionId>,
        signal: impl FnOnce() -> Signal,
    ) {
        // Callbacks run outside the lock, so that one may drop a subscription.
        let callbacks: Vec<Callback> = (self.saves.lock().get(&save).into_iter().flatten())
            .filter(|subscriber| Some(subscriber.id) != origin)
            .filter_map(|subscriber| subscriber.callback.clone())
            .collect();
        if let Some((last, others)) = callbacks.split_last() {
            let signal = signal();
            others.iter().for_each(|callback| callback(signal.clone()));
            last(signal);
        }
    }

    /// The documents that have a subscriber.
    pub fn wanted(&self) -> Vec<DocumentId> {
        self.saves.lock().keys().copied().collect()
    }

    pub fn committed(&self, commit: Commit) {
        self.tell(commit.id, commit.origin, || commit.into_signal());
    }

    pub fn resync(&self, save: DocumentId) {
        self.tell(save, None, || Signal::Resync);
    }
}

impl Subscription {
    /// The id to name as the origin of this subscriber's commits and messages.
    pub fn id(&self) -> SubscriptionId {
        self.id
    }

    pub(crate) fn start(&self, callback: Callback) {
        let mut saves = self.subscribers.saves.lock();
        let mut subscribers = saves.get_mut(&self.save).into_iter().flatten();
        if let Some(subscriber) = subscribers.find(|subscriber| subscriber.id == self.id) {
            subscriber.callback = Some(callback);
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut saves = self.subscribers.saves.lock();
        let Entry::Occupied(mut entry) = saves.entry(self.save) else {
            return;
        };
        let mine = |subscriber: &mut Subscriber| subscriber.id == self.id;
        let removed = entry.get_mut().extract_if(.., mine).next();
        if entry.get().is_empty() {
            entry.remove();
        }
        // What the callback holds may include another subscription.
        drop(saves);
        drop(removed);
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Subscription({}, {})", self.save, self.id.0)
    }
}
