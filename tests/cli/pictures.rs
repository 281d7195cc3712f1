//! Screenshots as the input of `check`, `solve` and `convert`.

#[path = "../support/picture.rs"]
mod picture;

use std::fs;

use serde_json::json;

use super::*;

const ROWS: &str = "ABCC AACC AADC DDDD";
const EMPTY: &str = ".... .... .... ....";

/// Runs a command on a file whose name does not say what it is.
fn run_on(mut command: Command, file: &[u8]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shot.txt"), file).unwrap();
    finish(command.current_dir(&folder).arg("shot.txt"), "")
}

#[test]
fn a_picture_is_known_by_its_content_and_gives_its_marks() {
    let file = picture::tiles(ROWS, "xc.. .... .... c..x");
    let checked = run_on(meowdoku("check --json"), &file);
    let mut expected = run("check --json", ONE).json();
    expected[0]["marks"] = json!("xc..........c..x");
    expected[0]["doubtful"] = json!([]);
    assert_eq!((checked.status, checked.json()), (0, expected));

    let solved = run_on(meowdoku("solve"), &file).stdout;
    assert!(
        solved.contains("ABCC  # . @ . .\n") && solved.contains("# x @ . .\n"),
        "{solved}"
    );
    assert_eq!(run("convert --to grid", &solved).stdout, ONE);
    let converted = run_on(meowdoku("convert --to grid"), &file);
    assert_eq!(
        (converted.status, &*converted.stdout, &*converted.stderr),
        (0, ONE, "")
    );
}

#[test]
fn a_doubt_or_a_lack_of_one_solution_is_said_and_sets_the_status() {
    for (rows, cause) in [
        ("ABCC AACC AADC DEDD", "row 4, column 2"),
        (
            "AAAA BBBB CCCC DDDD",
            "two solutions differ at row 1, column",
        ),
        ("ABCC CCCC CCCC DDDD", "it has no solution"),
    ] {
        for command in ["check", "check --json", "convert --to grid"] {
            let Outcome { status, stderr, .. } =
                run_on(meowdoku(command), &picture::tiles(rows, EMPTY));
            assert_eq!(status, 1, "{command} {rows}");
            assert!(
                stderr.starts_with("shot.txt: the picture may be misread"),
                "{stderr}"
            );
            assert!(stderr.contains(cause), "{stderr}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn pictures_at_and_past_the_limits_are_answered_under_a_memory_cap() {
    let mut long = picture::blank(8, 8);
    long.resize((64 << 20) + 1, 0);
    for (file, cause) in [
        (picture::blank(8000, 5000), "no board was found"),
        (
            picture::blank(16000, 12000),
            "16000×12000, past the limit of 40 million pixels",
        ),
        (long, "larger than the limit of 64 MiB"),
    ] {
        let mut capped = Command::new("sh");
        capped.args([
            "-c",
            r#"ulimit -d 500000 && exec "$0" check "$1""#,
            env!("CARGO_BIN_EXE_meowdoku"),
        ]);
        capped
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let Outcome { status, stderr, .. } = run_on(capped, &file);
        assert!(status == 2 && stderr.contains(cause), "{status}: {stderr}");
    }
}
