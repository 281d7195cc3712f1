//! Who a viewer is in a save, and what each role may do.

use crate::{
    key::Pass,
    parts::Device,
    save::Save,
    say,
    wire::{ErrorCode, Problem, Request, Role, Scope},
};

/// Something that not every role may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// Send commands, and show a cursor. A guest's commands are narrowed further, one by one.
    Play,
    /// Cheer, and point at a square.
    React,
    /// Read the replay of the board on show.
    Replay,
    /// Read any board, solve or replay.
    LookBack,
    /// Change who may open the save, download it or delete it.
    Manage,
}

impl Request {
    /// The least right that it takes to make this request.
    pub fn right(&self) -> Right {
        match self {
            Self::Replay { .. } | Self::Explain { .. } => Right::Replay,
            Self::History
            | Self::Summary { .. }
            | Self::Progress { .. }
            | Self::Boards { .. }
            | Self::Solves { .. }
            | Self::Past { .. }
            | Self::Trends => Right::LookBack,
            _ => Right::Manage,
        }
    }
}

impl Role {
    /// Refuses a role that lacks a right. [`Save::require`] also heeds a watch link's scope.
    pub fn require(self, right: Right) -> Result<Self, Problem> {
        let why = match (right, self) {
            (Right::Play, Self::Spectator) => {
                say!("error.spectator", "A spectator cannot change anything.")
            }
            (Right::React, Self::Player | Self::Guest) => {
                say!("error.not-spectator", "Only spectators cheer and point.")
            }
            (Right::Replay | Right::LookBack, Self::Guest) => {
                say!("error.guest", "A guest sees only the shared puzzle.")
            }
            (Right::Manage, Self::Spectator | Self::Guest) => {
                say!("error.not-player", "Only the player can manage this save.")
            }
            _ => return Ok(self),
        };
        Err(Problem::new(ErrorCode::Forbidden, why))
    }
}

impl Save {
    /// The role that a pass gives in this very state of the save.
    pub fn role(&self, pass: &Pass) -> Result<Role, Problem> {
        let devices = || self.access().devices.iter();
        let refuse = |code, why| Err(Problem::new(code, why));
        match *pass {
            Pass::Link(_) if self.scope(pass).is_some() => Ok(Role::Spectator),
            Pass::Link(link) if devices().any(|device| device.grants.invite == Some(link)) => {
                Ok(Role::Guest)
            }
            Pass::Link(_) => Err(link_ended()),
            Pass::Cookie { digest, .. } if self.access().device(digest).is_some() => {
                Ok(Role::Player)
            }
            Pass::Cookie { key, .. } if !self.is_stored() && key.is_founder() => Ok(Role::Player),
            _ if !self.is_stored() => refuse(
                ErrorCode::UnknownSave,
                say!(
                    "error.unknown-save",
                    "This server has no such save. It may have expired."
                ),
            ),
            _ if self.head().deleted => refuse(
                ErrorCode::SaveDeleted,
                say!("error.save-deleted", "This save has been deleted."),
            ),
            _ => refuse(
                ErrorCode::DeviceRemoved,
                say!(
                    "error.device-removed",
                    "This device has been removed from the save."
                ),
            ),
        }
    }

    /// The role that a pass gives, if that role may make this request.
    pub fn permit(&self, pass: &Pass, request: &Request) -> Result<Role, Problem> {
        self.require(pass, request.right())
    }

    /// How much a pass shows, if it is a watch link.
    pub fn scope(&self, pass: &Pass) -> Option<Scope> {
        let Pass::Link(link) = *pass else {
            return None;
        };
        self.access()
            .devices
            .iter()
            .find_map(|Device { grants, .. }| {
                if grants.watch_board == Some(link) {
                    Some(Scope::Board)
                } else {
                    (grants.watch == Some(link)).then_some(Scope::All)
                }
            })
    }

    /// The role that a pass gives, if the pass has a right.
    pub fn require(&self, pass: &Pass, right: Right) -> Result<Role, Problem> {
        if right == Right::LookBack && self.scope(pass) == Some(Scope::Board) {
            let why = say!(
                "error.board-only",
                "This link shows only the board that is being played."
            );
            return Err(Problem::new(ErrorCode::Forbidden, why));
        }
        self.role(pass)?.require(right)
    }
}

/// What the holder of a link is told when it is wrong or has been stopped.
pub fn link_ended() -> Problem {
    let why = say!(
        "error.link-ended",
        "This link has ended. Ask for a new one."
    );
    Problem::new(ErrorCode::LinkEnded, why)
}
