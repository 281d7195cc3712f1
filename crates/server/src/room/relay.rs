//! A room passes on cheers and the tally of pointing: its own node's to the other nodes, and the sum
//! of all to its viewers. A tally goes nowhere unless the committed run has asked for it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    time::{Duration, Instant},
};

use meowdoku_save::{
    Scene,
    wire::{CheerCounts, Pointed, ServerMessage, Tally},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Room, Viewer,
    audience::Spectator,
    presence::{LIFE, MAX_OTHER_NODES},
    reactions::SquareCounts,
};
use crate::{connection::Frame, publisher::Publisher};

/// Spectators may be thousands, so they are sent the tally no more often than this, and no cheers.
const SPECTATORS_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Relay {
    /// Names this room to the other nodes, from its first report on.
    room: Option<Uuid>,
    publisher: Publisher,
    /// The tally that other nodes were told last.
    published: Option<Tally>,
    elsewhere: HashMap<Uuid, (Tally, Instant)>,
    /// From all nodes, and not yet sent.
    cheers: CheerCounts,
    /// The tally that viewers were sent last.
    shown: Option<(Tally, Frame)>,
    /// Other nodes, players, guests and stages are to be sent the tally again, changed or not.
    repeat: bool,
    spectators_behind: bool,
    spectators_told: Option<Instant>,
}

/// One node's part, as it is published. Its cheers are those since its last report.
#[derive(Serialize, Deserialize)]
struct Report {
    room: Uuid,
    cheers: CheerCounts,
    tally: Option<Tally>,
}

impl Room {
    /// Comes before the scene's frames, so that nobody points at a board that is not being counted for.
    pub(super) fn collect_reactions_to(&mut self, scene: &Scene) {
        if self.cached.save.is_watched() {
            let relay = self.relay.get_or_insert_default();
            relay
                .shown
                .take_if(|(tally, _)| !scene.is_asked() || !is_of(tally, scene));
            self.handle.reactions.follow(scene);
        } else if self.relay.take().is_some() {
            self.handle.reactions.stop();
        }
    }

    pub(super) fn hear_reactions(&mut self, message: &[u8]) {
        let Some(relay) = &mut self.relay else { return };
        let Ok(Report {
            room,
            cheers,
            tally,
        }) = serde_json::from_slice(message)
        else {
            return;
        };
        add(&mut relay.cheers, cheers);
        relay.elsewhere.remove(&room);
        if let Some(tally) = tally.filter(|_| relay.elsewhere.len() < MAX_OTHER_NODES) {
            relay.elsewhere.insert(room, (tally, Instant::now()));
        }
        self.handle.relay_soon();
    }

    /// Signals can be lost, and nodes can go, so a tally that is on show is repeated or expires.
    pub(super) fn repeat_tally(&mut self) {
        if let Some(relay) = self
            .relay
            .as_mut()
            .filter(|relay| relay.published.is_some())
        {
            relay.repeat = true;
            self.handle.relay_soon();
        }
    }

    pub(super) fn greet_with_tally(&self, viewer: &Viewer) {
        if let Some((_, frame)) = self.relay.as_ref().and_then(|relay| relay.shown.as_ref()) {
            viewer.writer.send(frame);
        }
    }

    /// Ends each round. Viewers are sent something only when it is `due`.
    pub(super) async fn relay_reactions(&mut self, due: bool) {
        let (Some(relay), Some(scene)) = (&self.relay, self.selected.clone()) else {
            return;
        };
        // Every node reports as soon as it hears of the asking, so that the first tally shown is whole.
        // An empty room is about to end, and has no later chance.
        let opened_or_closed = scene.is_asked() != relay.published.is_some();
        if !(due || opened_or_closed || self.is_empty()) {
            return;
        }
        let here = self.publish_reactions(&scene);
        if !due {
            return self.handle.relay_soon();
        }
        self.send_cheers().await;
        if scene.is_asked() {
            self.send_tally(&scene, here).await;
        }
    }

