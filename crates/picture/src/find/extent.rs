//! Finds the square part of a lattice whose lines are drawn in the picture.

use std::ops::Range;

use meowdoku_core::Puzzle;

use super::{Grid, Lattice, Proposal};
use crate::raster::{Raster, point};
use crate::statistics::{greatest, least, mean, spread};

/// A grid that may be the board.
pub struct Candidate {
    pub grid: Grid,
    pub score: f32,
    /// Most of its squares were seen as boxes, which every third line of a finer grid cannot give.
    pub is_well_seen: bool,
}

impl Candidate {
    /// Whether a proposal is only this grid again.
    pub fn holds(&self, Proposal { lattice, spans, .. }: &Proposal) -> bool {
        let Grid { lattice: own, size } = &self.grid;
        let is_square = |axis: usize, square: f32| {
            let place = own.squares(axis, lattice.place(axis, square));
            (place - place.round()).abs() < 0.05 && (0.0..*size as f32).contains(&place.round())
        };
        (own.pitch() / lattice.pitch() - 1.0).abs() < 0.05
            && [0, 1].into_iter().all(|axis| {
                spans[axis]
                    .into_iter()
                    .all(|square| is_square(axis, square))
            })
    }
}

/// Of two grids that cover the same ground the finer scores more, and otherwise the larger.
pub fn score(squares: f32, lattice: &Lattice) -> f32 {
    squares * lattice.pitch().powf(1.5)
}

/// How many squares past the last box a board may go on.
const UNSEEN: f32 = 6.0;

/// The faintest step in lightness that counts as a line.
const FAINTEST: f32 = 2.5;

/// The share of a square that a tight crop may have taken.
const CROPPED: f32 = 0.25;

/// What a square counts for, by how many of its sides are drawn. One beside the board has one.
const WORTH: [f32; 5] = [-1.0, -1.0, -0.6, 0.2, 1.0];

pub fn on(luma: &Raster<u8>, proposal: &Proposal) -> Option<Candidate> {
    let lattice = proposal.lattice;
    let [columns, rows] = [0, 1].map(|axis| squares_to_try(luma, proposal, axis));
    let (width, height) = (columns.len(), rows.len());
    // For each axis, whether each line is drawn beside each square.
    let drawn = [(0, &columns, &rows), (1, &rows, &columns)].map(|(axis, lines, squares)| {
        let beside = |line: i32| -> Vec<bool> {
            let is_drawn = |square| is_drawn(luma, &lattice, axis, line, square);
            squares.clone().map(is_drawn).collect()
        };
        (lines.start..=lines.end).map(beside).collect::<Vec<_>>()
    });

    // Sums over every rectangle from the top left corner.
    let mut sums = vec![vec![0.0; width + 1]; height + 1];
    for y in 0..height {
        for x in 0..width {
            let sides = [
                drawn[0][x][y],
                drawn[0][x + 1][y],
                drawn[1][y][x],
                drawn[1][y + 1][x],
            ];
            let worth = WORTH[sides.into_iter().filter(|&side| side).count()];
            sums[y + 1][x + 1] = worth + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
        }
    }
    let windows = Puzzle::SIZES.flat_map(|size| {
        let starts = move |length: usize| 0..(length + 1).saturating_sub(size);
        starts(height).flat_map(move |y| starts(width).map(move |x| (size, x, y)))
    });
    let worth = |&(size, x, y): &(usize, usize, usize)| {
        sums[y + size][x + size] - sums[y][x + size] - sums[y + size][x] + sums[y][x]
    };
    let best = windows.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    let (size, x, y) = best;
    let origin = lattice.point([
        columns.start as f32 + x as f32,
        rows.start as f32 + y as f32,
    ]);
    (worth(&best) >= 0.5 * (size * size) as f32).then(|| Candidate {
        grid: Grid {
            lattice: Lattice { origin, ..lattice },
            size,
        },
        is_well_seen: proposal.boxes * 2 > size * size,
        score: score(worth(&best), &lattice),
    })
}

