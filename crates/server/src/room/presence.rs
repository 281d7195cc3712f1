//! Who is in a save, on this node and on others. None of it is stored: nodes tell each other while
//! the save is shared, and what is not repeated expires.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use bytes::Bytes;
use meowdoku_save::{
    Save,
    wire::{self, Person, PuzzleId, Role, Scope, Seat, ServerMessage},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Viewer,
    audience::{Audience, Spectator},
    member::Member,
};
use crate::connection::Frame;

const VERSION: u32 = 1;
/// Long enough to miss one repeat.
pub(super) const LIFE: Duration = Duration::from_secs(11);
pub(super) const MAX_OTHER_NODES: usize = 256;
const GUEST_COLOURS: usize = 7;

/// Nothing is kept for a save that is not shared, as most are not.
#[derive(Default)]
pub(super) struct Presence(Option<Box<Live>>);

struct Live {
    /// What other nodes were told last.
    here: Report,
    /// They are to be told again, changed or not.
    repeat: bool,
    elsewhere: Vec<(Report, Instant)>,
    /// What viewers were sent last.
    people: Vec<Person>,
    watchers: usize,
    /// For those who see all, and for those who see only the board.
    for_spectators: Option<[Frame; 2]>,
    /// The selected and the invited puzzle, which decided what those who see one board were told.
    shown: [Option<PuzzleId>; 2],
}

/// One node's part of the presence, as it is published.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Report {
    version: u32,
    room: Uuid,
    /// The sender is new to the save, and asks the others for their reports.
    asks: bool,
    watchers: usize,
    people: Vec<Person>,
    /// The guest that each guest's tab belongs to. A node of the first release does not say.
    #[serde(default)]
    guests: BTreeMap<Seat, Seat>,
}

impl Presence {
    pub fn is_live(&self) -> bool {
        self.0.is_some()
    }

    pub fn watchers_elsewhere(&self) -> usize {
        self.0.as_deref().map_or(0, Live::watchers_elsewhere)
    }

    pub fn greet_spectator(&self, viewer: &Viewer, scope: Scope) {
        if let Some([of_all, of_board]) = self
            .0
            .as_ref()
            .and_then(|live| live.for_spectators.as_ref())
        {
            viewer.writer.send(match scope {
                Scope::All => of_all,
                Scope::Board => of_board,
            });
        }
    }

    pub fn hear(&mut self, message: &[u8]) {
        let report = serde_json::from_slice::<Report>(message)
            .ok()
            .filter(|report| report.version == VERSION);
        let (Some(live), Some(report)) = (&mut self.0, report) else {
            return;
        };
        live.repeat |= report.asks;
        live.elsewhere
            .retain(|(earlier, _)| earlier.room != report.room);
        if live.elsewhere.len() < MAX_OTHER_NODES {
            live.elsewhere.push((report, Instant::now()));
        }
    }

    pub fn tick(&mut self) {
        if let Some(live) = &mut self.0 {
            live.repeat = true;
            live.elsewhere.retain(|(_, heard)| heard.elapsed() < LIFE);
        }
    }

