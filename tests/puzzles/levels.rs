//! The tables of levels, chapters and lessons.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use meowdoku_core::{Effort, Puzzle, Technique, effort};
use meowdoku_save::Levels;

use super::{DAILY, built_in, hash_of_first, play_by_hints};

const CHAPTERS: &str = include_str!("../../puzzles/chapters.tsv");
const LESSONS: &str = include_str!("../../puzzles/lessons.tsv");
const LEVELS: &str = include_str!("../../puzzles/levels.tsv");

/// The levels that have been published, and their SHA-256. After appending, raise the count and
/// take the new hash from `sha256sum puzzles/levels.tsv`.
const PUBLISHED: (usize, &str) = (
    1000,
    "6e15b251a91093b16ff9a6f12706c5a818584cc4a34f71e18c62441475e6e9d8",
);

fn puzzles(table: &str) -> impl Iterator<Item = Puzzle> {
    table.lines().map(|line| {
        let rows: Vec<_> = line.rsplit('\t').next().unwrap().split('/').collect();
        Puzzle::from_rows(&rows).unwrap()
    })
}

fn field(line: &str, at: usize) -> &str {
    line.split('\t').nth(at).unwrap()
}

fn served() -> Levels {
    Levels::parse(CHAPTERS, LESSONS, LEVELS).unwrap()
}

/// What each chapter brings in, and the places of its levels.
fn chapters() -> Vec<((Technique, usize), RangeInclusive<usize>)> {
    let spans = CHAPTERS.lines().skip(1).map(|line| field(line, 2));
    let levels = served();
    let planned = levels.list().chapters.iter().zip(spans).map(|(it, span)| {
        let places = usize::from(it.first) - 1..=usize::from(it.last) - 1;
        ((it.technique, span.parse().unwrap()), places)
    });
    planned.collect()
}

fn efforts() -> Vec<Effort> {
    puzzles(LEVELS).map(|it| effort(&it).unwrap()).collect()
}

#[test]
fn every_level_is_sound_and_listed_with_its_measured_effort() {
    assert!(served().count() >= 1000);
    for ((line, puzzle), effort) in LEVELS.lines().zip(puzzles(LEVELS)).zip(efforts()) {
        let steps = play_by_hints(&puzzle);
        let hardest = steps.iter().map(|step| step.technique).max().unwrap();
        assert_eq!((hardest, steps.len()), (effort.technique, effort.steps));
        assert_eq!(field(line, 1), hardest.to_string(), "{line}");
        assert_eq!(field(line, 2), effort.score.to_string(), "{line}");
    }
}

#[test]
fn no_level_is_another_a_lesson_a_daily_or_built_in_however_it_is_turned() {
    let upright = |puzzle: Puzzle| (0..8).map(|way| puzzle.turned(way).rows()).min();
    let others = built_in().into_iter().map(|each| each.puzzle);
    let mut seen: HashSet<_> = others.chain(puzzles(DAILY)).map(upright).collect();
    for puzzle in puzzles(LESSONS).chain(puzzles(LEVELS)) {
        assert!(seen.insert(upright(puzzle.clone())), "{puzzle:?}");
    }
}

#[test]
fn a_chapter_opens_with_its_technique_and_needs_nothing_from_the_next() {
    let needs: Vec<_> = efforts().iter().map(|it| (it.technique, it.span)).collect();
    let chapters = chapters();
    for (at, (brings, places)) in chapters.iter().enumerate() {
        assert_eq!(needs[places.clone()][..3], [*brings; 3]);
        let hardest = needs[places.clone()].iter().max().unwrap();
        assert!(chapters.get(at + 1).is_none_or(|(next, _)| hardest < next));
    }
}

#[test]
fn effort_rises_by_chapter_with_easier_levels_and_one_marked_hard_in_each_ten() {
    let scores: Vec<_> = efforts().iter().map(|effort| effort.score).collect();
    let mean = |scores: &[usize]| scores.iter().sum::<usize>() / scores.len();
    let means = chapters().into_iter().map(|(_, at)| mean(&scores[at]));
    assert!(means.is_sorted_by(|a, b| a < b));
    let marks: Vec<_> = LEVELS
        .lines()
        .map(|line| field(line, 3) == "hard")
        .collect();
    for (scores, marks) in scores.chunks(10).zip(marks.chunks(10)) {
        let (hard, rest) = scores.split_last().unwrap();
        assert_eq!(marks.iter().position(|&hard| hard), Some(9));
        assert!(rest.iter().all(|score| score < hard), "{scores:?}");
        assert!(!rest.is_sorted(), "{scores:?}");
    }
}

#[test]
fn a_lesson_starts_with_its_technique_and_soon_places_a_cat() {
    let levels = served();
    for chapter in &levels.list().chapters {
        let steps = &levels.lesson(&chapter.key).unwrap().steps;
        assert_eq!(steps[0].technique, chapter.technique);
        assert!(steps.len() <= 3 && !steps.last().unwrap().cats.is_empty());
    }
}

#[test]
fn published_levels_never_change() {
    assert_eq!(
        hash_of_first(PUBLISHED.0, LEVELS),
        PUBLISHED.1,
        "puzzles/levels.tsv may only be appended to"
    );
}
