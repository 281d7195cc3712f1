//! The name of one state of a document.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use crate::ParseError;

/// Names one state of a document. Compared only for equality: a failover can roll a document back, and the
/// random part keeps the states that follow apart from the ones that were lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    counter: u64,
    random: u64,
}

impl Revision {
    /// A fresh revision to follow `previous`, or to begin a document with.
    pub fn after(previous: Option<Self>) -> Self {
        let counter = previous.map_or(1, |previous| previous.counter.wrapping_add(1));
        // Each `RandomState` has keys of its own, from one system call per thread.
        let random = RandomState::new().hash_one(counter);
        Self { counter, random }
    }

    pub(crate) fn to_bits(self) -> u128 {
        u128::from(self.counter) << 64 | u128::from(self.random)
    }

    pub(crate) fn from_bits(bits: u128) -> Self {
        Self {
            counter: (bits >> 64) as u64,
            random: bits as u64,
        }
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.counter, self.random)
    }
}

impl FromStr for Revision {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (counter, random) = text.split_once('-')?;
            Some(Self {
                counter: counter.parse().ok()?,
                random: u64::from_str_radix(random, 16).ok()?,
            })
        };
        parse().ok_or(ParseError("a revision such as 7-00c0ffee00c0ffee"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_successors_of_one_revision_differ() {
        let first = Some(Revision::after(None));
        assert_ne!(Revision::after(first), Revision::after(first));
    }

    #[test]
    fn a_revision_reads_back_from_text_and_from_bits() {
        let revision = Revision::after(Some(Revision::after(None)));
        assert_eq!(revision.to_string().parse(), Ok(revision));
        assert_eq!(Revision::from_bits(revision.to_bits()), revision);
    }
}
