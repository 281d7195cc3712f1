//! The edits that players make, chosen so that a board says how many edits it has had.
//!
//! The crosses spell that number in Gray code, in which counting on by one changes one square. So
//! any frame of any server can be checked, and timed, without a field of its own for the purpose.

use meowdoku_core::{Grade, Puzzle, generate};

/// The side of the puzzle that every player is on.
pub const SIZE: usize = 9;

pub fn puzzle() -> anyhow::Result<Puzzle> {
    Ok(generate(SIZE, Some(Grade::Medium), 1)?)
}

/// The action that takes a board from `number - 1` edits to `number`, which counts from 1.
pub fn edit(number: u32) -> String {
    let bit = number.trailing_zeros() as usize;
    let (row, column) = (bit / SIZE, bit % SIZE);
    let (from, to) = match (number ^ number >> 1) >> bit & 1 {
        1 => ("empty", "cross"),
        _ => ("cross", "empty"),
    };
    change(row, column, from, to)
}

/// The action that puts a cat on the last square, which no cross reaches, or takes it up again.
pub fn cat_edit(number: u32) -> String {
    let (from, to) = match number % 2 {
        1 => ("empty", "cat"),
        _ => ("cat", "empty"),
    };
    change(SIZE - 1, SIZE - 1, from, to)
}

fn change(row: usize, column: usize, from: &str, to: &str) -> String {
    format!(
        r#"{{"type":"edit","changes":[{{"square":[{row},{column}],"from":"{from}","to":"{to}"}}]}}"#
    )
}

/// The marks in a `state` message, found without parsing it, since the load must be cheap.
pub fn marks(message: &str) -> Option<&str> {
    let (_, rest) = message.split_once(r#""marks":""#)?;
    Some(rest.split_once('"')?.0)
}

/// How many edits give these marks, if any number does.
pub fn edits_shown(marks: &str) -> Option<u32> {
    let mut number: u32 = 0;
    for mark in marks.bytes().rev() {
        let is_cross = match mark {
            b'x' => 1,
            b'.' => 0,
            _ => return None,
        };
        number = number.checked_mul(2)? | (number & 1) ^ is_cross;
    }
    Some(number)
}
