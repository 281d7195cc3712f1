//! Draws a board in one of the styles that games use, with its measures left to chance.

use meowdoku_core::{Mark, Puzzle, Square};

use super::canvas::{Canvas, Colour, Point, mix};
use super::dice::Dice;
use super::pieces::{self, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Rounded tiles with gutters, and large light crosses.
    Tiles,
    /// Dark lines that are thicker between regions, and small crosses.
    Walled,
    /// Dark lines of one thickness.
    Lined,
    /// This game's: its palette, faint lines and thick walls.
    Own,
    /// No colour, and thin lines that may be dashed.
    WallsAlone,
}

pub struct Board {
    pub style: Style,
    pub is_dark: bool,
    pub puzzle: Puzzle,
    pub marks: Vec<Mark>,
    /// The colour of each square.
    pub fills: Vec<Colour>,
}

const BLACK: Colour = [20, 18, 22];
const WHITE: Colour = [255; 3];

impl Board {
    pub fn new(dice: &mut Dice, style: Style, puzzle: Puzzle) -> Self {
        let (size, is_dark) = (puzzle.size(), dice.chance(0.4));
        let own = |colour: meowdoku_core::Colour| {
            if is_dark {
                colour.dark()
            } else {
                colour.light()
            }
        };
        let palette = match style {
            Style::Own => puzzle.colours().into_iter().map(own).collect(),
            Style::WallsAlone => vec![if is_dark { [34, 36, 40] } else { WHITE }; size],
            _ => dice.palette(size),
        };
        let fills = puzzle
            .squares()
            .map(|square| palette[puzzle.region(square)])
            .collect();
        Self {
            style,
            is_dark,
            puzzle,
            marks: dice.marks(size),
            fills,
        }
    }

    /// Darkens or lightens one square, as a pointer over it does.
    pub fn hover(&mut self, dice: &mut Dice) {
        let square = dice.below(self.fills.len());
        let (veil, share) = match dice.chance(0.75) && self.fills[square][1] > 50 {
            true => ([0; 3], dice.between(0.08, 0.25)),
            false => (WHITE, dice.between(0.15, 0.3)),
        };
        self.fills[square] = mix(self.fills[square], veil, share);
    }

    /// `pixel` is the width of the finest line that the screen's games would draw.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        [left, top]: Point,
        side: f32,
        pixel: f32,
    ) {
        let size = self.puzzle.size();
        let pitch = side / size as f32;
        let corner = |square: Square| {
            [
                left + f32::from(square.column) * pitch,
                top + f32::from(square.row) * pitch,
            ]
        };
        let (mut gap, mut radius) = (-0.5, 0.0);
        if self.style == Style::Tiles {
            (gap, radius) = (
                pitch * dice.between(0.025, 0.07),
                pitch * dice.between(0.03, 0.18),
            );
            let (card, margin) = (if self.is_dark { [44, 42, 50] } else { WHITE }, 6.0 * pixel);
            canvas.rectangle(
                [
                    left - margin,
                    top - margin,
                    left + side + margin,
                    top + side + margin,
                ],
                margin,
                card,
                1.0,
            );
        }
        for (square, &fill) in self.puzzle.squares().zip(&self.fills) {
            let [x, y] = corner(square);
            canvas.rectangle(
                [x + gap, y + gap, x + pitch - gap, y + pitch - gap],
                radius,
                fill,
                1.0,
            );
        }
        let ink = if self.style == Style::WallsAlone && self.is_dark {
            [225; 3]
        } else {
            BLACK
        };
        if self.style != Style::Tiles {
            self.lines(canvas, dice, [left, top], pitch, pixel, ink);
        }

        let small = [Piece::Crown, Piece::GoldCrown, Piece::Star, Piece::Disc];
        let (piece, width, cross, stroke, cross_ink) = match self.style {
            Style::Tiles => (
                Piece::Cat,
                dice.between(0.6, 0.8),
                dice.between(0.45, 0.68),
                dice.between(0.08, 0.16),
                WHITE,
            ),
            Style::Own => (Piece::Cat, 0.76, 0.32, 0.065, [85, 75, 80]),
            Style::WallsAlone => (
                Piece::Star,
                dice.between(0.55, 0.8),
                dice.between(0.25, 0.5),
                0.045,
                ink,
            ),
            _ => (
                dice.pick(&small),
                dice.between(0.45, 0.65),
                dice.between(0.17, 0.35),
                dice.between(0.025, 0.05),
                ink,
            ),
        };
        let [right, down] = [(); 2].map(|()| pitch * dice.between(0.48, 0.52));
        for (square, mark) in self.puzzle.squares().zip(&self.marks) {
            let centre = [corner(square)[0] + right, corner(square)[1] + down];
            match mark {
                Mark::Cat => pieces::piece(canvas, piece, centre, width * pitch, ink),
                Mark::Cross => pieces::cross(
                    canvas,
                    centre,
                    cross * pitch,
                    (stroke * pitch).max(pixel),
                    cross_ink,
                ),
                Mark::Empty => {}
            }
        }
    }

    fn lines(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        [left, top]: Point,
        pitch: f32,
        pixel: f32,
        ink: Colour,
    ) {
        let size = self.puzzle.size();
        let (wall, opacity) = match self.style {
            Style::Own => (pitch * (0.035 + size as f32 * 0.0035), 0.2),
            Style::Lined => (pixel, 1.0),
            Style::Walled => (pixel * dice.between(1.8, 3.0), 1.0),
            _ => (pixel * dice.between(2.2, 3.5), dice.between(0.3, 1.0)),
        };
        let dashes = if self.style == Style::WallsAlone && dice.chance(0.4) {
            7
        } else {
            1
        };
        // A browser puts borders on whole pixels, and a drawing does not.
        let is_snapped = self.style != Style::Own && dice.chance(0.5);
        let snap = |at: f32| if is_snapped { at.round() } else { at };
        for walls in [false, true] {
            for (is_upright, line, along) in
                (0..2 * (size + 1) * size).map(|at| (at % 2 == 0, at / 2 / size, at / 2 % size))
            {
                let region = |line: usize| {
                    let (row, column) = if is_upright {
                        (along, line)
                    } else {
                        (line, along)
                    };
                    self.puzzle.region(Square::new(row as u8, column as u8))
                };
                if walls != (line == 0 || line == size || region(line - 1) != region(line)) {
                    continue;
                }
                let (width, opacity, dashes) = if walls {
                    (snap(wall), 1.0, 1)
                } else {
                    (snap(pixel), opacity, dashes)
                };
                let (start, offset) = if is_upright { (left, top) } else { (top, left) };
                let near = snap(start + line as f32 * pitch - width / 2.0);
                for dash in (0..dashes).step_by(2) {
                    let end =
                        |dash: i32| offset + (along as f32 + dash as f32 / dashes as f32) * pitch;
                    let (from, to) = (end(dash) - width / 2.0, end(dash + 1) + width / 2.0);
                    let bounds = if is_upright {
                        [near, from, near + width, to]
                    } else {
                        [from, near, to, near + width]
                    };
                    canvas.rectangle(bounds, 0.0, ink, opacity);
                }
            }
        }
    }
}
