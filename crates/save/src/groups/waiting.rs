//! The notes that wait in a save. However long a group cannot be reached, each membership has at most
//! a few of them, one for each recent daily, and one for each of its latest races.

use super::{
    dailies::{is_recent, solved},
    races::finished,
};
use crate::{
    draft::{Draft, Halt},
    notes::{News, Note},
    parts::{Name, Notes, Solve, Solved, Stay},
    save::Save,
    wire::{GroupId, PuzzleId},
};

/// A group has no use for the result of a race that this many others have followed.
const RACES_KEPT: u32 = 8;

impl Save {
    /// Whether any note waits. The head alone says so.
    pub fn has_notes(&self) -> bool {
        self.head().notes
    }

    /// The notes that wait, in the order in which to deliver them.
    pub fn notes(&self) -> Result<Vec<Note>, Halt> {
        if !self.has_notes() {
            return Ok(Vec::new());
        }
        let notes = self.get::<Notes>(&Name::Notes)?;
        Ok(notes.map(|notes| notes.0.clone()).unwrap_or_default())
    }

    /// The notes that this puzzle's solves left for a group, worked out afresh for a group that has lost them.
    pub fn notes_of_result(&self, group: GroupId, puzzle: PuzzleId) -> Result<Vec<Note>, Halt> {
        let stay = self.groups()?.and_then(|groups| groups.stay_in(group));
        let record = self.get::<Solved>(&Name::Solved(puzzle))?;
        let Some((Stay { member, .. }, record)) = stay.zip(record) else {
            return Ok(Vec::new());
        };
        let first = self.get::<Solve>(&Name::Solve(record.first))?;
        // A race may be on a puzzle that was solved before.
        let last = self.get::<Solve>(&Name::Solve(record.last))?;
        let finishes = first.into_iter().chain(last).filter_map(|it| finished(it));
        let finish = finishes.rev().find(|(its, _)| *its == group);
        let news = first
            .and_then(|it| solved(it))
            .or(finish.map(|(_, news)| news));
        Ok(Vec::from_iter(news.map(|news| Note {
            group,
            member,
            news,
        })))
    }
}

impl Draft<'_> {
    /// Removes notes that their groups have. Any that were left meanwhile stay.
    pub fn delivered(&mut self, notes: &[Note]) -> Result<(), Halt> {
        self.keep_notes(|note| !notes.contains(note))
    }

    /// Leaves each piece of `news` for the group of each of `stays`.
    pub(super) fn tell(&mut self, stays: &[Stay], news: &[News], now: u64) -> Result<(), Halt> {
        if stays.is_empty() || news.is_empty() {
            return Ok(());
        }
        let mut notes = self.notes()?;
        for &Stay { group, member, .. } in stays {
            for news in news.iter().cloned() {
                let is_own = |note: &Note| note.member == member;
                if notes.iter().any(|it| is_own(it) && it.news.settles(&news)) {
                    continue;
                }
                notes.retain(|it| !(is_own(it) && news.supersedes(&it.news)));
                notes.push(Note {
                    group,
                    member,
                    news,
                });
            }
        }
        notes.retain(|note| note.news.date().is_none_or(|date| is_recent(date, now)));
        self.put_notes(notes)
    }

    pub(super) fn keep_notes(&mut self, keep: impl Fn(&Note) -> bool) -> Result<(), Halt> {
        let mut notes = self.notes()?;
        notes.retain(keep);
        self.put_notes(notes)
    }

    pub(super) fn notes(&self) -> Result<Vec<Note>, Halt> {
        if self.head.notes {
            Ok(self.copy_of::<Notes>(&Name::Notes)?.0)
        } else {
            Ok(Vec::new())
        }
    }

    pub(crate) fn put_notes(&mut self, notes: Vec<Note>) -> Result<(), Halt> {
        if notes == self.notes()? {
            return Ok(());
        }
        self.head.notes = !notes.is_empty();
        if notes.is_empty() {
            return self.remove(Name::Notes);
        }
        self.put(Name::Notes, Notes(notes));
        Ok(())
    }
}

impl News {
    pub(super) fn is_departure(&self) -> bool {
        matches!(self, Self::Leave | Self::Merged { .. })
    }

    /// A group takes a departure only from the member's save, so it must first hear of a move.
    pub(super) fn outlasts_leaving(&self) -> bool {
        self.is_departure() || matches!(self, Self::Moved { .. })
    }

    /// Whether it makes an `earlier` note of the same member needless.
    fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Leave, _) => !earlier.outlasts_leaving(),
            (Self::Name { .. }, Self::Name { .. }) => true,
            (Self::Solved { .. }, _) => self.date() == earlier.date(),
            _ => (self.race().zip(earlier.race()))
                .is_some_and(|(race, old)| race.saturating_sub(old) >= RACES_KEPT),
        }
    }

    /// Whether it makes a `later` note of the same member needless.
    fn settles(&self, later: &Self) -> bool {
        match later {
            Self::Began { .. } => self.date() == later.date(),
            Self::GaveUp { .. } => self.race() == later.race(),
            _ => self == later,
        }
    }

    fn date(&self) -> Option<jiff::civil::Date> {
        match *self {
            Self::Began { date, .. } | Self::Solved { date, .. } => Some(date),
            _ => None,
        }
    }

    fn race(&self) -> Option<u32> {
        match *self {
            Self::Finished { race, .. } | Self::GaveUp { race, .. } => Some(race),
            _ => None,
        }
    }
}
