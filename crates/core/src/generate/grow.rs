//! Fills a draft in straight, thin strokes, so that regions wind rather than pool.

use super::draft::Draft;
use super::random::Random;
use crate::bits::Bits;
use crate::puzzle::{MAX_SIZE, beside};

/// The chance that a stroke goes on for another square.
const STROKE_PERCENT: usize = 85;

/// A filled square and an unfilled one beside it, into which its region might grow.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
}

/// How much growing along an edge would hurt the look. Lower tiers are used up first.
const THIN: usize = 0;
const THICK: usize = 1;
const STAMPED: usize = 2;

pub(super) struct Grower<'a, const W: usize> {
    draft: &'a mut Draft<W>,
    random: &'a mut Random,
    /// Squares whose regions should keep their shape.
    stamped: Bits<W>,
    edges: [Vec<Edge>; 3],
    /// The squares that each region has been refused. More squares only add rival solutions.
    refused: [Bits<W>; MAX_SIZE],
}

impl<'a, const W: usize> Grower<'a, W> {
    pub fn new(draft: &'a mut Draft<W>, random: &'a mut Random, stamped: Bits<W>) -> Self {
        Self {
            draft,
            random,
            stamped,
            edges: Default::default(),
            refused: [Bits::EMPTY; MAX_SIZE],
        }
    }

    /// Fills the board, leaving at most `lone` regions with one square. False if it gave up.
    pub fn fill(mut self, lone: usize) -> bool {
        let size = self.draft.grid.size;
        let cats = self
            .random
            .shuffled((self.draft.cats - self.stamped).iter());
        for &cat in &cats[lone..] {
            let sides = self.random.shuffled(beside(size, cat));
            if !sides
                .into_iter()
                .any(|to| self.cross(Edge { from: cat, to }))
            {
                return false;
            }
        }
        self.stamped |= cats[..lone].iter().copied().collect();
        for _ in 0..4 * size {
            self.grow();
            let gaps = self.draft.beside(self.draft.filled) - self.draft.filled;
            let Some(gap) = self.random.pick(gaps.iter()) else {
                return true;
            };
            let sides = self.draft.beside(Bits::one(gap)) & self.draft.filled;
            let free = sides - self.stamped;
            let sides = if free.is_empty() { sides } else { free };
            if let Some(side) = self.random.pick(sides.iter()) {
                self.draft
                    .force(gap, self.draft.region_of(side), self.stamped, self.random);
            }
        }
        false
    }

    /// Grows until no region may take any square beside it.
    fn grow(&mut self) {
        let border = self.draft.beside(self.draft.all - self.draft.filled) & self.draft.filled;
        border.iter().for_each(|square| self.queue_edges(square));
        while let Some((tier, edge)) =
            (THIN..=STAMPED).find_map(|tier| Some((tier, self.random.take(&mut self.edges[tier])?)))
        {
            match self.tier(edge) {
                Some(now) if now > tier => self.edges[now].push(edge),
                Some(_) => self.stroke(edge),
                None => {}
            }
        }
    }

    fn stroke(&mut self, mut edge: Edge) {
        while self.cross(edge) {
            self.queue_edges(edge.to);
            let ahead = (2 * edge.to).wrapping_sub(edge.from);
            edge = Edge {
                from: edge.to,
                to: ahead,
            };
            let on_board = beside(self.draft.grid.size, edge.from).any(|side| side == ahead);
            if !on_board || self.tier(edge) != Some(THIN) || !self.random.percent(STROKE_PERCENT) {
                return;
            }
        }
    }

    /// Offers the region the square across the edge.
    fn cross(&mut self, Edge { from, to }: Edge) -> bool {
        let region = self.draft.region_of(from);
        if (self.draft.filled | self.refused[region]).contains(to) {
            return false;
        }
        let taken = self.draft.offer(to, region);
        if !taken {
            self.refused[region].insert(to);
        }
        taken
    }

    fn queue_edges(&mut self, from: usize) {
        for to in (self.draft.beside(Bits::one(from)) - self.draft.filled).iter() {
            self.edges[THIN].push(Edge { from, to });
        }
    }

    /// None if the square across the edge has been filled since the edge was queued.
    fn tier(&self, Edge { from, to }: Edge) -> Option<usize> {
        if self.draft.filled.contains(to) {
            return None;
        }
        let region = self.draft.region(self.draft.region_of(from));
        Some(if region.meets(self.stamped) {
            STAMPED
        } else if (self.draft.beside(Bits::one(to)) & region).only().is_some() {
            THIN
        } else {
            THICK
        })
    }
}
