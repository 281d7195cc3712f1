//! Real screenshots, from the folder that `MEOWDOKU_CORPUS` names.

use std::{env, fs, path::Path};

use cpu_time::ThreadTime;
use meowdoku_core::{Mark, Puzzle};
use serde_json::{Map, Value};

use crate::{Outcome, describe, judge, read};

#[test]
#[ignore = "needs MEOWDOKU_CORPUS"]
fn corpus_screenshots_give_their_regions_and_marks() {
    let corpus = env::var("MEOWDOKU_CORPUS").expect("MEOWDOKU_CORPUS names the folder");
    let folder = Path::new(&corpus).join("screenshots");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert!(!expected.is_empty());
    let mut misread = Vec::new();
    for (name, board) in expected {
        let rows: Vec<String> = serde_json::from_value(board["rows"].clone()).unwrap();
        let puzzle = Puzzle::from_rows(&rows).unwrap();
        let mark = |letter| match letter {
            'c' => Mark::Cat,
            'x' => Mark::Cross,
            _ => Mark::Empty,
        };
        let marks: Vec<_> = board["marks"].as_str().unwrap().chars().map(mark).collect();
        let file = fs::read(folder.join(&name)).unwrap();
        let start = ThreadTime::now();
        let reading = read(&file);
        println!("{name}: {:.0?} of CPU", start.elapsed());
        if judge(&reading, &puzzle, &marks) != Outcome::Right {
            misread.push(format!("{name}: {}", describe(&reading, &puzzle, &marks)));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}
