//! The formats of Star Battle programs: links, SBN and pzprv3.

use meowdoku_core::Puzzle;
use meowdoku_core::formats::{Format, WriteError};

use super::*;

const WALLS: &str = "8him0s32";
const SBN: &str = "551W4HbP4Go";

fn link(query: &str) -> String {
    format!("https://puzz.link/p?{query}")
}

fn pzprv3(stars: usize) -> String {
    let (regions, marks) = (spelled(NUMBERS, " ").join(" \n"), "# + . . .\n".repeat(5));
    format!("pzprv3\nstarbattle\n5\n5\n{stars}\n5\n{regions}\n{marks}")
}

#[test]
fn walls_are_written_in_each_formats_own_order() {
    let puzzle = Puzzle::from_rows(&ROWS).unwrap();
    let write = |format| formats::write(&puzzle, None, format).unwrap();
    assert_eq!(
        write(Format::Puzzlink),
        link(&format!("starbattle/5/5/1/{WALLS}\n"))
    );
    assert_eq!(write(Format::Sbn), format!("{SBN}\n"));
}

#[test]
fn each_format_is_read_with_what_may_surround_it() {
    let query = format!("starbattle/5/5/1/{WALLS}");
    let texts = [
        link(&query),
        format!("http://pzv.jp/p.html?{query}/"),
        format!("Stuck on [`{0}`]({0}).", link(&query)),
        link(&query.replace("battle", "battle_play")),
        link(&query.replace("battle", "battle_edit")),
        link(&query.replace("battle", "battle/v:")),
        link(&format!("type=player&{query}")),
        format!("https://mirror.example/p?type=player&url={query}&a=b"),
        format!(
            "Try <https://cats.example/play/#puzzle={}>!",
            ROWS.join("-")
        ),
        query,
        SBN.to_owned(),
        format!("{SBN}~h:0"),
        format!("{}5000000000~h:0", SBN.replacen('W', "e", 1)),
        pzprv3(1),
        pzprv3(1).replace('\n', "/"),
    ];
    for text in &texts {
        check(text, &[BOARD]);
    }
    check(texts.join("\n"), &[BOARD; 15]);
}

#[test]
fn a_fault_is_refused_by_cause_and_place() {
    let cases = [
        (link("starbattle/5/5/2/00000000"), TWO_STARS),
        (SBN.replacen("1W", "2W", 1), TWO_STARS),
        (pzprv3(2), TWO_STARS),
        (
            link("nurikabe/5/5/g"),
            "this is a \"nurikabe\" puzzle, not a starbattle",
        ),
        (link("starbattle/5/x/1/0"), "the link has no valid height"),
        (
            link("starbattle/6/5/1/0"),
            "the grid is not square: it has 5 rows and 6 columns",
        ),
        (
            link("starbattle/99999/99999/1/0"),
            "size 99999 is past the size limit of 26",
        ),
        (
            "https://cats.example/#puzzle=ABCC-AACC-AADC-DD".to_owned(),
            "row 4 has 2 squares, the others have 4",
        ),
        ("RR1W0".to_owned(), "size 27 is past the size limit of 26"),
        (
            link("starbattle/5/5/1/000"),
            "the link has 3 characters of walls, but its size needs 8",
        ),
        (
            SBN[..10].to_owned(),
            "the SBN string has 6 characters of walls, but its size needs 7",
        ),
        (
            link("starbattle/5/5/1/00z00000"),
            "the link has 'z' as character 3 of its walls, which is not allowed",
        ),
        (
            link("starbattle/5/5/1/00000000"),
            "the walls make 1 region on a 5×5 board, which needs 5",
        ),
        (
            "pzprv3/starbattle/5/5".to_owned(),
            "the pzprv3 file has no valid number of stars",
        ),
    ];
    for (text, message) in cases {
        check(format!("{text}\n{SBN}"), &[message, BOARD]);
    }
}

#[test]
fn walls_cannot_hold_a_disconnected_region() {
    let puzzle = Puzzle::from_rows(&["ABCA", "AACC", "AADC", "DDDD"]).unwrap();
    for format in [Format::Puzzlink, Format::Sbn] {
        assert_eq!(
            formats::write(&puzzle, None, format),
            Err(WriteError::Disconnected)
        );
    }
}
