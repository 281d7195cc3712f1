//! A seeded simulation of tabs and nodes over the real save code, with lost, repeated and in-doubt
//! messages, commits and notes, and rollbacks. Every commit is compared with a plain model of the rules.
//!
//! `MEOWDOKU_SEEDS=5000 cargo test -p meowdoku-save simulation` runs more seeds.

mod courier;
mod model;
mod node;
mod tab;

use std::collections::{BTreeMap, VecDeque};

use oorandom::Rand32;

use self::{courier::Couriers, model::Model, node::Node, tab::Tab};
use super::*;

const PUZZLES: [(&str, &str); 4] = [
    (FIRST, WON),
    (SECOND, ALSO_WON),
    (DAILY, ALSO_WON),
    (CUSTOM, WON),
];
/// Groups hear only of recent dailies.
const START: u64 = groups::MORNING;
const STEPS: usize = 600;

/// A broken invariant.
type Checked = Result<(), String>;

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// The seed's choices, and a tally of what they have led to.
struct Chance {
    random: Rand32,
    faults: bool,
    seen: BTreeMap<String, usize>,
}

impl Chance {
    fn below(&mut self, bound: usize) -> usize {
        self.random.rand_range(0..bound as u32) as usize
    }

    fn note(&mut self, what: &str) {
        *self.seen.entry(what.to_owned()).or_default() += 1;
    }

    fn fault(&mut self, what: &str, percent: usize) -> bool {
        let strikes = self.faults && self.below(100) < percent;
        if strikes {
            self.note(what);
        }
        strikes
    }
}

/// The store as of one commit.
#[derive(Clone)]
struct Version {
    revision: u32,
    disk: Disk,
    model: Model,
}

struct Store {
    /// The latest last. A rollback goes back to any of them.
    versions: VecDeque<Version>,
    revisions: u32,
    caps: Caps,
    deduplicates: bool,
    now: u64,
    couriers: Couriers,
}

impl Store {
    fn latest(&self) -> &Version {
        self.versions.back().unwrap()
    }

    fn commit(&mut self, writes: &Writes, mut model: Model) -> Result<u32, String> {
        let before = self.latest();
        let mut disk = before.disk.clone();
        disk.commit(writes);
        disk.audit(self.caps);
        let (before, after) = (before.disk.whole(), disk.whole());
        model.compare(&before, &after, self.now)?;
        self.couriers.check(&before, &after)?;
        self.revisions += 1;
        self.versions.push_back(Version {
            revision: self.revisions,
            disk,
            model,
        });
        if self.versions.len() > 8 {
            self.versions.pop_front();
        }
        Ok(self.revisions)
    }

    /// Ends the invitation, or makes one. No node hears of it but through its timer or a conflict.
    fn toggle_invitation(&mut self) -> Checked {
        let Version {
            disk, mut model, ..
        } = self.latest().clone();
        let (pass, salt) = (owner(), Digest::of("salt", &self.now.to_be_bytes()));
        let sender = Sender {
            pass: &pass,
            device_name: "Phone",
            now: self.now,
        };
        let drafted = disk.draft(&mut disk.whole(), self.caps, |draft| {
            match model.invitation {
                Some(_) => draft.end_invitation(sender).map(|()| None),
                None => draft.invite(sender, salt).map(Some),
            }
        });
        let (link, writes) = drafted.unwrap();
        model.invitation = link.map(|link| (model.selected, link));
        self.commit(&writes.unwrap(), model).map(drop)
    }
}

struct World {
    chance: Chance,
    store: Store,
    nodes: [Node; 2],
    tabs: [Tab; 4],
}

impl World {
    fn new(seed: u64, deduplicates: bool) -> Self {
        let tight = Caps {
            tabs: 3,
            runs: 4,
            solves: 3,
            run_log_bytes: 400,
            save_log_bytes: 900,
            ..ROOMY
        };
        let blank = Version {
            revision: 0,
            disk: Disk::default(),
            model: Model::new(),
        };
        Self {
            chance: Chance {
                random: Rand32::new(seed),
                faults: true,
                seen: BTreeMap::new(),
            },
            nodes: [Node::new(&blank), Node::new(&blank)],
            store: Store {
                versions: [blank].into(),
                revisions: 0,
                caps: if seed.is_multiple_of(3) { tight } else { ROOMY },
                deduplicates,
                now: START,
                couriers: Couriers::default(),
            },
            tabs: [
                Tab::new("a", false),
                Tab::new("b", false),
                Tab::new("c", false),
                Tab::new("g", true),
            ],
        }
    }

