//! Turns a table of labels into a puzzle: its shape, and which labels mean the same region.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::error::{Cause, check_size};
use crate::Puzzle;

/// The label of a square that is in no region.
pub(super) const NO_REGION: &str = ".";

/// What a drawing of the cats has on the other squares.
const BLANKS: [&str; 9] = [NO_REGION, "0", "-", "_", "x", "X", "·", "×", "⬜"];

/// What stands for a cat so often that it is one if it could be.
const CATS: [&str; 8] = ["#", "*", "★", "⭐", "♛", "♕", "👑", "🐱"];

/// The puzzle with one list of labels for each row.
pub(super) fn from_rows(rows: &[impl AsRef<[String]>]) -> Result<Puzzle, Cause> {
    let rows: Vec<&[String]> = rows.iter().map(AsRef::as_ref).collect();
    let usual = usual_width(rows.iter().map(|row| row.len()));
    if let Some(index) = rows.iter().position(|row| row.len() != usual) {
        let (row, found) = (index + 1, rows[index].len());
        return Err(Cause::Ragged { row, found, usual });
    }
    let size = check_size(rows.len(), usual)?;
    let labels: Vec<&str> = rows.iter().copied().flatten().map(String::as_str).collect();
    let exact = Regions::new(&labels, exact);
    if let Some(cause) = exact.marks(size) {
        return Err(cause);
    }
    if let Some(index) = labels.iter().position(|&label| label == NO_REGION) {
        let (row, column) = (index / size + 1, index % size + 1);
        return Err(Cause::NoRegion { row, column });
    }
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

/// Whether the labels have about the count, the variety and the runs of a puzzle's. Among other
/// data, only such a table is worth an error.
pub(super) fn is_nearly_puzzle(rows: &[Vec<String>]) -> bool {
    let Texture {
        squares,
        variety,
        repeats,
    } = Texture::of(rows);
    squares >= 12
        && variety >= 3
        && variety.abs_diff(squares.isqrt()) <= 2
        && repeats * 4 >= squares
}

/// What tells regions from prose and from other tables.
pub(super) struct Texture {
    pub squares: usize,
    /// How many different labels there are.
    pub variety: usize,
    /// How many labels are the same as the one before them in their row.
    pub repeats: usize,
}

impl Texture {
    pub fn of(rows: &[impl AsRef<[String]>]) -> Self {
        let labels = rows.iter().flat_map(AsRef::as_ref);
        let pairs = rows.iter().flat_map(|row| row.as_ref().windows(2));
        Self {
            squares: labels.clone().count(),
            variety: labels.collect::<HashSet<_>>().len(),
            repeats: pairs.filter(|pair| pair[0] == pair[1]).count(),
        }
    }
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

    /// Why this is a drawing of cats and not a puzzle, if it is.
    fn marks(&self, size: usize) -> Option<Cause> {
        // No connected region has one square in each row and column.
        let is_cat = |&number: &usize| {
            let squares = (0..size * size).filter(|&square| self.numbers[square] == number);
            let (rows, mut columns): (Vec<_>, Vec<_>) =
                squares.map(|square| (square / size, square % size)).unzip();
            columns.sort_unstable();
            rows.into_iter().eq(0..size) && columns.into_iter().eq(0..size)
        };
        // Q is also the letter of the seventeenth region.
        let is_sign = |name| CATS.contains(&name) || (name == "Q" && size < 17);
        let variety = self.names.len();
        let mut first_row = self.numbers[..size].iter().copied();
        let cat = first_row.find(|it| (variety != size || is_sign(self.names[*it])) && is_cat(it));

        let is_filled = |&&number: &&usize| !BLANKS.contains(&self.names[number]);
        if variety <= 3 && (cat.is_some() || self.numbers.iter().filter(is_filled).count() <= size)
        {
            return Some(Cause::OnlyMarks { size });
        }
        let shown = self
            .numbers
            .iter()
            .map(|&it| Some(it).filter(|_| Some(it) != cat));
        Some(Cause::HiddenRegions {
            mark: printable(self.names[cat?]),
            shown: shown.collect(),
        })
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
        let names = self.names.iter().take(most);
        let mut names: Vec<_> = names.map(|name| printable(name)).collect();
        names.extend((self.names.len() > most).then(|| "…".to_owned()));
        names.join(", ")
    }
}

fn printable(label: &str) -> String {
    label.nfc().filter(|c| !c.is_control()).take(20).collect()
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
