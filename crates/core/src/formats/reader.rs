//! Cuts a stream of lines into puzzles.
//!
//! Literals, links, SBN and pzprv3 announce themselves. A grid does not, so at each other line the
//! reader looks ahead for a grid that starts there. Lines that start none collect in `loose`
//! until their paragraph ends, and [`loose`] then says what they were.
//!
//! Memory is constant: the look ahead is one grid, and no text is held past [`MAX_TEXT`].

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::error::{Cause, FormatError};
use super::heading::Heading;
use super::lines::{Line, MAX_SKIPPED};
use super::literal::{self, Literal};
use super::loose::{self, Part};
use super::row::{self, Row};
use super::source::{Kind, MAX_GAP, Source, is_box_drawing};
use super::{Entry, MAX_TEXT, json, pzprv3, squares};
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
    /// The last result, if it was a puzzle. Its answer may follow.
    last: Option<Puzzle>,
    /// What to say at the end. It is dropped once there has been any result.
    if_nothing: Option<Cause>,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.advance() {}
        let nothing = self.if_nothing.take().map(|it| Err(it.in_whole_input()));
        self.ready.pop_front().or(nothing)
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
            last: None,
            if_nothing: Some(Cause::NoPuzzle),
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
            None => return self.read_page(),
            Some(Err(error)) => self.ready.push_back(Err(error)),
            Some(Ok((line, kind))) => self.read_line(line, kind),
        }
        true
    }

    fn read_line(&mut self, line: Line, kind: Kind) {
        match kind {
            Kind::Gap => {
                let text = line.text.trim_start();
                let is_wall = text.starts_with("+-") || text.starts_with(is_box_drawing);
                if is_wall && let Some(cause) = &mut self.if_nothing {
                    *cause = Cause::DrawnWalls;
                }
                self.heading.note_text(line.number, text);
            }
            Kind::Row(row) => self.hold(row, line.text.len() + 1),
            Kind::Literal(start) => self.read_literals(line, start),
            Kind::Puzzle(puzzle) => self.emit(line.number, puzzle),
            Kind::Pzprv3 => {
                let puzzle = self.read_pzprv3(row::unpadded(&line.text));
                self.emit(line.number, puzzle);
            }
        }
    }

    /// Reads the grid that starts on the next line, if there is one.
    fn read_grid(&mut self) -> bool {
        let answered = self.last.as_ref().map(Puzzle::size);
        let Some(grid) = self.source.grid_ahead(self.loose.last(), answered) else {
            return false;
        };
        self.end_paragraph();
        if let Some(Ok((first, kind))) = self.source.take() {
            if matches!(kind, Kind::Literal(_)) {
                self.heading.keep_only_stars();
            }
            self.emit(first.number, grid.puzzle);
        }
        (0..grid.last).for_each(|_| drop(self.source.take()));
        true
    }

    /// Reads the squares of a web page at its end, and says whether the input was one.
    fn read_page(&mut self) -> bool {
        let Some(page) = self.source.page.take() else {
            return false;
        };
        self.if_nothing = self.if_nothing.take().map(|_| Cause::EmptyPage);
        self.heading = Heading::default();
        let is_new = |puzzle: &Result<_, _>| {
            self.last.is_none() || puzzle.as_ref().ok() != self.last.as_ref()
        };
        if let Some(puzzle) = page.read().filter(is_new) {
            self.emit(page.line, puzzle);
        }
        true
    }

    /// Whether the gap just taken lies within one faulty grid, which should give one error.
    fn paragraph_goes_on(&mut self) -> bool {
        let last = self
            .loose
            .last()
            .filter(|row| squares::on_line(&row.text).is_none());
        let Some(width) = last.map(Row::width) else {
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
                    self.heading.note_row(row);
                    if let Some(title) = row.as_title().filter(|_| !has_title) {
                        self.heading.title = Some(title);
                        has_title = true;
                    }
                }
            }
        }
    }

    /// Reads the literal that opens at `start`, and any that follow on the line where it ends.
    fn read_literals(&mut self, mut line: Line, mut start: usize) {
        // Data that stands by itself must be a puzzle, whereas code defines other things too.
        let mut in_code = !literal::stands_alone(&line.text[..start]);
        self.heading.note_text(line.number, &line.text[..start]);
        loop {
            let is_indented = line.text.starts_with(char::is_whitespace);
            let mut literal = Literal::new(line.number, &line.text[start..]);
            let mut length = line.text.len();
            let end = loop {
                if let Some(rest) = literal.scan(line.number, &line.text[start..], json::is_puzzle)
                {
                    break line.text.len() - rest.len();
                }
                let goes_on = |line: &Line, _: &Kind| !literal.is_interrupted_by(&line.text);
                let Some(next) = self.source.take_if(goes_on) else {
                    break line.text.len();
                };
                length += next.text.len() + 1;
                if length > MAX_TEXT {
                    self.in_refused_text = true;
                    return self.emit(literal.line, Err(Cause::TooLong));
                }
                (line, start) = (next, 0);
            };
            let rest = &line.text[end..];
            let next = literal::start(rest);
            let code = &rest[..next.unwrap_or(rest.len())];
            self.heading.note_text(line.number, code);
            in_code |= literal.is_code || code.starts_with(['.', '=', '(']);

            let (value, fault) = literal.finish();
            let is_data = !in_code && (value.is_object() || !is_indented);
            let found = match (fault, is_data) {
                (None, true) => json::read(&value),
                (None, false) => json::search(&value),
                (Some(_), false) if json::search(&value).is_empty() => Vec::new(),
                (Some(fault), _) => vec![Err(fault).into()],
            };
            for found in found {
                self.heading.keep_only_stars();
                self.heading.title = found.title;
                self.emit(literal.line, found.puzzle);
            }
            let Some(next) = next else {
                return;
            };
            in_code |= !literal::stands_alone(code);
            start = end + next;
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
            Kind::Puzzle(_) | Kind::Pzprv3 => false,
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
        let heading = mem::take(&mut self.heading);
        let is_page = self.source.page.is_some();
        let is_passed_over = match (&puzzle, &self.last) {
            // A page is full of text that is nearly a grid, and of one word on many lines.
            (Err(_), _) if is_page => true,
            (Ok(puzzle), _) if is_page && puzzle.rows().windows(2).all(|it| it[0] == it[1]) => true,
            (Ok(puzzle), Some(last)) => puzzle == last && (is_page || heading.announces_answer),
            (Err(cause), Some(last)) => cause.is_answer_to(last) || heading.announces_answer,
            (_, None) => false,
        };
        if is_passed_over {
            return;
        }
        let puzzle = puzzle.and_then(|puzzle| heading.check(line, &puzzle).map(|()| puzzle));
        self.last = puzzle.as_ref().ok().cloned();
        let entry = puzzle.map(|puzzle| Entry {
            puzzle,
            title: heading.title,
            line,
        });
        self.ready.push_back(entry.map_err(|cause| cause.at(line)));
    }
}
