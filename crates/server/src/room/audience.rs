//! A room's spectators. Those of one kind all get the same frames, encoded once.

use std::{collections::BTreeMap, sync::Arc};

use meowdoku_save::wire::{Problem, Scope};

use super::Viewer;
use crate::connection::{Frame, FrameWriter};

/// About two milliseconds' worth, after which other saves get a turn.
const WRITES_PER_TURN: usize = 256;

/// The kinds of spectator.
#[derive(Clone, Copy)]
pub(super) enum Spectator {
    OfAll,
    OfBoard,
    Stage,
}

impl Spectator {
    /// Those who see only the board.
    pub const OF_BOARD: [Self; 2] = [Self::Stage, Self::OfBoard];

    pub fn new(scope: Scope, stage: bool) -> Self {
        match scope {
            _ if stage => Self::Stage,
            Scope::Board => Self::OfBoard,
            Scope::All => Self::OfAll,
        }
    }

    pub fn scope(self) -> Scope {
        match self {
            Self::OfAll => Scope::All,
            Self::OfBoard | Self::Stage => Scope::Board,
        }
    }
}

/// Keyed by [`Viewer::id`]. Having its writer here spares each delivery a cache miss.
type Viewers = BTreeMap<usize, (Arc<FrameWriter>, Arc<Viewer>)>;

#[derive(Default)]
pub(super) struct Audience([Viewers; 3]);

impl Audience {
    pub fn len(&self) -> usize {
        self.0.iter().map(Viewers::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn has(&self, kinds: &[Spectator]) -> bool {
        kinds.iter().any(|&kind| !self.0[kind as usize].is_empty())
    }

    pub fn add(&mut self, viewer: Arc<Viewer>, kind: Spectator) {
        self.0[kind as usize].insert(viewer.id(), (Arc::clone(&viewer.writer), viewer));
    }

    pub fn remove(&mut self, viewer: &Viewer) {
        for viewers in &mut self.0 {
            viewers.remove(&viewer.id());
        }
    }

    /// Sends away those for whom `check` finds a problem.
    pub fn retain(&mut self, check: impl Fn(&Viewer) -> Result<(), Problem>) {
        for viewers in &mut self.0 {
            viewers.retain(|_, (writer, viewer)| {
                check(viewer)
                    .map_err(|problem| writer.close(problem))
                    .is_ok()
            });
        }
    }

    /// Never waits for any socket. Edits that arrive meanwhile go out together in the next frame.
    pub async fn show(&self, kinds: &[Spectator], frames: &[Frame]) {
        let mut writes = 0;
        for frame in frames {
            for &kind in kinds {
                for (writer, _) in self.0[kind as usize].values() {
                    writer.send(frame);
                    writes += 1;
                    if writes % WRITES_PER_TURN == 0 {
                        tokio::task::yield_now().await;
                    }
                }
            }
        }
    }
}
