//! Puzzles that are given square by square, each with its row and column, from 0 or from 1.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::error::{Cause, check_size};
use super::labels::{self, NO_REGION};
use super::table::{label, list, number};
use crate::Puzzle;

/// A square's row and column as they were written, and its label.
pub(super) type Labelled = ([usize; 2], String);

/// The puzzle, unless the squares fall far short of filling a board.
pub(super) fn read(squares: &[Labelled]) -> Option<Result<Puzzle, Cause>> {
    let origin = origin(squares.iter().map(|(place, _)| place));
    let last = |axis: usize| squares.iter().map(|(place, _)| place[axis] - origin).max();
    let [rows, columns] = [last(0)?, last(1)?].map(|last| last.saturating_add(1));
    let is_dense = rows.min(columns) >= 3 && squares.len() * 2 > rows.saturating_mul(columns);
    is_dense.then(|| {
        let size = check_size(rows, columns)?;
        let mut grid = vec![NO_REGION.to_owned(); size * size];
        for (place, label) in squares {
            let [row, column] = place.map(|number| number - origin);
            let held = &mut grid[row * size + column];
            if held != NO_REGION && held != label {
                let (row, column) = (row + 1, column + 1);
                return Err(Cause::TwoRegions { row, column });
            }
            held.clone_from(label);
        }
        labels::from_flat(&grid)
    })
}

/// Reads a list of squares for each region, or records that each name a square and its region.
pub(super) fn from_lists<'a>(
    values: impl Iterator<Item = &'a Value>,
) -> Option<Result<Puzzle, Cause>> {
    let mut squares = Vec::new();
    // Whether some region reaches into two rows. Otherwise these are the rows of some other table.
    let mut has_regions = false;
    for (region, value) in (1..).zip(values) {
        let own = value.is_object().then(|| place(value).zip(label(value)));
        if let Some(square) = own.flatten() {
            has_regions = true;
            squares.push(square);
            continue;
        }
        let first = squares.len();
        for value in list(value).into_iter().flatten() {
            let (place, own) = (place(value)?, label(value));
            has_regions |=
                own.is_some() || squares.get(first).is_some_and(|it| it.0[0] != place[0]);
            squares.push((place, own.unwrap_or_else(|| format!("{region}"))));
        }
    }
    let regions: HashSet<_> = squares.iter().map(|(_, label)| label).collect();
    let is_likely = has_regions && regions.len() >= 3 && squares.len() >= 12;
    is_likely.then(|| read(&squares))?
}

/// A line such as `red: (0, 1) (1, 1)` or `0,1 1,1`, as a list of squares.
pub(super) fn on_line(text: &str) -> Option<Value> {
    let text = text.rsplit([':', '=']).next()?.replace(", ", ",");
    let pairs = text.split(|c: char| c.is_whitespace() || "()[]|;".contains(c));
    let pairs = pairs.map(|pair| pair.trim_matches(','));
    let square = |pair: &str| {
        let (row, column) = pair.split_once(',')?;
        Some(json!([row.parse::<u8>().ok()?, column.parse::<u8>().ok()?]))
    };
    let squares = pairs.filter(|pair| !pair.is_empty()).map(square);
    let squares: Vec<_> = squares.collect::<Option<_>>()?;
    (!squares.is_empty()).then_some(Value::Array(squares))
}

/// The column in each row, from 0, if the squares are one to a row.
pub(super) fn columns(squares: &[Value]) -> Option<Vec<usize>> {
    let mut places: Vec<_> = squares.iter().map(place).collect::<Option<_>>()?;
    places.sort_unstable();
    let origin = origin(places.iter());
    let column = |(row, place): (usize, &[usize; 2])| (place[0] == row).then(|| place[1] - origin);
    (origin..).zip(&places).map(column).collect()
}

fn origin<'a>(places: impl Iterator<Item = &'a [usize; 2]>) -> usize {
    usize::from(places.flatten().all(|&number| number > 0))
}

fn place(value: &Value) -> Option<[usize; 2]> {
    let field = |keys: &[&str]| number(keys.iter().find_map(|&key| value.get(key))?);
    match value.as_array().map(Vec::as_slice) {
        Some([row, column]) => Some([number(row)?, number(column)?]),
        _ => Some([
            field(&["row", "r", "y"])?,
            field(&["col", "column", "c", "x"])?,
        ]),
    }
}
