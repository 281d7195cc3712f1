//! Finds where a JSON or JavaScript literal starts and ends, and parses it.
//!
//! The scanner knows only brackets, strings and comments. That is enough to cut one value out of a
//! stream or a source file, and leaves the grammar to `serde_json` and `json5`.

use serde_json::Value;

use super::error::Cause;
use super::json::REGION_KEYS;
use crate::Puzzle;

/// The parsers recurse, and no puzzle is nested nearly this deep.
const MAX_DEPTH: usize = 32;

/// A literal whose end may not have been read yet.
pub(super) struct Literal {
    /// The line on which it starts.
    pub line: usize,
    /// The text so far, with its line breaks, without comments, and with bare words in quotes.
    text: String,
    /// The length of `text` without the blank space at its end, which may be many lines.
    filled: usize,
    depth: usize,
    deepest: usize,
    in_comment: bool,
}

/// Where a literal opens on this line: at its start, or after `=`, a keyword or a regions key.
pub(super) fn start(line: &str) -> Option<usize> {
    let start = line.find(['{', '['])?;
    let (before, value) = (line[..start].trim(), line[start..].trim_end());
    let key = before
        .strip_suffix(':')
        .map(|key| key.trim_matches(['"', '\'']));
    let is_code = before.ends_with('=')
        || matches!(before, "export default" | "return")
        || key.is_some_and(|key| REGION_KEYS.contains(&key));
    let is_alone = matches!(before, "" | ",") && (value.starts_with('{') || opens_list(value));
    (is_code || is_alone).then_some(start)
}

/// Tells a list from a heading such as `[Hard] Sunday`, and from one row of a printed grid.
fn opens_list(value: &str) -> bool {
    let inside = value[1..].trim_start();
    if inside.is_empty() || inside.starts_with(['[', ']', '{', '"', '\'', '/']) {
        return true;
    }
    let (items, is_closed) = (inside.split(',').count(), inside.contains(']'));
    let is_short = items <= Puzzle::SIZES.end() + 1;
    inside.starts_with(|c: char| c.is_ascii_digit()) && !(is_closed && is_short)
}

impl Literal {
    pub fn new(line: usize) -> Self {
        Self {
            line,
            text: String::new(),
            filled: 0,
            depth: 0,
            deepest: 0,
            in_comment: false,
        }
    }

    /// Whether this line starts afresh, so that the literal must have been cut short. Without this
    /// one truncated record would swallow the rest of its file.
    pub fn is_interrupted_by(&self, line: &str) -> bool {
        let (so_far, line) = (&self.text[..self.filled], line.trim_end());
        let is_in_list = so_far.ends_with("},") || so_far == "[";
        let next_object = line.starts_with('{') && line.ends_with('}') && !is_in_list;
        let is_table = |text: &str| text.starts_with("[[") && !text.starts_with("[[[");
        let next_table = is_table(so_far) && is_table(line);
        let next_paragraph = self.text.ends_with("\n\n")
            && line.starts_with(char::is_alphanumeric)
            && (line.contains("://") || !line.contains([':', ',', ']']));
        !self.in_comment && (next_object || next_table || next_paragraph)
    }

    /// Takes in one line. If the literal ends on it, gives back the rest.
    pub fn scan<'a>(&mut self, number: usize, line: &'a str) -> Option<&'a str> {
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let length = match first {
                _ if self.in_comment => self.skip_comment(rest),
                '/' if rest.starts_with("//") => rest.len(),
                '/' if rest.starts_with("/*") => {
                    self.in_comment = true;
                    2
                }
                '"' | '\'' => self.keep(&rest[..string_length(rest)]),
                '{' | '[' => self.open(first, number),
                '}' | ']' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.keep(&rest[..1]);
                    if self.depth == 0 {
                        return Some(&rest[1..]);
                    }
                    1
                }
                _ if is_in_word(first) => self.word(rest),
                _ => self.keep(&rest[..first.len_utf8()]),
            };
            rest = &rest[length..];
        }
        let last_line = self.text.rfind('\n').map_or(0, |end| end + 1);
        if !self.text[last_line..].trim().is_empty() {
            self.filled = self.text.trim_end().len();
        }
        self.text.push('\n');
        None
    }

    fn keep(&mut self, text: &str) -> usize {
        self.text.push_str(text);
        text.len()
    }

    fn skip_comment(&mut self, rest: &str) -> usize {
        let end = rest.find("*/");
        self.in_comment = end.is_none();
        end.map_or(rest.len(), |end| end + 2)
    }

    fn open(&mut self, bracket: char, number: usize) -> usize {
        // A list of objects is taken one object at a time, so that it may be of any length.
        if bracket == '{' && self.depth == 1 && self.text.trim_end() == "[" {
            *self = Self::new(number);
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        self.text.push(bracket);
        1
    }

    /// Source files name constants where JSON has only values. Each is read as its name.
    fn word(&mut self, rest: &str) -> usize {
        let word = &rest[..rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())];
        let is_value = word.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            || matches!(word, "true" | "false" | "null" | "NaN" | "Infinity");
        let quote = if is_value { "" } else { "\"" };
        self.text.extend([quote, word, quote]);
        word.len()
    }

    pub fn parse(&self) -> Result<Value, Cause> {
        let syntax = |offset, problem: &str| Cause::Syntax {
            line: self.line + offset,
            problem: problem.to_owned(),
        };
        if self.depth > 0 {
            return Err(syntax(0, "a bracket or a string is never closed"));
        }
        if self.deepest > MAX_DEPTH {
            return Err(syntax(0, "it is nested too deeply"));
        }
        // The strict parser is the faster one, and the lenient one gives the verdict.
        let strict = serde_json::from_str(&self.text);
        strict
            .or_else(|_| json5::from_str(&self.text))
            .map_err(|error| {
                let problem = error
                    .code()
                    .map_or("a bad value".into(), |code| code.to_string());
                syntax(error.position().map_or(0, |at| at.line), &problem)
            })
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '.')
}

/// The length of the string that opens the text. One that is not closed ends with its line.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut index = 1;
    while let Some(&byte) = bytes.get(index) {
        if byte == bytes[0] {
            return index + 1;
        }
        index += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}
