//! Pairs and sets, found in polynomial time rather than by trying every subset of units.
//!
//! Give each unit of one kind a different partner of another kind that it shares a candidate with.
//! From one unit, take in the owner of every partner it could use instead, and so on. If that ends
//! without meeting a partner that nobody owns, it has found k units confined to k partners. Every
//! set that rules something out contains one found this way that does too, so the smallest is here.

use super::Deduction;
use crate::bits::ones;
use crate::grid::{COLUMN, Grid, Position, REGION, ROW, Units};
use crate::puzzle::MAX_SIZE;

/// The kinds of `from` and `to`, with those that are easier to see first.
const PAIRINGS: [(usize, usize); 6] = [
    (REGION, ROW),
    (REGION, COLUMN),
    (ROW, REGION),
    (COLUMN, REGION),
    (ROW, COLUMN),
    (COLUMN, ROW),
];

/// For each unit of one kind, a mask of the units of another kind that share a candidate with it.
type Links = [u32; MAX_SIZE];

/// The set of the fewest units that rules out a candidate.
pub(super) fn smallest<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
) -> Option<Deduction> {
    let mut best = None;
    scan(grid, position, |set| {
        best = Some(set);
        set.source().mask.count_ones()
    });
    best
}

/// Pairs and sets that between them rule out every candidate that any pair or set does.
pub(super) fn every<const W: usize>(grid: &Grid<W>, position: &Position<W>) -> Vec<Deduction> {
    let mut sets = Vec::new();
    scan(grid, position, |set| {
        if set.source().len() > 1 && !sets.contains(&set) {
            sets.push(set);
        }
        u32::MAX
    });
    sets
}

/// Shows `see` the sets that rule out a candidate. It answers with a size that later ones must
/// stay under.
fn scan<const W: usize>(
    grid: &Grid<W>,
    position: &Position<W>,
    mut see: impl FnMut(Deduction) -> u32,
) {
    let mut links = [[[0; MAX_SIZE]; 3]; 3];
    for square in position.candidates.iter() {
        let homes = grid.homes[square];
        for (from, to) in PAIRINGS {
            links[from][to][usize::from(homes[from])] |= 1 << homes[to];
        }
    }
    let mut limit = position.open[ROW].count_ones();
    for (from_kind, to_kind) in PAIRINGS {
        let (forward, back) = (&links[from_kind][to_kind], &links[to_kind][from_kind]);
        let matching = Matching::new(forward, position.open[from_kind]);
        for start in ones(position.open[from_kind]) {
            let Some((from, to)) = matching.closure(start, limit) else {
                continue;
            };
            if ones(to).any(|partner| back[partner] & !from != 0) {
                let [from, to] =
                    [(from_kind, from), (to_kind, to)].map(|(kind, mask)| Units { kind, mask });
                limit = limit.min(see(Deduction::Confined { from, to }));
            }
        }
    }
}

/// As many units as possible, each with a partner of its own.
struct Matching<'a> {
    links: &'a Links,
    /// The partners that have an owner.
    taken: u32,
    owners: [u8; MAX_SIZE],
}

impl<'a> Matching<'a> {
    fn new(links: &'a Links, units: u32) -> Self {
        let mut matching = Self {
            links,
            taken: 0,
            owners: [0; MAX_SIZE],
        };
        for unit in ones(units) {
            matching.seat(unit, &mut 0);
        }
        matching
    }

    /// Finds the unit a partner, moving other units to other partners if it must.
    fn seat(&mut self, unit: usize, tried: &mut u32) -> bool {
        let free = ones(self.links[unit] & !self.taken).next();
        let partner = free.or_else(|| {
            let untried = self.links[unit] & !*tried;
            *tried |= untried;
            ones(untried).find(|&partner| self.seat(self.owners[partner].into(), tried))
        });
        if let Some(partner) = partner {
            self.taken |= 1 << partner;
            self.owners[partner] = unit as u8;
        }
        partner.is_some()
    }

    /// The owners and partners that `start` leads to, if equal in number and under `limit`.
    fn closure(&self, start: usize, limit: u32) -> Option<(u32, u32)> {
        let (mut from, mut to) = (0, 0);
        let mut fresh = self.links[start];
        while fresh != 0 {
            to |= fresh;
            if to & !self.taken != 0 || to.count_ones() >= limit {
                return None;
            }
            let mut reached = 0;
            for partner in ones(fresh) {
                from |= 1 << self.owners[partner];
                reached |= self.links[usize::from(self.owners[partner])];
            }
            fresh = reached & !to;
        }
        Some((from, to))
    }
}
