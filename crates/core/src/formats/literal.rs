//! Finds the lists and records in JSON or a source file, and builds their values.
//!
//! One loose grammar serves every language: any brackets make a list, or a record if they hold
//! keys; commas are optional; and a type or a call before a bracket is dropped. No library takes
//! the union of JSON, JavaScript, Python, numpy, C and Java, but `json5` reads the single values.

use std::mem;

use serde_json::{Map, Value};

use super::error::Cause;
use crate::Puzzle;

/// Values are searched and dropped by recursion, and no puzzle is nested nearly this deep.
const MAX_DEPTH: usize = 32;

const OPENERS: [char; 3] = ['[', '{', '('];

/// Where the first literal on this line opens.
pub(super) fn start(line: &str) -> Option<usize> {
    let mut brackets = line.match_indices(OPENERS).map(|(index, _)| index);
    brackets.find(|&index| opens(&line[..index], &line[index..]))
}

/// Whether no code leads up to a literal that has this text before it.
pub(super) fn stands_alone(before: &str) -> bool {
    let before = before.trim_end();
    before
        .strip_suffix(',')
        .unwrap_or(before)
        .trim_end()
        .is_empty()
}

/// Tells data from an index, a block of code, a heading such as `[Hard] Sunday`, and one row of a
/// printed grid.
fn opens(before: &str, value: &str) -> bool {
    let (code, inside) = (before.trim_end(), value[1..].trim_start());
    let is_joined = before.ends_with(char::is_alphanumeric);
    let is_assigned = code.ends_with('=') || code.ends_with("return") || code.ends_with("default");
    let is_passed = code.ends_with(['(', ':', ',', '!', '&']);
    let nests = inside.is_empty() || inside.starts_with(OPENERS);
    let has_values = nests || inside.starts_with(['"', '\'', '/', '#']);
    let has_more_numbers_than = |count| {
        let mut ends = inside.matches([',', '[', ']']).take(count);
        inside.starts_with(|c: char| c.is_ascii_digit()) && ends.all(|end| end == ",")
    };
    match value.as_bytes()[0] {
        b'(' => nests && (is_assigned || is_joined || (code.is_empty() && inside.contains(')'))),
        b'{' => is_assigned || is_passed || is_joined || code.is_empty() || code.ends_with(']'),
        _ if stands_alone(before) => {
            let is_colour = inside.starts_with('#');
            let is_list = (has_values && !is_colour) || inside.starts_with(']');
            is_list || has_more_numbers_than(*Puzzle::SIZES.end() + 1)
        }
        _ if code.ends_with(':') => has_values || has_more_numbers_than(15),
        _ => is_assigned || (is_passed && (has_values || has_more_numbers_than(1))),
    }
}

/// A literal whose end may not have been read yet.
#[derive(Default)]
pub(super) struct Literal {
    /// The line on which it starts.
    pub line: usize,
    /// Whether it holds what only code does: a bare name, a parenthesis or a statement.
    pub is_code: bool,
    /// The brackets that are open, outermost first.
    groups: Vec<Group>,
    /// How many more are open past [`MAX_DEPTH`], if any ever were.
    too_deep: Option<usize>,
    value: Option<Value>,
    is_table: bool,
    in_comment: bool,
    after_blank_line: bool,
    /// The first characters of the last two tokens.
    last: [char; 2],
}

/// What one pair of brackets holds so far.
#[derive(Default)]
struct Group {
    bracket: char,
    line: usize,
    items: Vec<Value>,
    fields: Map<String, Value>,
    key: Option<String>,
    /// The values since the last comma or key.
    recent: Vec<Value>,
    /// How many of the last of those could be a type or a function, as in `new int[]`.
    names: usize,
}

impl Literal {
    pub fn new(line: usize, text: &str) -> Self {
        let is_table = is_table(text);
        Self {
            line,
            is_table,
            ..Self::default()
        }
    }

    /// Whether this line starts afresh, so that the literal must have been cut short. Without this
    /// one truncated record would swallow the rest of its file.
    pub fn is_interrupted_by(&self, line: &str) -> bool {
        let line = line.trim_end();
        let is_in_list = matches!(self.last, ['}', ','] | ['\0', '[' | '{']);
        let next_record = line.starts_with('{') && line.ends_with('}') && !is_in_list;
        let next_paragraph = self.after_blank_line
            && line.starts_with(char::is_alphanumeric)
            && (line.contains("://") || !line.contains([':', ',', ']']));
        !self.in_comment && (next_record || (self.is_table && is_table(line)) || next_paragraph)
    }

