//! Turns a table of labels into a puzzle: its shape, and which labels mean the same region.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::error::{Cause, check_size};
use crate::Puzzle;

/// The label of a square that is in no region.
pub(super) const NO_REGION: &str = ".";

/// The puzzle with one list of labels for each row.
pub(super) fn from_rows(rows: &[&[String]]) -> Result<Puzzle, Cause> {
    let usual = usual_width(rows.iter().map(|row| row.len()));
    if let Some(index) = rows.iter().position(|row| row.len() != usual) {
        let (row, found) = (index + 1, rows[index].len());
        return Err(Cause::Ragged { row, found, usual });
    }
    let size = check_size(rows.len(), usual)?;
    let labels: Vec<&str> = rows.iter().copied().flatten().map(String::as_str).collect();
    if let Some(index) = labels.iter().position(|&label| label == NO_REGION) {
        let (row, column) = (index / size + 1, index % size + 1);
        return Err(Cause::NoRegion { row, column });
    }

    let exact = Regions::new(&labels, exact);
    if exact.names.len() == size {
        return exact.into_puzzle(size);
    }
    // When neither reading fits, the nearer one makes the more useful message.
    let folded = Regions::new(&labels, folded);
    match folded.names.len().abs_diff(size) <= exact.names.len().abs_diff(size) {
        true => folded.into_puzzle(size),
        false => exact.into_puzzle(size),
    }
}

/// The puzzle whose labels are all in one list, row after row.
pub(super) fn from_flat(labels: &[String]) -> Result<Puzzle, Cause> {
    let size = side(labels.len()).ok_or(Cause::FlatLength(labels.len()))?;
    from_rows(&labels.chunks(size).collect::<Vec<_>>())
}

/// The side of a grid with this many squares, if there is such a grid.
pub(super) fn side(squares: usize) -> Option<usize> {
    Some(squares.isqrt()).filter(|&side| side > 0 && side * side == squares)
}

/// The commonest width. A tie goes to the one nearest to making the grid square.
pub(super) fn usual_width(widths: impl ExactSizeIterator<Item = usize>) -> usize {
    let rows = widths.len();
    let mut counts = HashMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    let rank = |&(width, count): &(usize, usize)| (count, usize::MAX - width.abs_diff(rows), width);
    counts
        .into_iter()
        .max_by_key(rank)
        .map_or(0, |(width, _)| width)
}

/// One reading of the labels.
struct Regions<'a> {
    /// For each square, an index into `names`.
    numbers: Vec<usize>,
    /// Each region's label as it was first written.
    names: Vec<&'a str>,
}

impl<'a> Regions<'a> {
    fn new(labels: &[&'a str], meaning: fn(&str) -> String) -> Self {
        let mut names = Vec::new();
        // A meaning costs far more than a look-up, so each spelling is worked out once.
        let (mut by_spelling, mut by_meaning) = (HashMap::new(), HashMap::new());
        let number = |&label: &&'a str| {
            *by_spelling.entry(label).or_insert_with(|| {
                *by_meaning.entry(meaning(label)).or_insert_with(|| {
                    names.push(label);
                    names.len() - 1
                })
            })
        };
        let numbers = labels.iter().map(number).collect();
        Self { numbers, names }
    }

    fn into_puzzle(self, size: usize) -> Result<Puzzle, Cause> {
        let found = self.names.len();
        if found != size {
            let labels = self.listed(size + 3);
            return Err(Cause::Regions {
                found,
                size,
                labels,
            });
        }
        let numbers: Vec<u8> = self.numbers.iter().map(|&number| number as u8).collect();
        Ok(Puzzle::from_regions(size, &numbers)?)
    }

    /// The labels, so that a misspelt one can be found.
    fn listed(&self, most: usize) -> String {
        let shown = |name: &&str| name.nfc().filter(|c| !c.is_control()).take(20).collect();
        let mut names: Vec<String> = self.names.iter().take(most).map(shown).collect();
        names.extend((self.names.len() > most).then(|| "…".to_owned()));
        names.join(", ")
    }
}

/// Sets aside only what nobody could mean as a difference: how an accent is stored, whether an
/// emoji asks for colour, and `1.0` for `1`.
fn exact(label: &str) -> String {
    let is_selector = |c: &char| matches!(c, '\u{fe0e}' | '\u{fe0f}');
    // Longer strings of digits may be colours in hexadecimal, where `1e0000` is not `000001`.
    let may_be_number = label.len() < 6 || label.contains('.');
    match label.parse::<f64>() {
        Ok(number) if may_be_number && number.is_finite() => number.to_string(),
        _ => label.chars().filter(|c| !is_selector(c)).nfc().collect(),
    }
}

/// Also sets aside letter case and full-width forms.
fn folded(label: &str) -> String {
    exact(&label.nfkc().collect::<String>().to_lowercase())
}
