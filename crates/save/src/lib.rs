//! What a save is, what each command does to it, and the types on the wire. There is no I/O here,
//! no clock and no randomness: a [`Draft`] is a pure function from a [`Save`] to [`Writes`].
//!
//! This crate is a part of the `meowdoku` program, and its API is no promise.

mod bring;
mod catalog;
mod commands;
mod daily;
mod days;
mod draft;
mod groups;
mod guest;
mod history;
mod index;
mod invite;
mod join;
mod key;
mod layout;
mod levels;
mod lookup;
mod manage;
mod names;
mod notes;
mod parts;
mod rank;
mod replay;
mod review;
mod roles;
mod save;
mod sentence;
#[cfg(test)]
mod tests;
mod totals;
mod view;
pub mod wire;
mod work;

pub use catalog::{BadPuzzleFile, Catalog};
pub use daily::{BadDailyTable, Dailies};
pub use draft::{Caps, Draft, Halt, Sender, Writes};
pub use groups::{LiveRun, is_recent};
pub use guest::Guest;
pub use history::HISTORY_PARTS;
pub use join::{Proof, bad_key};
pub use key::{Digest, Key, NotAKey, Pass, ShortCode};
pub use layout::{Unplayable, describe};
pub use levels::{BadLevelTable, Levels};
pub use lookup::Lookup;
pub use manage::PAIRING_MS;
pub use notes::{News, Note};
pub use parts::{Layout, Name};
pub use roles::{Right, link_ended};
pub use save::Save;
pub use sentence::{Sayable, Sentence};
pub use view::{AccessMark, InfoMark, Scene};
pub use wire::{Marks, Nickname};
pub use work::{Done, Job, Worked};
