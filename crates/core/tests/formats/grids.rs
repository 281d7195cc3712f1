//! Grids as people type them and as spreadsheets save them.

use super::*;

#[test]
fn any_labels_go_with_any_separator() {
    let short = [
        LETTERS,
        NUMBERS,
        ["1", "2", "3", "4", "5"],
        ["r", "R", "g", "G", "b"],
        ["🟥", "⬜\u{fe0f}", "👩‍🚀", "🇳🇿", "#\u{fe0f}\u{20e3}"],
    ];
    let long = [
        ["red", "green", "sky", "pink", "grey"],
        ["8", "9", "10", "11", "12"],
        ["#f00", "#00ff00", "#1e0000", "#000001", "#abc"],
    ];
    for separator in [" ", "   ", ",", ", ", ";", "\t", ",\t", " | "] {
        for labels in short.iter().chain(&long) {
            check(spelled(*labels, separator).join("\n"), &[BOARD]);
            check(spelled(*labels, separator).join(separator), &[BOARD]);
        }
    }
    for labels in short {
        check(spelled(labels, "").join("\n"), &[BOARD]);
        check(spelled(labels, "").concat(), &[BOARD]);
    }
    let two_words = ["light blue", "dark blue", "red", "sea green", "blue"];
    check(spelled(two_words, ",").join("\n"), &[BOARD]);
}

#[test]
fn rows_may_stand_side_by_side() {
    for between in ["/", " ", "-", ", "] {
        check(ROWS.join(between), &[BOARD]);
    }
    check("pink pink pink pink", &["no puzzle found"]);
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let rows = spelled(["🟥", "猫", "Ċ", "č", "Ā"], "");
    let text = format!("Café\n{}", rows.join("\n"));
    for end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', end);
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{text}");
            check(&text, &[BOARD]);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                check(
                    text.encode_utf16().flat_map(order).collect::<Vec<_>>(),
                    &[BOARD],
                );
            }
        }
    }
}

#[test]
fn latin_1_is_read_even_after_utf_8() {
    for (title, labels, separator) in [
        ("Café", LETTERS, ""),
        ("Größe fünf", ["grün", "weiß", "rosé", "blå", "marrón"], ";"),
        ("Niño nº 2", ["é", "è", "à", "ü", "ß"], " "),
        ("À demain", ["é", "è", "à", "ü", "ß"], ","),
        ("Ærø", ["A", "B", "Ä", "Ö", "Ü"], ""),
        ("Signes", ["§", "°", "£", "¤", "±"], ""),
        ("Très dur", ["é", "è", "à", "ü", "ß"], ""),
    ] {
        let text = format!("{title}\n{}\n\n", spelled(labels, separator).join("\n"));
        let joined = text.bytes().chain(text.chars().map(|c| c as u8));
        let bytes: Vec<_> = joined.collect();
        check(&bytes, &[BOARD, BOARD]);
        for entry in formats::read(&bytes[..]) {
            assert_eq!(entry.unwrap().title.unwrap(), title);
        }
    }
}

#[test]
fn one_label_spelled_two_ways_is_one_region() {
    let cases = [
        ("yellow", "Yellow"),
        ("café", "cafe\u{301}"),
        ("7", "7.0"),
        ("7", "07"),
        ("7", "7.000000E+00"),
        ("7", "７"),
        ("⬜", "⬜\u{fe0f}"),
        ("x", "\u{1b}[31mx\u{1b}[0m"),
        ("x", "x\u{200b}"),
    ];
    for (usual, once) in cases {
        let grid = spelled([usual, "b", "c", "d", "e"], ",").join("\n");
        check(grid.replacen(usual, once, 1), &[BOARD]);
    }
    check("aAbbb\naabBb\nCcdbb\nccDde\nccdeE", &[BOARD]);
}

