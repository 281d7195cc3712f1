//! The puzzle formats, through the public API.

mod code;
mod grids;
mod literals;
mod pages;
mod properties;
mod star_battle;
mod streams;

use meowdoku_core::formats::{self, Entry};

/// The board that most cases spell in some other way. Its cats are in columns 1, 3, 0, 2, 4.
const ROWS: [&str; 5] = ["AABBB", "AABBB", "CCDBB", "CCDDE", "CCDEE"];
const BOARD: &str = "AABBB/AABBB/CCDBB/CCDDE/CCDEE";
const GRID: &str = "AABBB\nAABBB\nCCDBB\nCCDDE\nCCDEE\n";

const TWO_STARS: &str =
    "this puzzle has two stars in each row; only one-star puzzles can be played";

const SMALL: &str = "ABCC/AACC/AADC/DDDD";
const SMALL_GRID: &str = "ABCC\nAACC\nAADC\nDDDD\n";

/// Each puzzle as its rows joined by `/`, and each error as its message.
fn outcomes(input: impl AsRef<[u8]>) -> Vec<String> {
    formats::read(input.as_ref())
        .map(|entry| {
            entry.map_or_else(
                |error| error.to_string(),
                |entry| entry.puzzle.rows().join("/"),
            )
        })
        .collect()
}

#[track_caller]
fn check(input: impl AsRef<[u8]>, expected: &[&str]) {
    let text = String::from_utf8_lossy(input.as_ref()).into_owned();
    assert_eq!(outcomes(input), expected, "reading:\n{text}");
}

#[track_caller]
fn only(text: &str) -> Entry {
    let entries: Vec<_> = formats::parse(text).collect();
    assert_eq!(entries.len(), 1, "{entries:?}");
    entries[0].clone().unwrap()
}

/// The rows of `ROWS`, with these labels for A to E.
fn spelled(labels: [&str; 5], separator: &str) -> [String; 5] {
    ROWS.map(|row| {
        let labels = row.bytes().map(|letter| labels[usize::from(letter - b'A')]);
        labels.collect::<Vec<_>>().join(separator)
    })
}

const LETTERS: [&str; 5] = ["A", "B", "C", "D", "E"];
const NUMBERS: [&str; 5] = ["0", "1", "2", "3", "4"];
