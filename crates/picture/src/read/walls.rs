//! Measures the line between each two squares, and finds the regions that thick ones enclose.

use super::groups::{Groups, Pair, pairs};
use crate::find::Grid;
use crate::raster::{Raster, point};
use crate::statistics::{greatest, least, mean, median, quantile, spread};
use crate::tint::{Rgb, Tint, luma};

/// The width in pixels that each line would have in full ink, in the order of [`pairs`].
pub fn thicknesses(picture: &Raster<Rgb>, grid: &Grid, fills: &[Tint]) -> Vec<f32> {
    let sections: Vec<_> = pairs(grid.size)
        .map(|pair| (pair, section(picture, grid, pair)))
        .collect();
    let darkest = quantile(
        sections.iter().map(|(_, section)| least(section.clone())),
        0.1,
    );
    let lightest = quantile(
        sections
            .iter()
            .map(|(_, section)| greatest(section.clone())),
        0.9,
    );
    let beside = || fills.iter().map(|fill| fill.luma());
    let ink = match quantile(beside(), 0.1) - darkest >= lightest - quantile(beside(), 0.9) {
        true => darkest,
        false => lightest,
    };
    let thickness = |(pair, section): &(Pair, Vec<f32>)| {
        let [before, after] = pair.map(|square| fills[square].luma());
        // The line need not be in the very middle: the fills change where it is strongest.
        let from_ink = |at: &usize| (section[*at] - ink).abs() as u32;
        let middle = (0..section.len()).min_by_key(from_ink).unwrap_or(0);
        let cover = |(at, &luma): (usize, &f32)| {
            let fill = if at <= middle { before } else { after };
            let range = ink - fill;
            ((luma - fill) / range.abs().max(20.0).copysign(range)).clamp(-0.2, 1.2)
        };
        section.iter().enumerate().map(cover).sum::<f32>().max(0.0)
    };
    sections.iter().map(thickness).collect()
}

/// The lightness of each pixel on the way from one square into the next.
fn section(
    picture: &Raster<Rgb>,
    Grid { lattice, size }: &Grid,
    [first, second]: Pair,
) -> Vec<f32> {
    let axis = usize::from(second != first + 1);
    let corner = lattice.point([second % size, second / size].map(|at| at as f32));
    let reach = (0.11 * lattice.pitches[axis]).max(2.5).round();
    let [from, to] = [0.22, 0.78].map(|part| corner[1 - axis] + part * lattice.pitches[1 - axis]);
    let lightness = |across| {
        let at = |along| f32::from(luma(picture.at(point(axis, across, along))));
        // The mean of the middle half, since a large piece may reach the line.
        let mut samples: Vec<_> = spread(from, to, 16).map(at).collect();
        samples.sort_by(f32::total_cmp);
        mean(samples[4..12].iter().copied())
    };
    let middle = corner[axis];
    spread(middle - reach, middle + reach, 2 * reach as usize)
        .map(lightness)
        .collect()
}

/// The thickness of most lines within these regions and of most between them, if those are walls.
pub fn thin_and_thick(size: usize, groups: &Groups, thicknesses: &[f32]) -> Option<[f32; 2]> {
    let [thin, thick] = groups.within_and_between(size, thicknesses).map(median);
    (thick >= 1.3 * thin + 0.25).then_some([thin, thick])
}

/// The regions that joining squares across the thinnest lines first gives, and whether they are
/// clear: every line between two of them is thicker than every line within one.
pub fn regions(size: usize, thicknesses: &[f32]) -> (Groups, bool) {
    let mut lines: Vec<_> = pairs(size).zip(thicknesses).collect();
    lines.sort_by(|a, b| a.1.total_cmp(b.1));
    let mut groups = Groups::apart(size * size);
    for (pair, _) in lines {
        if groups.count() > size {
            groups.join(pair);
        }
    }
    let is_clear = thin_and_thick(size, &groups, thicknesses).is_some_and(|[thin, thick]| {
        let [within, between] = groups.within_and_between(size, thicknesses);
        least(between) - greatest(within) >= 0.2 * (thick - thin)
    });
    let is_clear = is_clear && !is_ruled(size, &groups);
    (groups, is_clear)
}

/// Whether every wall runs right across the board, as lines do that were rounded to whole pixels.
fn is_ruled(size: usize, groups: &Groups) -> bool {
    pairs(size).all(|pair @ [a, b]| {
        let at_side = if b == a + 1 {
            pair.map(|at| at % size)
        } else {
            pair.map(|at| at - at % size)
        };
        groups.are_together(pair) == groups.are_together(at_side)
    })
}