    /// Tells the other nodes what is new here, and gives this node's pointing.
    fn publish_reactions(&mut self, scene: &Scene) -> SquareCounts {
        let (cheers, squares) = self.handle.reactions.take();
        let relay = self.relay.get_or_insert_default();
        let tally = scene.is_asked().then(|| tally_of(scene, squares.clone()));
        add(&mut relay.cheers, cheers.clone());
        let news =
            !cheers.is_empty() || tally != relay.published || relay.repeat && tally.is_some();
        if let Some(subscription) = self.subscription.as_ref().filter(|_| news) {
            relay.published.clone_from(&tally);
            let room = *relay.room.get_or_insert_with(Uuid::new_v4);
            let report = serde_json::to_vec(&Report {
                room,
                cheers,
                tally,
            })
            .expect("a report has string keys");
            relay.publisher.publish(
                &self.app.store,
                self.cached.id(),
                subscription.id(),
                report.into(),
            );
        }
        squares
    }

    async fn send_cheers(&mut self) {
        let counts = std::mem::take(&mut self.relay.get_or_insert_default().cheers);
        if !counts.is_empty() {
            let frame = Frame::new(&ServerMessage::Cheers { counts });
            for member in &self.members {
                member.viewer.writer.send(&frame);
            }
            self.audience.show(&[Spectator::Stage], &[frame]).await;
        }
    }

    async fn send_tally(&mut self, scene: &Scene, mut squares: SquareCounts) {
        let relay = self.relay.get_or_insert_default();
        relay
            .elsewhere
            .retain(|_, (_, heard)| heard.elapsed() < LIFE);
        for (tally, _) in relay
            .elsewhere
            .values()
            .filter(|(tally, _)| is_of(tally, scene))
        {
            add(
                &mut squares,
                tally.squares.iter().map(|it| (it.square, it.count)),
            );
        }
        let tally = tally_of(scene, squares);
        let changed = relay
            .shown
            .as_ref()
            .is_none_or(|(shown, _)| *shown != tally);
        let frames = [Frame::new(&ServerMessage::Tally(tally.clone()))];
        relay.shown = Some((tally, frames[0].clone()));
        if std::mem::take(&mut relay.repeat) || changed {
            for member in self.members.iter().filter(|it| it.is_shown(scene)) {
                member.viewer.writer.send(&frames[0]);
            }
            self.audience.show(&[Spectator::Stage], &frames).await;
        }
        relay.spectators_behind |= changed;
        if !relay.spectators_behind {
            return;
        }
        if relay
            .spectators_told
            .is_some_and(|told| told.elapsed() < SPECTATORS_GAP)
        {
            return self.handle.relay_soon();
        }
        (relay.spectators_behind, relay.spectators_told) = (false, Some(Instant::now()));
        self.audience
            .show(&[Spectator::OfBoard, Spectator::OfAll], &frames)
            .await;
    }
}

fn add<K: Ord>(sums: &mut BTreeMap<K, u32>, more: impl IntoIterator<Item = (K, u32)>) {
    for (key, count) in more {
        let sum = sums.entry(key).or_default();
        *sum = sum.saturating_add(count);
    }
}

fn is_of(tally: &Tally, scene: &Scene) -> bool {
    (tally.puzzle, &tally.run) == (scene.puzzle(), scene.run())
}

/// Another node may not have heard yet that a square is settled.
fn tally_of(scene: &Scene, squares: SquareCounts) -> Tally {
    let open = squares
        .into_iter()
        .filter(|&(square, _)| scene.can_point_at(square));
    let mut squares: Vec<_> = open
        .map(|(square, count)| Pointed { square, count })
        .collect();
    squares.sort_by_key(|pointed| Reverse(pointed.count));
    Tally {
        puzzle: scene.puzzle(),
        run: scene.run().clone(),
        squares,
    }
}
