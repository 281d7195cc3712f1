//! A part with its stored form, or with the size of that, so that a commit encodes it only once.

use super::{Name, Part};

/// A part on its way to the store.
#[derive(Debug)]
pub(crate) struct Encoded {
    pub part: Part,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A part that a node holds.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    pub part: Part,
    /// The bytes of its name and its stored form.
    pub size: usize,
}

impl Encoded {
    pub fn new(name: &Name, part: Part) -> Self {
        Self {
            name: name.to_string(),
            bytes: part.encode(),
            part,
        }
    }

    pub fn size(&self) -> usize {
        self.name.len() + self.bytes.len()
    }
}

impl From<Encoded> for Held {
    fn from(encoded: Encoded) -> Self {
        Self {
            size: encoded.size(),
            part: encoded.part,
        }
    }
}
