//! Arrays as programming languages write them, and the shapes that other programs give their JSON.

use serde_json::{Value, json};

use super::*;

const WORDS: [&str; 5] = ["'pink'", "'blue'", "'rose'", "'sand'", "'moss'"];

/// Each row between `open` and `close`, with `between` after all but the last.
fn rows(labels: [&str; 5], open: &str, close: &str, between: &str) -> String {
    let rows = spelled(labels, ", ").map(|row| format!("{open}{row}{close}"));
    rows.join(between)
}

fn numbers() -> Vec<Vec<u8>> {
    let row = |row: &str| row.bytes().map(|letter| letter - b'A').collect();
    ROWS.map(row).to_vec()
}

/// Each region's squares, as `square` writes a row and a column.
fn regions<T>(square: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    let squares = |region| (0..25).filter(move |index| numbers()[index / 5][index % 5] == region);
    let list = |region| squares(region).map(|it| square(it / 5, it % 5)).collect();
    (0..5).map(list).collect()
}

#[test]
fn an_array_is_read_in_any_language() {
    let square = rows(NUMBERS, "    [", "]", ",\n");
    let curly = rows(NUMBERS, "    {", "}", ",\n");
    let colours = [
        "(9, 0, 0)",
        "(0, 9, 0)",
        "(0, 0, 9)",
        "(9, 9, 0)",
        "(9, 9, 9)",
    ];
    let wrapped = NUMBERS.map(|number| format!("np.int64({number})"));
    for text in [
        format!("plan = np.array([\n{square}\n], dtype=int)"),
        format!("array([{square}], dtype=int8)"),
        format!("[[{}]]", spelled(NUMBERS, " ").join("]\n [")),
        format!(
            "[[{}]]",
            spelled(["0.", "1.", "2.", "3.", "4."], " ").join("]\n [")
        ),
        format!("[[{}]]", spelled(WORDS, " ").join("]\n [")),
        format!(
            "[{}]",
            rows(wrapped.each_ref().map(String::as_str), "[", "]", ", ")
        ),
        format!(
            "plan = [  # it's [here\n{}\n]",
            square.replace('\n', " # a row's end\n")
        ),
        format!("plan: list[list[int]] = [\n{square}]"),
        format!("PLAN = (\n{}\n)", rows(NUMBERS, "(", ")", ",\n")),
        format!("[\n{}\n]", rows(colours, "[", "]", ",\n")),
        format!(
            "plan = [\n{}]",
            ROWS.map(|row| format!("list('{row}')")).join(",\n")
        ),
        format!("plan = \"\"\"{}\"\"\"", GRID.trim()),
        format!("solve(size[0], [\n{square}])"),
        format!("static const int plan[5][5] = {{\n{curly}\n}};"),
        format!("int plan[5][5] =\n{{\n{curly}\n}};"),
        format!("char plan[][6] = {{\"{}\"}};", ROWS.join("\", \"")),
        format!("vector<vector<int>> plan {{\n{curly}\n}};"),
        format!(
            "int[][] plan = new int[][] {{\n{}}};",
            rows(NUMBERS, "new int[]{", "}", ",\n")
        ),
        format!(
            "var plan = List.of(\n{});",
            rows(NUMBERS, "List.of(", ")", ",\n")
        ),
        format!("plan := [][]int{{\n{curly},\n}}"),
        format!("let plan = vec![\n{}];", rows(NUMBERS, "vec![", "]", ",\n")),
        format!("plan = [{}];", spelled(NUMBERS, " ").join(";\n")),
        format!(
            "stars = 1;\nzones = [|\n{}|];",
            rows(NUMBERS, "", "", "|\n")
        ),
        format!("size: 5\nregions:\n{}", rows(NUMBERS, "  - [", "]", "\n")),
        format!("regions:\n  - {}", ROWS.join("\n  - ")),
        rows(WORDS, "[", "]", "\n"),
        rows(NUMBERS, "(", ")", "\n"),
        rows(NUMBERS, "plan.append([", "])", "\n"),
    ] {
        check(text, &[BOARD]);
    }
    let pink = "['pink', 'pink', 'pink', 'pink']";
    let text = format!("{pink}\n['a', 'b', 'c', 'c']\n['a', 'b', 'c', 'c']\n['a', 'b', 'b', 'b']");
    check(text, &["AAAA/BCDD/BCDD/BCCC"]);
}

