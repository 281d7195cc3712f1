//! Finds the puzzles in a parsed JSON value, and checks what it states about them.

use serde_json::{Map, Value};

use super::error::{Cause, check_stars};
use super::labels::{self, NO_REGION, side, usual_width};
use super::{clean_title, row};
use crate::{Puzzle, Solution};

pub(super) const REGION_KEYS: [&str; 4] = ["rows", "areas", "regions", "colorRegions"];
const ANSWER_KEYS: [&str; 2] = ["solution", "bombs"];
const TITLE_KEYS: [&str; 2] = ["title", "name"];

/// A puzzle with its title.
pub(super) type Titled = Result<(Puzzle, Option<String>), Cause>;

/// Every puzzle in the value, in order. An object may keep them at any depth.
pub(super) fn read(value: &Value) -> Vec<Titled> {
    let holds_puzzle = |item: &Value| item.is_object() || item[0].is_array();
    match value {
        Value::Array(items) if items.first().is_some_and(holds_puzzle) => {
            items.iter().flat_map(read).collect()
        }
        Value::Array(items) => vec![from_list(items).map(|puzzle| (puzzle, None))],
        Value::Object(fields) => match regions(fields) {
            Some(items) => vec![from_object(fields, items)],
            None => fields
                .values()
                .filter(|value| has_objects(value))
                .flat_map(read)
                .collect(),
        },
        _ => Vec::new(),
    }
}

/// Whether the value could be meant as a puzzle, unlike a source file's list of answers or colours.
pub(super) fn could_be_puzzle(value: &Value) -> bool {
    let is_row =
        |item: &Value| item.is_array() || item.as_str().is_some_and(|row| !row.starts_with('#'));
    match value {
        Value::Array(items) => {
            items.len() > *Puzzle::SIZES.end()
                || side(items.len()) > Some(3)
                || items.iter().any(is_row)
        }
        _ => true,
    }
}

fn has_objects(value: &Value) -> bool {
    value.is_object() || value[0].is_object()
}

/// The first regions key that holds a list, since `rows` is often just a count.
fn regions(fields: &Map<String, Value>) -> Option<&Vec<Value>> {
    REGION_KEYS
        .iter()
        .find_map(|&key| fields.get(key)?.as_array())
}

fn from_object(fields: &Map<String, Value>, items: &[Value]) -> Titled {
    let stated = |key: &str| fields.get(key).filter(|value| !value.is_null());
    if let Some(stars) = stated("stars").and_then(number) {
        check_stars(stars)?;
    }
    let puzzle = from_list(items)?;
    let size = puzzle.size();
    if let Some(stated) = stated("size")
        .and_then(number)
        .filter(|&stated| stated != size)
    {
        return Err(Cause::StatedSize { stated, size });
    }
    for answer in ANSWER_KEYS.into_iter().filter_map(stated) {
        let column = |value| u8::try_from(number(value)?).ok();
        let columns: Option<Vec<u8>> = answer
            .as_array()
            .and_then(|list| list.iter().map(column).collect());
        Solution::new(&puzzle, &columns.ok_or(Cause::UnreadableAnswer)?)?;
    }
    let title = TITLE_KEYS
        .into_iter()
        .find_map(|key| clean_title(stated(key)?.as_str()?));
    Ok((puzzle, title))
}

/// Reads a list of rows, each a list or a string, or a flat list of labels.
fn from_list(items: &[Value]) -> Result<Puzzle, Cause> {
    if items.is_empty() {
        return Err(Cause::NoPuzzle);
    }
    let cut = |item: &Value| match item {
        Value::Array(labels) => labels.iter().map(label).collect(),
        Value::String(text) => Some(row::labels(text)),
        _ => None,
    };
    let rows: Vec<Option<Vec<String>>> = items.iter().map(cut).collect();
    let width = usual_width(rows.iter().map(|row| row.as_ref().map_or(1, Vec::len)));
    // Sixteen strings are the rows of a 16×16 if they are long enough, else the labels of a 4×4.
    let could_be_flat = width <= 1 || (items.len() >= 16 && width * 2 < items.len() + 3);
    let flat: Option<Vec<String>> = items.iter().map(label).collect();
    if let Some(labels) = flat.filter(|_| could_be_flat) {
        return labels::from_flat(&labels);
    }
    let rows = (1..)
        .zip(&rows)
        .map(|(number, row)| row.as_deref().ok_or(Cause::JsonRow(number)));
    labels::from_rows(&rows.collect::<Result<Vec<_>, _>>()?)
}

fn label(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        Value::Number(number) if number.as_i64() != Some(-1) => Some(number.to_string()),
        Value::String(_) | Value::Number(_) | Value::Null => Some(NO_REGION.to_owned()),
        Value::Bool(_) | Value::Array(_) | Value::Object(_) => None,
    }
}

/// A whole number, also when it is written as `7.0` or `"7"`.
fn number(value: &Value) -> Option<usize> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}
