//! A player's or a guest's socket in a room, and the frames that it is owed.

use std::sync::Arc;

use meowdoku_save::{
    Guest, InfoMark, Name, Save, Scene,
    wire::{Commands, Focus, Hello, Id, Person, PuzzleId, Role, Seat, ServerMessage},
};

use super::{Viewer, scene_frames::SceneFrames};
use crate::system::lock;

/// A socket's own tab, and closed tabs whose waiting commands it sends.
const MAX_TABS: usize = 4;

pub(super) struct Member {
    pub viewer: Arc<Viewer>,
    pub role: Role,
    pub focus: Focus,
    /// It has been sent the presence as it stands.
    pub knows_presence: bool,
    pub seat: Seat,
    /// Its own tab first.
    tabs: Vec<Attached>,
    /// The description of a puzzle that it was sent last.
    puzzle: Option<InfoMark>,
    /// Set while it waits for a frame: the puzzles that its latest commands named.
    owed: Option<Vec<PuzzleId>>,
}

struct Attached {
    tab: Id,
    epoch: Option<u64>,
    /// The `seq` and `epoch` of the last ack sent.
    told: (u32, u64),
}

impl Member {
    pub fn new(viewer: Arc<Viewer>, role: Role, hello: Hello) -> Self {
        if role == Role::Guest {
            let alias = hello.alias.unwrap_or_else(|| hello.tab.to_string());
            *lock(&viewer.guest) = Some(Arc::new(Guest::new(&alias)));
            if let Some(Err(problem)) = hello.name.map(|name| viewer.rename(&name)) {
                viewer.writer.send_message(&problem.into_message(None));
            }
        }
        Self {
            viewer,
            role,
            focus: Focus::default(),
            knows_presence: false,
            seat: Seat::of(&hello.tab),
            tabs: vec![Attached {
                tab: hello.tab,
                epoch: hello.epoch,
                told: (0, 0),
            }],
            puzzle: None,
            owed: Some(Vec::new()),
        }
    }

    pub fn is(&self, viewer: &Arc<Viewer>) -> bool {
        Arc::ptr_eq(&self.viewer, viewer)
    }

    pub fn is_shown(&self, scene: &Scene) -> bool {
        self.puzzle == Some(scene.info_mark())
    }

    pub fn has_tab(&self, tab: &Id) -> bool {
        self.tabs.iter().any(|attached| attached.tab == *tab)
    }

    pub fn tab_names(&self) -> impl Iterator<Item = Name> {
        self.tabs
            .iter()
            .map(|attached| Name::Tab(attached.tab.clone()))
    }

    /// Notes that `batch` has been dealt with, which its next frame must say.
    pub fn owe_ack(&mut self, batch: &Commands) {
        match self
            .tabs
            .iter_mut()
            .find(|attached| attached.tab == batch.tab)
        {
            Some(attached) => attached.epoch = batch.epoch.or(attached.epoch),
            None => {
                if self.tabs.len() == MAX_TABS {
                    self.tabs.remove(1);
                }
                self.tabs.push(Attached {
                    tab: batch.tab.clone(),
                    epoch: batch.epoch,
                    told: (0, 0),
                });
            }
        }
        let named = self.owed.get_or_insert_default();
        // A guest may name any puzzle, but sees only the invited one.
        for command in batch.commands.iter().filter(|_| self.role == Role::Player) {
            if !named.contains(&command.puzzle) {
                named.push(command.puzzle);
            }
        }
    }

    /// Sends a frame, if the board or an ack has changed or one is owed.
    pub fn show(&mut self, save: &Save, frames: &mut SceneFrames) {
        let owed = self.owed.take();
        let mut news = owed.is_some() || frames.changed;
        let acks = self.tabs.iter_mut().map(|attached| {
            let ack = save.ack(&attached.tab, attached.epoch, self.role, attached.told.0);
            news |= std::mem::replace(&mut attached.told, (ack.seq, ack.epoch)) != attached.told;
            ack
        });
        let acks = acks.collect();
        if !news {
            return;
        }
        let (shown, info) = (frames.scene.puzzle(), frames.scene.info_mark());
        if self.puzzle.replace(info) != Some(info) {
            self.viewer.writer.send(&frames.puzzle_frame());
        }
        let others = owed
            .into_iter()
            .flatten()
            .filter(|&puzzle| puzzle != shown)
            .filter_map(|puzzle| save.board(puzzle));
        self.viewer
            .writer
            .send(&frames.state_frame(acks, others.collect()));
    }

    pub fn show_access(&self, save: &Save) {
        if self.role == Role::Player {
            self.viewer
                .writer
                .send_message(&ServerMessage::Access(save.access_state(&self.viewer.pass)));
        }
    }

    pub fn person(&self, save: &Save) -> Person {
        let Focus {
            puzzle,
            square,
            away,
        } = self.focus;
        let (name, named) = match (self.viewer.guest(), save.name()) {
            (Some(guest), _) => (guest.name.clone(), guest.named),
            (None, Some(name)) => (name.as_str().to_owned(), true),
            (None, None) => ("Host".to_owned(), false),
        };
        Person {
            seat: self.seat,
            guest: self.role == Role::Guest,
            name,
            named,
            colour: 0,
            puzzle,
            square,
            away,
        }
    }
}
