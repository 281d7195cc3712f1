//! Tells what each square holds. Games draw their pieces in every way, but their crosses alike, so
//! a cross is known by its shape and a cat is anything else that is large enough.

use meowdoku_core::Mark;

use super::square::Closeup;
use crate::raster::{Point, Raster};
use crate::statistics::{greatest, least, mean, median, quantile, spread};
use crate::tint::Tint;

pub struct Seen {
    pub mark: Mark,
    pub is_sure: bool,
    /// The width of the mark, as a share of the close-up's.
    width: f32,
}

/// The least contrast with the fill that may be a mark.
const FAINTEST: f32 = 13.0;

/// A piece is at least this wide, as a share of the close-up. Anything less is a cross or a dot.
const PIECE: f32 = 0.36;

pub fn read(closeups: &[Closeup], size: usize, is_coloured: bool) -> Vec<Seen> {
    let mut marks: Vec<_> = closeups
        .iter()
        .map(|closeup| look(closeup, is_coloured))
        .collect();
    // One game's pieces are of one size, and nobody places many more than the board takes.
    let cats = || marks.iter().filter(|seen| seen.mark == Mark::Cat);
    let (count, usual) = (cats().count(), median(cats().map(|seen| seen.width)));
    for seen in marks.iter_mut().filter(|seen| seen.mark == Mark::Cat) {
        seen.is_sure &= count <= size + 2 && (0.7..1.4).contains(&(seen.width / usual));
    }
    marks
}

fn look(
    Closeup {
        samples,
        fill,
        grain,
    }: &Closeup,
    is_coloured: bool,
) -> Seen {
    let seen = |mark, is_sure, width| Seen {
        mark,
        is_sure,
        width,
    };
    let side = samples.width as f32;
    let ink = samples.map(|sample| sample.contrast(*fill));
    let within = |reach: f32| {
        let places =
            (0..ink.pixels.len()).filter(move |&at| off_centre(place(at, side), side) <= reach);
        places.map(|at| ink.pixels[at])
    };
    let floor = (1.6 * grain).clamp(FAINTEST, 45.0);
    let peak = quantile(within(0.2), 0.97);
    if peak < floor {
        // A hollow piece, or something that covers a part of the square.
        let is_clear = quantile(within(0.42), 0.88) < 2.5 * floor;
        return seen(Mark::Empty, is_clear, 0.0);
    }

    let places = blot(&ink, (0.4 * peak).max(0.8 * floor));
    let bounds = [0, 1].map(|axis| {
        let along = || places.iter().map(|place| place[axis]);
        [least(along()) - 0.5, greatest(along()) + 0.5]
    });
    let centre = bounds.map(mean);
    let halves = bounds.map(|[low, high]| (high - low) / 2.0);
    let width = 2.0 * greatest(halves) / side;
    let is_central = off_centre(centre, side) <= 0.15;
    let middle = [0, 1].map(|axis| mean(places.iter().map(|place| place[axis])));
    // A mark of a few pixels is blurred, and half a pixel off its middle is off its arms.
    let sharpness = ((greatest(halves) - 4.5) / 5.5).clamp(0.0, 1.0);
    let nudges = [-0.5, 0.0, 0.5].map(|nudge| nudge * (1.0 - sharpness));
    let centres = nudges
        .into_iter()
        .flat_map(|x| nudges.map(|y| [centre[0] + x, centre[1] + y]));
    let crossness = |centre| crossness(samples, *fill, centre, halves);
    // How far past the least that a cross of this size shows.
    let likeness = greatest(centres.chain([middle]).map(crossness)) - (0.25 + 0.35 * sharpness);
    let inset = inset_crossness(samples);

    if likeness >= 0.0 {
        seen(Mark::Cross, is_central, width)
    } else if inset >= 4.0 {
        seen(Mark::Cross, true, width)
    } else if width >= PIECE {
        // Less is a scratch, and more is the corner of something that covers the board.
        let is_shapely =
            (0.15..0.88).contains(&(places.len() as f32 / (4.0 * halves[0] * halves[1])));
        let is_squat = least(halves) >= 0.5 * greatest(halves);
        let is_clear = peak >= 1.8 * floor.min(25.0) && likeness < -0.15 && inset < 3.0;
        seen(
            Mark::Cat,
            is_central && is_shapely && is_squat && is_clear,
            width,
        )
    } else if peak < 1.3 * floor && likeness < -0.1 {
        seen(Mark::Empty, false, width)
    } else {
        // Star Battle's players write a dot for a cross. On a coloured board it may be a hint's.
        let is_blurred = greatest(halves) <= 3.5 || likeness >= -0.15;
        seen(
            Mark::Cross,
            is_central && (is_blurred || !is_coloured),
            width,
        )
    }
}

