//! Fits evenly spaced rows and columns to boxes of one size.

use super::boxes::SquareBox;
use crate::raster::Point;
use crate::statistics::{greatest, least, mean, median};

/// Evenly spaced lines each way. Positions on it are counted in squares from its origin.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// Where two lines cross.
    pub origin: Point,
    /// The distance between lines on each axis.
    pub pitches: [f32; 2],
    /// The share of the pitch that a square's inside takes. The rest is line or gutter.
    pub inside: f32,
}

impl Lattice {
    pub fn pitch(&self) -> f32 {
        mean(self.pitches)
    }

    /// Where a position on one axis is in the picture.
    pub fn place(&self, axis: usize, squares: f32) -> f32 {
        self.origin[axis] + squares * self.pitches[axis]
    }

    /// The inverse of [`place`](Self::place).
    pub fn squares(&self, axis: usize, place: f32) -> f32 {
        (place - self.origin[axis]) / self.pitches[axis]
    }

    pub fn point(&self, [across, down]: Point) -> Point {
        [self.place(0, across), self.place(1, down)]
    }
}

/// A lattice, and the boxes that suggest it.
pub struct Proposal {
    pub lattice: Lattice,
    /// The first and last square with a box, on each axis.
    pub spans: [[f32; 2]; 2],
    pub boxes: usize,
}

/// These two bound the work on a picture full of small boxes. The largest boxes are kept.
const MAX_BOXES: usize = 1000;
const MAX_LATTICES: usize = 5;

/// The lattices that the boxes lie on, the best supported first.
pub fn through(mut boxes: Vec<SquareBox>) -> Vec<Proposal> {
    boxes.sort_by(|a, b| b.side.total_cmp(&a.side));
    boxes.truncate(MAX_BOXES);
    let support = |seed: &SquareBox| {
        let in_line = boxes.iter().filter_map(|other| apart(seed, other));
        in_line.count() as f32 * seed.side
    };
    let mut seeds: Vec<_> = boxes.iter().map(|seed| (support(seed), *seed)).collect();
    seeds.retain(|(support, _)| *support > 0.0);
    seeds.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut lattices = Vec::new();
    for _ in 0..MAX_LATTICES {
        let Some((_, seed)) = seeds.pop() else { break };
        let mut peers: Vec<_> = boxes
            .iter()
            .copied()
            .filter(|other| alike(&seed, other))
            .collect();
        peers.sort_by(|a, b| span(&seed, a).total_cmp(&span(&seed, b)));
        let Some((lattice, members)) = grow(&peers) else {
            continue;
        };
        seeds.retain(|(_, seed)| members.iter().all(|member| member.centre != seed.centre));
        let span = |axis: usize| {
            let squares = || {
                members
                    .iter()
                    .map(|member| lattice.squares(axis, member.centre[axis]).floor())
            };
            [least(squares()), greatest(squares())]
        };
        lattices.push(Proposal {
            lattice,
            spans: [0, 1].map(span),
            boxes: members.len(),
        });
    }
    lattices
}

fn alike(a: &SquareBox, b: &SquareBox) -> bool {
    (a.side - b.side).abs() <= 0.18 * a.side
}

fn span(a: &SquareBox, b: &SquareBox) -> f32 {
    (a.centre[0] - b.centre[0])
        .abs()
        .max((a.centre[1] - b.centre[1]).abs())
}

/// The distance between two boxes that could be in one row or column of a board.
fn apart(a: &SquareBox, b: &SquareBox) -> Option<f32> {
    let aside = (a.centre[0] - b.centre[0])
        .abs()
        .min((a.centre[1] - b.centre[1]).abs());
    let distance = span(a, b);
    let in_line = aside <= 0.15 * a.side && (0.85 * a.side..30.0 * a.side).contains(&distance);
    (in_line && alike(a, b)).then_some(distance)
}

/// Takes in boxes from the first outwards, and refits as it goes, so that the pitch is always
/// known well enough to reach the next. Gives the lattice and the boxes on it.
fn grow(boxes: &[SquareBox]) -> Option<(Lattice, Vec<SquareBox>)> {
    let near = &boxes[..boxes.len().min(80)];
    let pairs = near
        .iter()
        .flat_map(|a| near.iter().filter_map(move |b| apart(a, b)));
    let pitch = median(pairs.filter(|&distance| distance <= 1.6 * boxes[0].side));
    if pitch == 0.0 {
        return None;
    }
    let mut fits = [0, 1].map(|axis| Fit::new(boxes[0].centre[axis], pitch));
    let mut members = Vec::new();
    for found in boxes {
        let places = [0, 1].map(|axis| fits[axis].squares(found.centre[axis]));
        if places
            .iter()
            .all(|place| (place - place.round()).abs() <= 0.14)
        {
            for axis in [0, 1] {
                fits[axis].add(places[axis].round(), found.centre[axis]);
            }
            members.push(*found);
        }
    }
    let pitches = fits.map(|fit| fit.pitch());
    let lattice = Lattice {
        origin: fits.map(|fit| fit.first() - fit.pitch() / 2.0),
        pitches,
        inside: (median(members.iter().map(|found| found.side)) / mean(pitches)).min(1.0),
    };
    (members.len() >= 4).then_some((lattice, members))
}

/// A least-squares line from a box's number to its position, which leans on a guess at the pitch
/// until there are boxes enough.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    start: f32,
    guess: f32,
    count: f32,
    /// Sums over the boxes of the number, its square, the distance from `start`, and the product.
    numbers: f32,
    squared: f32,
    distances: f32,
    products: f32,
}

impl Fit {
    /// The guess weighs as much as a few boxes.
    const TRUST: f32 = 3.0;

    pub fn new(start: f32, guess: f32) -> Self {
        Self {
            start,
            guess,
            ..Self::default()
        }
    }

    pub fn add(&mut self, number: f32, position: f32) {
        self.count += 1.0;
        self.numbers += number;
        self.squared += number * number;
        self.distances += position - self.start;
        self.products += number * (position - self.start);
    }

    pub fn pitch(&self) -> f32 {
        let count = self.count.max(1.0);
        let covariance = self.products - self.numbers * self.distances / count;
        let variance = self.squared - self.numbers * self.numbers / count;
        (covariance + Self::TRUST * self.guess) / (variance + Self::TRUST)
    }

    /// The position of box number 0.
    pub fn first(&self) -> f32 {
        self.start + (self.distances - self.pitch() * self.numbers) / self.count.max(1.0)
    }

    fn squares(&self, position: f32) -> f32 {
        (position - self.first()) / self.pitch()
    }
}
