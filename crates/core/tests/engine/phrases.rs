//! Generates the vectors that hold the web client's English catalogue to the engine's sentences.

use std::collections::BTreeMap;
use std::{env, fs};

use meowdoku_core::{
    Argument, Board, Grade, Hint, Mark, Phrase, Puzzle, Solution, full_hint, generate, hint,
};
use oorandom::Rand32;
use serde_json::json;

use crate::boards::{only_solution, partly_solved, puzzle};
use crate::steps::DEEP;

const FILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tests/vectors/phrases.json"
);

/// One sentence for each variant that each argument of each key has been seen to take.
#[derive(Default)]
struct Samples(BTreeMap<String, String>);

impl Samples {
    fn add(&mut self, puzzle: &Puzzle, phrase: &Phrase, text: &str) {
        let voice = phrase.args.get("voice");
        let variants = phrase.args.iter().map(|(name, argument)| match argument {
            Argument::Number(number) => format!("{name} {}", number.min(&4)),
            Argument::Choice(choice) => format!("{name} {choice}"),
            Argument::Units(units) => {
                format!("{name} {} {}", json!(units[0])["kind"], units.len().min(3))
            }
            _ => String::new(),
        });
        for variant in variants.chain([String::new()]) {
            let name = format!("{} {voice:?} {variant}", phrase.key);
            self.0.entry(name).or_insert_with(|| {
                let colours: Vec<_> = puzzle.colours().iter().map(|each| each.name()).collect();
                json!({"text": text, "phrase": phrase, "colours": colours.join(" ")}).to_string()
            });
        }
    }

    /// Follows the hints to the end, clearing each wrong mark that they name.
    fn play(&mut self, mut board: Board, hint: fn(&Board, &Solution, bool) -> Hint) {
        let puzzle = board.puzzle();
        let solution = only_solution(puzzle);
        loop {
            match hint(&board, &solution, false) {
                Hint::Step(step) => {
                    self.add(puzzle, step.phrase.as_ref().unwrap(), &step.text);
                    for link in &step.reason.chain {
                        self.add(puzzle, link.phrase.as_ref().unwrap(), &link.text);
                    }
                    board.apply(&step);
                }
                Hint::Mistake(mistake) => {
                    self.add(puzzle, &mistake.phrase, &mistake.text);
                    self.add(puzzle, &mistake.wrong_phrase, &mistake.wrong_text);
                    board.set(mistake.wrong, Mark::Empty);
                }
                Hint::NoStep => return,
            }
        }
    }
}

#[test]
fn the_client_has_the_current_phrase_vectors() {
    let (mut samples, mut random) = (Samples::default(), Rand32::new(1));
    let expert = (0..60).map(|seed| generate(6 + seed % 6, Some(Grade::Expert), seed as u64));
    let others = [puzzle(DEEP), puzzle("ABCC/AACC/AADC/DDDD")];
    for puzzle in expert.map(Result::unwrap).chain(others) {
        samples.play(Board::new(&puzzle), hint);
        let cats: Vec<_> = only_solution(&puzzle).cats().collect();
        let mut board = partly_solved(&puzzle, &cats, random.rand_u32().into());
        for square in puzzle.squares() {
            match random.rand_range(0..30) {
                0 => board.set(square, Mark::Cat),
                1..4 => board.set(square, Mark::Cross),
                _ => {}
            }
        }
        samples.play(board.clone(), hint);
        samples.play(board, full_hint);
    }
    let mut lines: Vec<_> = samples.0.into_values().collect();
    lines.sort();
    lines.dedup();
    let expected = format!("[\n{}\n]\n", lines.join(",\n"));
    if env::var_os("MEOWDOKU_REGENERATE").is_some() {
        fs::write(FILE, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(FILE).unwrap() == expected,
        "tests/vectors/phrases.json is stale: run `MEOWDOKU_REGENERATE=1 cargo test`"
    );
}
