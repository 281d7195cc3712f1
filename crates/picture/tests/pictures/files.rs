//! Kinds of file, the limits, and files that are damaged.

use meowdoku_picture::{Limits, PictureError};
use png::{BitDepth, ColorType};

use crate::draw::{self, Board, Canvas, Dice, STYLES, Style};
use crate::{Outcome, judge, read};

fn small(seed: u64, style: Style) -> (Board, Canvas) {
    let dice = &mut Dice::new(seed);
    let puzzle = dice.puzzle(5);
    let mut board = Board::new(dice, style, puzzle);
    if style == Style::WallsAlone {
        board.is_dark = false;
        board.fills.fill([255; 3]);
    }
    let mut canvas = Canvas::new(200, 200, [255; 3]);
    board.draw(&mut canvas, dice, [10.0; 2], 180.0, 1.0);
    (board, canvas)
}

fn every_format(canvas: &Canvas) -> [Vec<u8>; 4] {
    [
        canvas.png(),
        canvas.jpeg(85, false),
        canvas.jpeg(85, true),
        canvas.webp(),
    ]
}

#[test]
fn every_kind_of_file_gives_the_same_board() {
    let (board, canvas) = small(3, Style::WallsAlone);
    let png = |colour, depth, pixel: fn(u8) -> Vec<u8>| {
        let samples: Vec<_> = canvas
            .pixels
            .iter()
            .flat_map(|&[_, grey, _]| pixel(grey))
            .collect();
        draw::png(canvas.width, canvas.height, colour, depth, &samples)
    };
    let others = [
        png(ColorType::Grayscale, BitDepth::Eight, |grey| vec![grey]),
        png(ColorType::Rgb, BitDepth::Sixteen, |grey| vec![grey; 6]),
        // Black ink on nothing, as drawing programs export it.
        png(ColorType::GrayscaleAlpha, BitDepth::Eight, |grey| {
            vec![0, 255 - grey]
        }),
        png(ColorType::Rgba, BitDepth::Eight, |grey| {
            vec![0, 0, 0, 255 - grey]
        }),
    ];
    for (index, file) in every_format(&canvas).iter().chain(&others).enumerate() {
        assert_eq!(
            judge(&read(file), &board.puzzle, &board.marks),
            Outcome::Right,
            "{index}"
        );
    }
}

#[test]
fn a_file_is_read_at_each_limit_and_refused_past_it() {
    for file in every_format(&small(1, Style::Tiles).1) {
        let within = |bytes, pixels| meowdoku_picture::read(&file, Limits { bytes, pixels });
        assert!(within(file.len(), 40_000).is_ok());
        let limit = file.len() - 1;
        assert_eq!(within(limit, 40_000), Err(PictureError::Bytes { limit }));
        let (width, height, limit) = (200, 200, 39_999);
        assert_eq!(
            within(file.len(), limit),
            Err(PictureError::Pixels {
                width,
                height,
                limit
            })
        );
    }
}

#[test]
fn a_lossy_frame_cannot_hide_its_size_behind_a_small_canvas() {
    let canvas = b"VP8X\x0a\0\0\0\0\0\0\0\x09\0\0\x09\0\0";
    let frame = b"VP8 \x0a\0\0\0\x10\0\0\x9d\x01\x2a\xff\x3f\xff\x3f";
    let file = [b"RIFF\x28\0\0\0WEBP".as_slice(), canvas, frame].concat();
    assert!(matches!(
        read(&file),
        Err(PictureError::Pixels { width: 16383, .. })
    ));
}

#[test]
fn half_a_file_is_called_damaged() {
    for (index, file) in every_format(&small(1, Style::Walled).1).iter().enumerate() {
        let reading = read(&file[..file.len() / 2]);
        assert!(
            matches!(reading, Err(PictureError::Damaged(_))),
            "{index}: {reading:?}"
        );
    }
    assert_eq!(read(b"GIF89a"), Err(PictureError::Format));
}

/// What fuzz/fuzz_targets/picture.rs checks, with seeded changes in place of a fuzzer's.
#[test]
fn changed_bytes_and_scribbles_give_a_whole_reading_or_one_line_of_error() {
    let rounds = std::env::var("MEOWDOKU_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    let limits = Limits {
        pixels: 1_000_000,
        ..Limits::FILE
    };
    let (mut boards, mut errors) = (0, 0);
    for seed in 0..rounds {
        let dice = &mut Dice::new(seed);
        let mut canvas = small(seed, dice.pick(&STYLES)).1;
        let mut files = every_format(&canvas).to_vec();
        files.extend(files.clone());
        for file in &mut files {
            for _ in 0..=dice.below(4) {
                // Most of what a decoder decides, it decides from the headers.
                let reach = if dice.chance(0.5) {
                    file.len().min(700)
                } else {
                    file.len()
                };
                let at = dice.below(reach);
                match dice.below(4) {
                    0 => file[at] ^= 1 << dice.below(8),
                    1 => file[at] = dice.pick(&[0, 1, 0x7f, 0x80, 0xff]),
                    2 => file.insert(at, dice.below(256) as u8),
                    _ => drop(file.remove(at)),
                }
            }
        }
        // Checksums stop most changed files at the decoder, so the pixels are changed too.
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| dice.between(0.0, 200.0)));
            canvas.stroke(from, to, dice.between(1.0, 30.0), dice.palette(1)[0]);
            let [left, top, right, bottom] = [(); 4].map(|()| dice.between(0.0, 9.9).powi(2));
            files.push(
                canvas
                    .cropped([left, top, 200.0 - right, 200.0 - bottom])
                    .png(),
            );
        }
        for file in files {
            match meowdoku_picture::read(&file, limits) {
                Ok(reading) => {
                    assert_eq!(reading.marks.len(), reading.puzzle.size().pow(2), "{seed}");
                    assert!(reading.frame.iter().all(|part| part.is_finite()), "{seed}");
                    boards += 1;
                }
                Err(error) => {
                    assert!(
                        !error.to_string().contains(char::is_control),
                        "{seed}: {error:?}"
                    );
                    errors += 1;
                }
            }
        }
    }
    assert!(
        boards > 0 && errors > 0,
        "{boards} boards and {errors} errors"
    );
}
