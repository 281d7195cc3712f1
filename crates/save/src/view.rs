//! What each viewer may see of a save. Every frame is made from these.

use std::sync::Arc;

use meowdoku_core::{Mark, Square};

use crate::{
    key::Pass,
    parts::{Access, Groups, Layout, Name, Run, Settings, Tab, damaged},
    save::Save,
    wire::{
        AccessState, Ack, BoardState, DeviceInfo, Id, Problem, PuzzleId, PuzzleInfo, Role, Scope,
        State,
    },
};

/// The most edits that one frame tells of.
const MAX_EDITS_SHOWN: u64 = 16;

pub(crate) fn no_open_board() -> Problem {
    damaged("its open board is missing")
}

impl Save {
    /// The board that a role follows.
    pub fn scene(&self, role: Role) -> Result<Scene, Problem> {
        let [selected, invited] = self.shown();
        let puzzle = if role == Role::Guest {
            invited
        } else {
            selected
        };
        let parts = puzzle.and_then(|puzzle| {
            Some((
                self.get(&Name::Layout(puzzle)).ok()??,
                self.get(&Name::Run(puzzle)).ok()??,
            ))
        });
        let (layout, run) = parts.ok_or_else(no_open_board)?;
        let head = self.head();
        // A guest learns nothing of the rest of the save.
        let solves = if role == Role::Guest {
            0
        } else {
            head.solves.end
        };
        Ok(Scene {
            layout: Arc::clone(layout),
            run: Arc::clone(run),
            settings: head.settings,
            solves,
            lasting: role == Role::Guest && self.access().lasting,
        })
    }

    /// The current run of a puzzle whose parts have been read.
    pub fn board(&self, puzzle: PuzzleId) -> Option<BoardState> {
        Some(self.get::<Run>(&Name::Run(puzzle)).ok()??.state(puzzle))
    }

    /// How far a tab's commands are stored, with the outcomes of those after `reported`.
    pub fn ack(&self, tab: &Id, epoch: Option<u64>, role: Role, reported: u32) -> Ack {
        let record = self.get::<Tab>(&Name::Tab(tab.clone())).ok().flatten();
        let record = record.filter(|record| record.guest == (role == Role::Guest));
        let outcomes = record.into_iter().flat_map(|record| &record.outcomes);
        Ack {
            tab: tab.clone(),
            seq: record.map_or(0, |record| record.seq),
            epoch: self.head().tabs.end,
            forgotten: record.is_none()
                && epoch.is_some_and(|epoch| epoch < self.head().tabs.start),
            outcomes: outcomes
                .filter(|outcome| outcome.seq > reported)
                .map(|outcome| outcome.clone().into())
                .collect(),
        }
    }

    /// The devices, links and groups, as the holder of `pass` sees them.
    pub fn access_state(&self, pass: &Pass) -> AccessState {
        let access = self.access();
        let devices = access.devices.iter().map(|device| DeviceInfo {
            id: device.id(),
            name: device.name.clone(),
            added: device.added,
            seen: device.seen,
            current: matches!(pass, Pass::Cookie { digest, .. } if *digest == device.cookie),
        });
        let salts = [
            (Scope::Board, access.board_salt),
            (Scope::All, access.watch_salt),
        ];
        AccessState {
            devices: devices.collect(),
            sharing: self.is_watched(),
            scopes: salts
                .into_iter()
                .filter_map(|(scope, salt)| salt.and(Some(scope)))
                .collect(),
            invitation: access.invited(),
            lasting: access.lasting,
            recovery: access.recovery.is_some(),
            pairing: match pass {
                Pass::Cookie { digest, .. } => access
                    .device(*digest)
                    .and_then(|device| Some(device.grants.pairing.as_ref()?.expires)),
                Pass::Link(_) => None,
            },
            groups: self.memberships().unwrap_or_default(),
            name: self.name().cloned(),
        }
    }

    /// A value that stays equal for as long as every role and access state does.
    pub fn access_mark(&self) -> AccessMark {
        let groups = self.get(&Name::Groups).ok().flatten().cloned();
        AccessMark(Arc::clone(self.access()), groups, self.is_stored())
    }

    /// Whether anyone but the player may be looking.
    pub fn is_shared(&self) -> bool {
        self.is_watched() || self.access().invitation.is_some()
    }

    /// Whether it has a watch link.
    pub fn is_watched(&self) -> bool {
        self.access().watch_salt.is_some() || self.access().board_salt.is_some()
    }
}

/// See [`Save::access_mark`].
#[derive(Clone, PartialEq, Eq)]
pub struct AccessMark(Arc<Access>, Option<Arc<Groups>>, bool);

/// See [`Scene::info_mark`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InfoMark(PuzzleId, Option<u64>);

/// One board as its viewers see it. Equal scenes need no new frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Scene {
    layout: Arc<Layout>,
    run: Arc<Run>,
    settings: Settings,
    solves: u64,
    lasting: bool,
}

impl Scene {
    /// The puzzle on show.
    pub fn puzzle(&self) -> PuzzleId {
        self.layout.id
    }

    /// A value that stays equal for as long as the description does. A race's end can be brought forward.
    pub fn info_mark(&self) -> InfoMark {
        InfoMark(
            self.layout.id,
            self.layout.origin.race().map(|race| race.ends),
        )
    }

    /// The run on show.
    pub fn run(&self) -> &Id {
        &self.run.id
    }

    /// The scene for those who may know nothing of the rest of the save.
    pub fn board_only(&self) -> Self {
        Self {
            solves: 0,
            ..self.clone()
        }
    }

    /// Whether its run is stored as having asked the audience, whose tally may then be shown.
    pub fn is_asked(&self) -> bool {
        self.run.asked
    }

    /// Whether a spectator may point at a square: one that is on the board and not yet settled.
    pub fn can_point_at(&self, square: Square) -> bool {
        let Run {
            marks,
            hearts,
            solved,
            ..
        } = &*self.run;
        let missed = hearts.iter().any(|hearts| hearts.misses.contains(&square));
        solved.is_none()
            && self.layout.puzzle.contains(square)
            && marks.get(square) != Mark::Cat
            && !missed
    }

    /// The puzzle's description.
    pub fn info(&self) -> PuzzleInfo {
        self.layout.info()
    }

    /// The frame for this scene, with the edits made since the `earlier` one.
    pub fn state(&self, earlier: Option<&Self>) -> State {
        let log = &self.run.log;
        let earlier = earlier
            .map(|scene| &scene.run.log)
            .filter(|earlier| earlier.number == log.number);
        let new = earlier
            .map_or(0, |earlier| log.edits.saturating_sub(earlier.edits))
            .min(MAX_EDITS_SHOWN);
        State {
            board: self.run.state(self.layout.id),
            edits: log
                .latest(new as usize)
                .into_iter()
                .map(|entry| entry.edit)
                .collect(),
            settings: self.settings.into(),
            solves: self.solves,
            lasting: self.lasting,
            acks: Vec::new(),
            others: Vec::new(),
        }
    }
}
