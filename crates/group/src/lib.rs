//! What a group is, what each note and request does to it, and what each viewer may see of it. There is
//! no I/O here, no clock and no randomness: a change is made to a copy, and [`Group::writes`] says what to commit.
//!
//! This crate is a part of the `meowdoku` program, and its API is no promise.

mod group;
mod membership;
mod notes;
mod parts;
mod points;
mod racing;
mod sight;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use group::{Group, Moment, Writes, document_of, no_such_group};
pub use membership::Person;
pub use sight::{Onlooker, Sight};
pub use view::{Present, Wanted};
