//! Who a viewer is in a save, and what each role may do.

use crate::{
    key::Pass,
    save::Save,
    say,
    wire::{ErrorCode, Problem, Request, Role},
};

/// Something that not every role may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// Send commands, and show a cursor. A guest's commands are narrowed further, one by one.
    Play,
    /// Read boards, solves and replays.
    LookBack,
    /// Change who may open the save, download it or delete it.
    Manage,
}

impl Request {
    /// The right that it takes to make this request.
    pub fn right(&self) -> Right {
        match self {
            Self::History
            | Self::Replay { .. }
            | Self::Explain { .. }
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
    /// Refuses a role that lacks a right.
    pub fn require(self, right: Right) -> Result<Self, Problem> {
        let why = match (right, self) {
            (Right::Play, Self::Spectator) => {
                say!("error.spectator", "A spectator cannot change anything.")
            }
            (Right::LookBack, Self::Guest) => {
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
            Pass::Link(link) if devices().any(|device| device.grants.watch == Some(link)) => {
                Ok(Role::Spectator)
            }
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
        self.role(pass)?.require(request.right())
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
