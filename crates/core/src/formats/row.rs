//! One line of text, cut into labels. It may turn out to be a row, a whole grid or a heading.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use super::clean_title;

/// In order of precedence, so that a label may hold spaces when commas separate the labels.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// A line that is in none of the formats that announce themselves.
pub(super) struct Row {
    pub line: usize,
    /// How many blank lines, comments and rules come straight before it.
    pub gap: usize,
    /// The line without the padding that a spreadsheet adds.
    pub text: String,
    pub labels: Vec<String>,
}

impl Row {
    pub fn new(line: usize, gap: usize, text: &str) -> Self {
        let text = unpadded(text);
        // An address or a path repeats its characters as a row would.
        let labels = match text.contains("://") {
            true => Vec::new(),
            false => labels(text),
        };
        Self {
            line,
            gap,
            text: text.to_owned(),
            labels,
        }
    }

    pub fn width(&self) -> usize {
        self.labels.len()
    }

    /// How many different labels it has.
    pub fn variety(&self) -> usize {
        self.labels.iter().collect::<HashSet<_>>().len()
    }

    /// Whether this reads as one more row of the grid, and not as a heading or note beside it.
    pub fn continues(&self, grid: &[&Row]) -> bool {
        let width = grid.first().map_or(0, |row| row.width());
        // A row that counts by chance is much like the row under it.
        let first = grid.first().map_or(&[][..], |row| &row.labels);
        let same = self
            .labels
            .iter()
            .zip(first)
            .filter(|(a, b)| a == b)
            .count();
        let is_header =
            counts(&self.labels) && self.text.starts_with(['0', '1']) && same * 2 <= width;
        if self.width() * 2 < width || self.size_line().is_some() || is_header {
            return false;
        }
        let used = labels_of(grid);
        let (known, new): (Vec<_>, Vec<_>) = self.labels.iter().partition(|it| used.contains(it));
        let has_new_regions = self.width().abs_diff(width) <= 1 && self.variety() * 3 <= width;
        // A grid that lost columns has rows to spare, which hold the regions that the others lack.
        let lacking = new.iter().collect::<HashSet<_>>().len();
        let has_runs = self.labels.windows(2).any(|pair| pair[0] == pair[1]);
        let is_spare =
            lacking <= 1 || (lacking == 2 && has_runs && (width >= 6 || !known.is_empty()));
        known.len() * 3 > self.width() * 2
            || has_new_regions
            || (self.width() == width && width >= 3 && is_spare)
    }

    /// Whether this is a few of the grid's own labels: a row that lost most of its squares.
    pub fn is_stub_of(&self, grid: &[&Row]) -> bool {
        let used = labels_of(grid);
        let is_known = self.labels.iter().all(|label| used.contains(label));
        is_known && self.width() > 0 && self.size_line().is_none()
    }

    /// The numbers of a line such as `7`, `7x7`, `7 1` or `7 7 1`: the size, and perhaps the stars.
    pub fn size_line(&self) -> Option<Vec<usize>> {
        let text = self.text.trim_end_matches('*');
        let named = text.split_once([':', '=']);
        let named = named.filter(|(name, _)| name.trim().eq_ignore_ascii_case("size"));
        let between = |c: char| c.is_whitespace() || "xX×".contains(c) || SEPARATORS.contains(&c);
        let fields = named.map_or(text, |(_, value)| value).split(between);
        let fields = fields.filter(|field| !field.is_empty());
        let numbers = fields.map(|field| field.parse().ok().filter(|_| field.len() <= 2));
        let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
        let is_size = match numbers[..] {
            [_] => true,
            [size, other] => other == size || (1..=size / 2).contains(&other),
            [rows, columns, stars] => rows == columns && stars < rows,
            _ => false,
        };
        is_size.then_some(numbers)
    }

    /// Whether the labels count the columns, perhaps after one for the corner.
    pub fn counts_columns(&self) -> bool {
        counts(&self.labels) || self.labels.get(1..).is_some_and(counts)
    }

