//! Boards for the tests: drawn as text, or made at random.

use meowdoku_core::{Board, Mark, Puzzle, Solution, Solutions, Square, solve};
use oorandom::Rand32;
use proptest::test_runner::{Config, RngSeed};

/// Rows of region letters between slashes.
pub fn puzzle(layout: &str) -> Puzzle {
    Puzzle::from_rows(&layout.split('/').collect::<Vec<_>>()).unwrap()
}

/// Rows of `C` for a cat, `x` for a cross and `.` for neither, between slashes.
pub fn board<'a>(puzzle: &'a Puzzle, picture: &str) -> Board<'a> {
    let marks = picture
        .chars()
        .filter(|&mark| mark != '/')
        .map(|mark| match mark {
            'C' => Mark::Cat,
            'x' => Mark::Cross,
            _ => Mark::Empty,
        });
    Board::with_marks(puzzle, marks.collect()).unwrap()
}

pub fn squares(places: &[(u8, u8)]) -> Vec<Square> {
    places.iter().map(|&place| place.into()).collect()
}

pub fn only_solution(puzzle: &Puzzle) -> Solution {
    match solve(puzzle) {
        Ok(Solutions::One(solution)) => solution,
        other => panic!("{puzzle:?} gave {other:?}"),
    }
}

/// The same cases on every run.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One large region, with `each` squares of every other region strewn over it.
pub fn scattered(size: usize, each: usize, seed: u64) -> Puzzle {
    let mut random = Rand32::new(seed);
    let mut regions = vec![0; size * size];
    for (i, region) in regions
        .iter_mut()
        .enumerate()
        .take((size - 1) * each.min(size))
    {
        *region = (1 + i % (size - 1)) as u8;
    }
    for i in 1..regions.len() {
        regions.swap(i, random.rand_range(0..i as u32 + 1) as usize);
    }
    Puzzle::from_regions(size, &regions).unwrap()
}

/// Connected regions spread from random squares, with any number of solutions.
pub fn flooded(size: usize, seed: u64) -> Puzzle {
    let mut random = Rand32::new(seed);
    let mut below = |bound: usize| random.rand_range(0..bound as u32) as usize;
    let mut regions = vec![None; size * size];
    for row in 0..size {
        regions[row * size + below(size)] = Some(row as u8);
    }
    while regions.contains(&None) {
        let (line, place) = (below(size), below(size - 1));
        let (a, b) = match below(2) {
            0 => (line * size + place, line * size + place + 1),
            _ => (place * size + line, (place + 1) * size + line),
        };
        regions[a] = regions[a].or(regions[b]);
        regions[b] = regions[b].or(regions[a]);
    }
    Puzzle::from_regions(size, &regions.into_iter().flatten().collect::<Vec<_>>()).unwrap()
}

/// Some of the solution's cats, and crosses on some other squares.
pub fn partly_solved<'a>(puzzle: &'a Puzzle, solution: &[Square], seed: u64) -> Board<'a> {
    let mut random = Rand32::new(seed);
    let (cats, crosses) = (random.rand_float().powi(4), random.rand_float().powi(3));
    let mut board = Board::new(puzzle);
    for square in puzzle.squares() {
        let (mark, share) = if solution.contains(&square) {
            (Mark::Cat, cats)
        } else {
            (Mark::Cross, crosses)
        };
        if random.rand_float() < share {
            board.set(square, mark);
        }
    }
    board
}
