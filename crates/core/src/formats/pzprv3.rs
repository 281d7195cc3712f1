//! The files that puzz.link saves: a header, a grid of region numbers and a grid of marks.

use super::error::{Cause, check_size, check_stars};
use super::{labels, row};
use crate::Puzzle;

const FORMAT: &str = "pzprv3 file";

pub(super) fn starts(line: &str) -> bool {
    let first = line.split('/').next().unwrap_or_default();
    first == "pzprv3" || first.starts_with("pzprv3.")
}

/// Reads a file whose lines end in line feeds or slashes. A player's marks are ignored.
pub(super) fn read(text: &str) -> Result<Puzzle, Cause> {
    let mut lines = text
        .split(['\n', '/'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .skip(1);
    let missing = |field| Cause::Field {
        format: FORMAT,
        field,
    };
    match lines.next().ok_or(missing("kind of puzzle"))? {
        "starbattle" => {}
        genre => return Err(Cause::other_genre(genre)),
    }
    let mut number = |field| {
        lines
            .next()
            .and_then(|line| line.parse::<usize>().ok())
            .ok_or(missing(field))
    };
    let (rows, columns) = (number("number of rows")?, number("number of columns")?);
    check_stars(number("number of stars")?)?;
    let size = check_size(rows, columns)?;
    number("number of regions")?;

    let has_regions = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let rows: Vec<_> = lines
        .take(size)
        .take_while(has_regions)
        .map(row::labels)
        .collect();
    if rows.is_empty() {
        return Err(missing("grid of regions"));
    }
    let puzzle = labels::from_rows(&rows)?;
    match puzzle.size() {
        found if found == size => Ok(puzzle),
        found => Err(Cause::StatedSize {
            stated: size,
            size: found,
        }),
    }
}
