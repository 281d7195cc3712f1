//! What is written reads back the same, and no input makes the reader panic.

use meowdoku_core::Puzzle;
use meowdoku_core::formats::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

const READABLE: [Format; 4] = [Format::Grid, Format::Json, Format::Puzzlink, Format::Sbn];

/// Connected puzzles: regions start on a diagonal and grow in a random order.
fn connected() -> impl Strategy<Value = Puzzle> {
    (Puzzle::SIZES, vec(0..4usize, 97)).prop_map(|(size, turns)| {
        let mut regions = vec![None; size * size];
        (0..size).for_each(|region| regions[region * (size + 1)] = Some(region as u8));
        let mut turns = turns.iter().cycle();
        for round in 0.. {
            if !regions.contains(&None) {
                break;
            }
            for square in 0..size * size {
                let (row, column) = (square / size, square % size);
                let beside = [
                    (row.saturating_sub(1), column),
                    (row, column.saturating_sub(1)),
                    ((row + 1).min(size - 1), column),
                    (row, (column + 1).min(size - 1)),
                ];
                let (row, column) = beside[(turns.next().unwrap() + round) % 4];
                regions[square] = regions[square].or(regions[row * size + column]);
            }
        }
        Puzzle::from_regions(size, &regions.into_iter().flatten().collect::<Vec<_>>()).unwrap()
    })
}

/// Puzzles whose regions are strewn about.
fn scattered() -> impl Strategy<Value = Puzzle> {
    Puzzle::SIZES.prop_flat_map(|size| {
        let regions: Vec<_> = (0..size * size)
            .map(|square| (square % size) as u8)
            .collect();
        Just(regions)
            .prop_shuffle()
            .prop_map(move |regions| Puzzle::from_regions(size, &regions).unwrap())
    })
}

fn written() -> impl Strategy<Value = (Puzzle, String)> {
    let kinds = prop_oneof![
        (connected(), select(&READABLE)),
        (scattered(), select(&READABLE[..2]))
    ];
    kinds.prop_map(|(puzzle, format)| {
        let text = formats::write(&puzzle, None, format).unwrap();
        (puzzle, text)
    })
}

/// Pieces that mean something to some part of the reader.
fn splinter() -> impl Strategy<Value = &'static str> {
    select(&[
        "\n",
        "\n\n",
        "\r",
        " ",
        "\t",
        ",",
        ";",
        "|",
        ".",
        "\"",
        "'",
        "\\",
        "[",
        "]",
        "{",
        "}",
        ":",
        "=",
        "/",
        "//",
        "/*",
        "#",
        "~",
        "0",
        "-1",
        "1e999",
        "é",
        "🟥",
        "\u{fe0f}",
        "\u{1b}[",
        "\0",
        "AABB",
        "rows",
        "solution",
        "551W",
        "AA1e",
        "?starbattle/",
        "pzprv3/starbattle/",
        "4/4/1/",
        "(",
        ")",
        "2 stars",
        "1,1 ",
        "<div ",
        "#puzzle=",
        "\"\"\"",
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mix_of_written_puzzles_reads_back(puzzles in vec(written(), 1..5)) {
        let (puzzles, texts): (Vec<_>, Vec<_>) = puzzles.into_iter().unzip();
        let read: Vec<_> = formats::parse(&texts.join("\n")).map(|entry| entry.unwrap().puzzle).collect();
        prop_assert_eq!(read, puzzles);
    }

    #[test]
    fn a_title_never_changes_the_puzzle_under_it(puzzle in connected(), title in vec(splinter(), 0..6)) {
        for format in [Format::Grid, Format::Json] {
            let text = formats::write(&puzzle, Some(&title.concat()), format).unwrap();
            prop_assert_eq!(&only(&text).puzzle, &puzzle);
        }
    }

    #[test]
    fn a_grid_that_lost_a_square_gives_one_error(puzzle in prop_oneof![connected(), scattered()], lost: Index) {
        let mut rows = puzzle.rows();
        let (size, lost) = (rows.len(), lost.index(rows.len()));
        rows[lost].pop();
        let expected = format!("row {} has {} squares, the others have {size}", lost + 1, size - 1);
        prop_assert_eq!(outcomes(rows.join("\n")), [expected]);
    }

    #[test]
    fn a_grid_that_lost_a_column_is_never_a_smaller_puzzle(puzzle in connected(), lost: Index) {
        let (mut rows, size) = (puzzle.rows(), puzzle.size());
        rows.iter_mut().for_each(|row| _ = row.remove(lost.index(size)));
        let expected = format!("the grid is not square: it has {size} rows and {} columns", size - 1);
        for rows in [rows.clone(), rows.into_iter().rev().collect()] {
            prop_assert_eq!(outcomes(rows.join("\n")), [&expected[..]]);
        }
    }

    #[test]
    fn any_bytes_give_an_answer(bytes in vec(any::<u8>(), 0..400)) {
        prop_assert!(!outcomes(bytes).is_empty());
    }

    #[test]
    fn any_jumble_of_syntax_gives_an_answer(splinters in vec(splinter(), 0..60)) {
        prop_assert!(!outcomes(splinters.concat()).is_empty());
    }

    #[test]
    fn any_damaged_puzzle_gives_an_answer(
        (_, text) in written(),
        damage in vec((any::<Index>(), 0..4usize, splinter()), 1..6),
    ) {
        let mut bytes = text.into_bytes();
        for (place, length, splinter) in damage {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), splinter.bytes());
        }
        prop_assert!(!outcomes(bytes).is_empty());
    }
}
