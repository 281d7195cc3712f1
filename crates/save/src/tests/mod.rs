//! Behaviour tests. Each plays on a [`Game`], which goes through stored bytes as a node does and
//! audits the whole save after every commit.

mod access;
mod caps;
mod clock;
mod decoder;
mod disk;
mod edits;
mod format;
mod game;
mod generated;
mod groups;
mod guests;
mod hearts;
mod help;
mod join;
mod lines;
mod lookups;
mod races;
mod records;
mod replay;
mod simulation;
mod tabs;
mod watching;

use std::sync::LazyLock;

use meowdoku_core::{Mark, Puzzle, Square};
use serde_json::{Value, json};

use self::{disk::Disk, game::*};
use crate::{
    wire::{RefusalCode::*, *},
    *,
};

/// The two listed puzzles, a daily and a player's own. Each is the first, turned over.
const FIRST: &str = "ABCC AACC AADC DDDD";
const SECOND: &str = "AABC AACC ADCC DDDD";
const DAILY: &str = "AAAA BBAC BBCC BDCC";
const CUSTOM: &str = "AAAA BACC BBCC BBDC";

const EMPTY: &str = ".... .... .... ....";
/// The solution of `FIRST` and `CUSTOM`.
const WON: &str = ".c.. ...c c... ..c.";
/// The solution of `SECOND` and `DAILY`.
const ALSO_WON: &str = "..c. c... ...c .c..";

const ROOMY: Caps = Caps {
    devices: 20,
    tabs: 256,
    runs: 1000,
    solves: 20_000,
    run_log_bytes: 1 << 16,
    save_log_bytes: 1 << 22,
    bytes: 1 << 23,
};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let file = |name: &str, rows: &str| {
        let text = format!("{name}\n{}\n", rows.replace(' ', "\n"));
        (name.to_owned(), text.into_bytes())
    };
    let day = |day| format!("2026-11-0{day}\teasy\t{}\n", DAILY.replace(' ', "/"));
    let dailies = Dailies::parse(&(2..9).map(day).collect::<String>()).unwrap();
    let files = [file("The First", FIRST), file("The Second", SECOND)];
    Catalog::new(&files, &[], dailies).unwrap()
});

fn rows(puzzle: &str) -> Vec<String> {
    puzzle.split_whitespace().map(str::to_owned).collect()
}

fn id_of(puzzle: &str) -> PuzzleId {
    PuzzleId::of(&Puzzle::from_rows(&rows(puzzle)).unwrap())
}

fn id(text: &str) -> Id {
    text.to_owned().try_into().unwrap()
}

fn marks(drawn: &str) -> Marks {
    rows(drawn).concat().try_into().unwrap()
}

fn squares() -> impl Iterator<Item = Square> + Clone {
    (0..16).map(|index| Square::new(index / 4, index % 4))
}

/// The edit from the board that its author sees to the one that they want.
fn edit(seen: &str, wanted: &str) -> Value {
    let (seen, wanted) = (marks(seen), marks(wanted));
    let changes = squares()
        .map(|square| Change {
            square,
            from: seen.get(square),
            to: wanted.get(square),
        })
        .filter(|change| change.from != change.to);
    json!({"type": "edit", "changes": changes.collect::<Vec<_>>()})
}

/// An edit that says that it wins.
fn winning(seen: &str, wanted: &str) -> Value {
    let cats = squares().filter(|&square| marks(wanted).get(square) == Mark::Cat);
    let mut action = edit(seen, wanted);
    action["cats"] = json!(cats.collect::<Vec<_>>());
    action
}

fn reset(new_run: &str, seen: &str) -> Value {
    json!({"type": "reset", "newRun": new_run, "marks": marks(seen)})
}

/// A reset that carries everything but the marks.
fn clear(new_run: &str, seen: &str) -> Value {
    json!({"type": "reset", "newRun": new_run, "marks": marks(seen), "carry": true})
}

fn plain(kind: &str) -> Value {
    json!({"type": kind})
}
