//! Which run a command is for, whether it may be carried out, and what each action does.

use super::{Stop, Turn, refuse, time::Made};
use crate::{
    draft::Draft,
    guest::Guest,
    parts::{Name, Outcome, RefusalCode},
    say,
    wire::{Action, Cause, Command, Seat},
};

impl Draft<'_> {
    pub(super) fn carry_out(
        &mut self,
        command: &Command,
        seat: Seat,
        author: Option<&Guest>,
        made: Made,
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
        let guest = author.is_some();
        if guest && !self.admits_guest(command, made.now)? {
            return Ok(());
        }
        let (layout, stored) = self.find_run(command)?;
        let run = match stored.as_deref() {
            Some(run) => run.clone(),
            None => self.first_run(&layout)?,
        };
        // These three say nothing of the board, so they neither start a run nor mind a reset.
        let plays = !matches!(
            action,
            Action::Time | Action::Select | Action::Settings { .. }
        );
        let same_run = run.id == command.run;
        let opens = stored.is_none() && (plays || *action == Action::Select);
        if opens && (same_run || !plays) {
            self.make_room_for_run()?;
        }

        let mut turn = Turn {
            draft: self,
            command,
            layout,
            run,
            seat,
            guest,
            author,
            made,
            outcome,
        };
        let had_begun = turn.run.has_begun();
        let result = if let Err(stop) = turn.follow_race(action) {
            Err(stop)
        } else if same_run {
            turn.run.started |= plays;
            turn.count_time();
            turn.act(action)
        } else if plays {
            turn.too_late_for_run()
        } else {
            // A report of time from before a reset counts like the moves that it came between.
            if *action == Action::Time {
                let _ = turn.too_late_for_run();
            }
            turn.act(action)
        };
        let Turn { layout, run, .. } = turn;
        if result.is_ok() && !guest && *action != Action::Time {
            self.head.note_action(seat, made.at);
        }
        if !had_begun && run.has_begun() && (stored.is_some() || opens && result.is_ok()) {
            self.tell_of_start(&layout, &run, made.now)?;
        }
        // The time spent counts even when the action is refused.
        match (stored, &result) {
            (_, Err(Stop::Halted(_))) => {}
            (Some(stored), _) if *stored != run => self.put(Name::Run(layout.id), run),
            (None, Ok(())) if opens => self.open_run(layout, run)?,
            _ => {}
        }
        if result.is_ok() && !guest {
            self.lead_guests(made.now)?;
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
                carry,
            } => self.reset(new_run, marks, *hearts, *carry)?,
            Action::Dismiss => (self.run.hint, self.run.asked) = (None, false),
            Action::Walk { link } => self.walk(*link),
            _ if self.run.solved.is_some() => {
                return refuse(
                    RefusalCode::Solved,
                    say!("refusal.solved", "This puzzle is already solved."),
                );
            }
            Action::Start => {
                self.begin_clock();
                self.run.begun = true;
                self.run.clock.resume();
            }
            Action::Pause { paused: true } => self.run.clock.pause(self.made.at),
            Action::Pause { paused: false } => self.run.clock.resume(),
            Action::Hearts { .. } if self.run.has_lost_a_heart() && self.run.log.edits == 0 => {
                return refuse(
                    RefusalCode::TooLate,
                    say!(
                        "refusal.hearts-lost",
                        "Lost hearts carry on until the puzzle is solved."
                    ),
                );
            }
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
            Action::Try => self.try_line()?,
            Action::Keep => self.run.bookmark = None,
            Action::GoBack => self.go_back()?,
            Action::Position { marks, colours } => self.position(marks, colours)?,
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
                    say!("refusal.reveal", "Only the server makes a reveal."),
                );
            }
            Action::Edit {
                changes,
                cause,
                cats,
            } => self.edit(changes, *cause, cats.as_deref())?,
            Action::Hint { bites } => self.hint(*bites)?,
            Action::Reveal => self.reveal()?,
            Action::AskAudience => self.ask_audience()?,
        }
        Ok(())
    }

    fn select(&mut self) -> Result<(), Stop> {
        let id = self.layout.id;
        if self.draft.head.selected == id {
            return Ok(());
        }
        if self.draft.head.another_acted_since(self.seat, self.made.at) {
            return refuse(
                RefusalCode::StaleSelection,
                say!(
                    "refusal.stale-selection",
                    "Another device has played since, so its puzzle stays open."
                ),
            );
        }
        Ok(self.draft.select_board(id, self.run.solved.is_some())?)
    }
}
