//! Chooses which region gets which colour, by swapping colours until no neighbours look alike.

use std::cmp::Reverse;

use super::vision::DISTANCES;
use super::{Colour, PALETTE};
use crate::Puzzle;
use crate::bits::ones;
use crate::puzzle::MAX_SIZE;

/// Neighbours closer than this, in the unit of [`DISTANCES`], are worth a swap.
const WANTED: u32 = 90;
/// Neighbours closer than this are worth a fresh start, as often as `STARTS` allows.
const TOLERATED: u32 = 65;
const STARTS: usize = 12;

impl Puzzle {
    /// A different colour for each region, chosen so that neighbouring regions are easy to tell
    /// apart, with colour blindness too. Within a release, a layout always gets the same colours.
    pub fn colours(&self) -> Vec<Colour> {
        let size = self.size();
        let neighbours = neighbours(self);
        let mut areas = [0; MAX_SIZE];
        self.regions()
            .iter()
            .for_each(|&region| areas[usize::from(region)] += 1);
        let mut largest: Vec<usize> = (0..size).collect();
        largest.sort_by_key(|&region| Reverse(areas[region]));
        let mut palest: Vec<usize> = (0..size).collect();
        palest.sort_by_key(|&colour| !is_pale(colour));
        // So that the largest region is not the same colour on every board.
        palest[..3].rotate_left(areas[0] % 3);
        let shares = areas.map(|area| (100 * area / (size * size)) as u64);

        let mut best = (0, [0; MAX_SIZE]);
        for _ in 0..STARTS {
            let mut painting = Painting {
                neighbours: &neighbours[..size],
                shares: &shares,
                colours: [0; MAX_SIZE],
            };
            for (&region, &colour) in largest.iter().zip(&palest) {
                painting.colours[region] = colour;
            }
            painting.improve();
            best = best.max((painting.closest(), painting.colours));
            if best.0 >= TOLERATED {
                break;
            }
            palest.rotate_left(1);
        }
        best.1[..size]
            .iter()
            .map(|&colour| PALETTE[colour])
            .collect()
    }
}

fn is_pale(colour: usize) -> bool {
    PALETTE[colour]
        .light
        .into_iter()
        .map(u32::from)
        .sum::<u32>()
        >= 600
}

/// For each region, a mask of the others that share a side with it.
fn neighbours(puzzle: &Puzzle) -> [u32; MAX_SIZE] {
    let (size, regions) = (puzzle.size(), puzzle.regions());
    let across = regions
        .chunks(size)
        .flat_map(|row| row.iter().zip(&row[1..]));
    let down = regions.iter().zip(&regions[size..]);
    let mut neighbours = [0; MAX_SIZE];
    for (&a, &b) in across.chain(down).filter(|(a, b)| a != b) {
        neighbours[usize::from(a)] |= 1 << b;
        neighbours[usize::from(b)] |= 1 << a;
    }
    neighbours
}

struct Painting<'a> {
    neighbours: &'a [u32],
    /// The percentage of the board that each region covers.
    shares: &'a [u64],
    /// Each region's place in the palette.
    colours: [usize; MAX_SIZE],
}

impl Painting<'_> {
    /// Every swap lowers the total strain, so this ends.
    fn improve(&mut self) {
        let size = self.neighbours.len();
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for a in 0..size {
                for b in 0..a {
                    let before = self.strain(a) + self.strain(b);
                    self.colours.swap(a, b);
                    if self.strain(a) + self.strain(b) < before {
                        improved = true;
                    } else {
                        self.colours.swap(a, b);
                    }
                }
            }
        }
    }

    /// Rises steeply, so that one very close pair outweighs many that are fairly close. A large
    /// region in a deep colour adds a little, since pale ones keep a board calm.
    fn strain(&self, region: usize) -> u64 {
        let likeness = |distance| u64::from(WANTED.saturating_sub(distance)).pow(4);
        let glare = if is_pale(self.colours[region]) {
            0
        } else {
            300 * self.shares[region].pow(2)
        };
        glare + self.distances(region).map(likeness).sum::<u64>()
    }

    fn closest(&self) -> u32 {
        (0..self.neighbours.len())
            .flat_map(|region| self.distances(region))
            .min()
            .unwrap_or(0)
    }

    fn distances(&self, region: usize) -> impl Iterator<Item = u32> {
        let row = &DISTANCES[self.colours[region]];
        ones(self.neighbours[region]).map(move |other| row[self.colours[other]])
    }
}
