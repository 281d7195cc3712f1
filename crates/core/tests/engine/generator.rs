//! What the generator promises: sound puzzles, stable seeds and a designed look.

use std::collections::{BTreeSet, HashSet};

use meowdoku_core::{GenerateError, Grade, Puzzle, Square, Technique, generate, grade, steps};

use crate::boards::only_solution;
use crate::oracle;

#[test]
fn every_size_and_grade_is_connected_unique_and_as_hard_as_asked() {
    for wanted in Grade::ALL {
        for (size, seed) in wanted
            .sizes()
            .flat_map(|size| [0, 1, u64::MAX].map(|seed| (size, seed)))
        {
            let puzzle = generate(size, Some(wanted), seed).unwrap();
            assert_eq!((puzzle.size(), grade(&puzzle)), (size, Some(wanted)));
            assert!(puzzle.is_connected(), "{puzzle:?}");
            let hardest = steps(&puzzle).map(|step| step.technique).max().unwrap();
            assert!(hardest.grade() == wanted && hardest < Technique::DeepWhatIf);
            let cats: Vec<Square> = only_solution(&puzzle).cats().collect();
            assert!(size > 8 || oracle::solutions(&puzzle) == [cats]);
        }
    }
}

#[test]
fn only_easy_puzzles_have_a_region_of_one_square() {
    for seed in 0..400 {
        let wanted = [
            None,
            Some(Grade::Medium),
            Some(Grade::Hard),
            Some(Grade::Expert),
        ][seed % 4];
        let puzzle = generate(5 + seed % 5, wanted, seed as u64).unwrap();
        assert!(
            puzzle.is_connected() && regions(&puzzle).all(|region| region.len() > 1),
            "{puzzle:?}"
        );
    }
}

/// A change to the generator may change these, but only in a new release.
#[test]
fn a_seed_gives_the_same_puzzle_everywhere() {
    let layout = |size, grade, seed| generate(size, grade, seed).unwrap().rows().join("/");
    assert_eq!(
        layout(6, Some(Grade::Easy), 0),
        "AABBCC/ABBBCC/BBBDDD/BBBBBE/BBBBBE/BBFFFF"
    );
    assert_eq!(
        layout(8, Some(Grade::Expert), u64::MAX),
        "AAAAABBB/AACDDDDB/ACCCDDDB/ACCDDBBB/EEFDDBGH/EFFFDBGH/EDFDDBGH/DDDDDBHH"
    );
    assert_eq!(
        generate(12, Some(Grade::Medium), 7).unwrap().id(),
        "1c3c3b923ed40775"
    );
    assert_eq!(generate(15, None, 7).unwrap().id(), "0c7a3f53af7f245d");
}

#[test]
fn different_seeds_give_different_puzzles() {
    let puzzles: HashSet<Puzzle> = (0..300)
        .map(|seed| generate(8, None, seed).unwrap())
        .collect();
    assert_eq!(puzzles.len(), 300);
}

#[test]
fn a_size_that_is_not_made_is_refused() {
    for size in [0, 4, 16, usize::MAX] {
        assert!(matches!(
            generate(size, None, 0),
            Err(GenerateError::Size { .. })
        ));
    }
    let refusal = generate(4, Some(Grade::Expert), 0).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "expert puzzles come in sizes 5 to 15, not 4"
    );
}

#[test]
fn boards_wind_and_repeat_shapes_as_designed_ones_do() {
    let puzzles: Vec<Puzzle> = (0..1000)
        .map(|seed| generate(9, None, seed).unwrap())
        .collect();
    let borders = puzzles.iter().map(borders).sum::<usize>() as f64 / (1000.0 * 144.0);
    let repeats = puzzles
        .iter()
        .filter(|puzzle| repeats_a_shape(puzzle))
        .count() as f64
        / 1000.0;
    println!("borders {borders:.3}, repeats {repeats:.3}");
    assert!((0.39..0.45).contains(&borders) && (0.5..0.7).contains(&repeats));
}

fn regions(puzzle: &Puzzle) -> impl Iterator<Item = Vec<Square>> {
    (0..puzzle.size()).map(|region| {
        puzzle
            .squares()
            .filter(|&square| puzzle.region(square) == region)
            .collect()
    })
}

fn borders(puzzle: &Puzzle) -> usize {
    let edges = puzzle.squares().flat_map(|a| {
        [
            (a, Square::new(a.row + 1, a.column)),
            (a, Square::new(a.row, a.column + 1)),
        ]
    });
    edges
        .filter(|&(a, b)| puzzle.contains(b) && puzzle.region(a) != puzzle.region(b))
        .count()
}

/// Whether two regions of four or more squares are the same but for turning and mirroring.
fn repeats_a_shape(puzzle: &Puzzle) -> bool {
    let turned = |region: &[Square], turn: u8| -> Vec<(i32, i32)> {
        let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
        let flipped = region.iter().map(|square| {
            (
                i32::from(square.row) * sign(1),
                i32::from(square.column) * sign(2),
            )
        });
        let places: BTreeSet<_> = flipped
            .map(|(a, b)| if turn & 4 == 0 { (a, b) } else { (b, a) })
            .collect();
        let first = *places.first().unwrap();
        places
            .into_iter()
            .map(|(a, b)| (a - first.0, b - first.1))
            .collect()
    };
    let mut shapes = HashSet::new();
    regions(puzzle)
        .filter(|region| region.len() >= 4)
        .any(|region| !shapes.insert((0..8).map(|turn| turned(&region, turn)).min()))
}
