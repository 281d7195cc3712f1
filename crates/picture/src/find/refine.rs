//! Moves a grid onto the middles of its lines. Boxes found at a small scale are pixels out.

use super::lattice::Fit;
use super::{Grid, Lattice};
use crate::raster::{Raster, point};
use crate::statistics::{mean, median, spread};

pub fn refined(luma: &Raster<u8>, grid: Grid) -> Grid {
    let Grid { mut lattice, size } = grid;
    let mut widths = Vec::new();
    for axis in [0, 1] {
        let mut fit = Fit::new(lattice.origin[axis], lattice.pitches[axis]);
        for line in 1..size {
            let (middle, width) = measure(luma, &grid, axis, line as f32);
            fit.add(line as f32, middle);
            widths.push(width / lattice.pitches[axis]);
        }
        (lattice.origin[axis], lattice.pitches[axis]) = (fit.first(), fit.pitch());
    }
    let inside = 1.0 - median(widths);
    Grid {
        lattice: Lattice { inside, ..lattice },
        size,
    }
}

/// The middle and the width of a line, from where the lightness changes along its whole length.
fn measure(luma: &Raster<u8>, Grid { lattice, size }: &Grid, axis: usize, line: f32) -> (f32, f32) {
    let guess = lattice.place(axis, line);
    let reach = 0.17 * lattice.pitches[axis];
    let ends = [0.0, *size as f32].map(|end| lattice.place(1 - axis, end));
    let at = |across, along| f32::from(luma.at(point(axis, across, along)));
    let weigh = |across: f32| {
        let change = |along| (at(across + 0.5, along) - at(across - 0.5, along)).abs();
        // Squared, so that a change along all of the line outweighs many that marks make.
        (
            across,
            mean(spread(ends[0], ends[1], 7 * size).map(change)).powi(2),
        )
    };
    let places = (guess - reach).round() as i32..=(guess + reach).round() as i32;
    let weights: Vec<_> = places.map(|across| weigh(across as f32)).collect();
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    if total < 1.0 {
        return (guess, 0.0);
    }
    let weighted = |of: &dyn Fn(f32) -> f32| {
        weights
            .iter()
            .map(|&(across, weight)| of(across) * weight / total)
            .sum()
    };
    // One side of a line may be the stronger, so its middle is halfway between the two.
    let centre: f32 = weighted(&|across| across);
    let side = |sign: f32| {
        let share = weighted(&|across| f32::from((across - centre) * sign >= 0.0));
        weighted(&|across| across * f32::from((across - centre) * sign >= 0.0)) / share
    };
    let (before, after): (f32, f32) = (side(-1.0), side(1.0));
    match (before + after).is_finite() {
        true => ((before + after) / 2.0, after - before),
        false => (centre, 0.0),
    }
}
