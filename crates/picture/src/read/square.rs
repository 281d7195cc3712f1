//! The inside of one square, and the colour that it is filled with.

use crate::find::Grid;
use crate::raster::{Point, Raster};
use crate::statistics::{mean, quantile, spread};
use crate::tint::{Rgb, Tint};

/// A larger square is sampled this many times each way.
const MAX_SIDE: usize = 44;

/// The share of a square's inside that is looked at, to stay clear of walls and round corners.
const CLEAR: f32 = 0.86;

/// Samples this near to the fill are the fill.
const SAME: f32 = 14.0;

pub struct Closeup {
    pub samples: Raster<Tint>,
    pub fill: Tint,
    /// How much the fill varies away from any mark: compression's noise, or a pattern.
    pub grain: f32,
}

impl Closeup {
    pub fn of(picture: &Raster<Rgb>, Grid { lattice, size }: &Grid, square: usize) -> Self {
        let centre = [square % size, square / size].map(|at| at as f32 + 0.5);
        let half = lattice.inside.clamp(0.72, 0.94) * CLEAR / 2.0;
        let side = ((2.0 * half * lattice.pitch()) as usize).clamp(6, MAX_SIDE);
        // Where samples are further apart than pixels, each is a mean, or a thin stroke could hide.
        let blur = half / side as f32 / 2.0;
        let corners: &[Point] = match side {
            MAX_SIDE => &[[-blur, -blur / 2.0], [blur, blur / 2.0]],
            _ => &[[0.0; 2]],
        };
        let sample = |x: f32, y: f32| {
            let places = corners.iter().map(|[right, down]| [x + right, y + down]);
            Tint::mean(places.map(|place| picture.at(lattice.point(place)).into()))
        };
        let [columns, rows] = centre.map(|middle| spread(middle - half, middle + half, side));
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| sample(x, y)));
        let samples = Raster {
            width: side,
            height: side,
            pixels: pixels.collect(),
        };

        let rim = rim(&samples);
        let mut fill = background(&rim, &samples);
        for _ in 0..2 {
            let all = samples
                .pixels
                .iter()
                .copied()
                .step_by(if side < 24 { 1 } else { 3 });
            fill = Tint::mean(
                all.filter(|sample| sample.contrast(fill) <= SAME)
                    .chain([fill]),
            );
        }
        let grain = quantile(rim.iter().map(|sample| sample.contrast(fill)), 0.8);
        Self {
            samples,
            fill,
            grain,
        }
    }
}

/// Samples from around the edge, where a mark covers the least.
fn rim(samples: &Raster<Tint>) -> Vec<Tint> {
    let side = samples.width as f32;
    let ring = |inset: f32| {
        let (near, far) = (inset * side, (1.0 - inset) * side);
        spread(near, far, 11).flat_map(move |at| [[at, near], [at, far], [near, at], [far, at]])
    };
    let places = ring(0.01).chain(ring(0.07));
    places.map(|place| samples.at(place)).collect()
}

/// The colour that the most of the rim is, and the least of the middle: a large cat may take half
/// of the rim, but it takes more of the middle.
fn background(rim: &[Tint], samples: &Raster<Tint>) -> Tint {
    let side = samples.width as f32;
    let across = spread(0.15 * side, 0.85 * side, 6);
    let places = across
        .clone()
        .flat_map(|y| across.clone().map(move |x| [x, y]));
    let middle: Vec<_> = places.map(|place| samples.at(place)).collect();
    let share = |one: Tint, of: &[Tint]| {
        mean(
            of.iter()
                .map(|other| (1.0 - one.contrast(*other) / SAME).max(0.0)),
        )
    };
    let scored = rim
        .iter()
        .step_by(5)
        .map(|&one| (share(one, rim) - 0.4 * share(one, &middle), one));
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default()
        .1
}
