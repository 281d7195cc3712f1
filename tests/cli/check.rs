//! `check` and `solve`.

use std::fs;

use serde_json::json;

use super::*;

#[test]
fn json_is_one_documented_line_for_each_puzzle() {
    let expected = r#"{"size":4,"rows":["ABCC","AACC","AADC","DDDD"],"connected":true,"solutions":1,"solution":[1,3,0,2],"grade":"easy"}
{"error":"row 3 has 3 squares, the others have 4"}
{"size":4,"rows":["AAAA","BBBB","CCCC","DDDD"],"connected":true,"solutions":2,"solution":null,"grade":null}
{"size":4,"rows":["ABCC","CCCC","CCCC","DDDD"],"connected":true,"solutions":0,"solution":null,"grade":null}
"#;
    for command in ["check --json", "check - --json", "solve --json"] {
        let outcome = run(command, &[ONE, RAGGED, MANY, NONE].join("\n"));
        assert_eq!((&outcome.stdout[..], &outcome.stderr[..]), (expected, ""));
    }
}

#[test]
fn the_status_is_the_worst_that_any_puzzle_gave() {
    let cases: [(&[&str], i32); 6] = [
        (&[ONE, DISCONNECTED], 0),
        (&[MANY, ONE], 1),
        (&[ONE, NONE], 1),
        (&[RAGGED, MANY, ONE], 2),
        (&[MANY, RAGGED], 2),
        (&[], 2),
    ];
    for (puzzles, status) in cases {
        for command in ["check", "check --json", "solve --steps"] {
            assert_eq!(
                run(command, &puzzles.join("\n")).status,
                status,
                "{command} {puzzles:?}"
            );
        }
    }
}

#[test]
fn a_missing_file_is_named_and_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.txt"), [ONE, RAGGED].join("\n")).unwrap();
    let within = |arguments| finish(meowdoku(arguments).current_dir(&folder), MANY);

    let lines = within("check gone.txt two.txt - --json").json();
    assert!(
        lines[0]["error"]
            .as_str()
            .unwrap()
            .starts_with("could not open gone.txt")
    );
    assert_eq!(
        (lines.len(), &lines[1]["solutions"], &lines[3]["solutions"]),
        (4, &json!(1), &json!(2))
    );
    assert_eq!(
        within("check two.txt").stderr,
        "two.txt:6: row 3 has 3 squares, the others have 4\n"
    );
}

#[test]
fn a_disconnected_region_is_accepted_and_reported() {
    assert_eq!(
        run("check --json", DISCONNECTED).json()[0]["connected"],
        false
    );
    assert!(
        run("check", DISCONNECTED)
            .stdout
            .contains("a region is disconnected")
    );
}

#[test]
fn solve_shows_the_cats_and_check_does_not() {
    let input = format!("Nap\n{ONE}");
    let heading = "# stdin:2: 4×4, one solution, easy\nNap\n";
    let solved = "ABCC  # . @ . .\nAACC  # . . . @\nAADC  # @ . . .\nDDDD  # . . @ .\n";
    assert_eq!(run("check", &input).stdout, format!("{heading}{ONE}\n"));
    assert_eq!(run("solve", &input).stdout, format!("{heading}{solved}\n"));
}

#[test]
fn what_is_drawn_in_a_pipe_reads_back() {
    let input = [ONE, MANY, NONE, DISCONNECTED].join("\nA title\n");
    for command in ["check", "solve", "solve --steps"] {
        let drawn = run(command, &input).stdout;
        assert_eq!(
            run("convert --to json", &drawn).stdout,
            run("convert --to json", &input).stdout
        );
    }
}

#[test]
fn steps_place_every_cat_or_stop_honestly() {
    let lines = run("solve --steps --json", &[ONE, MANY].join("\n")).json();
    let cats = |line: &Value| -> Vec<(u8, u8)> {
        let steps = line["steps"].as_array().unwrap().iter();
        let mut cats: Vec<_> = steps
            .flat_map(|step| serde_json::from_value::<Vec<_>>(step["cats"].clone()).unwrap())
            .collect();
        cats.sort_unstable();
        cats
    };
    assert_eq!(cats(&lines[0]), [(0, 1), (1, 3), (2, 0), (3, 2)]);
    assert_eq!(cats(&lines[1]), []);
    let first = &lines[0]["steps"][0];
    assert_eq!(
        (&first["technique"], &first["crosses"]),
        (&json!("single"), &json!([]))
    );
    assert!(first["reason"].is_object());

    assert!(
        run("solve --steps", ONE)
            .stdout
            .contains(first["text"].as_str().unwrap())
    );
    assert!(
        run("solve --steps", MANY)
            .stdout
            .ends_with("# No further step was found.\n\n")
    );
}

#[test]
fn colour_shows_a_cat_in_each_row_and_passes_on_no_escape_code_of_the_input() {
    let input = format!("Nap\u{1b}]0;renamed\u{7}\n{ONE}");
    let drawn = finish(meowdoku("solve").env("CLICOLOR_FORCE", "1"), &input).stdout;
    assert!(drawn.contains("\u{1b}[48;"));
    assert_eq!(drawn.lines().filter(|line| line.contains("^.^")).count(), 4);
    assert!(!drawn.contains("\u{1b}]") && !drawn.contains('\u{7}'));
}
