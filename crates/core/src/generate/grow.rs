//! Fills a draft in straight, thin strokes, so that regions wind rather than pool.

use super::draft::Draft;
use super::random::Random;
use crate::bits::Bits;
use crate::puzzle::{MAX_SIZE, beside};

/// The longest first stroke of a region.
const SPROUT_LENGTH: usize = 3;
/// Past this many repairs for each row, or this many failed ones in a row, a new draft is quicker.
const REPAIRS_PER_ROW: usize = 3;
const FAILED_REPAIRS: usize = 2;

/// A filled square and an unfilled one beside it, into which its region might grow.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
}

/// What growing along an edge does to a region's look. Earlier tiers are used up first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    /// Carries a line on from its end.
    Tip,
    /// Starts a new line from the side of one.
    Branch,
    /// Thickens the region.
    Thick,
    /// Leaves a one-square bump.
    Stub,
    /// Spoils a stamped shape.
    Stamped,
}

const TIERS: usize = Tier::Stamped as usize + 1;

pub(super) struct Grower<'a, const W: usize> {
    draft: &'a mut Draft<W>,
    random: &'a mut Random,
    /// Squares whose regions should keep their shape.
    stamped: Bits<W>,
    edges: [Vec<Edge>; TIERS],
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
        if !cats[lone..].iter().all(|&cat| self.sprout(cat)) {
            return false;
        }
        self.stamped |= cats[..lone].iter().copied().collect();
        let mut failures = 0;
        for _ in 0..REPAIRS_PER_ROW * size {
            self.grow();
            let gaps = self.draft.beside(self.draft.filled) - self.draft.filled;
            let Some(gap) = self.random.pick(gaps.iter()) else {
                return true;
            };
            failures = if self.repair(gap) { 0 } else { failures + 1 };
            if failures == FAILED_REPAIRS {
                break;
            }
        }
        false
    }

    /// Forces a square that no region may take into one of those beside it.
    fn repair(&mut self, gap: usize) -> bool {
        let sides = self.draft.beside(Bits::one(gap)) & self.draft.filled;
        let mut sides = self.random.shuffled(sides.iter());
        sides.sort_by_key(|&side| self.stamped.contains(side));
        let regions: Vec<usize> = sides
            .into_iter()
            .map(|side| self.draft.region_of(side))
            .collect();
        // A failed try may have cleared the square by which the next region reached the gap.
        regions.into_iter().any(|region| {
            self.draft.beside(self.draft.region(region)).contains(gap)
                && self.draft.force(gap, region, self.stamped, self.random)
        })
    }

    /// Gives a cat its first stroke, before larger regions can crowd it out.
    fn sprout(&mut self, cat: usize) -> bool {
        let mut edges = self
            .random
            .shuffled(beside(self.draft.grid.size, cat).map(|to| Edge { from: cat, to }));
        edges.sort_by_key(|&edge| self.ahead(edge).is_none());
        edges
            .into_iter()
            .any(|edge| self.stroke(edge, SPROUT_LENGTH))
    }

    /// Grows until no region may take any square beside it.
    fn grow(&mut self) {
        let border = self.draft.beside(self.draft.all - self.draft.filled) & self.draft.filled;
        self.edges[Tier::Tip as usize].clear();
        border.iter().for_each(|square| self.queue_edges(square));
        while let Some((tier, edge)) =
            (0..TIERS).find_map(|tier| Some((tier, self.random.take(&mut self.edges[tier])?)))
        {
            match self.tier(edge).map(|now| now as usize) {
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
        if length > 1
            && let Some(next) = self.ahead(edge)
            && self.is_thin(next)
        {
            self.stroke(next, length - 1);
        }
        true
    }

    /// The next edge in the same direction, if it leads to an unfilled square.
    fn ahead(&self, Edge { from, to }: Edge) -> Option<Edge> {
        let next = (2 * to).checked_sub(from)?;
        let straight =
            from.abs_diff(to) > 1 || next / self.draft.grid.size == to / self.draft.grid.size;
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

    /// Edges start in the first tier and sink to their own when they are drawn.
    fn queue_edges(&mut self, from: usize) {
        for to in (self.draft.beside(Bits::one(from)) - self.draft.filled).iter() {
            self.edges[Tier::Tip as usize].push(Edge { from, to });
        }
    }

    /// None if the square across the edge has been filled since the edge was queued.
    fn tier(&self, edge @ Edge { from, to }: Edge) -> Option<Tier> {
        if self.draft.filled.contains(to) {
            return None;
        }
        let region = self.draft.region(self.draft.region_of(from));
        Some(if region.meets(self.stamped) {
            Tier::Stamped
        } else if !self.is_thin(edge) {
            Tier::Thick
        } else if self.is_thin(Edge { from, to: from }) || region.only().is_some() {
            Tier::Tip
        } else if self.ahead(edge).is_some() {
            Tier::Branch
        } else {
            Tier::Stub
        })
    }
}
