//! A run's log: the effects of its edits, for replay and never for recovery.
//!
//! An entry is a line of words: the clock's time, the cause's letter (a capital for a guest), the
//! seat, then `row,column,` and the marks from and to for each change, or `!` for a miss:
//! `5200 p 41c07a9e 0,4,.c 1,3,!`.

use std::fmt::Write;

use meowdoku_core::Square;
use serde::{Deserialize, Serialize};

use super::Name;
use crate::wire::{Cause, Change, Edit, Seat, letter_of, mark_of};

/// The tail is rewritten with its run on every edit, so it moves to a chunk at about this size.
const CHUNK_BYTES: usize = 320;

const CAUSES: [(Cause, Option<Aside>, char); 7] = [
    (Cause::Play, None, 'p'),
    (Cause::Undo, None, 'u'),
    (Cause::Redo, None, 'r'),
    (Cause::Hint, None, 'h'),
    (Cause::Reveal, None, 'v'),
    (Cause::Play, Some(Aside::Tried), 't'),
    (Cause::Play, Some(Aside::Brought), 'b'),
];

/// Why a review should not take a played mark at face value. Only format 2 has these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aside {
    /// It was made while a line was being tried.
    Tried,
    /// It came with a position.
    Brought,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Log {
    pub number: u64,
    /// How many edits the run has had, logged or not.
    pub edits: u64,
    pub chunks: u32,
    /// The size of the chunks.
    pub bytes: usize,
    /// The log has reached a limit. The tail then serves only to tell viewers of the latest edits.
    pub cut: bool,
    tail: String,
}

/// Whole entries that have left the tail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chunk(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub ms: u64,
    pub guest: bool,
    pub aside: Option<Aside>,
    pub edit: Edit,
}

impl Log {
    pub fn new(number: u64) -> Self {
        Self {
            number,
            edits: 0,
            chunks: 0,
            bytes: 0,
            cut: false,
            tail: String::new(),
        }
    }

    pub fn append(
        &mut self,
        Entry {
            ms,
            guest,
            aside,
            edit,
        }: &Entry,
    ) {
        let (.., cause) = CAUSES
            .iter()
            .find(|(cause, other, _)| *cause == edit.cause && other == aside)
            .expect("each cause has a letter");
        let cause = if *guest {
            cause.to_ascii_uppercase()
        } else {
            *cause
        };
        // Writing to a string cannot fail.
        let _ = write!(
            self.tail,
            "{ms} {cause} {:08x}",
            u32::from_be_bytes(edit.seat.0)
        );
        for Change { square, from, to } in &edit.changes {
            let _ = write!(
                self.tail,
                " {},{},{}{}",
                square.row,
                square.column,
                letter_of(*from),
                letter_of(*to)
            );
        }
        for square in &edit.misses {
            let _ = write!(self.tail, " {},{},!", square.row, square.column);
        }
        self.tail.push('\n');
        self.edits += 1;
    }

    pub fn is_overfull(&self) -> bool {
        self.tail.len() >= 4 * CHUNK_BYTES
    }

    /// Empties a full tail into a new chunk, or cuts the log if `room` bytes do not hold it.
    pub fn spill(&mut self, room: usize) -> Option<(Name, Chunk)> {
        if self.tail.len() < CHUNK_BYTES {
            return None;
        }
        let tail = std::mem::take(&mut self.tail);
        self.cut |= tail.len() > room;
        (!self.cut).then(|| {
            self.bytes += tail.len();
            self.chunks += 1;
            (Name::Chunk(self.number, self.chunks - 1), Chunk(tail))
        })
    }

    /// Gives up the chunks, and so everything after them.
    pub fn abandon(&mut self) {
        (self.chunks, self.bytes, self.cut) = (0, 0, true);
    }

    pub fn chunk_names(&self) -> impl Iterator<Item = Name> + use<> {
        let number = self.number;
        (0..self.chunks).map(move |chunk| Name::Chunk(number, chunk))
    }

    /// The last `count` entries, as far as the tail has them.
    pub fn latest(&self, count: usize) -> Vec<Entry> {
        let mut entries: Vec<_> = self
            .tail
            .lines()
            .rev()
            .take(count)
            .filter_map(Entry::parse)
            .collect();
        entries.reverse();
        entries
    }
}

impl Chunk {
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.lines().filter_map(Entry::parse)
    }
}

impl Entry {
    pub fn format(&self) -> u32 {
        super::format_2_if(self.aside.is_some())
    }

    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let ms = words.next()?.parse().ok()?;
        let letter = words.next()?.chars().next()?;
        let &(cause, aside, _) = CAUSES
            .iter()
            .find(|(.., known)| known.eq_ignore_ascii_case(&letter))?;
        let seat = Seat(u32::from_str_radix(words.next()?, 16).ok()?.to_be_bytes());
        let mut edit = Edit {
            seat,
            cause,
            changes: Vec::new(),
            misses: Vec::new(),
        };
        for word in words {
            let mut fields = word.split(',');
            let square = Square::new(fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
            match *fields.next()?.as_bytes() {
                [b'!'] => edit.misses.push(square),
                [from, to] => edit.changes.push(Change {
                    square,
                    from: mark_of(from.into())?,
                    to: mark_of(to.into())?,
                }),
                _ => return None,
            }
        }
        Some(Self {
            ms,
            guest: letter.is_ascii_uppercase(),
            aside,
            edit,
        })
    }
}

#[cfg(test)]
mod tests {
    use meowdoku_core::Mark;

    use super::*;

    #[test]
    fn an_entry_reads_back_the_same() {
        let changes = vec![Change {
            square: Square::new(0, 25),
            from: Mark::Cross,
            to: Mark::Cat,
        }];
        let edit = Edit {
            seat: Seat([0, 1, 2, 255]),
            cause: Cause::Undo,
            changes,
            misses: vec![Square::new(11, 3)],
        };
        let entry = Entry {
            ms: 5200,
            guest: true,
            aside: None,
            edit,
        };
        let mut log = Log::new(0);
        log.append(&entry);
        assert_eq!(log.tail, "5200 U 000102ff 0,25,xc 11,3,!\n");
        assert_eq!(log.latest(9), [entry]);
    }
}
