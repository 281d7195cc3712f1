//! Draws screenshots: a board among writing, buttons and smaller boards.

mod board;
mod canvas;
mod dice;
mod pieces;

pub use self::board::{Board, Style};
pub use self::canvas::{Canvas, png};
pub use self::dice::Dice;

pub const STYLES: [Style; 5] = [
    Style::Tiles,
    Style::Walled,
    Style::Lined,
    Style::Own,
    Style::WallsAlone,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Phone,
    Desktop,
    /// The board alone, with or without its border.
    Crop,
}

/// The picture, and the board's left, top, right and bottom in it.
pub fn screenshot(dice: &mut Dice, board: &Board, screen: Screen) -> (Canvas, [f32; 4]) {
    let size = board.puzzle.size() as f32;
    let (width, height, pixel) = match screen {
        Screen::Phone => dice.pick(&[
            (720.0, 1600.0, 2.0),
            (1080.0, 2400.0, 2.6),
            (1170.0, 2532.0, 3.0),
            (1320.0, 2868.0, 3.0),
        ]),
        Screen::Desktop => dice.pick(&[
            (1366.0, 768.0, 1.0),
            (1920.0, 1080.0, 1.0),
            (1920.0, 1200.0, 1.25),
            (2880.0, 1800.0, 2.0),
        ]),
        Screen::Crop => dice.pick(&[(800.0, 800.0, 1.0), (1300.0, 1300.0, 2.0)]),
    };
    let room = f32::min(width, height);
    let side = match screen {
        Screen::Phone => room * dice.between(0.84, 0.95),
        _ => (room * dice.between(0.4, 0.8))
            .max(size * 30.0 * pixel)
            .min(0.9 * room),
    };
    let left = (width - side)
        * if screen == Screen::Phone {
            0.5
        } else {
            dice.between(0.2, 0.8)
        };
    let top = (height - side) * dice.between(0.2, 0.6);
    let bounds = [left, top, left + side, top + side];

    let mut canvas = page(dice, [width, height], pixel, board.is_dark, bounds);
    if screen == Screen::Phone && dice.chance(0.4) {
        let puzzle = dice.puzzle(5);
        let example = Board::new(dice, board.style, puzzle);
        example.draw(
            &mut canvas,
            dice,
            [left, height - 0.3 * width],
            0.25 * width,
            pixel,
        );
    }
    board.draw(&mut canvas, dice, [left, top], side, pixel);
    if screen != Screen::Crop {
        return (canvas, bounds);
    }
    let margins = [(); 4].map(|()| dice.between(-0.06 * side / size, 8.0 * pixel));
    let cut = [
        left - margins[0],
        top - margins[1],
        left + side + margins[2],
        top + side + margins[3],
    ];
    (
        canvas.cropped(cut),
        [margins[0], margins[1], margins[0] + side, margins[1] + side],
    )
}

/// Rows of writing and buttons, everywhere but in `clear`.
pub fn page(
    dice: &mut Dice,
    [width, height]: [f32; 2],
    pixel: f32,
    is_dark: bool,
    clear: [f32; 4],
) -> Canvas {
    let (paper, ink) = if is_dark {
        ([28, 30, 34], [230; 3])
    } else {
        ([247, 243, 238], [50, 40, 45])
    };
    let mut canvas = Canvas::new(width as usize, height as usize, paper);
    let mut y = 8.0 * pixel;
    while y < height {
        let is_writing = dice.chance(0.6);
        let tall = pixel
            * if is_writing {
                dice.between(9.0, 18.0)
            } else {
                dice.between(30.0, 56.0)
            };
        let (mut x, end) = (
            width * dice.between(0.02, 0.3),
            width * dice.between(0.6, 1.0),
        );
        while x < end {
            let wide = tall
                * if is_writing {
                    0.55
                } else {
                    dice.pick(&[1.0, 1.0, 2.5, 4.0])
                };
            if is_writing {
                let spots = [
                    [x, y],
                    [x, y + tall],
                    [x + wide, y + tall],
                    [x + wide, y],
                    [x, y + tall / 2.0],
                ];
                for _ in 0..dice.below(4) {
                    let from = dice.below(spots.len());
                    canvas.stroke(
                        spots[from],
                        spots[(from + 1 + dice.below(2)) % spots.len()],
                        tall / 8.0,
                        ink,
                    );
                }
            } else {
                let (colour, radius) = (dice.palette(1)[0], tall * dice.between(0.05, 0.5));
                canvas.rectangle(
                    [x, y, x + wide, y + tall],
                    radius,
                    colour,
                    dice.between(0.2, 1.0),
                );
            }
            x += wide + tall * 0.25;
        }
        y += tall + pixel * dice.between(8.0, 50.0);
    }
    let margin = pixel * dice.between(10.0, 24.0);
    let [left, top, right, bottom] = clear;
    canvas.rectangle(
        [left - margin, top - margin, right + margin, bottom + margin],
        0.0,
        paper,
        1.0,
    );
    canvas
}
