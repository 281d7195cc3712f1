//! What a save is, and what each command does to it.

#[cfg(test)]
mod generated;
mod key;
mod marks;
#[cfg(test)]
mod vectors;
pub mod wire;

pub use key::{Digest, Key, NotAKey, ShortCode};
pub use marks::Marks;