/// The middle of a sample, by its place in the list.
fn place(at: usize, side: f32) -> Point {
    [at % side as usize, at / side as usize].map(|whole| whole as f32 + 0.5)
}

fn off_centre([x, y]: Point, side: f32) -> f32 {
    (x / side - 0.5).abs().max((y / side - 0.5).abs())
}

/// The ink that is joined to the middle of the square, which leaves out a letter in its corner.
fn blot(ink: &Raster<f32>, threshold: f32) -> Vec<Point> {
    let (side, width) = (ink.width as f32, ink.width);
    let mut is_left: Vec<_> = ink.pixels.iter().map(|&ink| ink >= threshold).collect();
    let all = 0..is_left.len();
    let mut pending: Vec<_> = all
        .filter(|&at| off_centre(place(at, side), side) <= 0.2)
        .collect();
    let mut places = Vec::new();
    while let Some(at) = pending.pop() {
        if std::mem::take(&mut is_left[at]) {
            places.push(place(at, side));
            let around = |middle: usize| middle.saturating_sub(1)..(middle + 2).min(width);
            pending.extend(
                around(at / width).flat_map(|y| around(at % width).map(move |x| y * width + x)),
            );
        }
    }
    places
}

/// The colours on a cross's four arms and in the four notches between them, if it had this centre
/// and its arms reached a little further than `reach`.
fn arms_and_notches(samples: &Raster<Tint>, centre: Point, reach: [f32; 2]) -> [[Tint; 4]; 2] {
    const ARMS: [Point; 4] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    const NOTCHES: [Point; 4] = [[0.0, -1.3], [0.0, 1.3], [-1.3, 0.0], [1.3, 0.0]];
    let ray = |way: Point| {
        let at = |part: f32| [0, 1].map(|axis| centre[axis] + way[axis] * part * reach[axis]);
        Tint::mean(spread(0.75, 1.25, 3).map(|part| between(samples, at(part))))
    };
    [ARMS.map(ray), NOTCHES.map(ray)]
}

/// How much more ink the weakest arm or the hub has than the fullest notch: 1 for a sharp cross.
fn crossness(samples: &Raster<Tint>, fill: Tint, centre: Point, halves: [f32; 2]) -> f32 {
    let hub = between(samples, centre).contrast(fill);
    greatest([0.5, 0.65].map(|part| {
        let colours = arms_and_notches(samples, centre, halves.map(|half| half * part));
        let [arms, notches] = colours.map(|four| four.map(|one| one.contrast(fill)));
        (least(arms).min(hub) - greatest(notches)) / (mean(arms) + 3.0)
    }))
}

/// For a cross in the very middle, on a disc or a pattern that hides its outline: how much the
/// arms differ from the notches, against how much each differ among themselves.
fn inset_crossness(samples: &Raster<Tint>) -> f32 {
    let side = samples.width as f32;
    let hub = between(samples, [side / 2.0; 2]);
    greatest([0.09, 0.12, 0.15].map(|reach| {
        let [arms, notches] = arms_and_notches(samples, [side / 2.0; 2], [reach * side; 2]);
        let (arm, notch) = (Tint::mean(arms), Tint::mean(notches));
        let unevenness = greatest([
            greatest(arms.map(|one| one.contrast(arm))),
            greatest(notches.map(|one| one.contrast(notch))),
            hub.contrast(arm) / 2.0,
        ]);
        arm.contrast(notch) / (unevenness + 3.0)
    }))
}

/// The colour at a place between samples.
fn between(samples: &Raster<Tint>, [x, y]: Point) -> Tint {
    let (x, y) = (x - 0.5, y - 0.5);
    let row = |y| {
        samples
            .at([x, y])
            .towards(samples.at([x + 1.0, y]), x - x.floor())
    };
    row(y).towards(row(y + 1.0), y - y.floor())
}