    fn step(&mut self) -> Checked {
        let Self {
            chance,
            store,
            nodes,
            tabs,
        } = self;
        store.now += 1 + chance.below(800) as u64;
        let (node, tab) = (chance.below(nodes.len()), &mut tabs[chance.below(4)]);
        match chance.below(200) {
            0..60 => tab.play(chance, store.now),
            60..110 => tab.receive(chance, store.now),
            110..160 => return self.serve(node),
            160..166 => nodes[node].watch(store),
            166..186 if tab.socket.is_none() => tab.connect(node, store),
            186..192 => tab.disconnect(&mut nodes[..], chance),
            192..195 => tab.reload(),
            195..197 if store.latest().model.invitation.is_none() || chance.below(4) == 0 => {
                return store.toggle_invitation();
            }
            197 if store.versions.len() > 1 => {
                chance.note("rollback");
                store
                    .versions
                    .truncate(1 + chance.below(store.versions.len() - 1));
                tabs.iter_mut().for_each(Tab::note_rollback);
            }
            _ => return store.run_errand(chance),
        }
        Ok(())
    }

    fn serve(&mut self, index: usize) -> Checked {
        let sockets = self.tabs.iter_mut().filter_map(|tab| tab.socket.as_mut());
        let sockets = sockets
            .filter(|socket| socket.node == index && !socket.closed)
            .collect();
        if let Some(signal) = self.nodes[index].round(&mut self.store, sockets, &mut self.chance)?
            && !self.chance.fault("lost signal", 30)
        {
            self.nodes[1 - index].signals.push(signal);
        }
        Ok(())
    }

    /// Stops the faults and the play. Only a tab that still waits for an ack opens a new socket.
    fn settle(&mut self) -> Checked {
        self.chance.faults = false;
        for _ in 0..8 {
            for tab in &mut self.tabs {
                if tab.socket.is_none() || tab.is_waiting() {
                    tab.connect(0, &self.store);
                }
            }
            for node in [0, 1, 0, 1] {
                self.nodes[node].watch(&self.store);
                self.serve(node)?;
                self.tabs
                    .iter_mut()
                    .for_each(|tab| tab.receive(&mut self.chance, self.store.now));
            }
        }
        self.tabs
            .iter()
            .try_for_each(|tab| tab.check_settled(self.store.latest()))
    }
}

fn simulate(seed: u64, deduplicates: bool) -> Result<BTreeMap<String, usize>, String> {
    let mut world = World::new(seed, deduplicates);
    (0..STEPS).try_for_each(|_| world.step())?;
    world.settle()?;
    let mut seen = world.chance.seen;
    seen.extend(
        world
            .store
            .latest()
            .model
            .seen
            .iter()
            .map(|what| (what.to_string(), 1)),
    );
    Ok(seen)
}

#[test]
fn the_invariants_hold_through_faults() {
    let seeds = std::env::var("MEOWDOKU_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut seen = BTreeMap::new();
    for seed in 0..seeds {
        seen.extend(simulate(seed, true).unwrap_or_else(|broken| panic!("seed {seed}: {broken}")));
    }
    // A simulation that never gets somewhere shows nothing about it.
    let wanted = "rollback,lost signal,lost message,repeated message,late message,failed commit,commit in doubt,conflict,\
        resent after a rollback,forgotten,gap,solve,late solve,imposed win,miss,guest edit,eviction,\
        solve delivered,repeated note,lost courier,\
        SquaresChanged,WrongRun,BoardChanged,StaleSelection,Solved,OutOfHearts,TooLate,Forbidden";
    let missed: Vec<_> = wanted
        .split(',')
        .filter(|what| !seen.contains_key(*what))
        .collect();
    assert!(missed.is_empty(), "never happened: {missed:?}");
}

#[test]
fn it_fails_when_deduplication_is_switched_off() {
    for seed in 0..5 {
        let broken = simulate(seed, false).unwrap_err();
        assert!(broken.contains("the model has"), "seed {seed}: {broken}");
    }
}
