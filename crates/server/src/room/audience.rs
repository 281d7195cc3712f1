//! A room's spectators. They all get the same frames, encoded once.

use std::{collections::BTreeMap, sync::Arc};

use meowdoku_save::wire::Problem;

use crate::socket::{Frame, Viewer};

/// Tokio lets a task make 128 writes before it must give way to others.
const WRITES_PER_TURN: usize = 100;

/// Keyed by each viewer's place in memory.
#[derive(Default)]
pub(super) struct Audience(BTreeMap<usize, Arc<Viewer>>);

impl Audience {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, viewer: Arc<Viewer>) {
        self.0.insert(Arc::as_ptr(&viewer).addr(), viewer);
    }

    pub fn remove(&mut self, viewer: &Arc<Viewer>) {
        self.0.remove(&Arc::as_ptr(viewer).addr());
    }

    /// Sends away those for whom `check` finds a problem.
    pub fn retain(&mut self, check: impl Fn(&Viewer) -> Result<(), Problem>) {
        self.0.retain(|_, viewer| {
            check(viewer)
                .map_err(|problem| viewer.outlet.close(problem))
                .is_ok()
        });
    }

    /// Never waits for any socket. Edits that arrive meanwhile go out together in the next frame.
    pub async fn show(&self, frames: &[Frame]) {
        let mut writes = 0;
        for frame in frames {
            for viewer in self.0.values() {
                viewer.outlet.send(frame);
                writes += 1;
                if writes % WRITES_PER_TURN == 0 {
                    tokio::task::yield_now().await;
                }
            }
        }
    }
}
