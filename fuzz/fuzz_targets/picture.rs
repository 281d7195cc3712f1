//! Any bytes are read as a picture without a panic, and a board found in them is a whole one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use meowdoku_picture::Limits;

const LIMITS: Limits = Limits {
    pixels: 1_000_000,
    ..Limits::FILE
};

fuzz_target!(|bytes: &[u8]| {
    match meowdoku_picture::read(bytes, LIMITS) {
        Ok(reading) => {
            assert_eq!(reading.marks.len(), reading.puzzle.size().pow(2));
            assert!(reading.frame.iter().all(|part| part.is_finite()));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
