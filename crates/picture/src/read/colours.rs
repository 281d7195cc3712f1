//! Finds regions by the colours of their squares.

use std::collections::BTreeMap;

use super::groups::{Groups, Pair, pairs};
use crate::statistics::{greatest, least, quantile};
use crate::tint::Tint;

/// The most squares that are tried as the one under the pointer.
const MAX_SHADED: usize = 6;

/// The most squares side by side whose smeared hue is thought able to pass for a region.
const MAX_SMEARED: usize = 2;

pub struct Colours {
    size: usize,
    fills: Vec<Tint>,
    /// Fills nearer than this may be one colour, to judge by how much neighbours differ.
    pub tolerance: f32,
}

impl Colours {
    pub fn new(size: usize, fills: &[Tint]) -> Self {
        let steps = pairs(size).map(|[a, b]| fills[a].distance(fills[b]));
        Self {
            size,
            fills: fills.to_vec(),
            tolerance: (5.0 + 4.0 * quantile(steps, 0.3)).min(20.0),
        }
    }

    /// The patches of one colour, however many there are.
    pub fn patches(&self) -> Groups {
        let mut groups = Groups::apart(self.fills.len());
        for pair @ [a, b] in pairs(self.size) {
            if self.fills[a].distance(self.fills[b]) <= self.tolerance {
                groups.join(pair);
            }
        }
        groups
    }

    /// Joins the most alike neighbours until there are as many groups as rows. `extra` adds to the
    /// cost of crossing each of the [`pairs`]. Also gives the cost of the dearest join.
    pub fn joined(&self, extra: &[f32]) -> (Groups, f32) {
        let mut groups = Groups::apart(self.fills.len());
        let mut means: Vec<_> = self.fills.iter().map(|&fill| (fill, 1.0)).collect();
        // For each two groups that touch, the sum of the extra costs and the number of sides.
        let sides = pairs(self.size).enumerate();
        let mut borders: BTreeMap<Pair, (f32, f32)> = sides
            .map(|(at, pair)| (pair, (extra.get(at).copied().unwrap_or(0.0), 1.0)))
            .collect();
        let mut dearest = 0.0_f32;
        for _ in self.size..self.fills.len() {
            let costs = borders.iter().map(|(&[a, b], (extra, sides))| {
                (means[a].0.distance(means[b].0) + extra / sides, [a, b])
            });
            let Some((cost, [kept, lost])) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            dearest = dearest.max(cost);
            groups.join([kept, lost]);
            let count: f32 = means[kept].1 + means[lost].1;
            means[kept] = (
                means[kept].0.towards(means[lost].0, means[lost].1 / count),
                count,
            );
            let moved: Vec<_> = borders
                .extract_if(.., |pair, _| pair.contains(&lost))
                .collect();
            for ([a, b], (extra, sides)) in moved {
                let other = a + b - lost;
                if other != kept {
                    let border = borders
                        .entry([kept.min(other), kept.max(other)])
                        .or_default();
                    *border = (border.0 + extra, border.1 + sides);
                }
            }
        }
        (groups, dearest)
    }

    /// The regions, if each is one patch that stands clear of its neighbours.
    pub fn connected(&self) -> Option<Groups> {
        let (groups, dearest) = self.joined(&[]);
        let (labels, colours) = (groups.labels(), groups.typical(&self.fills));
        let colour = |square: usize| colours[usize::from(labels[square])];
        let borders = pairs(self.size).filter(|&pair| !groups.are_together(pair));
        let nearest = least(borders.map(|[a, b]| colour(a).distance(colour(b))));
        let is_clear = dearest <= 1.5 * self.tolerance && nearest >= (1.5 * dearest).max(5.0);
        (is_clear && self.strays(&groups).is_empty()).then_some(groups)
    }

    /// The regions, if there are just enough colours but some lie in several patches.
    pub fn scattered(&self) -> Option<Groups> {
        let mut groups = self.patches();
        let patches: Vec<_> = groups.names().zip(groups.typical(&self.fills)).collect();
        for (index, &(a, one)) in patches.iter().enumerate() {
            for &(b, other) in &patches[..index] {
                if one.distance(other) <= self.tolerance / 2.0 {
                    groups.join([a, b]);
                }
            }
        }
        if groups.count() != self.size {
            return None;
        }
        let (labels, colours) = (groups.labels(), groups.typical(&self.fills));
        let off = |(fill, &label): (&Tint, &u8)| fill.distance(colours[usize::from(label)]);
        (greatest(self.fills.iter().zip(&labels).map(off)) <= self.tolerance).then_some(groups)
    }

