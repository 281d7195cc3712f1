//! Boards that other people made, from the folder that `MEOWDOKU_CORPUS` names.

use std::path::Path;

use meowdoku_core::{Board, Grade, Puzzle, Solutions, Technique, grade, solve, steps};
use serde::Deserialize;

use crate::soundness::check_reason;

#[derive(Debug, Deserialize)]
struct Listed {
    rows: Vec<String>,
    connected: bool,
    solutions: u8,
    solution: Option<Vec<u8>>,
    hardest: Option<Technique>,
    grade: Option<Grade>,
}

fn read(name: &str) -> String {
    let folder = std::env::var("MEOWDOKU_CORPUS").expect("MEOWDOKU_CORPUS names the corpus folder");
    std::fs::read_to_string(Path::new(&folder).join(name)).unwrap()
}

fn community() -> Vec<Listed> {
    let listed: Vec<Listed> = read("community.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!listed.is_empty());
    listed
}

fn check_solutions(listed: &Listed) {
    let puzzle = Puzzle::from_rows(&listed.rows).unwrap();
    let (count, columns) = match solve(&puzzle).unwrap() {
        Solutions::None => (0, None),
        Solutions::One(only) => (1, Some(only.columns().to_vec())),
        Solutions::Many(..) => (2, None),
    };
    assert_eq!(
        (count, &columns),
        (listed.solutions, &listed.solution),
        "{puzzle:?}"
    );
    assert_eq!(puzzle.is_connected(), listed.connected, "{puzzle:?}");
}

#[test]
#[ignore = "needs MEOWDOKU_CORPUS"]
fn corpus_boards_have_the_listed_solutions() {
    community().iter().for_each(check_solutions);
}

#[test]
#[ignore = "needs MEOWDOKU_CORPUS"]
fn corpus_large_boards_are_settled() {
    let expected: serde_json::Value = serde_json::from_str(&read("inputs/expected.json")).unwrap();
    for name in ["large-21.txt", "large-25.txt"] {
        check_solutions(&Listed::deserialize(&expected[name][0]).unwrap());
    }
}

#[test]
#[ignore = "needs MEOWDOKU_CORPUS"]
fn corpus_steps_finish_with_the_listed_technique_or_stop_honestly() {
    for listed in community() {
        let puzzle = Puzzle::from_rows(&listed.rows).unwrap();
        let mut board = Board::new(&puzzle);
        let mut hardest = None;
        for step in steps(&puzzle) {
            check_reason(&board, &step);
            hardest = hardest.max(Some(step.technique));
            board.apply(&step);
        }
        assert_eq!(board.is_solved(), listed.solutions == 1, "{puzzle:?}");
        assert_eq!(
            hardest.filter(|_| board.is_solved()),
            listed.hardest,
            "{puzzle:?}"
        );
        assert_eq!(grade(&puzzle), listed.grade, "{puzzle:?}");
    }
}
