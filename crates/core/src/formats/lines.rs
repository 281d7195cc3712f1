//! Cuts a stream of bytes into lines of text, whatever its encoding and line ends.

use std::io::{self, BufReader, Read};
use std::mem;

use super::MAX_TEXT;
use super::error::{Cause, FormatError};

/// How much of a refused text is passed over in search of the next puzzle, in bytes.
pub(super) const MAX_SKIPPED: usize = 16 * 1024 * 1024;

const LINE_FEED: u16 = b'\n' as u16;
const RETURN: u16 = b'\r' as u16;

/// A line without its end.
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 on a line that is not valid UTF-8.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// The lines of an input. A line past [`MAX_TEXT`] is an error as soon as it gets there.
pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// Unknown until the first two bytes are in.
    encoding: Option<Encoding>,
    /// A byte that was read to learn the encoding, and belongs to the text.
    early: Option<u8>,
    number: usize,
    after_return: bool,
    in_refused_line: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::new(input),
            encoding: None,
            early: None,
            number: 0,
            after_return: false,
            in_refused_line: false,
            ended: false,
        }
    }

    /// Reads nothing more.
    pub fn abandon(&mut self) {
        self.ended = true;
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        match self.early.take() {
            Some(byte) => Ok(Some(byte)),
            None => self.input.by_ref().bytes().next().transpose(),
        }
    }

    /// The next byte, or the next two in UTF-16.
    fn unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else {
            return Ok(None);
        };
        if self.encoding == Some(Encoding::Bytes) {
            return Ok(Some(first.into()));
        }
        let second = self.byte()?;
        // Without a byte-order mark, UTF-16 shows by the zero beside its first letter.
        let encoding = self.encoding.get_or_insert(match (first, second) {
            (0xff, Some(0xfe)) | (1.., Some(0)) => Encoding::Utf16Little,
            (0xfe, Some(0xff)) | (0, Some(1..)) => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        });
        Ok(match encoding {
            Encoding::Utf16Little => second.map(|second| u16::from_le_bytes([first, second])),
            Encoding::Utf16Big => second.map(|second| u16::from_be_bytes([first, second])),
            Encoding::Bytes => {
                self.early = second;
                Some(first.into())
            }
        })
    }

    /// The next unit of this line, or `None` at its end.
    fn unit_of_line(&mut self) -> Result<Option<u16>, Cause> {
        loop {
            let unit = self.unit();
            self.ended = !matches!(unit, Ok(Some(_)));
            let unit = unit.map_err(|error| Cause::Unreadable(error.to_string()))?;
            let after_return = mem::replace(&mut self.after_return, unit == Some(RETURN));
            match unit {
                Some(LINE_FEED) if after_return => {}
                Some(LINE_FEED | RETURN) => return Ok(None),
                unit => return Ok(unit),
            }
        }
    }

    fn skip_refused_line(&mut self) -> Result<(), Cause> {
        for _ in 0..MAX_SKIPPED {
            if self.unit_of_line()?.is_none() {
                return Ok(());
            }
        }
        self.abandon();
        Err(Cause::Endless)
    }

    fn line(&mut self) -> Result<Option<String>, Cause> {
        if mem::take(&mut self.in_refused_line) {
            self.skip_refused_line()?;
        }
        if self.ended {
            return Ok(None);
        }
        self.number += 1;
        let mut units = Vec::new();
        while let Some(unit) = self.unit_of_line()? {
            if units.len() == MAX_TEXT {
                self.in_refused_line = true;
                return Err(Cause::TooLong);
            }
            units.push(unit);
        }
        Ok(Some(visible(self.decode(&units))))
    }

    fn decode(&self, units: &[u16]) -> String {
        if self.encoding != Some(Encoding::Bytes) {
            return String::from_utf16_lossy(units);
        }
        let bytes = units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8(bytes)
            .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect())
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.line().transpose()?;
        let number = self.number;
        Some(match line {
            Ok(text) => Ok(Line { number, text }),
            Err(cause @ Cause::Unreadable(_)) => Err(cause.in_whole_input()),
            Err(cause) => Err(cause.at(number)),
        })
    }
}

/// Drops what copying leaves behind unseen: byte-order marks (one for each file that was joined),
/// zero-width spaces, direction marks, padding NULs, DOS's end mark and terminal colours.
fn visible(text: String) -> String {
    let unseen = |c| {
        matches!(
            c,
            '\0' | '\u{1a}'
                | '\u{1b}'
                | '\u{feff}'
                | '\u{200b}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{2060}'
        )
    };
    if !text.contains(unseen) {
        return text;
    }
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default();
    let after_codes = pieces.map(|piece| {
        let end = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        end.strip_prefix('m').unwrap_or(piece)
    });
    let characters = first.chars().chain(after_codes.flat_map(str::chars));
    characters.filter(|&c| !unseen(c)).collect()
}