    /// The squares that are not much nearer to their region's colour than to a neighbour's.
    pub fn strays(&self, groups: &Groups) -> Vec<usize> {
        let (labels, colours) = (groups.labels(), groups.typical(&self.fills));
        let off = |square: usize, from: usize| {
            self.fills[square].distance(colours[usize::from(labels[from])])
        };
        let borders = pairs(self.size).filter(|&pair| !groups.are_together(pair));
        let both_ways = borders.flat_map(|[a, b]| [[a, b], [b, a]]);
        let strays = both_ways.filter(|&[own, other]| off(own, other) < 1.7 * off(own, own) + 2.0);
        strays.map(|[own, _]| own).collect()
    }

    /// The squares beside the sides that speak against these regions: a side within a region that
    /// costs nearly as much to cross as a border does, or a border that costs nearly as little.
    pub fn doubts(&self, groups: &Groups, extra: &[f32]) -> Vec<usize> {
        let (labels, colours) = (groups.labels(), groups.typical(&self.fills));
        let off = |square: usize| self.fills[square].distance(colours[usize::from(labels[square])]);
        let cost = |(at, [a, b]): (usize, Pair)| {
            self.fills[a].distance(self.fills[b]) + extra.get(at).copied().unwrap_or(0.0)
        };
        let costs: Vec<_> = pairs(self.size).enumerate().map(cost).collect();
        let [within, between] = groups.within_and_between(self.size, &costs);
        let (dearest, cheapest) = (greatest(within), least(between));
        let usual = if extra.is_empty() {
            self.tolerance
        } else {
            greatest(extra.iter().copied()) * 0.7
        };
        let mut doubts = Vec::new();
        for (pair @ [a, b], cost) in pairs(self.size).zip(costs) {
            match groups.are_together(pair) {
                true if cost > usual || cost >= dearest.max(0.7 * cheapest) => {
                    doubts.push(if off(a) >= off(b) { a } else { b });
                }
                false if cost < usual => doubts.extend(pair),
                _ => {}
            }
        }
        if extra.is_empty() {
            // With a colour too many, a square that has one to itself is the likeliest fault.
            let patches = self.patches();
            let is_lone = |&patch: &usize| patches.members(patch).count() == 1;
            doubts.extend(
                patches
                    .names()
                    .filter(is_lone)
                    .filter(|_| patches.count() > self.size),
            );
            doubts.extend(self.strays(groups));
        }
        doubts
    }

    /// The squares to look at if these regions may be the right number by two faults that cancel.
    /// Compression smears a mark's hue over its square, which can then pass for a tiny region while
    /// a true one is explained away, as a pointer's shade or as a part of another.
    pub fn trade_offs(&self, groups: &Groups) -> Vec<usize> {
        let (labels, colours) = (groups.labels(), groups.typical(&self.fills));
        let colour = |square: usize| colours[usize::from(labels[square])];
        let borders = pairs(self.size).filter(|&pair| !groups.are_together(pair));
        let both_ways = borders.flat_map(|[a, b]| [[a, b], [b, a]]);
        let smears = both_ways.filter(|&[own, other]| {
            colour(own).contrast(colour(other)) <= 2.0 * self.tolerance
                && groups.members(groups.of(own)).count() <= MAX_SMEARED
        });
        let smeared: Vec<_> = smears.map(|[own, _]| own).collect();
        if smeared.is_empty() {
            return smeared;
        }
        match groups.differences(&self.patches()) {
            explained if explained.is_empty() => explained,
            explained => [smeared, explained].concat(),
        }
    }

    /// The colours as they would be without a pointer, for each square that one may be shading:
    /// it is like none of its neighbours, and a darker or lighter shade of one.
    pub fn unshaded(&self) -> Vec<Self> {
        let patches = self.patches();
        let mut guesses: Vec<Pair> = pairs(self.size)
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .collect();
        guesses.retain(|&[square, beside]| {
            patches.members(patches.of(square)).count() == 1
                && is_shade(self.fills[square], self.fills[beside], self.tolerance)
        });
        guesses.sort_by_key(|&[square, beside]| (square, patches.of(beside)));
        guesses.dedup_by_key(|&mut [square, beside]| (square, patches.of(beside)));
        let restored = guesses
            .into_iter()
            .take(MAX_SHADED)
            .map(|[square, beside]| {
                let mut fills = self.fills.clone();
                fills[square] = fills[beside];
                Self { fills, ..*self }
            });
        restored.collect()
    }
}

/// Whether a veil of black, dark grey or white over `base` could give `shade`.
fn is_shade(shade: Tint, base: Tint, tolerance: f32) -> bool {
    let brighter = Tint(base.0.map(|channel| (channel * 1.5).min(255.0)));
    let veils = [Tint([0.0; 3]), Tint([50.0; 3]), Tint([255.0; 3]), brighter];
    veils.into_iter().any(|veil| {
        let share = (shade.luma() - base.luma()) / (veil.luma() - base.luma());
        (0.02..0.45).contains(&share)
            && base.towards(veil, share).distance(shade) <= 0.6 * tolerance
    })
}
