//! Play on a race board. Until its race ends, its clock is the server's and it takes no help.
//! Afterwards it is an ordinary board, whose clock goes on from there.

use super::{Stop, Turn, refuse};
use crate::{
    parts::{Layout, RefusalCode, Run},
    say,
    wire::Action,
};

impl Run {
    /// Puts all the time from the start of its race on the clock, up to `now` or the race's end.
    pub fn keep_race_time(&mut self, layout: &Layout, now: u64) {
        if let Some(race) = layout.origin.race().filter(|_| self.solved.is_none()) {
            self.clock.count(race.starts, now.min(race.ends));
            // Whoever is out of a race sees the others' boards, and no clock counts that.
            self.untimed |= now >= race.ends && !self.solved_before;
        }
    }
}

impl Turn<'_, '_> {
    fn race_is_on(&self) -> bool {
        (self.layout.origin.race()).is_some_and(|race| self.made.now < race.ends)
    }

    pub(super) fn is_racing(&self) -> bool {
        self.race_is_on() && self.run.solved.is_none()
    }

    /// Dates a command by its arrival, whatever its author says, and refuses what a race does not allow.
    pub(super) fn follow_race(&mut self, action: &Action) -> Result<(), Stop> {
        let Some(race) = self.layout.origin.race() else {
            return Ok(());
        };
        if matches!(action, Action::Select | Action::Settings { .. }) {
            return Ok(());
        }
        self.made.at = self.made.at.max(self.made.now.min(race.ends));
        self.run.keep_race_time(&self.layout, self.made.now);
        if !self.is_racing() {
            return Ok(());
        }
        let why = match action {
            Action::Time => return Ok(()),
            _ if self.guest => say!("refusal.race-guest", "A guest cannot play in a race."),
            Action::Edit { .. }
            | Action::Reset { .. }
            | Action::Start
            | Action::Try
            | Action::Keep
            | Action::GoBack
            | Action::Dismiss
            | Action::Pause { paused: false }
            | Action::Hearts { on: false } => return Ok(()),
            Action::Pause { .. } => say!("refusal.race-pause", "A race cannot be paused."),
            Action::Hearts { .. } | Action::CarryOn => {
                say!("refusal.race-hearts", "A race is played without hearts.")
            }
            _ => say!(
                "refusal.race-help",
                "There is no help in a race. Give up first, or wait for its end."
            ),
        };
        refuse(RefusalCode::Forbidden, why)
    }

    /// Ends the race for a board that is played on after its solve, so that it finishes only once.
    pub(super) fn leave_race(&mut self) {
        if self.race_is_on() {
            self.layout = self.draft.end_race_board(&self.layout, self.made.now);
        }
    }
}
