//! Who is at the other end of a socket.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use meowdoku_save::{
    Guest, Nickname, Pass, Save, Sender, say,
    wire::{CookieState, ErrorCode, Problem, Role},
};

use crate::{address::Address, connection::FrameWriter, problems::save_missing, system::lock};

/// A socket that has said hello.
pub(crate) struct Viewer {
    pub writer: Arc<FrameWriter>,
    pub pass: Pass,
    pub address: Address,
    /// Empty unless it is a player's, as is `page`.
    pub device_name: Box<str>,
    pub page: Box<str>,
    pub cookie: Option<CookieState>,
    /// Whether its page has known the save stored. `None` for a page that cannot be told of a missing one.
    pub knows_stored: Option<AtomicBool>,
    /// Its page may be framed by any site, so nothing that it sends counts.
    pub stage: bool,
    /// Set when it is let in as a guest.
    pub guest: Mutex<Option<Arc<Guest>>>,
    /// When it last sent a cheer that counted.
    pub cheered: AtomicU64,
}

impl Viewer {
    /// Tells it from every other viewer, for as long as it lives.
    pub(super) fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Its role in the room's own copy of the save, which is about to be shown to it.
    pub(super) fn role(&self, save: &Save) -> Result<Role, Problem> {
        if let Some(knows) = &self.knows_stored {
            knows.fetch_or(save.is_stored(), Ordering::Relaxed);
        }
        self.check_stored(save)?;
        save.role(&self.pass)
    }

    pub(super) fn guest(&self) -> Option<Arc<Guest>> {
        lock(&self.guest).clone()
    }

    /// Gives a guest the name that they have typed.
    pub(super) fn rename(&self, typed: &str) -> Result<(), Problem> {
        let mut guest = lock(&self.guest);
        let guest = guest.as_mut().ok_or_else(|| {
            let why = say!("error.not-guest", "Only a guest takes a name here.");
            Problem::new(ErrorCode::Forbidden, why)
        })?;
        *guest = Arc::new(guest.called(&Nickname::person(typed)?));
        Ok(())
    }

    pub fn knows_stored(&self) -> bool {
        self.knows_stored
            .as_ref()
            .is_some_and(|knows| knows.load(Ordering::Relaxed))
    }

    /// Keeps a blank save from being shown, or created, in place of one that the store has lost.
    pub(super) fn check_stored(&self, save: &Save) -> Result<(), Problem> {
        if self.knows_stored() && !save.is_stored() {
            return Err(save_missing());
        }
        Ok(())
    }

    pub fn sender(&self, now: u64) -> Sender<'_> {
        Sender {
            pass: &self.pass,
            device_name: &self.device_name,
            now,
        }
    }
}
