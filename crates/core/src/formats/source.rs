//! The lines of an input, each labelled with what it appears to start, with a bounded look ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::error::{Cause, FormatError};
use super::lines::{Line, Lines};
use super::page::Page;
use super::row::{self, Row};
use super::sbn::Sbn;
use super::{links, literal, pzprv3};
use crate::Puzzle;

/// The most blank lines and comments that may stand between two rows of one grid.
pub(super) const MAX_GAP: usize = 4;

/// What a line starts, judged by that line alone.
pub(super) enum Kind {
    /// A blank line, a comment, a rule or a code fence.
    Gap,
    /// JSON or an array in code, from this byte on.
    Literal(usize),
    /// A link or an SBN string, which is whole on its line.
    Puzzle(Result<Puzzle, Cause>),
    Pzprv3,
    Row(Row),
}

pub(super) type Token = Result<(Line, Kind), FormatError>;

pub(super) struct Source<R> {
    lines: Lines<R>,
    ahead: VecDeque<Token>,
    /// How many gaps have come since the last other line.
    gap: usize,
    /// The width of the last line, if that was a row.
    width: Option<usize>,
    /// The squares of the lines so far, if the input is a web page.
    pub page: Option<Page>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            ahead: VecDeque::new(),
            gap: 0,
            width: None,
            page: None,
        }
    }

    pub fn abandon(&mut self) {
        self.ahead.clear();
        self.lines.abandon();
    }

    pub fn peek(&mut self, index: usize) -> Option<&Token> {
        while self.ahead.len() <= index {
            let token = self.lines.next()?.map(|line| self.label(line));
            self.ahead.push_back(token);
        }
        self.ahead.get(index)
    }

    pub fn take(&mut self) -> Option<Token> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    /// Takes the next line, if it could be read and passes the test.
    pub fn take_if(&mut self, test: impl FnOnce(&Line, &Kind) -> bool) -> Option<Line> {
        let (line, kind) = self.peek(0)?.as_ref().ok()?;
        test(line, kind).then(|| self.take()?.ok().map(|(line, _)| line))?
    }

    /// The place of the first row from `index` on, if at most `gap` gaps come before it.
    pub fn find_row(&mut self, index: usize, gap: usize) -> Option<usize> {
        let is_gap = |token: Option<&Token>| matches!(token, Some(Ok((_, Kind::Gap))));
        let index = (index..=index + gap).find(|&index| !is_gap(self.peek(index)))?;
        self.row(index).map(|_| index)
    }

    /// The row at a place that has been peeked at.
    pub fn row(&self, index: usize) -> Option<&Row> {
        match self.ahead.get(index)? {
            Ok((_, Kind::Row(row))) => Some(row),
            _ => None,
        }
    }

    /// The places of the rows of one width from `index` on, with at most `gap` gaps before each.
    /// There are never more of them than that width, and none if no grid is that wide.
    pub fn run(&mut self, index: usize, gap: usize) -> Vec<usize> {
        let width = self.row(index).map_or(0, Row::width);
        let mut places = Vec::new();
        let mut next = Some(index).filter(|_| Puzzle::SIZES.contains(&width));
        while let Some(index) =
            next.filter(|&index| self.row(index).is_some_and(|row| row.width() == width))
        {
            places.push(index);
            next = if places.len() < width {
                self.find_row(index + 1, gap)
            } else {
                None
            };
        }
        places
    }

    fn label(&mut self, mut line: Line) -> (Line, Kind) {
        if self.lines.is_page() {
            self.page
                .get_or_insert_default()
                .scan(line.number, &line.text);
            line.text = line.text.replace("&quot;", "\"");
        }
        let kind = self.kind(&line);
        self.gap = if matches!(kind, Kind::Gap) {
            self.gap + 1
        } else {
            0
        };
        self.width = if let Kind::Row(row) = &kind {
            Some(row.width())
        } else {
            None
        };
        (line, kind)
    }

    fn kind(&self, line: &Line) -> Kind {
        let text = row::unpadded(&line.text);
        if is_comment(text) {
            Kind::Gap
        } else if let Some(start) = literal::start(without_remark(&line.text)) {
            Kind::Literal(start)
        } else if is_decoration(text) {
            Kind::Gap
        } else if pzprv3::starts(text) {
            Kind::Pzprv3
        } else if let Some(puzzle) = links::read(text) {
            Kind::Puzzle(puzzle)
        } else if let Some(sbn) = Sbn::find(text).filter(|_| self.width != Some(text.len())) {
            // A large grid labelled in base 36 can have a row that starts like SBN.
            Kind::Puzzle(sbn.read())
        } else if self.page.is_some() && text.contains(['<', '>']) {
            Kind::Gap
        } else {
            let text = within_string(without_remark(text));
            Kind::Row(Row::new(line.number, self.gap, text))
        }
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || (text.starts_with('#') && !starts_with_label(text))
}

/// Whether a leading `#` is part of a colour, an emoji or a spreadsheet's error value.
fn starts_with_label(text: &str) -> bool {
    let is_colour = |word: &&str| {
        let digits = row::unpadded(word);
        matches!(digits.len(), 3 | 6 | 8) && digits.chars().all(|c| c.is_ascii_hexdigit())
    };
    let has_colours = text.split('#').skip(1).take(2).filter(is_colour).count() == 2;
    let is_keycap = text[1..].starts_with(['\u{fe0f}', '\u{20e3}']);
    let is_error = |(field, _): (&str, _)| {
        field == "#N/A" || (field.ends_with(['!', '?']) && !field.contains(' '))
    };
    has_colours || is_keycap || text.split_once(row::SEPARATORS).is_some_and(is_error)
}

/// Blank lines, rules, code fences, and the punctuation that is left of code around a literal.
fn is_decoration(text: &str) -> bool {
    text.starts_with("```")
        || text
            .chars()
            .all(|c| c.is_whitespace() || "-=_*~+:|])};,\"'`".contains(c) || is_box_drawing(c))
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('─'..='╿').contains(&c)
}

/// The line without the code that opens or closes a string of many lines.
fn within_string(text: &str) -> &str {
    let mut ends = ["\"\"\"", "'''", "`"]
        .iter()
        .filter_map(|quotes| text.split_once(quotes));
    match ends.next() {
        Some((code, row)) if code.trim_end().ends_with('=') => {
            row.trim_end_matches(['\\', '"', '`'])
        }
        Some((row, "" | ")")) if !row.contains('"') => row,
        _ => text,
    }
}

fn without_remark(text: &str) -> &str {
    let remarks = [" # ", "\t# ", " // ", "\t// "]
        .into_iter()
        .filter_map(|mark| text.find(mark));
    &text[..remarks.min().unwrap_or(text.len())]
}
