//! Who a guest is to the others.

use crate::{Nickname, key::Digest, names::guest_name, wire::Seat};

/// A guest, who is the same one in every tab of their browser and under any name.
#[derive(Clone, Debug)]
pub struct Guest {
    /// Tells them from a guest of the same name. It is never sent to a page.
    pub id: Seat,
    /// What the others call them.
    pub name: String,
    /// They chose that name themselves.
    pub named: bool,
}

impl Guest {
    /// The guest whose browser keeps `alias`, under a generated name.
    pub fn new(alias: &str) -> Self {
        Self {
            id: Seat(Digest::of("guest", alias.as_bytes()).prefix()),
            name: guest_name(alias),
            named: false,
        }
    }

    /// The same guest under a name of their own.
    pub fn called(&self, name: &Nickname) -> Self {
        Self {
            id: self.id,
            name: name.as_str().to_owned(),
            named: true,
        }
    }
}
