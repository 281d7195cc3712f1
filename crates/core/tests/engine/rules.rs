//! Puzzles, conflicts, the win, and the forms that are stored or sent.

use meowdoku_core::{Board, Grade, Mark, Puzzle, Rule, Solution, Square, Technique, Unit};
use serde_json::json;

use crate::boards::{board, puzzle, squares};

const SMALL: &str = "ABCC/AACC/AADC/DDDD";

#[test]
fn labels_do_not_change_a_puzzle() {
    let numbered = [9, 200, 0, 0, 9, 9, 0, 0, 9, 9, 4, 0, 4, 4, 4, 4];
    assert_eq!(Puzzle::from_regions(4, &numbered), Ok(puzzle(SMALL)));
    assert_eq!(puzzle("z🐈ßß/zzßß/zz1ß/1111").rows().join("/"), SMALL);
}

/// Saves hold these ids. The value is that of `printf ABCC/AACC/AADC/DDDD | sha256sum`.
#[test]
fn a_puzzles_id_never_changes() {
    assert_eq!(puzzle(SMALL).id(), "cd937f2694a3d04f");
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    let refusal = |layout: &str| {
        Puzzle::from_rows(&layout.split('/').collect::<Vec<_>>())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal("ABC/ABC/ABC"),
        "size 3 is outside the size limits of 4 to 26"
    );
    assert_eq!(
        refusal(&["A"; 27].join("/")),
        "size 27 is outside the size limits of 4 to 26"
    );
    assert_eq!(
        refusal("ABCD/ABCD/ABC/ABCD"),
        "row 3 has 3 squares, but a puzzle of 4 rows needs 4"
    );
    assert_eq!(
        refusal("ABCD/AB.D/ABCD/ABCD"),
        "row 2, column 3 is in no region"
    );
    assert_eq!(
        refusal("ABCD/ABCD/ABCD/ABCE"),
        "there are 5 regions, but a 4×4 puzzle needs 4"
    );
    assert_eq!(
        Puzzle::from_regions(4, &[0; 15]).unwrap_err().to_string(),
        "15 squares were given, but a 4×4 puzzle has 16"
    );
    assert!(Puzzle::from_regions(usize::MAX, &[]).is_err());
    assert!(Board::with_marks(&puzzle(SMALL), vec![Mark::Empty; 17]).is_err());
}

#[test]
fn regions_are_joined_by_sides_only() {
    assert!(puzzle(SMALL).is_connected());
    assert!(!puzzle("ABBB/CABB/CCCC/DDDD").is_connected());
    assert!(!puzzle("BBBA/ACCC/CCCC/DDDD").is_connected());
}

#[test]
fn conflicts_name_the_rule_and_the_cats() {
    let puzzle = puzzle(SMALL);
    let check = |picture, expected: &[(Rule, &[(u8, u8)])]| {
        let found = board(&puzzle, picture)
            .conflicts()
            .into_iter()
            .map(|conflict| (conflict.rule, conflict.squares));
        let expected = expected.iter().map(|&(rule, cats)| (rule, squares(cats)));
        assert_eq!(
            found.collect::<Vec<_>>(),
            expected.collect::<Vec<_>>(),
            "{picture}"
        );
    };
    check("C.C./..../..../....", &[(Rule::Row, &[(0, 0), (0, 2)])]);
    check("C.../..../..../C...", &[(Rule::Column, &[(0, 0), (3, 0)])]);
    check("C.../..../.C../....", &[(Rule::Region, &[(0, 0), (2, 1)])]);
    check(
        "..C./.C../..../....",
        &[(Rule::Touching, &[(0, 2), (1, 1)])],
    );
    check(
        "CC../..../..../....",
        &[
            (Rule::Row, &[(0, 0), (0, 1)]),
            (Rule::Touching, &[(0, 0), (0, 1)]),
        ],
    );
    check("..../.C../..../...C", &[]);
    check("...C/C.../..../....", &[]);
}

#[test]
fn the_win_goes_by_the_cats_alone() {
    let puzzle = puzzle(SMALL);
    assert!(board(&puzzle, ".C../...C/C.../..C.").is_solved());
    assert!(board(&puzzle, "xCxx/x..C/C.../xxC.").is_solved());
    assert!(!board(&puzzle, ".C../...C/C.../....").is_solved());
    assert!(!board(&puzzle, ".C../...C/C.../C.C.").is_solved());
    assert!(!board(&puzzle, "..C./C.../...C/.C..").is_solved());
}

#[test]
fn a_stated_solution_is_checked() {
    let refusal = |columns: &[u8]| {
        Solution::new(&puzzle(SMALL), columns)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(&[1, 3, 0]), "3 cats were given for 4 rows");
    assert_eq!(
        refusal(&[1, 3, 0, 255]),
        "row 4, column 256 is not on the board"
    );
    assert_eq!(
        refusal(&[2, 0, 3, 1]),
        "two cats share a region (row 1, column 3 and row 3, column 4)"
    );
}

#[test]
fn the_serialised_forms_never_change() {
    let values = (
        Square::new(1, 2),
        Mark::Cross,
        Unit::Column(3),
        Rule::Touching,
        Grade::Expert,
        Technique::DeepWhatIf,
    );
    let sent = json!([[1, 2], "cross", {"kind": "column", "index": 3}, "touching", "expert", "deep-what-if"]);
    assert_eq!(json!(values), sent);
    assert_eq!(values, serde_json::from_value(sent).unwrap());
}

#[test]
fn grades_read_back_from_their_names() {
    for grade in Grade::ALL {
        assert_eq!(json!(grade), grade.to_string());
        assert_eq!(grade.to_string().to_uppercase().parse(), Ok(grade));
    }
    assert!("tricky".parse::<Grade>().is_err());
}