#[test]
fn spreadsheet_padding_and_quotes_are_ignored() {
    let rows = spelled(LETTERS, ";").map(|row| format!(";{row};;"));
    let sheet = format!("sep=;\nWeek 3;;;;;;\n;;;;;;\n{}\n;;;;;;\n", rows.join("\n"));
    assert_eq!(only(&sheet).title.unwrap(), "Week 3");
    check(sheet, &[BOARD]);

    let rows = spelled(["a, b", "c", "d", "e", "f"], "\",\"").map(|row| format!("\"{row}\",\"\""));
    let sheet = format!("\"Naps, part 2\",\"\",\"\"\n{}\n\"\",\"\"", rows.join("\n"));
    assert_eq!(only(&sheet).title.unwrap(), "Naps, part 2");
    check(sheet, &[BOARD]);
}

#[test]
fn a_grid_is_found_among_other_text() {
    let around = [
        ("Quiet\n", ""),
        ("Level 12\n5\n", "Good luck!"),
        ("5x5\n\n", "\n# answer: 1 3 0 2 4"),
        ("5 5 1\n", "answer: [1, 3, 0, 2, 4]"),
        ("12\n", "https://example.com/aaa/bbb"),
        ("[Hard] Sunday\n======\n", "------"),
        (
            "Made on 2031-11-11\nby the night shift\n\n```text\n",
            "```\n",
        ),
        ("// one\n#two\n", "// three"),
    ];
    for (before, after) in around {
        check(format!("{before}{GRID}{after}"), &[BOARD]);
    }
    check(GRID.replace('\n', "  # a remark\n"), &[BOARD]);
    check(GRID.replace('\n', "\n\n"), &[BOARD]);
    check(GRID.replacen("CCDBB", "\n# halfway\nCCDBB", 1), &[BOARD]);
    check(
        spelled(NUMBERS, ", ")
            .map(|row| format!("[{row}]"))
            .join("\n"),
        &[BOARD],
    );
}

#[test]
fn the_title_is_the_first_line_of_the_nearest_paragraph() {
    let entry = only(&format!(
        "A book\n\n  Warm \t brick\nby Tom\n# a comment\n\n5\n{GRID}"
    ));
    assert_eq!(
        (entry.title.as_deref(), entry.line),
        (Some("Warm brick"), 8)
    );
    assert_eq!(only(&format!("# a comment\n{GRID}")).title, None);
}

#[test]
fn grids_may_be_parted_by_blank_lines_comments_or_titles() {
    for between in ["\n", "\n\n\n", "# next\n", "---\n", "The next one\n"] {
        check(
            [GRID, GRID, SMALL_GRID].join(between),
            &[BOARD, BOARD, SMALL],
        );
    }
    let flat = ROWS.concat();
    let short = "a list of 24 labels does not make a square grid";
    check(
        format!("{flat}\n{}\nABCCAACCAADCDDDD", &flat[1..]),
        &[BOARD, short, SMALL],
    );
}

#[test]
fn a_reading_over_several_lines_comes_first() {
    let row = |band: u8| {
        "ABCCAACCAADCDDDD"
            .bytes()
            .map(move |letter| char::from(letter + band * 4))
    };
    let rows: Vec<String> = (0..16).map(|index| row(index / 4).collect()).collect();
    check(rows.join("\n"), &[&rows.join("/")]);
    check(rows[..3].join("\n"), &[SMALL; 3]);
}

