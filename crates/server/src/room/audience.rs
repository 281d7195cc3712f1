//! A room's spectators. They all get the same frames, encoded once.

use std::{collections::BTreeMap, sync::Arc};

use meowdoku_save::wire::Problem;

use super::Viewer;
use crate::connection::{Frame, FrameWriter};

/// About two milliseconds' worth, after which other saves get a turn.
const WRITES_PER_TURN: usize = 256;

/// Keyed by each viewer's place in memory. Having its writer here spares each delivery a cache miss.
#[derive(Default)]
pub(super) struct Audience(BTreeMap<usize, (Arc<FrameWriter>, Arc<Viewer>)>);

impl Audience {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, viewer: Arc<Viewer>) {
        self.0.insert(
            Arc::as_ptr(&viewer).addr(),
            (Arc::clone(&viewer.writer), viewer),
        );
    }

    pub fn remove(&mut self, viewer: &Arc<Viewer>) {
        self.0.remove(&Arc::as_ptr(viewer).addr());
    }

    /// Sends away those for whom `check` finds a problem.
    pub fn retain(&mut self, check: impl Fn(&Viewer) -> Result<(), Problem>) {
        self.0.retain(|_, (writer, viewer)| {
            check(viewer)
                .map_err(|problem| writer.close(problem))
                .is_ok()
        });
    }

    /// Never waits for any socket. Edits that arrive meanwhile go out together in the next frame.
    pub async fn show(&self, frames: &[Frame]) {
        let mut writes = 0;
        for frame in frames {
            for (writer, _) in self.0.values() {
                writer.send(frame);
                writes += 1;
                if writes % WRITES_PER_TURN == 0 {
                    tokio::task::yield_now().await;
                }
            }
        }
    }
}