    /// The number or letter that leads a row such as `3: AABB` or `c,1,1,2,2`, and the rest.
    pub fn numbered(&self) -> Option<(usize, &str)> {
        let text = self.text.trim_start_matches('"');
        let named = text
            .get(..3)
            .filter(|word| word.eq_ignore_ascii_case("row"));
        let text = text[named.map_or(0, str::len)..].trim_start();
        let (number, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric())?);
        // A spreadsheet may write the number as `3.0`.
        let whole = rest
            .strip_prefix(".0")
            .filter(|rest| rest.starts_with(SEPARATORS));
        let rest = whole.unwrap_or(rest);
        let rest = rest.strip_prefix(['"', ':', '.', ')']).unwrap_or(rest);
        Some((ordinal(number)?, unpadded(rest)))
    }

    pub fn as_title(&self) -> Option<String> {
        let key = self.text.strip_suffix(':');
        let is_key = key.is_some_and(|key| key.bytes().all(|byte| byte.is_ascii_lowercase()));
        let is_directive =
            is_key || self.text == "sep=" || self.size_line().is_some() || counts(&self.labels);
        let quoted = self
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        clean_title(quoted.unwrap_or(&self.text)).filter(|_| !is_directive)
    }
}

/// A number, or a letter's place in the alphabet.
fn ordinal(label: &str) -> Option<usize> {
    match label.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => label.trim_end_matches(".0").parse().ok(),
    }
}

/// Whether the labels count up from 0, 1 or A, for as long as a row.
fn counts(labels: &[String]) -> bool {
    let counts_from = |first| {
        (first..)
            .zip(labels)
            .all(|(n, label)| ordinal(label) == Some(n))
    };
    labels.len() >= 4 && (counts_from(0) || counts_from(1))
}

fn labels_of<'a>(grid: &[&'a Row]) -> HashSet<&'a String> {
    grid.iter().flat_map(|row| &row.labels).collect()
}

/// The line without the spaces and empty fields at its ends.
pub(super) fn unpadded(text: &str) -> &str {
    let padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let mut text = text.trim_matches(padding);
    // Some programs quote even an empty field.
    while let Some(rest) = text
        .strip_suffix("\"\"")
        .filter(|rest| rest.is_empty() || rest.ends_with(padding))
    {
        text = rest.trim_end_matches(padding);
    }
    text
}

/// Cuts a row at its separators, or into graphemes if it has none. Empty fields are padding.
pub(super) fn labels(text: &str) -> Vec<String> {
    // A row may be an item of a YAML list, or printed by a program as a list or a tuple.
    let is_one = |item: &&str| item.starts_with(['[', '"']) || !item.contains(' ');
    let text = text.strip_prefix("- ").filter(is_one).unwrap_or(text);
    let list = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let tuple = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let text = list
        .or(tuple.filter(|it| it.contains(',')))
        .unwrap_or(text)
        .trim();
    let mut fields = match separator(text) {
        Some(separator) if text.contains('"') => quoted_fields(text, separator as u8),
        Some(separator) => text.split(separator).map(bare).collect(),
        None => vec![bare(text)],
    };
    fields.retain(|field| !field.is_empty());
    match &fields[..] {
        [whole] if whole.contains(char::is_whitespace) => {
            whole.split_whitespace().map(bare).collect()
        }
        [whole] => whole.graphemes(true).map(str::to_owned).collect(),
        _ => fields,
    }
}

/// The first separator that is not far outnumbered, since one may stray into a label.
fn separator(text: &str) -> Option<char> {
    let counts = SEPARATORS.map(|separator| (separator, text.matches(separator).count()));
    let most = counts.iter().map(|&(_, count)| count).max()?;
    let chosen = counts.into_iter().find(|&(_, count)| count * 2 > most);
    chosen.map(|(separator, _)| separator)
}

fn quoted_fields(text: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok);
    record.iter().flatten().map(bare).collect()
}

/// Quotes are left when a space comes before them, since CSV takes them as text there.
fn bare(field: &str) -> String {
    unpadded(field).trim_matches('"').trim().to_owned()
}
