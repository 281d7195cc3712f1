//! Finds the puzzles at any depth of a value, and checks what it states about them.
//!
//! A list under one of [`REGION_KEYS`] is meant as a puzzle. Any other list is one if it reads as
//! one, is reported if it nearly does, and is otherwise passed over as some other data.

use serde_json::{Map, Value};

use super::error::{Cause, check_stars};
use super::heading::names_stars;
use super::table::{self, number};
use super::{clean_title, parse, squares};
use crate::{Puzzle, Solution};

const REGION_KEYS: [&str; 4] = ["rows", "areas", "regions", "colorRegions"];
const ANSWER_KEYS: [&str; 2] = ["solution", "bombs"];
const SIZE_KEYS: [&str; 2] = ["size", "gridSize"];
const TITLE_KEYS: [&str; 2] = ["title", "name"];

/// A puzzle, or a failed attempt at one.
pub(super) struct Found {
    pub puzzle: Result<Puzzle, Cause>,
    pub title: Option<String>,
    /// Whether no record has been found around it yet. Only the nearest describes it.
    is_bare: bool,
}

impl From<Result<Puzzle, Cause>> for Found {
    fn from(puzzle: Result<Puzzle, Cause>) -> Self {
        Self {
            puzzle,
            title: None,
            is_bare: true,
        }
    }
}

/// Like [`search`], for a value that is there to hold a puzzle: there is always a first item.
pub(super) fn read(value: &Value) -> Vec<Found> {
    let found = search(value);
    let items = value.as_array().map(Vec::as_slice);
    match items {
        Some(items) if holds_puzzles(items) && items.iter().any(is_puzzle) => match &found[..] {
            [Found { puzzle, .. }] if *puzzle == table::read(items) => found,
            _ => items.iter().flat_map(read).collect(),
        },
        _ if !found.is_empty() => found,
        Some(items) if !value[0].is_object() => vec![table::read(items).into()],
        _ => vec![Err(Cause::NoGrid).into()],
    }
}

/// Every puzzle in the value, in order.
pub(super) fn search(value: &Value) -> Vec<Found> {
    match value {
        Value::Array(items) => in_list(items),
        Value::Object(fields) => in_record(fields),
        Value::String(text) => in_text(text),
        _ => Vec::new(),
    }
}

/// Whether the value holds a puzzle by itself, and is not a row or a region of one.
pub(super) fn is_puzzle(value: &Value) -> bool {
    let is_named = value.as_object().and_then(named_list).is_some();
    is_named || search(value).iter().any(|found| found.puzzle.is_ok())
}

/// Whether the items are deep enough to be whole puzzles.
fn holds_puzzles(items: &[Value]) -> bool {
    let is_deep = |item: &Value| item.is_object() || item[0].is_array();
    items.first().is_some_and(is_deep)
}

fn in_list(items: &[Value]) -> Vec<Found> {
    // A row of a large grid can read as a small one, so of strings only links are looked into.
    let is_row = |item: &&Value| item.as_str().is_some_and(|text| !text.contains("://"));
    let others = items.iter().filter(|item| !is_row(item));
    let parts: Vec<_> = others.flat_map(search).collect();
    let good = parts.iter().filter(|part| part.puzzle.is_ok()).count();
    if holds_puzzles(items) && good >= items.len() {
        return parts;
    }
    match table::attempt(items) {
        Some(Err(_)) if good > 0 && holds_puzzles(items) => parts,
        Some(whole) => vec![whole.into()],
        None => parts,
    }
}

/// The first regions key that holds a list, since `rows` is often just a count.
fn named_list(fields: &Map<String, Value>) -> Option<&[Value]> {
    let mut lists = REGION_KEYS
        .iter()
        .filter_map(|&key| fields.get(key)?.as_array());
    lists.find(|list| !list.is_empty()).map(Vec::as_slice)
}

fn in_record(fields: &Map<String, Value>) -> Vec<Found> {
    let named = named_list(fields);
    let others = fields
        .iter()
        .filter(|(key, _)| !ANSWER_KEYS.contains(&key.as_str()))
        .map(|(_, value)| value);
    let whole = named
        .and_then(table::attempt)
        .or_else(|| squares::from_lists(others.clone()));
    let mut found: Vec<Found> = whole.into_iter().map(Found::from).collect();
    if found.is_empty() {
        let mut parts: Vec<_> = others.map(search).filter(|part| !part.is_empty()).collect();
        // One puzzle may be given twice, say as numbers and as a link.
        parts.dedup_by(|a, b| matches!((&a[..], &b[..]), ([a], [b]) if a.puzzle == b.puzzle));
        found.extend(parts.into_iter().flatten());
    }
    if found.iter().any(|found| found.puzzle.is_ok()) {
        found.retain(|found| !found.puzzle.as_ref().is_err_and(Cause::is_marks));
    } else if found.is_empty() {
        found.extend(named.map(|items| table::read(items).into()));
    }

    if let [only @ Found { is_bare: true, .. }] = &mut found[..] {
        let title = |key| clean_title(fields.get(key)?.as_str()?);
        only.title = TITLE_KEYS.into_iter().find_map(title).or(only.title.take());
        if let Some(Err(cause)) = only.puzzle.as_ref().ok().map(|it| check(fields, it)) {
            only.puzzle = Err(cause);
        }
    }
    let stars = fields.iter().find(|(key, _)| names_stars(key));
    let stars = stars.and_then(|(_, value)| number(value)).unwrap_or(1);
    for found in &mut found {
        found.is_bare = false;
        if let Err(cause) = check_stars(stars) {
            found.puzzle = Err(cause);
        }
    }
    found
}

/// A string may hold a grid or a link. It holds no literal, which bounds the recursion.
fn in_text(text: &str) -> Vec<Found> {
    if text.len() < 16 || text.contains(['[', '{', '(']) {
        return Vec::new();
    }
    // An identifier or a date can have the right number of different characters by chance.
    let is_clear = text.contains('\n') || text.contains("://");
    let keep = |entry: Result<super::Entry, super::FormatError>| match entry {
        Ok(entry) if is_clear || entry.puzzle.is_connected() => Some(Found {
            title: entry.title,
            ..Ok(entry.puzzle).into()
        }),
        Err(error) if is_clear && error.line().is_some() => Some(Err(error.cause).into()),
        _ => None,
    };
    parse(text).filter_map(keep).collect()
}

/// Checks the size and the answer that a record states.
fn check(fields: &Map<String, Value>, puzzle: &Puzzle) -> Result<(), Cause> {
    let size = puzzle.size();
    let mut sizes = SIZE_KEYS.iter().filter_map(|&key| number(fields.get(key)?));
    if let Some(stated) = sizes.find(|&stated| stated != size) {
        return Err(Cause::StatedSize { stated, size });
    }
    let answers = ANSWER_KEYS
        .iter()
        .filter_map(|&key| fields.get(key)?.as_array());
    for answer in answers.filter(|answer| answer.len() != size * size) {
        let columns: Option<Vec<usize>> = match answer.first() {
            Some(Value::Object(_)) => squares::columns(answer),
            Some(first) if number(first).is_some() => answer.iter().map(number).collect(),
            // Pairs could be either way round, and a drawing of the cats has no one form.
            _ => continue,
        };
        let small = |column| u8::try_from(column).ok();
        let columns: Option<Vec<u8>> = columns.and_then(|all| all.into_iter().map(small).collect());
        Solution::new(puzzle, &columns.ok_or(Cause::UnreadableAnswer)?)?;
    }
    Ok(())
}
