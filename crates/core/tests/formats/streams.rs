//! Inputs of any length: how far ahead the reader goes, and what it does with too much.

use std::cell::Cell;
use std::io::{self, Read};

use super::*;

const TOO_LONG: &str = "one puzzle's text is too long: the limit is 64 KiB";

/// The same text for ever, counting the bytes that were taken.
struct Endless<'a>(&'a str, &'a Cell<usize>);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(text, taken) = self;
        for byte in buffer.iter_mut() {
            *byte = text.as_bytes()[taken.replace(taken.get() + 1) % text.len()];
        }
        Ok(buffer.len())
    }
}

#[test]
fn the_reader_never_gets_far_ahead_of_its_puzzles() {
    for text in [
        format!("{GRID}\n"),
        format!("A title\n{GRID}"),
        format!("{}\n", ROWS.concat()),
        format!("{{\"rows\":{ROWS:?}}}\n"),
    ] {
        let taken = Cell::new(0);
        for (count, entry) in formats::read(Endless(&text, &taken)).take(6000).enumerate() {
            assert_eq!(entry.unwrap().puzzle.rows(), ROWS);
            assert!(taken.get() < count * text.len() + 80 * 1024, "{text}");
        }
    }
}

#[test]
fn an_endless_puzzle_is_refused_as_soon_as_it_passes_the_limit() {
    for text in ["A", "AABB\n", "[\n0,\n"] {
        let taken = Cell::new(0);
        let first = formats::read(Endless(text, &taken)).next().unwrap();
        assert_eq!(first.unwrap_err().to_string(), TOO_LONG);
        assert!(taken.get() < 80 * 1024);
    }
}

#[test]
fn the_reader_gives_up_on_a_text_that_never_ends() {
    for text in ["A".to_owned(), "A".repeat(40_000) + "://\n"] {
        let errors = formats::read(Endless(&text, &Cell::new(0)))
            .map(|entry| entry.unwrap_err().to_string())
            .collect::<Vec<_>>();
        assert_eq!(
            errors,
            [
                TOO_LONG,
                "stopped reading: the text that is too long shows no sign of ending"
            ]
        );
    }
}

#[test]
fn the_puzzles_after_an_overlong_one_are_read() {
    for long in [
        "A".repeat(200_000),
        "AABB\n".repeat(40_000),
        format!("{{\"rows\": [\n{}]}}", "  [0, 0],\n".repeat(20_000)),
    ] {
        check(
            format!("{GRID}\n{long}\n\n{SMALL_GRID}"),
            &[BOARD, TOO_LONG, SMALL],
        );
    }
}

#[test]
fn a_failed_read_is_the_last_item() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let entries: Vec<_> = formats::read(GRID.as_bytes().chain(Failing)).collect();
    let [Ok(_), Err(error)] = &entries[..] else {
        panic!("{entries:?}");
    };
    assert_eq!(
        error.to_string(),
        "could not read the input: the disk is gone"
    );
}

#[test]
fn an_error_knows_the_line_on_which_its_puzzle_starts() {
    let text = format!("{GRID}\r\n# next\r\n{}", GRID.replace('E', "."));
    assert_eq!(
        formats::parse(&text).nth(1).unwrap().unwrap_err().line(),
        Some(8)
    );
}
