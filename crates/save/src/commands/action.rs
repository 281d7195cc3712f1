//! What each action does to its run.

use super::{Stop, Turn, refuse};
use crate::{
    draft::Draft,
    marks::Marks,
    parts::{Name, Outcome, RefusalCode},
    say,
    wire::{Action, Cause, Command, Id, Seat},
};

/// No span reaches further back from its command than a day.
const MAX_SPAN_MS: u64 = 24 * 60 * 60 * 1000;

impl Draft<'_> {
    pub(super) fn carry_out(
        &mut self,
        command: &Command,
        seat: Seat,
        guest: bool,
        at: u64,
        outcome: &mut Outcome,
    ) -> Result<(), Stop> {
        let action = &command.action;
        if *action == Action::Unknown {
            return refuse(
                RefusalCode::UnknownAction,
                say!(
                    "refusal.unknown-action",
                    "This server is older than the page, and cannot do that yet."
                ),
            );
        }
        if guest {
            let invited = self
                .save
                .access()
                .invitation
                .is_some_and(|(puzzle, _)| puzzle == command.puzzle);
            if !invited || !matches!(action, Action::Edit { .. } | Action::Time) {
                return refuse(
                    RefusalCode::Forbidden,
                    say!(
                        "refusal.guest",
                        "A guest can only mark squares of the shared puzzle."
                    ),
                );
            }
        }
        let (layout, stored) = self.find_run(command)?;
        let run = stored
            .as_deref()
            .cloned()
            .unwrap_or_else(|| self.first_run(&layout));
        let mut turn = Turn {
            draft: self,
            layout,
            run,
            seat,
            guest,
            at,
            outcome,
        };

        // These three say nothing of the board, so they neither start a run nor mind a reset.
        let plays = !matches!(
            action,
            Action::Time | Action::Select | Action::Settings { .. }
        );
        let same_run = turn.run.id == command.run;
        if plays && !same_run {
            return refuse(
                RefusalCode::WrongRun,
                say!(
                    "refusal.wrong-run",
                    "The puzzle was reset on another device, so this move was dropped."
                ),
            );
        }
        let opens = stored.is_none() && (plays || *action == Action::Select);
        if opens {
            turn.draft.check_room_for_run()?;
        }
        turn.run.started |= plays;
        if same_run && turn.run.started && turn.run.solved.is_none() {
            for &(start, end) in &command.spans {
                turn.run.clock.count(
                    at.saturating_sub(start.min(MAX_SPAN_MS)),
                    at.saturating_sub(end),
                );
            }
        }

        let result = turn.act(action);
        let Turn { layout, run, .. } = turn;
        if result.is_ok() && !guest && *action != Action::Time {
            self.head.note_action(seat, at);
        }
        // The time spent counts even when the action is refused.
        match stored {
            Some(stored) if *stored != run => self.put(Name::Run(layout.id), run),
            None if opens && result.is_ok() => self.open_run(layout, run),
            _ => {}
        }
        result
    }
}

impl Turn<'_, '_> {
    fn act(&mut self, action: &Action) -> Result<(), Stop> {
        match action {
            Action::Time | Action::Unknown => {}
            Action::Select => self.select()?,
            Action::Settings { pieces, auto_cross } => {
                let settings = &mut self.draft.head.settings;
                settings.pieces = pieces.map_or(settings.pieces, Into::into);
                settings.auto_cross = auto_cross.unwrap_or(settings.auto_cross);
            }
            Action::Reset {
                new_run,
                marks,
                hearts,
            } => self.reset(new_run, marks, *hearts)?,
            Action::Dismiss => self.run.hint = None,
            Action::Walk { link } => self.walk(*link),
            _ if self.run.solved.is_some() => {
                return refuse(
                    RefusalCode::Solved,
                    say!("refusal.solved", "This puzzle is already solved."),
                );
            }
            Action::Pause { paused: true } => self.run.clock.pause(self.at),
            Action::Pause { paused: false } => self.run.clock.resume(),
            Action::Hearts { .. } if self.run.log.edits > 0 => {
                return refuse(
                    RefusalCode::TooLate,
                    say!(
                        "refusal.hearts-late",
                        "Hearts are chosen before the first mark. Reset to choose again."
                    ),
                );
            }
            Action::Hearts { on } => self.run.choose_hearts(*on),
            Action::CarryOn => match &mut self.run.hearts {
                Some(hearts) if hearts.left == 0 => hearts.unranked = true,
                _ => {
                    return refuse(
                        RefusalCode::Invalid,
                        say!("refusal.hearts-left", "This run has not run out of hearts."),
                    );
                }
            },
            _ if self.run.out_of_hearts() => {
                return refuse(
                    RefusalCode::OutOfHearts,
                    say!(
                        "refusal.no-hearts",
                        "No heart is left. Retry, or carry on unranked."
                    ),
                );
            }
            Action::Edit {
                cause: Cause::Reveal,
                ..
            } => {
                return refuse(
                    RefusalCode::Invalid,
                    say!("refusal.reveal", "Only the server reveals a cat."),
                );
            }
            Action::Edit {
                changes,
                cause,
                cats,
            } => self.edit(changes, *cause, cats.as_deref())?,
            Action::Hint => self.hint()?,
            Action::Reveal => self.reveal()?,
        }
        Ok(())
    }

    fn select(&mut self) -> Result<(), Stop> {
        let previous = self.draft.head.selected;
        if previous == self.layout.id {
            return Ok(());
        }
        if self.draft.head.another_acted_since(self.seat, self.at) {
            return refuse(
                RefusalCode::StaleSelection,
                say!(
                    "refusal.stale-selection",
                    "Another device has played since, so its puzzle stays open."
                ),
            );
        }
        self.draft.head.selected = self.layout.id;
        Ok(self.draft.drop_if_untouched(previous)?)
    }

    fn reset(&mut self, new_run: &Id, seen: &Marks, hearts: bool) -> Result<(), Stop> {
        if *new_run == self.run.id || *new_run == Id::first_run() {
            return refuse(
                RefusalCode::Invalid,
                say!("refusal.run-id", "A reset needs a new run id."),
            );
        }
        if *seen != self.run.marks {
            return refuse(
                RefusalCode::BoardChanged,
                say!(
                    "refusal.board-changed",
                    "Another device changed the board first, so it was not reset, and moves made after the reset were dropped."
                ),
            );
        }
        if self.run.solved.is_some() {
            self.draft.check_room_for_run()?;
            self.draft.head.open += 1;
        } else if self.run.log.edits > 0 {
            self.draft.archive(&self.layout, &self.run, self.at)?;
        }
        let log = self.draft.head.next_log();
        self.run = self
            .run
            .next(new_run.clone(), self.layout.puzzle.size(), log, self.at);
        self.run.choose_hearts(hearts);
        Ok(())
    }
}