    /// Tells viewers what has changed, and gives the report for other nodes if one is due.
    pub async fn update(
        &mut self,
        save: &Save,
        members: &mut [Member],
        audience: &Audience,
        shown: [Option<PuzzleId>; 2],
    ) -> Option<Bytes> {
        if !save.is_shared() {
            self.0 = None;
            members
                .iter()
                .for_each(|member| member.viewer.writer.send(&frame(Some(0), Vec::new())));
            return None;
        }
        let live = self.0.get_or_insert_with(Live::new);
        let here = Report {
            watchers: audience.len(),
            people: members.iter().map(|member| member.person(save)).collect(),
            guests: members
                .iter()
                .filter_map(|member| Some((member.seat, member.viewer.guest()?.id)))
                .collect(),
            ..live.here
        };
        let due = std::mem::take(&mut live.repeat) || here != live.here;
        let report = due.then(|| {
            serde_json::to_vec(&here)
                .expect("a report has string keys")
                .into()
        });
        live.here = Report {
            asks: false,
            ..here
        };

        let (people, watchers) = (live.everyone(), audience.len() + live.watchers_elsewhere());
        let moved = people != live.people || shown != live.shown || live.for_spectators.is_none();
        let [selected, invited] = shown;
        let (mut for_guests, mut for_players) = (None, None);
        for member in members {
            let new = !std::mem::replace(&mut member.knows_presence, true);
            let writer = &member.viewer.writer;
            if member.role == Role::Guest && (new || moved) {
                let seen = people.iter().map(|person| seen_from(invited, person));
                writer.send(for_guests.get_or_insert_with(|| frame(None, seen.collect())));
            } else if member.role == Role::Player && (new || moved || watchers != live.watchers) {
                writer
                    .send(for_players.get_or_insert_with(|| frame(Some(watchers), people.clone())));
            }
        }
        // Spectators are not told the count: each arrival would cost a frame to all the others.
        if moved {
            let seen = people.iter().map(|person| seen_from(selected, person));
            let frames = live
                .for_spectators
                .insert([frame(None, people.clone()), frame(None, seen.collect())]);
            audience.show(&[Spectator::OfAll], &frames[..1]).await;
            audience.show(&Spectator::OF_BOARD, &frames[1..]).await;
        }
        (live.people, live.watchers, live.shown) = (people, watchers, shown);
        report
    }
}

impl Live {
    fn new() -> Box<Self> {
        let here = Report {
            version: VERSION,
            room: Uuid::new_v4(),
            asks: true,
            watchers: 0,
            people: Vec::new(),
            guests: BTreeMap::new(),
        };
        Box::new(Self {
            here,
            repeat: true,
            elsewhere: Vec::new(),
            people: Vec::new(),
            watchers: 0,
            for_spectators: None,
            shown: [None; 2],
        })
    }

    fn watchers_elsewhere(&self) -> usize {
        self.elsewhere
            .iter()
            .map(|(report, _)| report.watchers)
            .sum()
    }

    /// The people on all nodes, in an order and with colours that every node arrives at.
    fn everyone(&self) -> Vec<Person> {
        let reports =
            std::iter::once(&self.here).chain(self.elsewhere.iter().map(|(report, _)| report));
        let guests: BTreeMap<_, _> = reports.clone().flat_map(|report| &report.guests).collect();
        let who = |tab: &Person| guests.get(&tab.seat).copied();
        let mut people: Vec<_> = reports
            .flat_map(|report| report.people.iter().cloned())
            .collect();
        // A tab that has moved to another node is listed by both for a while.
        people.sort_by(|a, b| {
            (a.guest, &a.name, who(a), a.seat, a.away).cmp(&(
                b.guest,
                &b.name,
                who(b),
                b.seat,
                b.away,
            ))
        });
        people.dedup_by_key(|person| person.seat);

        let mut taken = [false; GUEST_COLOURS];
        for tabs in people
            .chunk_by_mut(|a, b| (a.guest, &a.name, who(a)) == (b.guest, &b.name, who(b)))
            .filter(|tabs| tabs[0].guest)
        {
            let liked = tabs[0].name.bytes().map(usize::from).sum::<usize>();
            let free = (liked..liked + GUEST_COLOURS).find(|colour| !taken[colour % GUEST_COLOURS]);
            let colour = free.unwrap_or(liked) % GUEST_COLOURS;
            taken[colour] = true;
            tabs.iter_mut()
                .for_each(|person| person.colour = colour as u8 + 1);
        }
        people
    }
}

/// To someone who sees one board, a person on any other is just away.
fn seen_from(shown: Option<PuzzleId>, person: &Person) -> Person {
    match person.puzzle {
        Some(puzzle) if Some(puzzle) != shown => Person {
            puzzle: None,
            square: None,
            away: true,
            ..person.clone()
        },
        _ => person.clone(),
    }
}

fn frame(watchers: Option<usize>, people: Vec<Person>) -> Frame {
    Frame::new(&ServerMessage::Presence(wire::Presence {
        watchers,
        people,
    }))
}
