//! Seeded choices: numbers, layouts, positions and palettes.

use meowdoku_core::{Mark, Puzzle};

use super::canvas::Colour;

pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.0.rand_float() * (high - low)
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.rand_range(0..end as u32) as usize
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.0.rand_float() < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Connected regions that grow at different speeds, so that some are one square and some vast.
    pub fn puzzle(&mut self, size: usize) -> Puzzle {
        let mut regions = vec![None; size * size];
        for region in 0..size {
            regions[region * size + self.below(size)] = Some(region as u8);
        }
        let speeds: Vec<_> = (0..size).map(|_| self.between(0.1, 1.0).powi(2)).collect();
        while regions.contains(&None) {
            let (row, column) = (self.below(size), self.below(size - 1));
            let (a, b) = match self.chance(0.5) {
                true => (row * size + column, row * size + column + 1),
                false => (column * size + row, (column + 1) * size + row),
            };
            if let (Some(region), None) | (None, Some(region)) = (regions[a], regions[b])
                && self.chance(speeds[usize::from(region)])
            {
                (regions[a], regions[b]) = (Some(region), Some(region));
            }
        }
        Puzzle::from_regions(size, &regions.into_iter().flatten().collect::<Vec<_>>()).unwrap()
    }

    /// Anything from an empty board to a full one, right or wrong.
    pub fn marks(&mut self, size: usize) -> Vec<Mark> {
        let (crosses, cats) = self.pick(&[(0.0, 0.0), (0.1, 0.2), (0.5, 0.5), (1.0, 1.0)]);
        let cross = |_| {
            if self.chance(crosses) {
                Mark::Cross
            } else {
                Mark::Empty
            }
        };
        let mut marks: Vec<_> = (0..size * size).map(cross).collect();
        for row in 0..size {
            if self.chance(cats) {
                marks[row * size + self.below(size)] = Mark::Cat;
            }
        }
        marks
    }

    /// Colours that a player could tell apart, and that show both dark and white marks.
    pub fn palette(&mut self, count: usize) -> Vec<Colour> {
        let apart = if count <= 12 { 55.0 } else { 42.0 };
        let mut colours: Vec<Colour> = Vec::new();
        while colours.len() < count {
            let new = [(); 3].map(|()| self.between(60.0, 256.0) as u8);
            let [red, green, blue] = new.map(f32::from);
            let distance = |old: &Colour| {
                let squares = (0..3).map(|at| f32::from(old[at].abs_diff(new[at])).powi(2));
                squares.sum::<f32>().sqrt()
            };
            if (105.0..225.0).contains(&(0.3 * red + 0.59 * green + 0.11 * blue))
                && colours.iter().all(|old| distance(old) >= apart)
            {
                colours.push(new);
            }
        }
        colours
    }
}
