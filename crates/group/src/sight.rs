//! The one place that decides what a viewer may see.

use jiff::civil::Date;
use meowdoku_save::{
    Digest, say,
    wire::{ErrorCode, GroupEnd, MemberId, Problem, PuzzleId},
};

use crate::{Group, Person, membership::no_such_member};

/// Who is looking, and at which daily.
#[derive(Clone, Copy)]
pub enum Onlooker {
    /// Someone whose save holds a membership.
    Member(Person, Date),
    /// The holder of a watch link, whose secret has this hash.
    Watcher(Digest),
}

/// What an onlooker may see. All who have the same sight get the same frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight {
    /// The date of their table. A watcher sees only races.
    pub(crate) table: Option<Date>,
    /// The marks on that date's daily.
    pub(crate) daily_marks: bool,
    /// The racers' marks, and not only their counts of cats.
    pub(crate) race_marks: bool,
}

impl Sight {
    /// Whether any marks are among what may be seen.
    pub fn has_marks(self) -> bool {
        self.daily_marks || self.race_marks
    }
}

impl Group {
    /// No marks reach someone who could still use them.
    pub fn sight(&self, onlooker: Onlooker, now: u64) -> Result<Sight, GroupEnd> {
        let head = self.head.as_ref().ok_or(GroupEnd::Gone)?;
        match onlooker {
            Onlooker::Watcher(secret) if self.key(head.watch).digest() == secret => Ok(Sight {
                table: None,
                daily_marks: false,
                race_marks: true,
            }),
            Onlooker::Member(who, date) if self.require_member(who).is_ok() => Ok(Sight {
                table: Some(date),
                daily_marks: self
                    .days
                    .get(&date)
                    .is_some_and(|day| day.solve_of(who.member).is_some()),
                race_marks: self
                    .race_on_show(now)
                    .is_none_or(|(_, race)| !race.is_racing(who.member, now)),
            }),
            _ => Err(GroupEnd::Removed),
        }
    }

    /// The save and the puzzle of another member's solve of a daily, for one who may replay it.
    pub fn solve_to_replay(
        &self,
        who: Person,
        date: Date,
        member: MemberId,
        now: u64,
    ) -> Result<([u8; 16], PuzzleId), Problem> {
        self.require_member(who)?;
        if !self
            .sight(Onlooker::Member(who, date), now)
            .is_ok_and(|it| it.daily_marks)
        {
            return Err(Problem::new(
                ErrorCode::Forbidden,
                say!(
                    "error.group.solve-first",
                    "Solve that daily first. Then you can see how the others did it."
                ),
            ));
        }
        let save = self.member(member).ok_or_else(no_such_member)?.save;
        let day = self
            .days
            .get(&date)
            .filter(|day| day.solve_of(member).is_some());
        day.map(|day| (save, day.puzzle)).ok_or_else(|| {
            Problem::new(
                ErrorCode::NotFound,
                say!(
                    "error.group.no-solve",
                    "That person has not solved that daily."
                ),
            )
        })
    }
}
