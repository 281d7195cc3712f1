//! Looks ahead for a grid that starts on the next line, in each of the ways that rows are written.

use serde_json::Value;

use super::error::Cause;
use super::literal::Literal;
use super::row::{self, Row};
use super::source::{Kind, MAX_GAP, Source};
use super::{json, labels, squares, table};
use crate::Puzzle;

/// One more than any grid has, so that a grid that is too tall shows.
const MAX_ROWS: usize = *Puzzle::SIZES.end() + 1;

/// A grid that has been seen but not taken.
pub(super) struct Grid {
    /// The place of its last row among the lines ahead.
    pub last: usize,
    pub puzzle: Result<Puzzle, Cause>,
}

impl<R: std::io::Read> Source<R> {
    /// The grid that starts on the next line. `before` is the loose line above it, and `answered`
    /// the size of a puzzle whose answer may come here.
    pub fn grid_ahead(&mut self, before: Option<&Row>, answered: Option<usize>) -> Option<Grid> {
        let (line, kind) = self.peek(0)?.as_ref().ok()?;
        let has_hash = line.text.contains('#');
        let (is_header, width) = match kind {
            Kind::Row(row) => (row.counts_columns(), Some(row.width())),
            Kind::Gap => (false, None),
            Kind::Literal(_) => return self.lists(),
            _ => return None,
        };
        // With its numbers, a grid can pass for one that is a size larger.
        let under_header = is_header.then(|| self.find_row(1, 1)).flatten();
        under_header
            .and_then(|first| self.numbered(first, None))
            .or_else(|| self.plain(before))
            .or_else(|| self.numbered(0, before))
            .or_else(|| {
                (has_hash || (width.is_some() && width == answered)).then(|| self.marks(0))?
            })
    }

    /// A good grid of bare labels. A faulty one is left to be read with its paragraph.
    fn plain(&mut self, before: Option<&Row>) -> Option<Grid> {
        let places = self.run(0, MAX_GAP);
        let last = *places.last()?;
        if places.len() < self.row(0)?.width() || !self.is_whole(&places, before) {
            return None;
        }
        let rows = places.iter().filter_map(|&place| self.row(place));
        let rows: Vec<_> = rows.map(|row| &row.labels).collect();
        let puzzle = Ok(labels::from_rows(&rows).ok()?);
        Some(Grid { last, puzzle })
    }

    /// Whether no line beside these rows is one more of them. Part of a taller grid can have the
    /// right number of regions by chance.
    fn is_whole(&mut self, places: &[usize], before: Option<&Row>) -> bool {
        // A line next to the grid is as close to it as its own rows are to each other.
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0] - 1);
        let spacing = gaps.min().unwrap_or(0);
        let after = self.find_row(places.last().map_or(0, |last| last + 1), spacing);
        let rows: Vec<&Row> = places.iter().filter_map(|&place| self.row(place)).collect();
        if before.is_some_and(|row| rows[0].gap <= spacing && row.continues(&rows)) {
            return false;
        }
        let goes_on = |&place: &usize| self.row(place).is_some_and(|row| row.continues(&rows));
        let after = after.filter(goes_on);
        after.is_none_or(|place| self.marks(place).is_some())
    }

    /// Rows that each start with their number or letter, counting up or down.
    fn numbered(&mut self, first: usize, before: Option<&Row>) -> Option<Grid> {
        let (mut places, mut numbers, mut rows) = (Vec::new(), Vec::<usize>::new(), Vec::new());
        let mut next = Some(first);
        while let Some(place) = next.filter(|_| rows.len() < MAX_ROWS)
            && let Some((number, rest)) = self.row(place).and_then(Row::numbered)
            && numbers.last().is_none_or(|last| last.abs_diff(number) == 1)
            && !numbers.contains(&number)
            && squares::on_line(rest).is_none()
        {
            rows.push(row::labels(rest));
            numbers.push(number);
            places.push(place);
            next = self.find_row(place + 1, 1);
        }
        let last = *places.last()?;
        if rows.len() < 4 || numbers.iter().all(|&it| it > 1) || !self.is_whole(&places, before) {
            return None;
        }
        let puzzle = labels::from_rows(&rows);
        // If the first column makes the grid square and nothing heads it, it is a real one.
        let is_numbered = first > 0 || rows.len() != rows[0].len() + 1;
        (puzzle.is_ok() || (is_numbered && labels::is_nearly_puzzle(&rows)))
            .then_some(Grid { last, puzzle })
    }

    /// A drawing of the cats. It is read from the raw lines, since its marks may be those of
    /// comments and rules.
    fn marks(&mut self, first: usize) -> Option<Grid> {
        let mut cut = |place| {
            let (line, _) = self.peek(place)?.as_ref().ok()?;
            Some(row::labels(row::unpadded(&line.text)))
        };
        let size = Some(cut(first)?.len()).filter(|size| Puzzle::SIZES.contains(size))?;
        let rows = (first..first + size).map(|place| cut(place).filter(|row| row.len() == size));
        let puzzle = labels::from_rows(&rows.collect::<Option<Vec<_>>>()?);
        let last = first + size - 1;
        let is_marks = puzzle.as_ref().is_err_and(Cause::is_marks);
        is_marks.then_some(Grid { last, puzzle })
    }

    /// A list on each line, with no brackets around them all.
    fn lists(&mut self) -> Option<Grid> {
        let first = self.list(0)?;
        // A row of one word, such as `pink`, would pass for a grid of stripes.
        let is_varied = first.iter().any(|item| *item != first[0]);
        if is_varied && table::read(&first).is_ok_and(|puzzle| puzzle.size() == first.len()) {
            return None;
        }
        let lists = (0..MAX_ROWS).map_while(|place| self.list(place));
        let lists: Vec<_> = lists.map(Value::Array).collect();
        let is_alone = self
            .peek(0)?
            .as_ref()
            .is_ok_and(|(line, _)| line.text.starts_with('['));
        let puzzle = table::attempt(&lists).or_else(|| is_alone.then(|| table::read(&lists)))?;
        let has_no_other = || lists.iter().all(|list| json::search(list).is_empty());
        let last = lists.len() - 1;
        (puzzle.is_ok() || (last >= 2 && has_no_other())).then_some(Grid { last, puzzle })
    }

    /// The list that starts and ends on this line.
    fn list(&mut self, place: usize) -> Option<Vec<Value>> {
        let Ok((line, Kind::Literal(start))) = self.peek(place)? else {
            return None;
        };
        let text = Some(&line.text[*start..]).filter(|text| !text.contains(':'))?;
        let mut literal = Literal::new(line.number, text);
        literal.scan(line.number, text, |_| false)?;
        match literal.finish() {
            (Value::Array(items), None) if !items.is_empty() => Some(items),
            _ => None,
        }
    }
}
