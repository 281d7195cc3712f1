//! Which board guests are on, how they follow the player to the next, and what they may do.

use super::{Stop, refuse};
use crate::{
    draft::{Draft, Halt},
    parts::{Layout, Name, Origin, RefusalCode, Run},
    say,
    wire::{Action, Command, PuzzleId},
};

/// For this long after guests are moved on, marks that were on their way still reach the board that they left.
const LATE_MARKS_MS: u64 = 30_000;

/// Whether a board is one for guests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ForGuests {
    Open,
    /// A daily before its Start. Guests can be invited to wait for that, but are not taken there unasked.
    Covered,
    Solved,
    Race,
}

impl Draft<'_> {
    pub(crate) fn selected_for_guests(&self) -> Result<ForGuests, Halt> {
        let id = self.head.selected;
        self.need([Name::Layout(id), Name::Run(id)])?;
        let layout = self.get::<Layout>(&Name::Layout(id))?;
        let (layout, run) = (layout.zip(self.get::<Run>(&Name::Run(id))?))
            .ok_or_else(crate::view::no_open_board)?;
        Ok(match layout.origin {
            _ if layout.origin.race().is_some() => ForGuests::Race,
            _ if run.solved.is_some() => ForGuests::Solved,
            Origin::Daily { .. } if !run.has_begun() && !run.solved_before => ForGuests::Covered,
            _ => ForGuests::Open,
        })
    }

    /// Takes the guests of a lasting invitation to the selected board, if it is open to them.
    /// A board on which they stay behind loses its pause, since they cannot end one.
    pub(crate) fn lead_guests(&mut self, now: u64) -> Result<(), Halt> {
        let access = self.shared_access();
        let Some(behind) = access.invited().filter(|&id| id != self.head.selected) else {
            return Ok(());
        };
        if access.lasting && self.selected_for_guests()? == ForGuests::Open {
            return self.move_guests(now);
        }
        let run = self.get::<Run>(&Name::Run(behind))?;
        if let Some(paused) = run.filter(|run| run.clock.paused_at().is_some()) {
            let mut run = Run::clone(&paused);
            run.clock.resume();
            self.put(Name::Run(behind), run);
        }
        Ok(())
    }

    /// Moves the invitation, if there is one, to the selected board.
    pub(crate) fn move_guests(&mut self, now: u64) -> Result<(), Halt> {
        let (mut access, selected) = (self.access(), self.head.selected);
        let Some((invited, _)) = (access.invitation.as_mut()).filter(|it| it.0 != selected) else {
            return Ok(());
        };
        let left = std::mem::replace(invited, selected);
        access.left = Some((left, now));
        self.put(Name::Access, access);
        self.drop_if_untouched(left)
    }

    /// Refuses what a guest may not do. False if the command is to be passed over in silence.
    pub(super) fn admits_guest(&self, command: &Command, now: u64) -> Result<bool, Stop> {
        let access = self.shared_access();
        let marks = matches!(command.action, Action::Edit { .. });
        let left = access.left.filter(|(puzzle, _)| *puzzle == command.puzzle);
        match left {
            _ if !marks && command.action != Action::Time => {}
            _ if access.invited() == Some(command.puzzle) => return Ok(true),
            Some((puzzle, at)) if now <= at + LATE_MARKS_MS && self.has_run(puzzle)? => {
                return Ok(true);
            }
            Some(_) if marks => {
                return refuse(
                    RefusalCode::Forbidden,
                    say!(
                        "refusal.moved-on",
                        "The host had moved on to another puzzle, so this move was dropped."
                    ),
                );
            }
            Some(_) => return Ok(false),
            None => {}
        }
        refuse(
            RefusalCode::Forbidden,
            say!(
                "refusal.guest",
                "A guest can only mark squares of the shared puzzle."
            ),
        )
    }

    fn has_run(&self, puzzle: PuzzleId) -> Result<bool, Halt> {
        Ok(self.get::<Run>(&Name::Run(puzzle))?.is_some())
    }
}
