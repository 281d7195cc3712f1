//! Reads one list of values as one puzzle: rows, a flat list of labels, or lists of squares.

use serde_json::Value;

use super::error::Cause;
use super::labels::{self, NO_REGION, usual_width};
use super::{row, squares};
use crate::Puzzle;

/// What a key holds, in any letter case, if its value is the region of a square.
const LABEL_KEYS: [&str; 5] = ["region", "colo", "area", "zone", "group"];

/// The puzzle, or why the list is not one.
pub(super) fn read(items: &[Value]) -> Result<Puzzle, Cause> {
    squares::from_lists(items.iter()).unwrap_or_else(|| from_rows(&rows(items)?))
}

/// The same, unless the list is nothing like a puzzle.
pub(super) fn attempt(items: &[Value]) -> Option<Result<Puzzle, Cause>> {
    if items.len() < 3 {
        return None;
    }
    squares::from_lists(items.iter()).or_else(|| {
        let rows = rows(items).ok()?;
        let puzzle = from_rows(&rows);
        (puzzle.is_ok() || labels::is_nearly_puzzle(&rows)).then_some(puzzle)
    })
}

fn from_rows(rows: &[Vec<String>]) -> Result<Puzzle, Cause> {
    match rows {
        [flat] => labels::from_flat(flat),
        _ => labels::from_rows(rows),
    }
}

/// The labels of each row, or all of them as one row if the list is flat.
fn rows(items: &[Value]) -> Result<Vec<Vec<String>>, Cause> {
    if items.is_empty() {
        return Err(Cause::NoPuzzle);
    }
    let cut = |item: &Value| match item {
        Value::String(text) => Some(row::labels(text)),
        _ => list(item)?.iter().map(label).collect(),
    };
    let rows: Vec<Option<Vec<String>>> = items.iter().map(cut).collect();
    let width = usual_width(rows.iter().map(|row| row.as_ref().map_or(1, Vec::len)));
    // Sixteen strings are the rows of a 16×16 if they are long enough, else the labels of a 4×4.
    let could_be_flat = width <= 1 || (items.len() >= 16 && width * 2 < items.len() + 3);
    let flat: Option<Vec<String>> = items.iter().map(label).collect();
    if let Some(labels) = flat.filter(|_| could_be_flat) {
        return Ok(vec![labels]);
    }
    let numbered = (1..).zip(rows);
    numbered
        .map(|(number, row)| row.ok_or(Cause::JsonRow(number)))
        .collect()
}

/// The value as a list. A record that wraps a row or a region stands for its longest list.
pub(super) fn list(value: &Value) -> Option<&Vec<Value>> {
    value.as_array().or_else(|| {
        let lists = value.as_object()?.values().filter_map(Value::as_array);
        lists.max_by_key(|list| list.len())
    })
}

/// A square's label: a single value, the channels of a colour, or a field of a record.
pub(super) fn label(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) if number.as_i64() != Some(-1) => Some(number.to_string()),
        Value::String(_) | Value::Number(_) | Value::Null => Some(NO_REGION.to_owned()),
        Value::Array(parts) if matches!(parts.len(), 3 | 4) => {
            let is_colour = parts.iter().all(Value::is_number);
            is_colour.then(|| value.to_string())
        }
        Value::Object(fields) => {
            let named = |word| {
                fields
                    .iter()
                    .find(|(key, _)| key.to_lowercase().contains(word))
            };
            label(LABEL_KEYS.into_iter().find_map(named)?.1)
        }
        Value::Bool(_) | Value::Array(_) => None,
    }
}

/// A whole number, also when it is written as `7.0` or `"7"`.
pub(super) fn number(value: &Value) -> Option<usize> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}
