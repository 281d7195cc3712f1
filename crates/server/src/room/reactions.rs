//! Counts the cheers and pointing of one node's spectators. Their sockets count here for themselves,
//! so however many take part, the room is woken a few times a second and no edit waits behind them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Mutex, atomic::Ordering},
    time::Duration,
};

use meowdoku_core::Square;
use meowdoku_save::{
    Scene,
    wire::{Cheer, CheerCounts, Point},
};

use super::{Event, Place, Viewer, directory::RoomHandle};
use crate::system::lock;

/// How long reactions gather before the room passes them on.
const GATHERING: Duration = Duration::from_millis(250);
/// A socket's cheer counts if its last one was this long ago.
const CHEER_GAP_MS: u64 = 500;

/// How many spectators point at each square.
pub(super) type SquareCounts = BTreeMap<Square, u32>;

/// Nothing is kept for a save that has no watch link.
#[derive(Default)]
pub(super) struct Reactions(Mutex<Option<Box<Counts>>>);

struct Counts {
    scene: Scene,
    /// Since they were last taken.
    cheers: CheerCounts,
    /// By [`Viewer::id`], so that a socket counts once.
    points: HashMap<usize, Square>,
    /// The sums of `points`, none of them zero.
    squares: SquareCounts,
    /// The room is about to be woken.
    due: bool,
}

impl Reactions {
    /// Starts or goes on counting for a scene, and forgets the pointing that it has settled.
    pub fn follow(&self, scene: &Scene) {
        let mut counts = lock(&self.0);
        let counts = counts.get_or_insert_with(|| {
            Box::new(Counts {
                scene: scene.clone(),
                cheers: CheerCounts::new(),
                points: HashMap::new(),
                squares: SquareCounts::new(),
                due: false,
            })
        });
        let earlier = std::mem::replace(&mut counts.scene, scene.clone());
        let same_run = (earlier.puzzle(), earlier.run()) == (scene.puzzle(), scene.run());
        let stands = |square: &Square| same_run && scene.can_point_at(*square);
        if !counts.squares.keys().all(stands) {
            counts.squares.retain(|square, _| stands(square));
            counts.points.retain(|_, square| stands(square));
        }
    }

    pub fn stop(&self) {
        *lock(&self.0) = None;
    }

    /// The cheers since the last time, and the pointing as it stands.
    pub fn take(&self) -> (CheerCounts, SquareCounts) {
        lock(&self.0)
            .as_mut()
            .map_or_else(Default::default, |counts| {
                counts.due = false;
                (std::mem::take(&mut counts.cheers), counts.squares.clone())
            })
    }
}

impl Counts {
    /// Whether that changed a tally which is on show.
    fn point(&mut self, viewer: &Viewer, square: Option<Square>) -> bool {
        let earlier = match square {
            Some(square) => {
                *self.squares.entry(square).or_default() += 1;
                self.points.insert(viewer.id(), square)
            }
            None => self.points.remove(&viewer.id()),
        };
        if let Some(earlier) = earlier {
            let count = self.squares.remove(&earlier).unwrap_or(0);
            self.squares
                .extend((count > 1).then(|| (earlier, count - 1)));
        }
        earlier != square && self.scene.is_asked()
    }
}

impl RoomHandle {
    /// Takes back what a socket points at.
    pub fn withdraw(&self, viewer: &Viewer) {
        self.count(|counts| counts.point(viewer, None));
    }

    pub fn relay_soon(&self) {
        self.count(|_| true);
    }

    /// Changes the counts, and wakes the room in a while if `change` says that there is news.
    fn count(&self, change: impl FnOnce(&mut Counts) -> bool) {
        let wake = lock(&self.reactions.0)
            .as_mut()
            .is_some_and(|counts| change(counts) && !std::mem::replace(&mut counts.due, true));
        if wake {
            let inbox = self.inbox.clone();
            tokio::spawn(async move {
                tokio::time::sleep(GATHERING).await;
                if let Some(inbox) = inbox.upgrade() {
                    let _ = inbox.send(Event::Relay).await;
                }
            });
        }
    }
}

impl Place {
    pub fn cheer(&self, cheer: Cheer, now: u64) {
        let cheered = &self.viewer.cheered;
        if now.abs_diff(cheered.load(Ordering::Relaxed)) >= CHEER_GAP_MS {
            cheered.store(now, Ordering::Relaxed);
            self.handle.count(|counts| {
                *counts.cheers.entry(cheer).or_default() += 1;
                true
            });
        }
    }

    /// A point may have crossed with the move that made it needless, so one that cannot stand is no error.
    pub fn point(&self, Point { puzzle, square }: Point) {
        self.handle.count(|counts| {
            let square = square.filter(|&square| counts.scene.can_point_at(square));
            puzzle == counts.scene.puzzle() && counts.point(&self.viewer, square)
        });
    }
}
