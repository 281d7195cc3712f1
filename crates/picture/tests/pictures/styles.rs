//! Boards in every style, on every kind of screen, as saved and as a chat app passes them on.

use std::ops::Range;
use std::time::Duration;
use std::{env, fs, path::Path};

use cpu_time::ThreadTime;

use crate::draw::{Board, Dice, STYLES, Screen, screenshot};
use crate::{Outcome, describe, judge, read};

const SCREENS: [Screen; 3] = [Screen::Phone, Screen::Desktop, Screen::Crop];

struct Trial {
    screen: Screen,
    is_shrunk: bool,
    outcome: Outcome,
    time: Duration,
}

/// Each 30 seeds in a row have every style on every screen, both as saved and shrunk.
/// A picture that is not read rightly is kept, to be looked at.
fn trial(seed: u64) -> Trial {
    let turn = seed as usize;
    let (style, screen, is_shrunk) = (STYLES[turn % 5], SCREENS[turn % 3], turn % 2 == 1);
    let dice = &mut Dice::new(seed);
    let size = if dice.chance(0.85) {
        4 + dice.below(9)
    } else {
        13 + dice.below(14)
    };
    let puzzle = dice.puzzle(size);
    let mut board = Board::new(dice, style, puzzle);
    let is_hovered = screen != Screen::Phone && dice.chance(0.3);
    if is_hovered {
        board.hover(dice);
    }
    let canvas = screenshot(dice, &board, screen).0;
    let file = if is_shrunk {
        canvas.shrunk(1280).jpeg(60, false)
    } else {
        canvas.png()
    };

    let start = ThreadTime::now();
    let reading = read(&file);
    let time = start.elapsed();
    let outcome = judge(&reading, &board.puzzle, &board.marks);
    if outcome != Outcome::Right {
        let name = format!("{seed}.{}", if is_shrunk { "jpg" } else { "png" });
        fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name), file).unwrap();
        let hovered = if is_hovered { ", hovered" } else { "" };
        let amiss = describe(&reading, &board.puzzle, &board.marks);
        println!("{outcome:?} {name} ({style:?} {size} on {screen:?}{hovered}): {amiss}");
    }
    Trial {
        screen,
        is_shrunk,
        outcome,
        time,
    }
}

fn count<'a>(trials: impl IntoIterator<Item = &'a Trial>, outcome: Outcome) -> usize {
    trials
        .into_iter()
        .filter(|trial| trial.outcome == outcome)
        .count()
}

/// One square's hue is smeared, and a region of one square is a darker shade of its neighbour.
#[test]
fn a_shrunk_board_with_a_smeared_square_is_not_read_wrongly() {
    let outcome = trial(2_000_505).outcome;
    assert!(
        matches!(outcome, Outcome::Right | Outcome::Doubtful),
        "{outcome:?}"
    );
}

/// It prints the figures in docs/screenshots.md. `MEOWDOKU_SEEDS` chooses other pictures.
#[test]
fn every_style_is_read_on_every_screen_and_none_wrongly() {
    let seeds = env::var("MEOWDOKU_SEEDS").unwrap_or("0..60".to_owned());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    let seeds: Range<u64> = first.parse().unwrap()..end.parse().unwrap();
    let trials: Vec<_> = seeds.map(trial).collect();
    for (is_shrunk, screen) in [false, true]
        .into_iter()
        .flat_map(|is| SCREENS.map(|screen| (is, screen)))
    {
        let kind = || {
            trials
                .iter()
                .filter(|trial| (trial.is_shrunk, trial.screen) == (is_shrunk, screen))
        };
        let outcomes = [
            Outcome::Right,
            Outcome::Doubtful,
            Outcome::Refused,
            Outcome::Wrong,
        ];
        let counts = outcomes.map(|outcome| format!("{} {outcome:?}", count(kind(), outcome)));
        let mut times: Vec<_> = kind().map(|trial| trial.time).collect();
        times.sort();
        let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
        let how = if is_shrunk { "shrunk" } else { "as saved" };
        println!(
            "{screen:?}, {how}: {}; CPU {median:.0?}, at most {most:.0?}",
            counts.join(", ")
        );
    }
    println!(
        "Those not read rightly are in {}",
        env!("CARGO_TARGET_TMPDIR")
    );
    assert_eq!(count(&trials, Outcome::Wrong), 0);
    assert!(count(&trials, Outcome::Right) * 100 >= trials.len() * 95);
}
