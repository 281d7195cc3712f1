//! Who is at the other end of a socket.

use std::sync::Arc;

use meowdoku_save::{Pass, Sender};

use crate::{address::Address, connection::FrameWriter};

/// A socket that has said hello.
pub(crate) struct Viewer {
    pub writer: Arc<FrameWriter>,
    pub pass: Pass,
    pub address: Address,
    /// Empty unless it is a player's, as is `page`.
    pub device_name: Box<str>,
    pub page: Box<str>,
}

impl Viewer {
    pub fn sender(&self, now: u64) -> Sender<'_> {
        Sender {
            pass: &self.pass,
            device_name: &self.device_name,
            now,
        }
    }
}
