//! Where saves are kept: on Redis, or in a file beside the server.
//!
//! A save is a set of named, opaque parts with one [`Revision`] and one expiry. It changes only by
//! a compare-and-swap [`Commit`], which also signals its subscribers. Nothing here knows the game.

mod backend;
mod clock;
mod embedded;
mod error;
mod redis;
mod revision;
mod save;
mod signal;
mod store;
mod subscribers;

pub use error::{ParseError, StoreError};
pub use revision::Revision;
pub use save::{Commit, Committed, Cursor, Listing, SaveId, Snapshot};
pub use signal::{Change, Delta, Signal};
pub use store::{FeedbackEntry, Store};
pub use subscribers::{Subscription, SubscriptionId};
