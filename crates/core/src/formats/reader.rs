//! Cuts a stream of lines into puzzles.
//!
//! Literals, links, SBN and pzprv3 announce themselves. A grid does not, so at each other line the
//! reader looks ahead for a good grid that starts there. Lines that start none collect in `loose`
//! until their paragraph ends, and [`loose`] then says what they were.
//!
//! Memory is constant: the look ahead is one grid, and no text is held past [`MAX_TEXT`].

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::error::{Cause, FormatError, check_stars};
use super::lines::{Line, MAX_SKIPPED};
use super::literal::Literal;
use super::loose::{self, Part};
use super::row::{self, Row, SizeLine};
use super::sbn::Sbn;
use super::source::{Kind, MAX_GAP, Source};
use super::{Entry, MAX_TEXT, json, labels, puzzlink, pzprv3};
use crate::Puzzle;

pub(super) struct Reader<R> {
    source: Source<R>,
    loose: Vec<Row>,
    /// The bytes that `loose` took in the input.
    loose_length: usize,
    heading: Heading,
    ready: VecDeque<Result<Entry, FormatError>>,
    /// Set when a text has been refused as too long, and the rest of it is still to come.
    in_refused_text: bool,
    found_any: bool,
}

/// What the lines since the last puzzle say about the next one.
#[derive(Default)]
struct Heading {
    title: Option<String>,
    size: Option<SizeLine>,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.advance() {}
        let is_first = !mem::replace(&mut self.found_any, true);
        let nothing = || is_first.then(|| Err(Cause::NoPuzzle.in_whole_input()));
        self.ready.pop_front().or_else(nothing)
    }
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            loose: Vec::new(),
            loose_length: 0,
            heading: Heading::default(),
            ready: VecDeque::new(),
            in_refused_text: false,
            found_any: false,
        }
    }

    /// Reads at least one line, and says whether there was one.
    fn advance(&mut self) -> bool {
        if mem::take(&mut self.in_refused_text) {
            self.skip_refused_text();
            return true;
        }
        if self.read_grid() {
            return true;
        }
        let token = self.source.take();
        match token {
            Some(Ok((_, Kind::Row(_)))) => {}
            Some(Ok((_, Kind::Gap))) if self.paragraph_goes_on() => {}
            _ => self.end_paragraph(),
        }
        match token {
            None => return false,
            Some(Err(error)) => self.ready.push_back(Err(error)),
            Some(Ok((line, kind))) => self.read_line(line, kind),
        }
        true
    }

    fn read_line(&mut self, line: Line, kind: Kind) {
        let text = row::unpadded(&line.text);
        let puzzle = match kind {
            Kind::Gap => return,
            Kind::Row(row) => return self.hold(row, line.text.len() + 1),
            Kind::Literal(start) => return self.read_literal(&line, start),
            Kind::Pzprv3 => Some(self.read_pzprv3(text)),
            Kind::Link => puzzlink::find(text).map(puzzlink::read),
            Kind::Sbn => Sbn::find(text).map(|sbn| sbn.read()),
        };
        if let Some(puzzle) = puzzle {
            self.emit(line.number, puzzle);
        }
    }

    /// Reads the good grid that starts on the next line, if there is one.
    fn read_grid(&mut self) -> bool {
        let Some((last, line, puzzle)) = self.grid_ahead() else {
            return false;
        };
        self.end_paragraph();
        self.emit(line, Ok(puzzle));
        (0..=last).for_each(|_| drop(self.source.take()));
        true
    }

    /// The place of the grid's last row, its first line and its puzzle.
    fn grid_ahead(&mut self) -> Option<(usize, usize, Puzzle)> {
        let first = self.source.find_row(0, 0)?;
        let places = self.source.run(first, MAX_GAP);
        let last = *places.last()?;
        // A line next to the grid is as close to it as its own rows are to each other.
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0] - 1);
        let spacing = gaps.min()?;
        let after = self.source.find_row(last + 1, spacing);
        let after = after.and_then(|place| self.source.row(place));

        let rows: Vec<&Row> = places
            .iter()
            .filter_map(|&place| self.source.row(place))
            .collect();
        let before = self.loose.last().filter(|_| rows[0].gap <= spacing);
        // Part of a taller grid can have the right number of regions by chance.
        if rows.len() < rows[0].width()
            || before
                .into_iter()
                .chain(after)
                .any(|row| row.continues(&rows))
        {
            return None;
        }
        let table: Vec<_> = rows.iter().map(|row| &row.labels[..]).collect();
        Some((last, rows[0].line, labels::from_rows(&table).ok()?))
    }

    /// Whether the gap just taken lies within one faulty grid, which should give one error.
    fn paragraph_goes_on(&mut self) -> bool {
        let Some(width) = self.loose.last().map(Row::width) else {
            return false;
        };
        let Some(next) = self.source.find_row(0, MAX_GAP) else {
            return false;
        };
        let is_as_wide = self
            .source
            .row(next)
            .is_some_and(|row| row.width() == width);
        match self.source.run(next, 0).len() {
            0 => false,
            1 => is_as_wide,
            rows => is_as_wide && self.loose.len() + rows <= width,
        }
    }

    fn hold(&mut self, row: Row, length: usize) {
        self.loose.push(row);
        self.loose_length += length;
        if self.loose_length <= MAX_TEXT {
            return;
        }
        if loose::as_list(&self.loose).is_none() {
            let line = mem::take(&mut self.loose)[0].line;
            self.emit(line, Err(Cause::TooLong));
            self.in_refused_text = true;
        }
        self.end_paragraph();
    }

    fn end_paragraph(&mut self) {
        self.loose_length = 0;
        let rows = mem::take(&mut self.loose);
        // The title is the first line of the last paragraph before the puzzle.
        let mut has_title = false;
        for part in loose::read(&rows) {
            match part {
                Part::Grid(line, puzzle) => {
                    self.emit(line, puzzle);
                    has_title = false;
                }
                Part::Heading(row) => {
                    self.heading.size = row.size_line().or(self.heading.size);
                    if let Some(title) = row.as_title().filter(|_| !has_title) {
                        self.heading.title = Some(title);
                        has_title = true;
                    }
                }
            }
        }
    }

    fn read_literal(&mut self, first: &Line, start: usize) {
        let mut literal = Literal::new(first.number);
        let as_rest = |number, rest: &str| Line {
            number,
            text: rest.to_owned(),
        };
        let mut rest = literal
            .scan(first.number, &first.text[start..])
            .map(|rest| as_rest(first.number, rest));
        let mut length = first.text.len();
        while rest.is_none() {
            let Some(line) = self
                .source
                .take_if(|line, _| !literal.is_interrupted_by(&line.text))
            else {
                break;
            };
            length += line.text.len() + 1;
            if length > MAX_TEXT {
                self.in_refused_text = true;
                return self.emit(literal.line, Err(Cause::TooLong));
            }
            rest = literal
                .scan(line.number, &line.text)
                .map(|rest| as_rest(line.number, rest));
        }
        // Another value may follow on the same line. Anything else there is code.
        if let Some(rest) = rest.filter(|rest| row::unpadded(&rest.text).starts_with(['{', '['])) {
            self.source.put_back(rest);
        }
        // A source file defines other things beside its puzzle.
        let is_assigned = first.text[..start].trim_end().ends_with('=');
        let puzzles = match literal.parse() {
            Ok(value) if is_assigned && !json::could_be_puzzle(&value) => Vec::new(),
            Ok(value) => match json::read(&value) {
                none if none.is_empty() && !is_assigned => vec![Err(Cause::NoRegionsKey)],
                puzzles => puzzles,
            },
            Err(cause) => vec![Err(cause)],
        };
        for puzzle in puzzles {
            // The lines above a literal are code, not a heading.
            let title = puzzle.as_ref().ok().and_then(|(_, title)| title.clone());
            self.heading = Heading { title, size: None };
            self.emit(literal.line, puzzle.map(|(puzzle, _)| puzzle));
        }
    }

    fn read_pzprv3(&mut self, first: &str) -> Result<Puzzle, Cause> {
        let mut text = first.to_owned();
        let is_whole = first.contains('/');
        // A row of marks can look like a comment or a rule, so only an empty line ends the file.
        let goes_on = |line: &Line, kind: &Kind| {
            matches!(kind, Kind::Row(_) | Kind::Gap) && !line.text.trim().is_empty()
        };
        while !is_whole && let Some(line) = self.source.take_if(goes_on) {
            text.extend(["\n", &line.text]);
            if text.len() > MAX_TEXT {
                self.in_refused_text = true;
                return Err(Cause::TooLong);
            }
        }
        pzprv3::read(&text)
    }

    /// Passes over lines up to an empty one, or one that starts a puzzle at the left margin.
    fn skip_refused_text(&mut self) {
        let goes_on = |line: &Line, kind: &Kind| match kind {
            Kind::Row(_) | Kind::Gap => !line.text.trim().is_empty(),
            Kind::Literal(_) => !line.text.starts_with('{'),
            Kind::Link | Kind::Sbn | Kind::Pzprv3 => false,
        };
        let mut skipped = 0;
        while let Some(line) = self.source.take_if(goes_on) {
            // A short line costs more to pass over than its length says.
            skipped += line.text.len().max(16);
            if skipped > MAX_SKIPPED {
                self.source.abandon();
                return self.emit(line.number, Err(Cause::Endless));
            }
        }
    }

    fn emit(&mut self, line: usize, puzzle: Result<Puzzle, Cause>) {
        let Heading { title, size } = mem::take(&mut self.heading);
        let puzzle = puzzle.and_then(|puzzle| check_size_line(size, puzzle));
        let entry = puzzle.map(|puzzle| Entry {
            puzzle,
            title,
            line,
        });
        self.ready.push_back(entry.map_err(|cause| cause.at(line)));
    }
}

fn check_size_line(stated: Option<SizeLine>, puzzle: Puzzle) -> Result<Puzzle, Cause> {
    let size = puzzle.size();
    check_stars(stated.and_then(|line| line.stars).unwrap_or(1))?;
    match stated.and_then(|line| line.size) {
        Some(stated) if stated != size => Err(Cause::StatedSize { stated, size }),
        _ => Ok(puzzle),
    }
}
