//! The ways in which games draw a cat and a cross.

use super::canvas::{Canvas, Colour, Point};

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Cat,
    Crown,
    GoldCrown,
    Star,
    Disc,
}

/// Draws a piece that is `width` across.
pub fn piece(canvas: &mut Canvas, piece: Piece, centre: Point, width: f32, ink: Colour) {
    let at = |[x, y]: Point| [centre[0] + x * width / 2.0, centre[1] + y * width / 2.0];
    let crown = [
        [-0.75, 0.75],
        [-1.0, -0.5],
        [-0.4, 0.0],
        [0.0, -0.85],
        [0.4, 0.0],
        [1.0, -0.5],
        [0.75, 0.75],
    ]
    .map(at);
    match piece {
        Piece::Cat => {
            canvas.disc(at([0.0, 0.1]), 0.44 * width, ink);
            canvas.disc(at([0.0, 0.5]), 0.22 * width, [250, 245, 240]);
            for side in [-1.0, 1.0] {
                let mirrored = |[x, y]: Point| at([x * side, y]);
                canvas.polygon(&[[0.85, 0.0], [0.8, -0.95], [0.1, -0.6]].map(mirrored), ink);
                canvas.disc(mirrored([0.38, 0.0]), 0.1 * width, [255, 225, 120]);
                canvas.disc(mirrored([0.38, 0.0]), 0.05 * width, ink);
            }
            canvas.disc(at([0.0, 0.35]), 0.05 * width, [240, 130, 140]);
        }
        Piece::Crown => canvas.polygon(&crown, ink),
        Piece::GoldCrown => {
            canvas.polygon(&crown, [250, 195, 60]);
            for (index, &corner) in crown.iter().enumerate() {
                canvas.stroke(
                    corner,
                    crown[(index + 1) % crown.len()],
                    0.07 * width,
                    [110, 65, 15],
                );
            }
        }
        Piece::Star => {
            let corner = |index: usize| {
                let (sine, cosine) = (index as f32 * std::f32::consts::PI / 5.0).sin_cos();
                let reach = [1.05, 0.43][index % 2];
                at([sine * reach, 0.05 - cosine * reach])
            };
            canvas.polygon(&std::array::from_fn::<_, 10, _>(corner), ink);
        }
        Piece::Disc => canvas.disc(centre, 0.42 * width, ink),
    }
}

pub fn cross(canvas: &mut Canvas, [x, y]: Point, width: f32, stroke: f32, ink: Colour) {
    let reach = (width - stroke) / 2.0;
    canvas.stroke([x - reach, y - reach], [x + reach, y + reach], stroke, ink);
    canvas.stroke([x + reach, y - reach], [x - reach, y + reach], stroke, ink);
}
