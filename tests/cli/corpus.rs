//! The commands against other people's puzzles, in the folder that `MEOWDOKU_CORPUS` names.
//!
//! It holds `community.jsonl`, with the fields of `check --json`, and `inputs/` and `more-inputs/`,
//! where `expected.json` gives the results of each file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use super::*;

fn corpus() -> PathBuf {
    env::var_os("MEOWDOKU_CORPUS")
        .expect("MEOWDOKU_CORPUS should name the corpus folder")
        .into()
}

/// The corpus words a cause in its own way: its numbers and most of its longer words must appear.
fn names_cause(message: &str, cause: &str) -> bool {
    let numbers = cause
        .split(|c: char| !c.is_ascii_digit())
        .all(|number| message.contains(number));
    let words: Vec<_> = cause
        .split([' ', ','])
        .filter(|word| word.len() > 3)
        .collect();
    let found = words.iter().filter(|word| message.contains(**word)).count();
    numbers && found * 2 >= words.len()
}

#[test]
#[ignore = "needs a corpus folder named by MEOWDOKU_CORPUS"]
fn corpus_files_give_their_expected_results() {
    let inputs = corpus().join("inputs");
    let expected = fs::read_to_string(inputs.join("expected.json")).unwrap();
    let expected: BTreeMap<String, Vec<BTreeMap<String, Value>>> =
        serde_json::from_str(&expected).unwrap();
    assert!(!expected.is_empty());
    for (file, puzzles) in expected {
        let lines = finish(meowdoku("check --json").arg(inputs.join(&file)), "").json();
        assert_eq!(lines.len(), puzzles.len(), "{file}: {lines:?}");
        for (line, puzzle) in lines.iter().zip(puzzles) {
            for (field, value) in puzzle {
                let agrees = match (&field[..], line[&field].as_str()) {
                    ("error", Some(message)) => names_cause(message, value.as_str().unwrap()),
                    _ => line[&field] == value,
                };
                assert!(agrees, "{file}: expected {field} {value} in {line}");
            }
        }
    }
}

#[test]
#[ignore = "needs a corpus folder named by MEOWDOKU_CORPUS"]
fn corpus_files_in_further_forms_give_one_result_each() {
    let inputs = corpus().join("more-inputs");
    let expected = fs::read_to_string(inputs.join("expected.json")).unwrap();
    let expected: BTreeMap<String, Value> = serde_json::from_str(&expected).unwrap();
    assert!(!expected.is_empty());
    for (file, wanted) in expected {
        let lines = finish(meowdoku("check --json").arg(inputs.join(&file)), "").json();
        assert_eq!(lines.len(), 1, "{file}: {lines:?}");
        let cause = wanted["error"].as_str().or(wanted["or_error"].as_str());
        let agrees = match lines[0]["error"].as_str() {
            Some(message) => cause.is_some_and(|cause| names_cause(message, cause)),
            None => lines[0]["rows"] == wanted["rows"],
        };
        assert!(agrees, "{file}: expected {wanted}, found {}", lines[0]);
    }
}

#[test]
#[ignore = "needs a corpus folder named by MEOWDOKU_CORPUS"]
fn corpus_boards_check_the_same_in_every_format() {
    let text = fs::read_to_string(corpus().join("community.jsonl")).unwrap();
    let boards = json_lines(&text);
    assert!(!boards.is_empty());
    for (format, only_connected) in [
        ("grid", false),
        ("json", false),
        ("puzzlink", true),
        ("sbn", true),
    ] {
        let written = run(&format!("convert --to {format}"), &text).stdout;
        let lines = run("check --json", &written).json();
        let expected: Vec<_> = boards
            .iter()
            .filter(|board| !only_connected || board["connected"] == true)
            .collect();
        assert_eq!(lines.len(), expected.len(), "{format}");
        for (line, board) in lines.iter().zip(expected) {
            for field in [
                "size",
                "rows",
                "connected",
                "solutions",
                "solution",
                "grade",
            ] {
                assert_eq!(
                    line[field], board[field],
                    "{field} of {} as {format}",
                    board["id"]
                );
            }
        }
    }
}