/// Whether the lines go on past a side of the grid, so that it is only a part of something.
pub fn runs_on(luma: &Raster<u8>, Grid { lattice, size }: &Grid) -> bool {
    let goes_past = |axis: usize, border: f32, outwards: f32| {
        let place = |squares: f32| lattice.place(1 - axis, border + outwards * squares);
        let stretch = [0.2, 0.55].map(|squares| place(squares).clamp(0.0, luma.extent()[1 - axis]));
        // A line has two sides, evenly about its middle. The side of a button is one.
        let goes_on = |&line: &usize| {
            let steps: Vec<_> = steps(luma, lattice, axis, line as f32, stretch).collect();
            let [fall, rise] = [least(steps.clone()), greatest(steps.clone())];
            let place = |step| steps.iter().position(|&other| other == step).unwrap_or(0);
            let skew = (place(fall) + place(rise) + 1).abs_diff(steps.len());
            fall < 0.0 && rise > 0.0 && skew <= 2 + steps.len() / 4
        };
        (stretch[1] - stretch[0]).abs() >= 3.0
            && (1..*size).filter(goes_on).count() * 3 >= (size - 1) * 2
    };
    [0, 1]
        .into_iter()
        .any(|axis| goes_past(axis, 0.0, -1.0) || goes_past(axis, *size as f32, 1.0))
}

/// The squares on one axis that are near the boxes and in the picture.
fn squares_to_try(luma: &Raster<u8>, proposal: &Proposal, axis: usize) -> Range<i32> {
    let most = *Puzzle::SIZES.end() as f32;
    let [first, last] = proposal.spans[axis];
    let squares = |place| proposal.lattice.squares(axis, place);
    let start = greatest([(squares(0.0) - CROPPED).ceil(), first - UNSEEN, -most]);
    let end = least([
        (squares(luma.extent()[axis]) + CROPPED).floor(),
        last + 1.0 + UNSEEN,
        most,
    ]);
    start as i32..end.max(start) as i32
}

/// Whether a line is drawn beside a square. The picture's own side counts as one.
fn is_drawn(luma: &Raster<u8>, lattice: &Lattice, axis: usize, line: i32, square: i32) -> bool {
    let place = lattice.place(axis, line as f32);
    let stretch = [0.2, 0.8].map(|part| lattice.place(1 - axis, square as f32 + part));
    place.min(luma.extent()[axis] - place) < 0.1 * lattice.pitches[axis]
        || steps(luma, lattice, axis, line as f32, stretch).any(|step| step != 0.0)
}

/// The step in lightness at each place near a line, or 0 if it does not keep up along the whole
/// stretch as it would beside a solid or dashed line, and would not in writing.
fn steps(
    luma: &Raster<u8>,
    lattice: &Lattice,
    axis: usize,
    line: f32,
    [from, to]: [f32; 2],
) -> impl Iterator<Item = f32> {
    const SAMPLES: usize = 21;
    let pitch = lattice.pitches[axis];
    let step = (pitch / 100.0).ceil();
    let reach = pitch * ((1.0 - lattice.inside) / 2.0 + 0.06).min(0.2) + 1.0;
    let middle = lattice.place(axis, line);
    let at = move |across, along| f32::from(luma.at(point(axis, across, along)));
    spread(
        middle - reach,
        middle + reach,
        (2.0 * reach / step).ceil() as usize,
    )
    .map(move |across| {
        let mut changes = [0.0; SAMPLES];
        for (change, along) in changes.iter_mut().zip(spread(from, to, SAMPLES)) {
            *change = at(across + step, along) - at(across - step, along);
        }
        let usual = mean(changes);
        if usual.abs() < FAINTEST {
            return 0.0;
        }
        let thirds = changes.as_chunks::<{ SAMPLES / 3 }>().0.iter();
        let weakest = least(thirds.map(|&third| mean(third) / usual));
        let agreeing = changes
            .iter()
            .filter(|&change| change / usual >= 0.4)
            .count();
        let is_steady = usual.abs() >= 0.8 * mean(changes.map(f32::abs));
        let is_line = weakest >= 0.3 && is_steady && agreeing * 5 >= SAMPLES * 2;
        if is_line { usual } else { 0.0 }
    })
}
