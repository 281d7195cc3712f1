//! `convert`.

use super::*;

#[test]
fn many_puzzles_read_back_from_each_format() {
    let input = [ONE, MANY, NONE].join("\n");
    for format in ["grid", "json", "puzzlink", "sbn"] {
        let written = run(&format!("convert --to {format}"), &input);
        assert_eq!(written.status, 0);
        assert_eq!(run("convert --to grid", &written.stdout).stdout, input);
    }
}

#[test]
fn a_title_survives_json() {
    let input = format!("\"Tom\" & <Kit>\n{ONE}");
    assert_eq!(
        run(
            "convert --to grid",
            &run("convert --to json", &input).stdout
        )
        .stdout,
        input
    );
}

#[test]
fn a_puzzle_that_cannot_be_written_is_refused_alone() {
    for format in ["puzzlink", "sbn"] {
        let outcome = run(
            &format!("convert --to {format}"),
            &[DISCONNECTED, ONE].join("\n"),
        );
        assert_eq!((outcome.status, outcome.stdout.lines().count()), (2, 1));
        assert!(
            outcome
                .stderr
                .starts_with("stdin:1: this puzzle has a disconnected region")
        );
    }
}

#[test]
fn svg_is_one_document_whose_title_is_text() {
    let one = run("convert --to svg", &format!("<b> & co\n{ONE}")).stdout;
    assert!(one.contains("<title>&lt;b&gt; &amp; co</title>"));
    assert_eq!(one.matches(" region</title>").count(), 4);

    let sheet = run("convert --to svg", &[ONE, MANY].join("\n")).stdout;
    assert_eq!(sheet.matches(" region</title>").count(), 8);
    let depths = sheet.lines().scan(0, |depth, line| {
        *depth += i32::from(line.starts_with("<svg")) - i32::from(line == "</svg>");
        Some(*depth)
    });
    assert_eq!(depths.filter(|&depth| depth == 0).count(), 1);
}
