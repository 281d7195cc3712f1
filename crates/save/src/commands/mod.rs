//! Applies a tab's commands, each once and in order.

mod action;
mod edit;
mod guests;
mod help;
mod line;
mod past;
mod race;
mod reset;
mod runs;
mod time;

use std::sync::Arc;

pub(crate) use self::guests::ForGuests;
use self::time::Made;
use crate::{
    draft::{Draft, Halt, Sender},
    guest::Guest,
    parts::{Layout, Name, Outcome, Refusal, RefusalCode, Roster, Run, Tab},
    roles::Right,
    say,
    sentence::Sentence,
    wire::{Command, Commands, ErrorCode, Id, Problem, Role, Seat},
};

/// How far a tab's epoch can move the roster on.
const MAX_ROLLED_BACK_TABS: u64 = 1024;
/// An outcome that names more squares than this counts against the save's limit of bytes.
const FEW_SQUARES: usize = 16;

/// One command being carried out. It changes its own copy of the run, and whatever else it writes
/// it writes after its last chance of being refused.
struct Turn<'d, 'a> {
    draft: &'d mut Draft<'a>,
    command: &'d Command,
    layout: Arc<Layout>,
    run: Run,
    seat: Seat,
    guest: bool,
    /// Which guest, if it is a guest's.
    author: Option<&'d Guest>,
    made: Made,
    outcome: &'d mut Outcome,
}

/// Why a command did not go through.
enum Stop {
    Refused(Refusal),
    Halted(Halt),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl Draft<'_> {
    /// Applies the commands that are next in their tab's order. [`Halt::Denied`] leaves the draft as it was.
    /// A guest who is not `known` gets a name from their tab.
    pub fn commands(
        &mut self,
        sender: Sender,
        known: Option<&Guest>,
        batch: &Commands,
    ) -> Result<(), Halt> {
        let guest = self.require(sender, Right::Play)? == Role::Guest;
        let author = guest.then(|| {
            known
                .cloned()
                .unwrap_or_else(|| Guest::new(&batch.tab.to_string()))
        });
        let name = Name::Tab(batch.tab.clone());
        let boards = batch
            .commands
            .iter()
            .flat_map(|command| [Name::Layout(command.puzzle), Name::Run(command.puzzle)]);
        self.need(boards.chain([name.clone()]))?;

        let known = self.get::<Tab>(&name)?;
        if known.as_ref().is_some_and(|tab| tab.guest != guest) {
            let why = say!("error.others-tab", "That tab is someone else's.");
            return Err(Problem::new(ErrorCode::Forbidden, why).into());
        }
        let is_new = known.is_none();
        if is_new
            && batch
                .epoch
                .is_some_and(|epoch| epoch < self.head.tabs.start)
        {
            // It may have been forgotten with these very commands applied. Its ack says so.
            return Ok(());
        }
        let mut tab = known.map_or(
            Tab {
                guest,
                seq: 0,
                listing: 0,
                outcomes: [].into(),
            },
            Arc::unwrap_or_clone,
        );

        let (seat, mut applied) = (Seat::of(&batch.tab), false);
        for (index, command) in batch.commands.iter().enumerate() {
            if !is_next(tab.seq, command.seq, index == 0 && batch.oldest) {
                continue;
            }
            self.head.forget_future(sender.now);
            let mut outcome = Outcome {
                seq: command.seq,
                ..Outcome::default()
            };
            match self.carry_out(
                command,
                seat,
                author.as_ref(),
                self.date(sender.now, command.ago),
                &mut outcome,
            ) {
                Ok(()) => {}
                Err(Stop::Refused(refusal)) => outcome.refusal = Some(refusal),
                Err(Stop::Halted(halt)) => return Err(halt),
            }
            if outcome.refusal.is_some() || !outcome.revealed.is_empty() {
                if outcome.skipped.len() + outcome.revealed.len() > FEW_SQUARES {
                    self.ensure_index()?;
                }
                if self.is_full() {
                    outcome.skipped.truncate(FEW_SQUARES);
                }
                tab.note(outcome);
            }
            (tab.seq, applied) = (command.seq, true);
        }

        if applied {
            self.found(sender);
            self.visit(sender);
            // A tab is known to be forgotten only if it was listed at or after its epoch, which a
            // rollback can have put in the future.
            let listings = &mut self.head.tabs;
            let epoch = batch.epoch.filter(|_| is_new).unwrap_or(0);
            listings.end = epoch.clamp(listings.end, listings.end + MAX_ROLLED_BACK_TABS);
            // A tab that is still in use moves to the back long before it would be forgotten.
            if is_new || self.head.tabs.end - tab.listing > self.caps.tabs / 2 {
                tab.listing = self.list(&batch.tab)?;
            }
            self.put(name, tab);
        }
        Ok(())
    }

    /// Puts a tab at the back of the roster, and forgets those that no longer fit.
    fn list(&mut self, tab: &Id) -> Result<u64, Halt> {
        let Roster(mut roster) = self.copy_of(&Name::Roster)?;
        let listing = self.head.tabs.end;
        self.head.tabs.end += 1;
        roster.retain(|(_, other)| other != tab);
        let surplus = (roster.len() + 1).saturating_sub(self.caps.tabs.max(1) as usize);
        for (listing, forgotten) in roster.drain(..surplus) {
            self.head.tabs.start = listing + 1;
            self.remove(Name::Tab(forgotten))?;
        }
        roster.push_back((listing, tab.clone()));
        self.put(Name::Roster, Roster(roster));
        Ok(listing)
    }
}

/// Whether command `seq` is due in a tab that has reached `applied`. After a rollback the tab may no
/// longer have the next one, so its `oldest` may skip a gap.
fn is_next(applied: u32, seq: u32, oldest: bool) -> bool {
    seq > applied && (oldest || seq - 1 == applied)
}

fn refuse<T>(code: RefusalCode, why: Sentence) -> Result<T, Stop> {
    Err(code.because(why).into())
}