#[test]
fn a_faulty_grid_is_refused_by_cause_and_place() {
    let cases = [
        (
            "AABBB AABBB CCDB CCDDE CCDEE",
            "row 3 has 4 squares, the others have 5",
        ),
        (
            "AABBBB AABBB CCDBB CCDDE CCDEE",
            "row 1 has 6 squares, the others have 5",
        ),
        (
            "AABBB AABBB CCDBB CCDDE C",
            "row 5 has 1 square, the others have 5",
        ),
        (
            "AABBB AABBB CCDBB CCDDE CCDEE CCDE",
            "row 6 has 4 squares, the others have 5",
        ),
        (
            "AABBB AABBB CC.BB CCDDE CCDEE",
            "row 3, column 3 is in no region",
        ),
        (
            "AABBB AABBB CCDBB CCDDD CCDDD",
            "4 regions on a 5×5 board, which needs 5: A, B, C, D",
        ),
        (
            "AABBB AABBB CCDBB CCDDE CCDEF",
            "6 regions on a 5×5 board, which needs 5: A, B, C, D, E, F",
        ),
        (
            "ABCD EFGH IJKL MNOP",
            "16 regions on a 4×4 board, which needs 4: A, B, C, D, E, F, G, …",
        ),
        (
            "AABBB AABBB CCDBB CCDDE",
            "the grid is not square: it has 4 rows and 5 columns",
        ),
        (
            "AABBB AABBB CCDBB CCDDE CCDEE CCDEE",
            "the grid is not square: it has 6 rows and 5 columns",
        ),
        (
            "AABBB AABBB CCDBB CCDDE CCDEE FFFFF",
            "the grid is not square: it has 6 rows and 5 columns",
        ),
        (
            "AAB ACB CCB",
            "size 3 is too small: the lower size limit is 4",
        ),
    ];
    for (rows, message) in cases {
        let grid = rows.replace(' ', "\n");
        check(&grid, &[message]);
        check(
            format!("{GRID}\nA title\n{grid}\n\n{GRID}"),
            &[BOARD, message, BOARD],
        );
    }
}

#[test]
fn a_stray_value_in_a_spreadsheet_is_named() {
    let sheet = spelled(LETTERS, ",").join("\n");
    for stray in ["#N/A", "#REF!", "a&nbsp;b", "Zoë"] {
        let message = format!("6 regions on a 5×5 board, which needs 5: {stray}, A, B, C, D, E");
        check(sheet.replacen('A', stray, 1), &[&message]);
    }
    let decimal_commas = spelled(["1,0", "2,0", "3,0", "4,0", "5,0"], ";");
    check(decimal_commas.join("\n"), &[BOARD]);
}

#[test]
fn a_size_past_the_limit_is_named() {
    for size in [27, 36, 100] {
        let rows: Vec<_> = (0..size)
            .map(|row| format!("{row} ").repeat(size))
            .collect();
        check(
            rows.join("\n"),
            &[&format!("size {size} is past the size limit of 26")],
        );
    }
}

#[test]
fn a_size_line_must_agree_with_its_grid() {
    let numbers = spelled(NUMBERS, " ").join("\n");
    check(
        format!("6x6\n{numbers}"),
        &["the stated size is 6, but the grid is 5×5"],
    );
}

#[test]
fn a_stated_number_of_stars_must_be_one() {
    for stated in [
        "5 5 2",
        "5\n2",
        "5\n5\n2",
        "5 2",
        "5x5\n2",
        "5x5 2*",
        "Stars: 2",
        "int numStars = 2;",
        "# stars per row: 2",
        "Star Battle 5x5, 2 stars",
        "A two-star nap\n",
        "// 2★",
    ] {
        check(format!("{stated}\n{GRID}\n{GRID}"), &[TWO_STARS, BOARD]);
    }
    for code in [
        "stars = 2\nplan = ROWS",
        "solve(ROWS, stars=2)",
        "{stars: 2, all: [{plan: ROWS}]}",
    ] {
        check(code.replace("ROWS", &format!("{ROWS:?}")), &[TWO_STARS]);
    }
    for other in [
        "5\n1",
        "12\n2",
        "2\n5",
        "stars: 1",
        "Level 2 Star Battle",
        "Star Battle 2",
        "Lucky star 3",
        "Difficulty: 3 stars",
        "1 star, 5 minutes",
        "Not for 2 stars\n\n\n\n\n",
    ] {
        check(format!("{other}\n{GRID}"), &[BOARD]);
    }
}