#[test]
fn the_code_around_an_array_gives_no_error() {
    let python = "from a import b\nfrom a import c\nimport a

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
NAMES = {0: 'red', 1: 'blue'}

def solve(plan, stars=1):
    \"\"\"Doesn't guess.\"\"\"
    seen = [[False] * len(plan) for _ in plan]
    self.a = 0
    self.b = 0
    self.c = 0
    if stars == 2:
        return []
    print(f'{plan[0]} isn\\'t solved')
    return [seen]

plan = [ROWS]
cats = [[0, 1, 0, 0, 0], [0, 0, 0, 1, 0], [1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 1]]
print(solve(plan))";
    check(
        python.replace("ROWS", &rows(NUMBERS, "[", "]", ",\n")),
        &[BOARD],
    );

    let java = "/*********** Cats ***********/
enum State
{
    EMPTY = 0, CAT
}
class Cats
{
    static int[] steps = {-1, 0, 1};
    static int[][] plan = {ROWS};
    static void main(String[] args)
    {
        for (int i = 0; i < 5; i++) { seen[i] = new int[5]; }
        if (done) {
            return;
        }
    }
}";
    check(
        java.replace("ROWS", &rows(NUMBERS, "{", "}", ",\n")),
        &[BOARD],
    );
}

#[test]
fn a_faulty_array_in_code_gives_one_error() {
    let ragged = "row 3 has 4 squares, the others have 5";
    for (start, open, close, end) in [
        ("int plan[][] = {", "{", "},", "};"),
        ("plan = np.array([", "[", "],", "])"),
        ("{\"data\": {\"board\": [", "[", "],", "]}}"),
        ("", "[", "]", ""),
    ] {
        let rows = rows(WORDS, open, close, "\n").replacen("'rose', ", "", 1);
        check(format!("{start}\n{rows}\n{end}"), &[ragged]);
    }
}

#[test]
fn a_grid_is_found_under_any_key_at_any_depth() {
    let wrapped: Vec<_> = numbers()
        .iter()
        .map(|row| json!({"colors": row, "$types": ["row"]}))
        .collect();
    let cats = |columns: [u8; 5]| -> Vec<Value> {
        let cat = |(row, column)| json!({"row": row, "col": column});
        (0..).zip(columns).map(cat).collect()
    };
    let game = |cats| json!({"gridSize": 5, "solution": cats, "colorGrid": wrapped});
    let cell = |&region: &u8| json!({"regionId": region, "hasCat": false});
    let cells: Vec<Vec<_>> = numbers()
        .iter()
        .map(|row| row.iter().map(cell).collect())
        .collect();
    let link = format!("https://cats.example/#puzzle={}", ROWS.join("-"));
    for value in [
        json!({"size": 1, "included": [{"id": "0000-1111"}, {"game": game(cats([1, 3, 0, 2, 4]))}]}),
        json!({"board": numbers(), "regions": ["red", "blue"], "palette": [[0, 0, 0], [9, 9, 9]]}),
        json!({"board": ROWS, "link": link, "solution": [[0, 1], [1, 3]]}),
        json!({"puzzles": {"first": {"problem": format!("5 5 1\n{GRID}")}}}),
        json!({"task": ROWS.concat()}),
        json!({"cells": cells}),
        json!(wrapped),
        json!([link]),
    ] {
        check(value.to_string(), &[BOARD]);
        check(format!("{value:#}"), &[BOARD]);
    }
    let wrong = outcomes(game(cats([0, 1, 2, 3, 4])).to_string());
    assert!(wrong[0].starts_with("the stated answer breaks the rules"));
    let named = json!({"name": "Pack", "level": {"name": "Nap", "board": ROWS}});
    assert_eq!(only(&named.to_string()).title.unwrap(), "Nap");
    let two = json!({"a": ROWS, "b": SMALL.split('/').collect::<Vec<_>>()});
    check(two.to_string(), &[BOARD, SMALL]);
    check(
        "{\"user\": {\"pets\": [1, 2]}}",
        &["no grid was found in this JSON"],
    );
}

#[test]
fn regions_may_be_lists_of_squares() {
    let pairs = regions(|row, column| [row, column]);
    let records = regions(|row, column| json!({"row": row + 1, "column": column + 1}));
    let named: Vec<_> = records.iter().map(|it| json!({"cells": it})).collect();
    let square = |index: usize| json!({"x": index % 5, "y": index / 5, "color": ROWS.concat()[index..=index]});
    let tuples = regions(|row, column| format!("({row}, {column})"));
    let lines = |open: &str, close: &str| {
        let line = |(index, list): (usize, &Vec<String>)| {
            format!("{index}: {open}{}{close}\n", list.join(", "))
        };
        tuples.iter().enumerate().map(line).collect::<String>()
    };
    for text in [
        json!(pairs).to_string(),
        json!({"size": 5, "regions": records}).to_string(),
        json!(named).to_string(),
        json!((0..25).map(square).collect::<Vec<_>>()).to_string(),
        format!("regions = {{\n{}}}", lines("[", "],")),
        lines("[", "]"),
        format!("5x5\n{}", lines("", "")),
    ] {
        check(text, &[BOARD]);
    }
    check([lines("", ""), lines("", "")].join("\n"), &[BOARD, BOARD]);
    let text = json!(pairs).to_string();
    check(
        text.replace("[0,1],", ""),
        &["row 1, column 2 is in no region"],
    );
    check(
        text.replace("[0,1],", "[0,1],[4,4],"),
        &["row 5, column 5 is in two regions"],
    );
}
