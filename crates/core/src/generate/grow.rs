//! Fills a draft in straight, thin strokes, so that regions wind rather than pool.

use super::draft::Draft;
use super::random::Random;
use crate::bits::Bits;
use crate::puzzle::{MAX_SIZE, beside};

/// The strokes that every region gets in turn, before the large ones can crowd it out.
const SPROUT_ROUNDS: usize = 2;

/// A filled square and an unfilled one beside it, into which its region might grow.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
}

/// How much growing along an edge would hurt the look. Lower tiers are used up first.
const THIN: usize = 0;
const BRANCH: usize = 1;
const THICK: usize = 2;
const STUB: usize = 3;
const STAMPED: usize = 4;

pub(super) struct Grower<'a, const W: usize> {
    draft: &'a mut Draft<W>,
    random: &'a mut Random,
    /// Squares whose regions should keep their shape.
    stamped: Bits<W>,
    edges: [Vec<Edge>; 5],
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
        for round in 0..SPROUT_ROUNDS {
            for &cat in &cats[lone..] {
                if !self.sprout(self.draft.region_of(cat)) && round == 0 {
                    return false;
                }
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

    /// Draws one stroke from the region, from an end of it if it can.
    fn sprout(&mut self, region: usize) -> bool {
        let squares = self.draft.region(region);
        let size = self.draft.grid.size;
        let edges = squares.iter().flat_map(|from| beside(size, from).map(move |to| Edge { from, to }));
        let mut edges = self.random.shuffled(edges);
        edges.retain(|&edge| self.tier(edge).is_some());
        edges.sort_by_key(|&edge| self.tier(edge));
        edges.into_iter().any(|edge| self.stroke(edge, 3))
    }

    /// Grows until no region may take any square beside it.
    fn grow(&mut self) {
        let border = self.draft.beside(self.draft.all - self.draft.filled) & self.draft.filled;
        self.edges[THIN].clear();
        border.iter().for_each(|square| self.queue_edges(square));
        while let Some((tier, edge)) =
            (THIN..=STAMPED).find_map(|tier| Some((tier, self.random.take(&mut self.edges[tier])?)))
        {
            match self.tier(edge) {
                Some(now) if now > tier => self.edges[now].push(edge),
                Some(_) => _ = self.stroke(edge, usize::MAX),
                None => {}
            }
        }
    }

    /// Grows straight on from the edge by up to `length` squares. False if it took none.
    fn stroke(&mut self, edge: Edge, length: usize) -> bool {
        if !self.cross(edge) {
            return false;
        }
        self.queue_edges(edge.to);
        if length > 1 && let Some(next) = self.ahead(edge) && self.is_thin(next) {
            self.stroke(next, length - 1);
        }
        true
    }

    /// The next edge in the same direction, if it leads to an unfilled square.
    fn ahead(&self, Edge { from, to }: Edge) -> Option<Edge> {
        let next = (2 * to).checked_sub(from)?;
        let straight = from.abs_diff(to) > 1 || next / self.draft.grid.size == to / self.draft.grid.size;
        let free = next < self.draft.grid.homes.len() && !self.draft.filled.contains(next);
        (straight && free).then_some(Edge { from: to, to: next })
    }

    /// Whether the region would meet the square across the edge on that side only.
    fn is_thin(&self, Edge { from, to }: Edge) -> bool {
        let region = self.draft.region(self.draft.region_of(from));
        (self.draft.beside(Bits::one(to)) & region).only().is_some()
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
    fn tier(&self, edge @ Edge { from, to }: Edge) -> Option<usize> {
        if self.draft.filled.contains(to) {
            return None;
        }
        let region = self.draft.region(self.draft.region_of(from));
        Some(if region.meets(self.stamped) {
            STAMPED
        } else if !self.is_thin(edge) {
            THICK
        } else if self.is_thin(Edge { from, to: from }) || region.only().is_some() {
            THIN
        } else if self.ahead(edge).is_some() {
            BRANCH
        } else {
            STUB
        })
    }
}
