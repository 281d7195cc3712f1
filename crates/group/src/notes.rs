//! A group hears from its members' saves. A note has the same effect however often or late it comes.

use std::sync::Arc;

use jiff::civil::Date;
use meowdoku_save::{
    News, Note, is_recent,
    wire::{MemberId, Problem, PuzzleId},
};

use crate::{
    Group, Moment, Person, no_such_group,
    parts::{Day, Entry, Outcome, Solve},
};

impl Group {
    /// Applies a note from `save`. After an error nothing has changed, and that save is no member.
    pub fn hear(&mut self, save: [u8; 16], note: &Note, moment: Moment) -> Result<(), Problem> {
        let member = note.member;
        let who = Person { member, save };
        let Some(known) = self.member(member) else {
            return match &note.news {
                News::Found { group_name, name } => self.found(who, group_name, name, moment),
                News::Join { secret, name } => {
                    self.require_place(*secret)?;
                    self.admit(who, name)
                }
                // Its Join may still be on the way.
                News::Leave | News::Merged { .. } => {
                    self.depart(member);
                    Ok(())
                }
                _ => Err(no_such_group()),
            };
        };
        let mut changed = known.clone();
        match note.news {
            News::Leave if known.save == save => self.depart(member),
            News::Merged { into } => {
                if self.head()?.maker == member && self.member(into).is_some() {
                    self.head_mut()?.maker = into;
                }
                self.depart(member);
            }
            News::Found { .. } | News::Join { .. } | News::Leave => {}
            News::Moved { at } if at > known.moved_at => {
                (changed.save, changed.moved_at) = (save, at)
            }
            News::Name { ref name, at } if at > known.named_at => {
                (changed.name, changed.named_at) = (name.clone(), at)
            }
            News::Moved { .. } | News::Name { .. } => {}
            News::Began { date, puzzle } => {
                self.record_daily(member, (date, puzzle), None, moment.now)
            }
            News::Solved {
                date,
                puzzle,
                ms,
                rank,
                at,
            } => {
                self.record_daily(
                    member,
                    (date, puzzle),
                    Some(Solve { ms, rank, at }),
                    moment.now,
                );
            }
            News::Finished { race, at } => self.record_outcome(member, race, Outcome::Finished(at)),
            News::GaveUp { race, at } => self.record_outcome(member, race, Outcome::GaveUp(at)),
        }
        if self.member(member).is_some_and(|known| *known != changed) {
            let members = self.head_mut()?.members.iter_mut();
            members
                .filter(|it| it.id == member)
                .for_each(|it| it.clone_from(&changed));
        }
        Ok(())
    }

    /// The earliest solve stands: pairing can bring one that is older.
    fn record_daily(
        &mut self,
        member: MemberId,
        (date, puzzle): (Date, PuzzleId),
        solve: Option<Solve>,
        now: u64,
    ) {
        if !is_recent(date, now) {
            return;
        }
        self.days
            .retain(|kept, _| *kept > date || is_recent(*kept, now));
        let day = self.days.entry(date).or_insert_with(|| {
            Arc::new(Day {
                puzzle,
                entries: Vec::new(),
            })
        });
        let entries = &mut Arc::make_mut(day).entries;
        match entries.iter_mut().find(|it| it.member == member) {
            Some(entry) => {
                entry.solve = entry.solve.into_iter().chain(solve).min_by_key(|it| it.at)
            }
            None => entries.push(Entry { member, solve }),
        }
    }

    /// The first outcome stands. It counts by its own time, so it may arrive after the race has ended.
    fn record_outcome(&mut self, member: MemberId, number: u32, outcome: Outcome) {
        let Some(race) = self.races.get_mut(&number).map(Arc::make_mut) else {
            return;
        };
        if race.times.is_some_and(|(_, ends)| outcome.at() < ends) {
            for racer in race.racers.iter_mut().filter(|it| it.member == member) {
                racer.outcome.get_or_insert(outcome);
            }
        }
    }
}