    /// Takes in one line. If the literal ends on it, gives back the rest.
    ///
    /// A list ends early at a record that passes `is_puzzle`, and its later records are literals of
    /// their own, so that it may be of any length.
    pub fn scan<'a>(
        &mut self,
        number: usize,
        line: &'a str,
        is_puzzle: fn(&Value) -> bool,
    ) -> Option<&'a str> {
        self.after_blank_line = line.trim().is_empty();
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let ends_record = first == '}' && !self.in_comment;
            let length = match first {
                _ if self.in_comment => {
                    let end = rest.find("*/");
                    self.in_comment = end.is_none();
                    end.map_or(rest.len(), |end| end + 2)
                }
                '/' if rest.starts_with("/*") => {
                    self.in_comment = true;
                    2
                }
                _ if first == '#' || rest.starts_with("//") => rest.len(),
                _ if rest.starts_with("\"\"\"") || rest.starts_with("'''") => 3,
                _ => self.token(number, first, rest),
            };
            rest = rest[length..].trim_start();
            if let [list] = &self.groups[..]
                && ends_record
                && list.bracket == '['
                && list.recent.last().is_some_and(is_puzzle)
            {
                self.close();
            }
            if self.value.is_some() {
                return Some(rest);
            }
        }
        None
    }

    /// Takes in the token that opens `rest`, and gives its length.
    fn token(&mut self, line: usize, first: char, rest: &str) -> usize {
        self.last = [self.last[1], first];
        let length = match first {
            '"' | '\'' => string_length(rest),
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        self.is_code |= matches!(first, '(' | ';' | '=');
        match (first, self.groups.last_mut()) {
            ('[' | '{' | '(', _) => self.open(first, line),
            (']' | '}' | ')', _) => self.close(),
            // This is a block of statements, and the next one is read afresh.
            (';', Some(group)) if group.bracket == '{' => self.close_all(),
            (',' | ';' | '|', Some(group)) => group.end_item(),
            (':' | '=', Some(group)) => group.take_key(),
            ('"' | '\'', Some(group)) => group.push(scalar(&rest[..length]), false),
            (_, Some(group)) if is_in_word(first) => {
                let value = scalar(&rest[..length]);
                let is_name = value.is_string();
                self.is_code |= is_name;
                group.push(value, is_name);
            }
            _ => {}
        }
        length
    }

    fn open(&mut self, bracket: char, line: usize) {
        if self.groups.len() == MAX_DEPTH {
            *self.too_deep.get_or_insert(0) += 1;
            return;
        }
        if let Some(outer) = self.groups.last_mut() {
            let names = mem::take(&mut outer.names);
            outer.recent.truncate(outer.recent.len() - names);
        }
        self.groups.push(Group {
            bracket,
            line,
            ..Group::default()
        });
    }

    fn close(&mut self) {
        if let Some(depth @ 1..) = &mut self.too_deep {
            *depth -= 1;
            return;
        }
        let Some(group) = self.groups.pop() else {
            return;
        };
        let line = group.line;
        let value = group.into_value();
        if let [list] = &self.groups[..]
            && (list.bracket == '[' && list.items.is_empty() && value.is_object())
        {
            self.line = line;
        }
        let is_name = value.as_array().is_some_and(Vec::is_empty);
        match self.groups.last_mut() {
            Some(outer) => outer.push(value, is_name),
            None => self.value = Some(value),
        }
    }

    fn close_all(&mut self) {
        while !self.groups.is_empty() {
            self.close();
        }
    }

    /// As much of the value as was read, and what is wrong with its text.
    pub fn finish(&mut self) -> (Value, Option<Cause>) {
        let problem = match (&self.value, self.too_deep) {
            (None, _) => Some("a bracket or a string is never closed"),
            (_, Some(_)) => Some("it is nested too deeply"),
            _ => None,
        };
        let line = self.line;
        self.close_all();
        let fault = problem.map(|problem| Cause::Syntax { line, problem });
        (self.value.take().unwrap_or_default(), fault)
    }
}

impl Group {
    fn push(&mut self, value: Value, is_name: bool) {
        self.recent.push(value);
        self.names = if is_name { self.names + 1 } else { 0 };
    }

    /// What follows a field's value, such as `as const`, is dropped.
    fn end_item(&mut self) {
        self.names = 0;
        let mut values = self.recent.drain(..);
        match self.key.take() {
            Some(key) => self.fields.extend(values.next().map(|value| (key, value))),
            None => self.items.extend(values),
        }
    }

    fn take_key(&mut self) {
        let key = match self.recent.pop() {
            Some(Value::String(key)) => key,
            Some(Value::Number(key)) => key.to_string(),
            // A tuple as a key may itself be large, and only has to differ from the other keys.
            _ => format!("#{}", self.fields.len()),
        };
        self.end_item();
        self.key = Some(key);
    }

    fn into_value(mut self) -> Value {
        self.end_item();
        match (self.bracket, self.fields.is_empty()) {
            ('(', true) if self.items.len() == 1 => self.items.remove(0),
            (_, true) => Value::Array(self.items),
            // The other arguments of a call that also has named ones.
            (_, false) => {
                let keys = (0..).map(|index| format!("({index:05})"));
                self.fields.extend(keys.zip(self.items));
                Value::Object(self.fields)
            }
        }
    }
}

fn is_table(text: &str) -> bool {
    text.starts_with("[[") && !text.starts_with("[[[")
}

fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && (!c.is_ascii_punctuation() || "_$.-+".contains(c))
}

/// A string, a number or a bare name. Source files name constants, and each stands for itself.
fn scalar(token: &str) -> Value {
    let is_quoted = token.starts_with(['"', '\'']);
    match token {
        "None" | "null" | "nil" | "undefined" => Value::Null,
        "true" | "false" => Value::Bool(token == "true"),
        _ if is_quoted || token.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            // The strict parser is the faster one.
            let value = serde_json::from_str(token).or_else(|_| json5::from_str(token));
            value.unwrap_or_else(|_| token.trim_matches(['"', '\'']).into())
        }
        _ => token.into(),
    }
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
