//! The usual way to make these puzzles, as a baseline: flood regions out from the cats, then hand
//! squares that rival solutions use to other regions until no rival is left.
//!
//! It has this crate's solver to lean on, does not grade, and allows regions of one square.

use meowdoku_core::{Puzzle, Solutions, solve};
use oorandom::Rand32;

/// The repairs that one flood gets before a new one is poured.
const REPAIRS: usize = 300;

pub fn generate(size: usize, seed: u64) -> Puzzle {
    let mut random = Rand32::new(seed);
    let mut below = |bound: usize| random.rand_range(0..bound as u32) as usize;
    loop {
        let columns = cats(size, &mut below);
        let regions = flood(&columns, &mut below);
        if let Some(puzzle) = repair(&columns, regions, &mut below) {
            return puzzle;
        }
    }
}

fn cats(size: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let mut columns: Vec<u8> = (0..size as u8).collect();
    while columns
        .windows(2)
        .any(|pair| pair[0].abs_diff(pair[1]) == 1)
    {
        (1..size).for_each(|i| columns.swap(i, below(i + 1)));
    }
    columns
}

fn flood(columns: &[u8], below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let size = columns.len();
    let mut regions = vec![None; size * size];
    let mut frontier = Vec::new();
    for (row, &column) in columns.iter().enumerate() {
        let cat = row * size + usize::from(column);
        regions[cat] = Some(row as u8);
        frontier.extend(beside(size, cat).map(|square| (square, row as u8)));
    }
    while !frontier.is_empty() {
        let (square, region) = frontier.swap_remove(below(frontier.len()));
        if regions[square].is_none() {
            regions[square] = Some(region);
            frontier.extend(beside(size, square).map(|next| (next, region)));
        }
    }
    regions.into_iter().flatten().collect()
}

fn repair(
    columns: &[u8],
    mut regions: Vec<u8>,
    below: &mut impl FnMut(usize) -> usize,
) -> Option<Puzzle> {
    let size = columns.len();
    for _ in 0..REPAIRS {
        let puzzle = Puzzle::from_regions(size, &regions).ok()?;
        let Solutions::Many(first, second) = solve(&puzzle).ok()? else {
            return Some(puzzle);
        };
        let rival = if first.columns() == columns {
            second
        } else {
            first
        };
        let strays = rival
            .cats()
            .filter(|cat| columns[usize::from(cat.row)] != cat.column);
        let strays = strays.map(|cat| usize::from(cat.row) * size + usize::from(cat.column));
        let mut moves: Vec<(usize, u8)> = strays
            .flat_map(|square| beside(size, square).map(move |side| (square, side)))
            .map(|(square, side)| (square, regions[side]))
            .filter(|&(square, region)| regions[square] != region)
            .collect();
        loop {
            let (square, region) =
                (!moves.is_empty()).then(|| moves.swap_remove(below(moves.len())))?;
            let owner = std::mem::replace(&mut regions[square], region);
            if Puzzle::from_regions(size, &regions).ok()?.is_connected() {
                break;
            }
            regions[square] = owner;
        }
    }
    None
}

fn beside(size: usize, square: usize) -> impl Iterator<Item = usize> {
    let sides = [
        square.wrapping_sub(size),
        square.wrapping_sub(1),
        square + 1,
        square + size,
    ];
    sides.into_iter().filter(move |&side| {
        side < size * size && (side / size == square / size || side % size == square % size)
    })
}
