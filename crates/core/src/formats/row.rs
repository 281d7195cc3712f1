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

/// A line such as `7`, `7x7` or `7 7 1`: the size, and perhaps the number of stars.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    /// `None` for one number alone, which could as well be the puzzle's number in a book.
    pub size: Option<usize>,
    pub stars: Option<usize>,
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
        if self.width() * 2 < width || self.size_line().is_some() {
            return false;
        }
        let used = labels_of(grid);
        let known = self.labels.iter().filter(|label| used.contains(label));
        let has_new_regions = self.width().abs_diff(width) <= 1 && self.variety() * 3 <= width;
        known.count() * 3 > self.width() * 2 || has_new_regions
    }

    /// Whether this is a few of the grid's own labels: a row that lost most of its squares.
    pub fn is_stub_of(&self, grid: &[&Row]) -> bool {
        let used = labels_of(grid);
        let is_known = self.labels.iter().all(|label| used.contains(label));
        is_known && self.width() > 0 && self.size_line().is_none()
    }

    pub fn size_line(&self) -> Option<SizeLine> {
        let between = |c: char| c.is_whitespace() || "xX×".contains(c) || SEPARATORS.contains(&c);
        let fields = self.text.split(between).filter(|field| !field.is_empty());
        let numbers = fields.map(|field| field.parse().ok().filter(|_| field.len() <= 2));
        let (size, stars) = match numbers.collect::<Option<Vec<usize>>>()?[..] {
            [_] => (None, None),
            [rows, columns] if rows == columns => (Some(rows), None),
            [rows, columns, stars] if rows == columns && stars < rows => (Some(rows), Some(stars)),
            _ => return None,
        };
        Some(SizeLine { size, stars })
    }

    pub fn as_title(&self) -> Option<String> {
        let is_directive = self.text == "sep=" || self.size_line().is_some();
        let quoted = self
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        clean_title(quoted.unwrap_or(&self.text)).filter(|_| !is_directive)
    }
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
    // A row that a program printed as a list.
    let listed = text
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'));
    let text = listed.unwrap_or(text).trim();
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