#[test]
fn rows_and_columns_may_be_numbered() {
    let numbered = |names: [&str; 5], after: &str, rows: [String; 5]| -> String {
        let lines = names.iter().zip(rows);
        lines
            .map(|(name, row)| format!("{name}{after}{row}\n"))
            .collect()
    };
    let from_1 = ["1", "2", "3", "4", "5"];
    for text in [
        format!(
            ",0,1,2,3,4\n{}",
            numbered(NUMBERS, ",", spelled(NUMBERS, ","))
        ),
        // With its corner, this has the six labels of a 6×6.
        format!(
            "0 1 2 3 4 5\n{}",
            numbered(from_1, " ", spelled(from_1, " "))
        ),
        format!(
            "row;c1;c2;c3;c4;c5\n{}",
            numbered(from_1, ";", spelled(LETTERS, ";"))
        ),
        format!(
            "| |A|B|C|D|E|\n|-|-|\n{}",
            numbered(from_1, "|", spelled(LETTERS, "|"))
        ),
        format!(
            "  1 2 3 4 5\n{}",
            numbered(LETTERS, " | ", spelled(NUMBERS, " "))
        ),
        format!("0,1,2,3,4\n{}", spelled(NUMBERS, ",").join("\n")),
        numbered(["5", "4", "3", "2", "1"], " ", spelled(LETTERS, "")) + "  abcde",
        numbered(
            ["Row 1", "Row 2", "Row 3", "Row 4", "Row 5"],
            ": ",
            spelled(LETTERS, ", "),
        ),
    ] {
        check(format!("Level 1\n{text}"), &[BOARD]);
    }
    let ragged = numbered(from_1, ". ", spelled(LETTERS, "")).replace("CCDBB", "CCDB");
    check(ragged, &["row 3 has 4 squares, the others have 5"]);
    let decimals = NUMBERS.map(|number| format!("{number}.0"));
    let decimals = decimals.each_ref().map(String::as_str);
    check(
        format!(
            ",0,1,2,3,4\n{}",
            numbered(decimals, ",", spelled(decimals, ","))
        ),
        &[BOARD],
    );
    // A first row or column that counts may be a real one.
    check(
        "0123\n0122\n0112\n0112\n0033",
        &["the grid is not square: it has 5 rows and 4 columns"],
    );
    check(
        "0 0 0 0\n1 1 1 1\n2 2 2 2\n3 3 3 3",
        &["AAAA/BBBB/CCCC/DDDD"],
    );
}

#[test]
fn an_answer_after_its_grid_is_passed_over() {
    let drawn = |cat: &str, blank: Option<&str>, separator: &str| -> String {
        let row = |(row, column): (&&str, usize)| {
            let mut labels: Vec<_> = (0..5).map(|it| blank.unwrap_or(&row[it..=it])).collect();
            labels[column] = cat;
            labels.join(separator) + "\n"
        };
        ROWS.iter().zip([1, 3, 0, 2, 4]).map(row).collect()
    };
    for answer in [
        drawn("Q", Some("."), ""),
        drawn("#", Some("."), " "),
        drawn("*", Some("-"), ""),
        drawn("1", Some("0"), ","),
        drawn("🐱", Some("🟫"), ""),
        drawn("#", None, " "),
        drawn("Q", None, ""),
        ".Q...\n".to_owned() + &".....\n".repeat(4),
    ] {
        for between in ["", "\n", "Solution:\n"] {
            check(
                format!("{GRID}{between}{answer}\n{SMALL_GRID}"),
                &[BOARD, SMALL],
            );
        }
    }
    check(
        format!("{GRID}\nAnswer\naAbbb\naabBb\nCcdbb\nccDde\nccdeE"),
        &[BOARD],
    );

    let ragged = "row 3 has 3 squares, the others have 4";
    check(
        format!("{GRID}answer: 1 3 0 2 4\n\nABCC\nAACC\nAAD\nDDDD"),
        &[BOARD, ragged],
    );

    let hidden = "the # marks hide the regions of their squares";
    check(drawn("#", None, " "), &[hidden]);
    check(
        drawn("Q", Some("."), " "),
        &["this grid has only marks, and no regions"],
    );
    // Its regions are not those of the puzzle above, and one of them is wholly under its cat.
    check(
        format!("{GRID}\nA#BBB\nAAB#B\n#AABB\nCC#DD\nCCDD#"),
        &[BOARD, hidden],
    );
}

#[test]
fn text_without_a_puzzle_says_so_once() {
    for text in [
        "",
        "\n\n",
        "# nothing",
        "Dear Sam,\nhere is the puzzle.\n\nYours",
    ] {
        check(text, &["no puzzle found"]);
    }
}
