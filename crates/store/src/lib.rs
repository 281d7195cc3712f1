//! Where saves and groups are kept: on Redis, or in a file beside the server.
//!
//! A document is a set of named, opaque parts with one [`Revision`] and one expiry. It changes only by
//! a compare-and-swap [`Commit`], which also signals its subscribers. Nothing here knows the game.

mod backend;
mod clock;
mod document;
mod embedded;
mod error;
mod redis;
mod revision;
mod signal;
mod store;
mod subscribers;

pub use backend::FeedbackEntry;
pub use document::{Commit, Committed, Cursor, DocumentId, Listing, Snapshot};
pub use error::{ParseError, StoreError};
pub use revision::Revision;
pub use signal::{Change, Delta, Signal};
pub use store::Store;
pub use subscribers::{Subscription, SubscriptionId};
