//! Any bytes are read without a panic, and any puzzle found in them reads back from every format.

#![no_main]

use libfuzzer_sys::fuzz_target;
use meowdoku_core::formats::{self, Format};

fuzz_target!(|bytes: &[u8]| {
    let entries: Vec<_> = formats::read(bytes).collect();
    assert!(!entries.is_empty());
    for error in entries.iter().filter_map(|entry| entry.as_ref().err()) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    for entry in entries.into_iter().flatten() {
        for format in [Format::Grid, Format::Json, Format::Puzzlink, Format::Sbn] {
            let Ok(text) = formats::write(&entry.puzzle, entry.title.as_deref(), format) else {
                assert!(!entry.puzzle.is_connected());
                continue;
            };
            let puzzles = formats::parse(&text).map(|entry| entry.unwrap().puzzle);
            assert!(puzzles.eq([entry.puzzle.clone()]), "{text}");
        }
    }
});
