//! JSON, JSON Lines and literals in JavaScript source.

use super::*;

fn nested() -> String {
    format!("[[{}]]", spelled(NUMBERS, ", ").join("],\n["))
}

fn record() -> String {
    format!(r#"{{"rows":{ROWS:?}}}"#)
}

#[test]
fn each_shape_is_read_bare_or_under_any_key() {
    let words = ["\"red\"", "\"sky\"", "\"lime\"", "\"rose\"", "\"sand\""];
    let shapes = [
        nested(),
        format!("{ROWS:?}"),
        format!("{ROWS:#?}"),
        format!("{:?}", spelled(NUMBERS, " ")),
        format!("[{}]", spelled(NUMBERS, ",").join(",")),
        format!("[{}]", spelled(NUMBERS, ",").join(",\n")),
        format!("[{}]", spelled(words, ",").join(",")),
        format!("[[{}]]", spelled(words, ",").join("],[")),
    ];
    for shape in shapes {
        check(&shape, &[BOARD]);
        for key in ["rows", "areas", "regions", "colorRegions"] {
            check(format!("{{\"size\": 5, \"{key}\": {shape}}}"), &[BOARD]);
        }
    }
    check(
        format!("{{rows: 5, columns: 5, regions: {}}}", nested()),
        &[BOARD],
    );
}

#[test]
fn a_puzzle_is_found_in_a_source_file() {
    let source = format!(
        "import {{\n  moss,\n  brass,\n}} from './paints';

        const order = [3, 1, 2];
        const paints = ['#fff', '#000'];
        export const level: Level = {{
          name: 'Kit\\'s [nap]', // a bracket in a comment: ]
          /* and another: }}
          */
          paints: {{ A: moss, B: paints.brass }},
          areas: {},
          bombs: [1, 3, 0, 2, 4,],
        }};
        export default level;",
        nested()
    );
    check(&source, &[BOARD]);
    assert_eq!(only(&source).title.unwrap(), "Kit's [nap]");
}

#[test]
fn many_puzzles_may_be_lines_a_list_or_a_field() {
    let (record, table) = (record(), nested());
    for text in [
        format!("{record}\n{record}\n"),
        format!("{record}{record}"),
        format!("[{record},{record}]"),
        format!("[\n{record},\n{record}\n]"),
        format!("{{\"levels\": [\n{record},\n{record}\n]}}"),
        format!("[{table},{table}]"),
    ] {
        check(text, &[BOARD, BOARD]);
    }
}

#[test]
fn a_record_cut_short_anywhere_costs_only_itself() {
    for record in [record(), nested().replace('\n', "")] {
        for length in 3..record.len() {
            let found = outcomes(format!(
                "{record}\n{}\n{record}\n{record}",
                &record[..length]
            ));
            let unclosed = "not valid JSON at line 2: a bracket or a string is never closed";
            assert_eq!(
                found,
                [BOARD, unclosed, BOARD, BOARD],
                "{}",
                &record[..length]
            );
        }
    }
    assert_eq!(outcomes(format!("{{\"rows\": [\n\n{GRID}"))[1..], [BOARD]);
}

#[test]
fn what_a_record_states_is_checked() {
    let wrong = "the stated answer breaks the rules";
    let cases = [
        (r#""solution": [1, 3, 0, 2, 4]"#, BOARD),
        (r#""solution": null, "size": "5", "stars": 1.0"#, BOARD),
        (r#""solution": [0, 1, 2, 3, 4]"#, wrong),
        (r#""bombs": [2, 4, 1, 3, 5]"#, wrong),
        (r#""bombs": [1, 3]"#, wrong),
        (
            r#""solution": [1, 3, 0, 2, 260]"#,
            "the stated answer is not a list",
        ),
        (r#""size": 6"#, "the stated size is 6, but the grid is 5×5"),
        (r#""stars": 2"#, TWO_STARS),
        (r#""star_count": 2"#, TWO_STARS),
        (r#""starsPerRow": 2"#, TWO_STARS),
        (r#""starsEarned": 3"#, BOARD),
    ];
    for (fields, expected) in cases {
        let found = outcomes(format!(r#"{{"rows": {ROWS:?}, {fields}}}"#));
        assert!(
            found.len() == 1 && found[0].starts_with(expected),
            "{fields}: {found:?}"
        );
    }
}

#[test]
fn a_faulty_literal_is_refused_by_cause_and_place() {
    let cases = [
        (
            nested().replacen('0', "null", 1),
            "row 1, column 1 is in no region",
        ),
        (
            nested().replacen("2, 2, ", "2, ", 1),
            "row 3 has 4 squares, the others have 5",
        ),
        (
            nested().replacen("2, 2, ", "2, true, ", 1),
            "row 3 of the JSON is not",
        ),
        (
            record().replace("CCDBB", "CCDB"),
            "row 3 has 4 squares, the others have 5",
        ),
        ("{areas: [0, 0, 1]}".to_owned(), "a list of 3 labels"),
        ("[]".to_owned(), "no puzzle found"),
        (
            "[".repeat(9000) + &"]".repeat(9000),
            "not valid JSON at line 1: it is nested too deeply",
        ),
    ];
    for (text, expected) in cases {
        let found = outcomes(&text);
        assert!(
            found.len() == 1 && found[0].starts_with(expected),
            "{text}: {found:?}"
        );
    }
}
