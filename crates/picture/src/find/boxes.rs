//! Finds square boxes between straight edges, whether those are lines or the sides of tiles.
//! Crosses and most other marks have no upright or level edges, so they hide nothing.

use crate::raster::{Point, Raster};

/// What may be the inside of one square of a board.
#[derive(Clone, Copy, Debug)]
pub struct SquareBox {
    pub centre: Point,
    pub side: f32,
}

/// How far an edge must run straight each way, in pixels.
const REACH: usize = 4;
const LEAST_SIDE: usize = 7;

/// The step in lightness across each pixel that lies on a straight edge, and 0 elsewhere.
pub struct Edges {
    upright: Raster<u8>,
    level: Raster<u8>,
}

impl Edges {
    pub fn of(luma: &Raster<u8>) -> Self {
        Self {
            upright: straight(luma, 1, luma.width),
            level: straight(luma, luma.width, 1),
        }
    }

    /// The boxes among edges of at least this strength, with their measures multiplied by `scale`.
    pub fn boxes(&self, strength: u8, scale: f32) -> Vec<SquareBox> {
        // Each box with the number of rows that found it, and the latest box in each column.
        let mut found: Vec<(SquareBox, f32)> = Vec::new();
        let mut latest = vec![usize::MAX; self.upright.width / 4 + 2];
        for y in (0..self.upright.height).step_by(2) {
            let mut left = 0;
            for gap in self.upright.row(y).split(|&edge| edge >= strength) {
                let start = left;
                left += gap.len() + 1;
                let Some(new) = self.box_at(start, gap.len(), y, strength) else {
                    continue;
                };
                let column = new.centre[0] as usize / 4;
                let near = &latest[column.saturating_sub(1)..=column + 1];
                let is_same =
                    |&&index: &&usize| found.get(index).is_some_and(|old| same(old.0, new));
                match near.iter().find(is_same) {
                    Some(&index) => found[index].1 += 1.0,
                    None => {
                        latest[column] = found.len();
                        found.push((new, 1.0));
                    }
                }
            }
        }
        found.retain(|(found, rows)| *rows >= (found.side / 8.0).max(2.0));
        let scaled = |(found, _): (SquareBox, f32)| SquareBox {
            centre: found.centre.map(|at| at * scale),
            // An edge takes a pixel from each side of itself.
            side: (found.side + 2.0) * scale,
        };
        found.into_iter().map(scaled).collect()
    }

    /// The box around a gap between two upright edges, if it is as high as it is wide.
    fn box_at(&self, left: usize, width: usize, y: usize, strength: u8) -> Option<SquareBox> {
        if width < LEAST_SIDE {
            return None;
        }
        let slack = width / 8 + 2;
        // The second and third pass beside a mark in the middle.
        [4, 1, 7].into_iter().find_map(|eighths| {
            let x = left + width * eighths / 8;
            let is_clear = |y: &usize| self.level.pixels[y * self.level.width + x] < strength;
            let above = (0..y).rev().take(width + slack + 1).take_while(is_clear);
            let below = (y..self.level.height)
                .take(width + slack + 1)
                .take_while(is_clear);
            let (above, below) = (above.count(), below.count());
            let height = above + below;
            (below > 0 && height.abs_diff(width) <= slack).then(|| SquareBox {
                centre: [
                    left as f32 + width as f32 / 2.0,
                    (y - above) as f32 + height as f32 / 2.0,
                ],
                side: (width + height) as f32 / 2.0,
            })
        })
    }
}

fn same(a: SquareBox, b: SquareBox) -> bool {
    let slack = 0.15 * a.side + 1.0;
    (a.side - b.side).abs() <= slack && (a.centre[1] - b.centre[1]).abs() <= slack
}

/// The edges that run one way. `across` and `along` are distances in the list of pixels, so that
/// both ways are one flat loop. What wraps around the picture's sides is too little to matter.
fn straight(luma: &Raster<u8>, across: usize, along: usize) -> Raster<u8> {
    // Nothing here can overflow, and without the checks these loops run in vectors in tests too.
    let pixels = &luma.pixels;
    let change = |(&before, &after): (&u8, &u8)| i16::from(after) - i16::from(before);
    let steps: Vec<i16> = pixels
        .iter()
        .zip(&pixels[2 * across..])
        .map(change)
        .collect();
    let three = steps.iter().zip(&steps[along..]).zip(&steps[2 * along..]);
    let sums: Vec<i16> = three
        .map(|((a, b), c)| a.wrapping_add(*b).wrapping_add(*c))
        .collect();

    let mut edges = luma.map(|_| 0);
    let stretches = sums.iter().zip(&sums[3 * along..]).zip(&sums[6 * along..]);
    let middles = &mut edges.pixels[across + REACH * along..];
    for (edge, ((&a, &b), &c)) in middles.iter_mut().zip(stretches) {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let (weakest, strongest) = (
            low.max(high.wrapping_neg()).max(0),
            high.max(low.wrapping_neg()),
        );
        *edge = if weakest.wrapping_mul(3) >= strongest {
            (weakest / 3) as u8
        } else {
            0
        };
    }
    edges
}
