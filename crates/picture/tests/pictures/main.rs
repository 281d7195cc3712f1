//! The reader, on pictures that the tests draw themselves.

mod corpus;
mod draw;
mod files;
mod styles;
mod unclear;

use meowdoku_core::{Mark, Puzzle};
use meowdoku_picture::{Limits, PictureError, Reading};

fn read(file: &[u8]) -> Result<Reading, PictureError> {
    meowdoku_picture::read(file, Limits::FILE)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    /// Every region and mark, with nothing in doubt.
    Right,
    /// Some squares were pointed at, whether or not they were read rightly.
    Doubtful,
    Refused,
    /// Another board, with nothing in doubt.
    Wrong,
}

fn judge(reading: &Result<Reading, PictureError>, puzzle: &Puzzle, marks: &[Mark]) -> Outcome {
    match reading {
        Err(_) => Outcome::Refused,
        Ok(reading) if !reading.doubtful.is_empty() => Outcome::Doubtful,
        Ok(reading) if reading.puzzle == *puzzle && reading.marks == marks => Outcome::Right,
        Ok(_) => Outcome::Wrong,
    }
}

/// What went amiss, in one line.
fn describe(reading: &Result<Reading, PictureError>, puzzle: &Puzzle, marks: &[Mark]) -> String {
    let reading = match reading {
        Ok(reading) if reading.puzzle.size() == puzzle.size() => reading,
        Ok(reading) => return format!("size {}", reading.puzzle.size()),
        Err(error) => return error.to_string(),
    };
    let squares = puzzle.squares().zip(marks.iter().zip(&reading.marks));
    let noted: Vec<_> = squares
        .filter(|(square, (drawn, read))| drawn != read || reading.doubtful.contains(square))
        .map(|(square, (drawn, read))| {
            format!("{},{} {drawn:?} as {read:?}", square.row, square.column)
        })
        .collect();
    let regions = if reading.puzzle == *puzzle {
        "right"
    } else {
        "wrong"
    };
    format!(
        "{regions} regions; {} squares: {}",
        noted.len(),
        noted[..noted.len().min(3)].join(", ")
    )
}
