//! Settles the regions from what the walls and the colours each say, and names what is in doubt.

use meowdoku_core::{Puzzle, Solutions, solve};

use super::colours::Colours;
use super::groups::{Groups, pairs};
use super::walls;
use crate::statistics::quantile;
use crate::tint::Tint;

pub struct Layout {
    pub groups: Groups,
    pub doubtful: Vec<usize>,
}

/// The solver is asked about no larger board, since it can take a second on one.
const MAX_SOLVED: usize = 16;

/// Gives nothing for a grid that is not divided into anything like the right number of regions.
pub fn read(size: usize, fills: &[Tint], thicknesses: &[f32]) -> Option<Layout> {
    let (walled, are_walls_clear) = walls::regions(size, thicknesses);
    if are_walls_clear {
        return Some(Layout {
            groups: walled,
            doubtful: Vec::new(),
        });
    }
    let colours = Colours::new(size, fills);
    let mut readings = Vec::from_iter(colours.connected());
    if readings.is_empty() {
        let unshaded = colours.unshaded();
        let others = unshaded
            .iter()
            .filter_map(|colours| colours.connected().or_else(|| colours.scattered()));
        for groups in colours.scattered().into_iter().chain(others) {
            if !readings.contains(&groups) {
                readings.push(groups);
            }
        }
    }
    if readings.len() > 1 && size <= MAX_SOLVED {
        readings.sort_by_cached_key(|groups| !has_one_solution(size, groups));
    }
    match readings.split_first() {
        // One solution makes a reading likely, but the puzzle in the picture may be a faulty one.
        Some((likeliest, others)) => Some(Layout {
            doubtful: others
                .iter()
                .flat_map(|other| likeliest.differences(other))
                .chain(colours.trade_offs(likeliest))
                .collect(),
            groups: likeliest.clone(),
        }),
        None => guess(size, &colours, &walled, thicknesses),
    }
}

fn has_one_solution(size: usize, groups: &Groups) -> bool {
    let puzzle = Puzzle::from_regions(size, &groups.labels());
    puzzle.is_ok_and(|puzzle| matches!(solve(&puzzle), Ok(Solutions::One(_))))
}

/// What a wall adds to the distance between the colours on its two sides.
const WALL: f32 = 40.0;

/// Weighs walls and colours together, when neither is clear by itself.
fn guess(size: usize, colours: &Colours, walled: &Groups, thicknesses: &[f32]) -> Option<Layout> {
    let is_plausible = |groups: &Groups| (size / 2 + 1..=3 * size).contains(&groups.count());
    let is_coloured = is_plausible(&colours.patches());
    let coloured = colours.joined(&[]).0;
    let scale = walls::thin_and_thick(size, &coloured, thicknesses)
        .filter(|_| is_coloured)
        .or_else(|| {
            let [thin, thick] =
                [0.25, 0.9].map(|share| quantile(thicknesses.iter().copied(), share));
            let is_walled = walls::thin_and_thick(size, walled, thicknesses).is_some();
            (is_walled && !is_coloured && thick >= 1.3 * thin + 0.25).then_some([thin, thick])
        });
    // How much each line is like a wall, from 0 to 1.
    let wallness: Vec<f32> = scale.map_or_else(Vec::new, |[thin, thick]| {
        thicknesses
            .iter()
            .map(|line| ((line - thin) / (thick - thin)).clamp(0.0, 1.0))
            .collect()
    });
    if !is_coloured {
        let mut rooms = Groups::apart(size * size);
        pairs(size)
            .zip(&wallness)
            .filter(|(_, wall)| **wall < 0.5)
            .for_each(|(pair, _)| rooms.join(pair));
        is_plausible(&rooms).then_some(())?;
    }

    let extra: Vec<_> = wallness.iter().map(|wall| wall * WALL).collect();
    let groups = colours.joined(&extra).0;
    let doubtful = colours.doubts(&groups, &extra);
    Some(Layout { groups, doubtful })
}
