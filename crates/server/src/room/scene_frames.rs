//! Turns a scene into frames.

use meowdoku_save::{
    Scene,
    wire::{Ack, BoardState, ServerMessage},
};

use crate::connection::Frame;

/// A scene on its way to viewers. Each of its frames is made when first needed, and once.
pub(super) struct SceneFrames {
    pub scene: Scene,
    earlier: Option<Scene>,
    pub changed: bool,
    puzzle: Option<Frame>,
    state: Option<ServerMessage>,
    shared: Option<Vec<Frame>>,
}

impl SceneFrames {
    /// Puts `scene` in place of the one that was `shown`.
    pub fn new(scene: Scene, shown: &mut Option<Scene>) -> Self {
        let earlier = shown.replace(scene.clone());
        Self {
            changed: earlier.as_ref() != Some(&scene),
            scene,
            earlier,
            puzzle: None,
            state: None,
            shared: None,
        }
    }

    /// The same change, for those who see only the board.
    pub fn board_only(&self) -> Self {
        let mut earlier = self.earlier.as_ref().map(Scene::board_only);
        Self::new(self.scene.board_only(), &mut earlier)
    }

    /// What takes a spectator from the earlier scene to this one.
    pub fn shared_frames(&mut self) -> Vec<Frame> {
        if self.shared.is_none() {
            let moved = self
                .earlier
                .as_ref()
                .is_none_or(|earlier| earlier.info_mark() != self.scene.info_mark());
            let frames = [
                moved.then(|| self.puzzle_frame()),
                self.changed
                    .then(|| self.state_frame(Vec::new(), Vec::new())),
            ];
            self.shared = Some(frames.into_iter().flatten().collect());
        }
        self.shared.clone().unwrap_or_default()
    }

    pub fn puzzle_frame(&mut self) -> Frame {
        self.puzzle
            .get_or_insert_with(|| {
                Frame::new(&ServerMessage::Puzzle {
                    puzzle: self.scene.info(),
                })
            })
            .clone()
    }

    pub fn state_frame(&mut self, acks: Vec<Ack>, others: Vec<BoardState>) -> Frame {
        let message = self
            .state
            .get_or_insert_with(|| ServerMessage::State(self.scene.state(self.earlier.as_ref())));
        if let ServerMessage::State(state) = message {
            (state.acks, state.others) = (acks, others);
        }
        Frame::new(message)
    }
}
