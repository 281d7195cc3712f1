//! Finds the board. Some of its squares show as `boxes` between straight edges; those give a
//! `lattice`, which has no end; and the `extent` of the board is where its lines are really drawn.

mod boxes;
mod extent;
mod lattice;
mod refine;

use self::extent::Candidate;
pub use self::lattice::Lattice;
use self::lattice::Proposal;
use crate::PictureError;
use crate::raster::Raster;

/// Where a board's squares are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// Its origin is the board's top left corner.
    pub lattice: Lattice,
    pub size: usize,
}

/// The least step in lightness that counts as an edge. The first sees faint lines, and the second
/// is blind to the echoes that compression leaves beside strong ones.
const EDGE_STRENGTHS: [u8; 2] = [4, 16];

/// A picture narrower than this has no room for four squares.
const LEAST_SIDE: usize = 48;

/// How many of the lattices from one search are compared with the picture.
const MAX_TRIED: usize = 8;

pub fn grid(luma: &Raster<u8>) -> Result<Grid, PictureError> {
    // Blurred and dashed lines are sharp and whole at some smaller scale.
    let half = luma.halved();
    let quarter = half.halved();
    let coarse = [proposals(&quarter, 4.0), proposals(&quarter.halved(), 8.0)];
    let mut best = best_of(luma, coarse.into_iter().flatten().collect(), None);
    // The larger scales cost the most, and are needed only for small squares.
    for (level, scale) in [(&half, 2.0), (luma, 1.0)] {
        let is_enough =
            |best: &Candidate| best.is_well_seen && best.grid.lattice.pitch() >= 36.0 * scale;
        if !best.as_ref().is_some_and(is_enough) {
            best = best_of(luma, proposals(level, scale), best);
        }
    }
    let grid = refine::refined(luma, best.ok_or(PictureError::NoBoard)?.grid);
    match extent::runs_on(luma, &grid) {
        true => Err(PictureError::CutOff),
        false => Ok(grid),
    }
}

fn proposals(level: &Raster<u8>, scale: f32) -> Vec<Proposal> {
    if level.width.min(level.height) < LEAST_SIDE {
        return Vec::new();
    }
    let edges = boxes::Edges::of(level);
    let among = |strength| lattice::through(edges.boxes(strength, scale));
    EDGE_STRENGTHS.into_iter().flat_map(among).collect()
}

fn best_of(
    luma: &Raster<u8>,
    mut proposals: Vec<Proposal>,
    mut best: Option<Candidate>,
) -> Option<Candidate> {
    let promise = |proposal: &Proposal| extent::score(proposal.boxes as f32, &proposal.lattice);
    proposals.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
    for proposal in proposals.iter().take(MAX_TRIED) {
        if best
            .as_ref()
            .is_none_or(|best| promise(proposal) >= best.score / 3.0 && !best.holds(proposal))
        {
            best = best
                .into_iter()
                .chain(extent::on(luma, proposal))
                .max_by(|a, b| a.score.total_cmp(&b.score));
        }
    }
    best
}
