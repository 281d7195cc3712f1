//! Region colours, measured in CIELAB, which is not the space that they are chosen in.

use std::collections::HashSet;

use meowdoku_core::{Colour, Puzzle, Square, generate};

use crate::boards::flooded;

/// A difference of about 2.3 can just be noticed.
const LEAST_DIFFERENCE: f64 = 9.0;

/// Linear sRGB as each viewer sees it (Machado, Oliveira and Fernandes, 2009).
const VISIONS: [(&str, [[f64; 3]; 3]); 4] = [
    (
        "full colour vision",
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    ),
    (
        "protanopia",
        [
            [0.152, 1.053, -0.205],
            [0.115, 0.786, 0.099],
            [-0.004, -0.048, 1.052],
        ],
    ),
    (
        "deuteranopia",
        [
            [0.367, 0.861, -0.228],
            [0.280, 0.673, 0.047],
            [-0.012, 0.043, 0.969],
        ],
    ),
    (
        "tritanopia",
        [
            [1.256, -0.077, -0.179],
            [-0.078, 0.931, 0.148],
            [0.005, 0.691, 0.304],
        ],
    ),
];

/// Linear sRGB to XYZ, scaled so that white is 1, 1, 1.
const TO_XYZ: [[f64; 3]; 3] = [
    [0.4339, 0.3762, 0.1899],
    [0.2126, 0.7152, 0.0722],
    [0.0177, 0.1095, 0.8728],
];

#[test]
fn neighbours_differ_for_every_viewer_in_both_themes_at_every_size() {
    for size in Puzzle::SIZES {
        let generated =
            (0..if size <= 12 { 40 } else { 4 }).filter_map(|seed| generate(size, None, seed).ok());
        let puzzles = (0..40).map(|seed| flooded(size, seed)).chain(generated);
        let closest = puzzles
            .flat_map(|puzzle| neighbours(&puzzle))
            .collect::<HashSet<_>>()
            .into_iter()
            .flat_map(|(a, b)| {
                let fills = [(a.light(), b.light()), (a.dark(), b.dark())];
                fills.into_iter().flat_map(move |(x, y)| {
                    VISIONS.map(|(viewer, vision)| {
                        (difference(&vision, x, y), viewer, a.name(), b.name())
                    })
                })
            });
        let closest = closest.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        assert!(closest.0 >= LEAST_DIFFERENCE, "size {size}: {closest:?}");
    }
}

#[test]
fn each_region_has_its_own_one_word_name() {
    for size in Puzzle::SIZES {
        let names: HashSet<&str> = flooded(size, 0)
            .colours()
            .into_iter()
            .map(Colour::name)
            .collect();
        assert_eq!(names.len(), size);
        assert!(
            names
                .iter()
                .all(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
        );
    }
}

#[test]
fn dark_ink_reads_on_every_fill() {
    let brightness = |fill| times(&TO_XYZ, linear(fill))[1] + 0.05;
    for colour in flooded(26, 0).colours() {
        for fill in [colour.light(), colour.dark()] {
            assert!(
                brightness(fill) / brightness([0x38, 0x2d, 0x36]) >= 4.5,
                "{colour:?}"
            );
        }
    }
}

fn neighbours(puzzle: &Puzzle) -> Vec<(Colour, Colour)> {
    let colours = puzzle.colours();
    let edges = puzzle.squares().flat_map(|a| {
        [
            (a, Square::new(a.row + 1, a.column)),
            (a, Square::new(a.row, a.column + 1)),
        ]
    });
    let regions = edges
        .filter(|&(_, b)| puzzle.contains(b))
        .map(|(a, b)| (puzzle.region(a), puzzle.region(b)));
    regions
        .filter(|(a, b)| a != b)
        .map(|(a, b)| (colours[a], colours[b]))
        .collect()
}

fn difference(vision: &[[f64; 3]; 3], a: [u8; 3], b: [u8; 3]) -> f64 {
    let lab = |fill| {
        let seen = times(vision, linear(fill)).map(|channel| channel.clamp(0.0, 1.0));
        let [x, y, z] = times(&TO_XYZ, seen).map(f64::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    };
    lab(a)
        .iter()
        .zip(lab(b))
        .map(|(a, b)| (a - b).powi(2))
        .sum::<f64>()
        .sqrt()
}

fn linear(fill: [u8; 3]) -> [f64; 3] {
    fill.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4))
}

fn times(matrix: &[[f64; 3]; 3], vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}
