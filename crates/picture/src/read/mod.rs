//! Reads what is on a grid. Squares are numbered row by row.

mod colours;
mod groups;
mod marks;
mod regions;
mod square;
mod walls;

use meowdoku_core::{Puzzle, Square};

use self::square::Closeup;
use crate::find::Grid;
use crate::raster::Raster;
use crate::statistics::greatest;
use crate::tint::{Rgb, Tint};
use crate::{PictureError, Reading};

/// Regions whose colours all lie this close together are one colour.
const PLAIN: f32 = 12.0;

pub fn board(picture: &Raster<Rgb>, grid: &Grid) -> Result<Reading, PictureError> {
    let size = grid.size;
    let closeups: Vec<_> = (0..size * size)
        .map(|at| Closeup::of(picture, grid, at))
        .collect();
    let fills: Vec<_> = closeups.iter().map(|closeup| closeup.fill).collect();
    let thicknesses = walls::thicknesses(picture, grid, &fills);
    let layout = regions::read(size, &fills, &thicknesses).ok_or(PictureError::NoBoard)?;
    let puzzle =
        Puzzle::from_regions(size, &layout.groups.labels()).or(Err(PictureError::NoBoard))?;

    let colours = layout.groups.typical(&fills);
    let is_coloured = greatest(colours.iter().map(|fill| fill.distance(colours[0]))) > PLAIN;
    let marks = marks::read(&closeups, size, is_coloured);
    let is_doubtful =
        |&(at, _): &(usize, Square)| !marks[at].is_sure || layout.doubtful.contains(&at);
    let doubtful = puzzle.squares().enumerate().filter(is_doubtful);

    let ([left, top], [width, height]) = (grid.lattice.origin, picture.extent());
    let [across, down] = grid.lattice.pitches.map(|pitch| pitch * size as f32);
    Ok(Reading {
        doubtful: doubtful.map(|(_, square)| square).collect(),
        marks: marks.iter().map(|seen| seen.mark).collect(),
        fills: is_coloured.then(|| colours.into_iter().map(Tint::rgb).collect()),
        frame: [left / width, top / height, across / width, down / height],
        puzzle,
    })
}
