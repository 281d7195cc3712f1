//! A screenshot as an input of `check`, `solve` and `convert`.

use std::io::Read;

use meowdoku_core::{Mark, Square};
use meowdoku_picture::Limits;
use meowdoku_save::Marks;
use serde::Serialize;

use crate::input::Entry;

/// How many doubtful squares a message names.
const MAX_NAMED: usize = 12;

/// What a picture shows besides its regions. These are the further fields of `--json`.
#[derive(Serialize)]
pub struct Position {
    marks: Marks,
    doubtful: Vec<Square>,
}

pub fn read(input: impl Read) -> Result<Entry, String> {
    let mut file = Vec::new();
    // One byte past the limit is enough to be refused.
    let mut input = input.take(Limits::FILE.bytes as u64 + 1);
    input
        .read_to_end(&mut file)
        .map_err(|error| format!("could not read the picture: {error}"))?;
    let reading = meowdoku_picture::read(&file, Limits::FILE).map_err(|error| error.to_string())?;
    Ok(Entry {
        puzzle: reading.puzzle,
        title: None,
        position: Some(Position {
            marks: reading.marks.into_iter().collect(),
            doubtful: reading.doubtful,
        }),
    })
}

impl Position {
    pub fn mark(&self, square: Square) -> Mark {
        self.marks.get(square)
    }

    /// Why the picture should be compared with what was read, if it should. `fault` is what the
    /// solver found wrong with the puzzle.
    pub fn warning(&self, fault: Option<String>) -> Option<String> {
        let doubt =
            (!self.doubtful.is_empty()).then(|| format!("unsure of {}", name(&self.doubtful)));
        let causes: Vec<_> = doubt.into_iter().chain(fault).collect();
        (!causes.is_empty())
            .then(|| format!("the picture may be misread: {}", causes.join(", and ")))
    }
}

/// Such as `row 1, column 2; row 3, column 1`.
pub fn name(squares: &[Square]) -> String {
    let mut names: Vec<_> = squares
        .iter()
        .take(MAX_NAMED)
        .map(Square::to_string)
        .collect();
    if squares.len() > MAX_NAMED {
        names.push(format!("{} more", squares.len() - MAX_NAMED));
    }
    names.join("; ")
}
