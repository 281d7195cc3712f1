//! Cuts a stream of bytes into lines of text, whatever its encoding and line ends.

use std::io::{BufReader, Bytes, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

use super::MAX_TEXT;
use super::encoding::{Marked, decode};
use super::error::{Cause, FormatError};

/// How much of a refused text is passed over in search of the next puzzle, in bytes.
pub(super) const MAX_SKIPPED: usize = 16 * 1024 * 1024;

/// How other kinds of file start, and what to say of each.
const NOT_TEXT: [(&[&[u8]], &str); 4] = [
    (
        &[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"],
        "a workbook, a document or a zip archive, which is not read; save the grid as CSV",
    ),
    (
        &[b"%PDF-", b"{\\rtf"],
        "a PDF or RTF document, which is not read; save the grid as plain text",
    ),
    (
        &[b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf"],
        "a compressed file, which is not read; unpack it first",
    ),
    (
        &[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"],
        "a picture, not text",
    ),
];

/// How a web page or a piece of one starts, in lower case.
const MARKUP: [&str; 10] = [
    "<!doctype",
    "<!-- saved",
    "<?xml",
    "<html",
    "<body",
    "<main",
    "<section",
    "<div",
    "<table",
    "<svg",
];

/// More bytes than any of those starts has.
const START: usize = 16;

/// A line without its end.
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// The lines of an input. A line past [`MAX_TEXT`] is an error as soon as it gets there.
pub(super) struct Lines<R> {
    /// UTF-16 has become UTF-8 here. Other bytes are as they came.
    input: Bytes<BufReader<DecodeReaderBytes<Marked<R>, Vec<u8>>>>,
    number: usize,
    /// Whether the input is a web page. Unknown until a line that is not blank.
    is_page: Option<bool>,
    after_return: bool,
    in_cut_line: bool,
    in_refused_line: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::new(DecodeReaderBytes::new(Marked::new(input))).bytes(),
            number: 0,
            is_page: None,
            after_return: false,
            in_cut_line: false,
            in_refused_line: false,
            ended: false,
        }
    }

    pub fn is_page(&self) -> bool {
        self.is_page == Some(true)
    }

    /// Reads nothing more.
    pub fn abandon(&mut self) {
        self.ended = true;
    }

    /// The next byte of this line, or `None` at its end.
    fn byte_of_line(&mut self) -> Result<Option<u8>, Cause> {
        loop {
            let byte = self.input.next().transpose();
            self.ended = !matches!(byte, Ok(Some(_)));
            let byte = byte.map_err(|error| Cause::Unreadable(error.to_string()))?;
            // A NUL is padding, even between the two halves of a line's end.
            let is_return = byte == Some(b'\r') || (byte == Some(0) && self.after_return);
            let after_return = mem::replace(&mut self.after_return, is_return);
            match byte {
                Some(b'\n') if after_return => {}
                Some(b'\n' | b'\r') => return Ok(None),
                byte => return Ok(byte),
            }
        }
    }

    fn skip_refused_line(&mut self) -> Result<(), Cause> {
        for _ in 0..MAX_SKIPPED {
            if self.byte_of_line()?.is_none() {
                return Ok(());
            }
        }
        self.abandon();
        Err(Cause::Endless)
    }

    /// Learns the kind of file from the start of its first line that is not blank.
    fn recognise(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        let start = bytes.trim_ascii_start();
        if self.is_page.is_some() || start.is_empty() || (bytes.len() == START && start.len() < 10)
        {
            return Ok(());
        }
        let text = String::from_utf8_lossy(start).to_lowercase();
        self.is_page = Some(MARKUP.iter().any(|tag| text.starts_with(tag)));
        let is_it = |marks: &[&[u8]]| marks.iter().any(|mark| start.starts_with(mark));
        let Some((_, kind)) = NOT_TEXT.iter().find(|(marks, _)| is_it(marks)) else {
            return Ok(());
        };
        self.abandon();
        Err(Cause::NotText(kind))
    }

    fn line(&mut self) -> Result<Option<String>, Cause> {
        if mem::take(&mut self.in_refused_line) {
            self.skip_refused_line()?;
        }
        if self.ended {
            return Ok(None);
        }
        self.number += usize::from(!mem::take(&mut self.in_cut_line));
        let mut bytes = Vec::new();
        while let Some(byte) = self.byte_of_line()? {
            if bytes.len() == MAX_TEXT {
                self.in_refused_line = true;
                return Err(Cause::TooLong);
            }
            bytes.push(byte);
            if bytes.len() == START {
                self.recognise(&bytes)?;
            }
            // A whole page may be on one line, so it comes in pieces, cut between tags if possible.
            let is_long = bytes.len() == MAX_TEXT || (bytes.len() > MAX_TEXT / 2 && byte == b'>');
            if is_long && self.is_page() {
                self.in_cut_line = true;
                break;
            }
        }
        self.recognise(&bytes)?;
        bytes.retain(|&byte| byte != 0);
        Ok(Some(visible(decode(bytes))))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.line().transpose()?;
        let number = self.number;
        Some(match line {
            Ok(text) => Ok(Line { number, text }),
            Err(cause @ (Cause::Unreadable(_) | Cause::NotText(_))) => Err(cause.in_whole_input()),
            Err(cause) => Err(cause.at(number)),
        })
    }
}

/// Drops what copying leaves behind unseen: byte-order marks (one for each file that was joined),
/// zero-width spaces, direction marks, DOS's end mark and terminal colours.
fn visible(text: String) -> String {
    let unseen = |c| {
        matches!(
            c,
            '\u{1a}' | '\u{1b}' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'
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
