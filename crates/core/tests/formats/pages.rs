//! Saved web pages, and files that hold no puzzle that can be read.

use super::*;

/// A board in LinkedIn's markup, with `describe` given each square's colour, row and column.
fn board(squares: usize, describe: fn(char, usize, usize) -> String) -> String {
    let square = |(index, colour): (usize, char)| {
        let attributes = describe(colour, index / 5 + 1, index % 5 + 1);
        format!("<div {attributes}>\n<div></div>\n</div>\n")
    };
    let squares: String = ROWS.concat()[..squares]
        .char_indices()
        .map(square)
        .collect();
    format!("<div style=\"--rows: 5\">\n{squares}</div>\n")
}

fn class(colour: char, _: usize, _: usize) -> String {
    format!("class=\"cell\n  cell-color-{}\n\"", colour as u8 - b'A')
}

fn label(colour: char, row: usize, column: usize) -> String {
    format!("aria-label=\"Cross of color Shade {colour}, row {row}, column {column}\"")
}

fn page(body: &str) -> String {
    let style = "<style>\n.cell-color-1 {\ncolor: red;\n}\n</style>";
    let script = format!("<script>\nvar a = [[{}]];\n</script>", "0,".repeat(90_000));
    let noise = "<b>\nLike\n</b>\n".repeat(4) + "{\"user\": 1}\n" + &"</div>\n".repeat(6);
    format!("<!DOCTYPE html>\n<html>{style}\n{script}\n\n{noise}{body}</html>")
}

#[test]
fn a_board_is_read_from_a_page_of_any_length() {
    for board in [board(25, class), board(25, label)] {
        check(&board, &[BOARD]);
        check(page(&board), &[BOARD]);
        check(page(&board).replace('\n', " "), &[BOARD]);
    }
    check(page(&format!("<pre>\n{GRID}</pre>")), &[BOARD]);
    let data = format!("<code>\n{{\"board\":{ROWS:?}}}\n</code>\n").replace('"', "&quot;");
    check(page(&data), &[BOARD]);
    check(page(&(data + &board(25, class))), &[BOARD]);
}

#[test]
fn a_page_without_a_whole_board_gives_one_message() {
    check(
        page(""),
        &["no puzzle found in this web page; save it while the board is on show"],
    );
    check(
        page(&board(24, label)),
        &["row 5, column 5 is in no region"],
    );
    check(
        page(&board(16, class)),
        &["the stated size is 5, but the grid is 4×4"],
    );
}

#[test]
fn another_kind_of_file_gives_one_message_that_names_it() {
    let rest = b"\x14\0\0\0\n{[\x80\xfe\nAAB\nAAB\n".repeat(9000);
    for (start, kind) in [
        (&b"PK\x03\x04"[..], "a workbook"),
        (b"\xd0\xcf\x11\xe0", "a workbook"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1", "RTF"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"\x89PNG\r\n", "a picture"),
    ] {
        let found = outcomes([start, &rest].concat());
        assert!(found.len() == 1 && found[0].contains(kind), "{found:?}");
    }
    for walls in [
        "+--+--+\n|  |  |\n+--+  +\n|     |\n+--+--+",
        "┌─┬─┐\n│ │ │\n├─┘ │\n└───┘",
    ] {
        let message = "no puzzle found: walls drawn in text are not read; give each square a label";
        check(walls, &[message]);
    }
}
