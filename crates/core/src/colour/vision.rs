//! How far apart the palette's colours look to the viewer who finds them most alike.

use std::array;
use std::sync::LazyLock;

use super::{Colour, PALETTE};
use crate::puzzle::MAX_SIZE;

type Matrix = [[f64; 3]; 3];

/// Linear sRGB as seen with full colour vision, protanopia, deuteranopia and tritanopia, by the
/// model of Machado, Oliveira and Fernandes (2009).
const VISIONS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [
        [0.1523, 1.0526, -0.2049],
        [0.1145, 0.7863, 0.0992],
        [-0.0039, -0.0481, 1.0520],
    ],
    [
        [0.3673, 0.8606, -0.2280],
        [0.2801, 0.6725, 0.0474],
        [-0.0118, 0.0429, 0.9689],
    ],
    [
        [1.2555, -0.0767, -0.1788],
        [-0.0784, 0.9308, 0.1476],
        [0.0047, 0.6914, 0.3039],
    ],
];

/// The two halves of the conversion from linear sRGB to Björn Ottosson's Oklab.
const TO_CONES: Matrix = [
    [0.4122, 0.5363, 0.0514],
    [0.2119, 0.6807, 0.1074],
    [0.0883, 0.2817, 0.6300],
];
const TO_OKLAB: Matrix = [
    [0.2105, 0.7936, -0.0041],
    [1.9780, -2.4286, 0.4506],
    [0.0259, 0.7828, -0.8087],
];

/// The least distance between each two colours in either theme and any vision, in thousandths of
/// Oklab, where about 20 can just be noticed. Whole numbers keep every platform's choices the same.
pub(super) static DISTANCES: LazyLock<[[u32; MAX_SIZE]; MAX_SIZE]> = LazyLock::new(|| {
    let looks = PALETTE.map(looks);
    array::from_fn(|a| {
        array::from_fn(|b| {
            let distances = looks[a].iter().zip(&looks[b]).map(|(a, b)| {
                let square: f64 = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum();
                (1000.0 * square.sqrt()) as u32
            });
            distances.min().unwrap_or(0)
        })
    })
});

/// The colour in Oklab for each theme and vision.
fn looks(colour: Colour) -> Vec<[f64; 3]> {
    // No fill is dark enough to reach the straight part of the sRGB curve.
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    let seen = |fill: [u8; 3]| {
        VISIONS
            .map(|vision| times(&vision, fill.map(linear)).map(|channel| channel.clamp(0.0, 1.0)))
    };
    let oklab = |rgb| times(&TO_OKLAB, times(&TO_CONES, rgb).map(f64::cbrt));
    [colour.light, colour.dark]
        .into_iter()
        .flat_map(seen)
        .map(oklab)
        .collect()
}

fn times(matrix: &Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}
