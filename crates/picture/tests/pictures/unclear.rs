//! Pictures that show no board, a part of one, or one with something in the way.

use meowdoku_core::{Mark, Puzzle, Square};
use meowdoku_picture::PictureError;

use crate::draw::{Board, Canvas, Dice, STYLES, Screen, Style, page, screenshot};
use crate::{Outcome, describe, judge, read};

const ROWS: [&str; 6] = ["AAABBB", "ACABBB", "ACCDDB", "ACEDDB", "EEEDFF", "EEEFFF"];

/// An empty board of `ROWS`, after `change`, with squares of 60 pixels that start at 20.
fn drawn(style: Style, change: impl FnOnce(&mut Board)) -> (Board, Canvas) {
    let dice = &mut Dice::new(1);
    let mut board = Board::new(dice, style, Puzzle::from_rows(&ROWS).unwrap());
    board.marks.fill(Mark::Empty);
    change(&mut board);
    let mut canvas = Canvas::new(400, 400, [240; 3]);
    board.draw(&mut canvas, dice, [20.0; 2], 360.0, 1.0);
    (board, canvas)
}

#[test]
fn a_page_without_a_board_says_so() {
    for seed in 0..12 {
        let canvas = page(
            &mut Dice::new(seed),
            [720.0, 1280.0],
            2.0,
            seed % 2 == 0,
            [0.0; 4],
        );
        assert_eq!(
            read(&canvas.jpeg(70, false)),
            Err(PictureError::NoBoard),
            "{seed}"
        );
    }
    for (width, height) in [(1, 1), (3000, 1), (1, 3000), (48, 48), (500, 500)] {
        assert_eq!(
            read(&Canvas::new(width, height, [9; 3]).png()),
            Err(PictureError::NoBoard)
        );
    }
}

#[test]
fn a_plain_grid_and_a_chessboard_are_not_boards() {
    let plain = drawn(Style::Lined, |board| board.fills.fill([255; 3])).1;
    assert_eq!(read(&plain.png()), Err(PictureError::NoBoard));
    let chequer = |at: usize| [[240, 217, 181], [181, 136, 99]][(at / 6 + at) % 2];
    let chess = drawn(Style::Lined, |board| {
        board.fills = (0..36).map(chequer).collect()
    })
    .1;
    assert_eq!(read(&chess.png()), Err(PictureError::NoBoard));
}

#[test]
fn a_board_that_is_cut_off_is_not_read_as_a_smaller_one() {
    for style in STYLES {
        let canvas = drawn(style, |_| {}).1;
        for cut in [
            [0.0, 0.0, 400.0, 320.0],
            [0.0, 0.0, 350.0, 350.0],
            [55.0, 0.0, 400.0, 400.0],
        ] {
            assert_eq!(
                read(&canvas.cropped(cut).png()),
                Err(PictureError::CutOff),
                "{style:?} {cut:?}"
            );
        }
    }
}

#[test]
fn a_square_in_a_colour_of_its_own_is_pointed_at() {
    let canvas = drawn(Style::Tiles, |board| board.fills[14] = [255, 0, 255]).1;
    let doubtful = read(&canvas.png()).unwrap().doubtful;
    assert!(doubtful.contains(&Square::new(2, 2)), "{doubtful:?}");
}

#[test]
fn a_smeared_square_does_not_take_the_place_of_a_region_that_looks_shaded() {
    let (_, canvas) = drawn(Style::Tiles, |board| {
        let beside = board.fills[20];
        for (fill, letter) in board.fills.iter_mut().zip(ROWS.concat().chars()) {
            *fill = match letter {
                'A' => [233, 148, 85],
                'F' => beside,
                _ => *fill,
            };
        }
        board.fills[18] = [217, 152, 102];
        board.fills[35] = beside.map(|channel| channel - channel / 5);
    });
    let doubtful = read(&canvas.png()).unwrap().doubtful;
    assert_eq!(doubtful, [Square::new(3, 0), Square::new(5, 5)]);
}

#[test]
fn a_region_in_two_pieces_is_read_by_its_colour() {
    for style in [Style::Tiles, Style::Lined] {
        let reading = read(
            &drawn(style, |board| board.fills[35] = board.fills[0])
                .1
                .png(),
        )
        .unwrap();
        assert_eq!(reading.puzzle.rows()[5], "EEEFFA");
        assert_eq!(reading.doubtful, []);
    }
}

#[test]
fn a_notice_over_the_board_never_gives_another_board() {
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let (size, style) = (5 + dice.below(6), STYLES[seed as usize % 5]);
        let puzzle = dice.puzzle(size);
        let mut board = Board::new(dice, style, puzzle);
        // A mark that is wholly hidden leaves nothing to doubt.
        board.marks.fill(Mark::Empty);
        let (mut canvas, [left, top, right, _]) = screenshot(dice, &board, Screen::Crop);
        let side = right - left;
        let [x, y] = [left, top].map(|start| start + side * dice.between(0.0, 0.8));
        let notice = [
            x,
            y,
            x + side * dice.between(0.15, 0.7),
            y + side * dice.between(0.08, 0.25),
        ];
        canvas.rectangle(
            notice,
            8.0,
            dice.pick(&[[250; 3], [50; 3], [60, 110, 220]]),
            1.0,
        );
        let reading = read(&canvas.png());
        let amiss = describe(&reading, &board.puzzle, &board.marks);
        assert_ne!(
            judge(&reading, &board.puzzle, &board.marks),
            Outcome::Wrong,
            "{seed}: {amiss}"
        );
    }
}

#[test]
fn the_frame_and_the_colours_are_the_pictures() {
    let (board, canvas) = drawn(Style::Walled, |_| {});
    let reading = read(&canvas.png()).unwrap();
    for (found, drawn) in reading.frame.into_iter().zip([0.05, 0.05, 0.9, 0.9]) {
        assert!((found - drawn).abs() < 0.01, "{:?}", reading.frame);
    }
    assert_eq!(
        reading.fills.unwrap(),
        [0, 3, 7, 15, 20, 28].map(|square| board.fills[square])
    );
    assert_eq!(
        read(&drawn(Style::WallsAlone, |_| {}).1.png())
            .unwrap()
            .fills,
        None
    );
}
