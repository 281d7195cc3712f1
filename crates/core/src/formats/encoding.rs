//! Bytes to text. The library reads UTF-8 and marked UTF-16. The first release also read UTF-16 with no
//! byte-order mark and lines of Latin-1, so those two cases are promised, and no other is guessed at.

use std::io::{self, Cursor, Read};

use encoding_rs::WINDOWS_1252;

/// Gives UTF-16 the byte-order mark that it lacks. It shows by the zero beside its first letter.
pub(super) struct Marked<R> {
    start: Option<Cursor<Vec<u8>>>,
    rest: R,
}

impl<R> Marked<R> {
    pub fn new(rest: R) -> Self {
        Self { start: None, rest }
    }
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = match &mut self.start {
            Some(start) => start,
            None => {
                let mut start = Vec::new();
                self.rest.by_ref().take(2).read_to_end(&mut start)?;
                self.start.insert(Cursor::new(match start[..] {
                    [low @ 1..=255, 0] => vec![0xff, 0xfe, low, 0],
                    [0, low @ 1..=255] => vec![0xfe, 0xff, 0, low],
                    _ => start,
                }))
            }
        };
        start.chain(&mut self.rest).read(buffer)
    }
}

/// Each line is decoded by itself, since files in different encodings get joined.
pub(super) fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line).unwrap_or_else(|other| {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(other.as_bytes());
        text.into_owned()
    })
}
