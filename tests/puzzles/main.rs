//! The built-in puzzles and the table of daily puzzles.

mod levels;

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use jiff::civil::{Date, Weekday, date};
use meowdoku_core::{
    Board, Grade, Hint, Puzzle, Solutions, Step, Technique, Unit, grade, hint, solve,
};
use sha2::{Digest, Sha256};

const DAILY: &str = include_str!("../../puzzles/daily.tsv");

/// The lines of the table that have been published, and their SHA-256. After appending, raise the
/// count and take the new hash from `sha256sum puzzles/daily.tsv`.
const PUBLISHED: (usize, &str) = (
    1890,
    "519366ec75f568b104a08b6f4d47985c611307623aae550344a6d8fa32f6a9e7",
);

struct BuiltIn {
    title: String,
    lesson: Option<String>,
    puzzle: Puzzle,
}

fn built_in() -> Vec<BuiltIn> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles");
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let read = |path| {
        let text = fs::read_to_string(path).unwrap();
        let mut lines = text.lines().peekable();
        let title = lines.next().unwrap().to_owned();
        let lesson = lines
            .next_if(|line| line.starts_with('#'))
            .map(|line| line.strip_prefix("# lesson: ").unwrap().to_owned());
        BuiltIn {
            title,
            lesson,
            puzzle: Puzzle::from_rows(&lines.collect::<Vec<_>>()).unwrap(),
        }
    };
    paths.into_iter().map(read).collect()
}

/// Proves the puzzle connected, unique and solvable by hints alone, and returns those hints.
fn play_by_hints(puzzle: &Puzzle) -> Vec<Step> {
    assert!(puzzle.is_connected(), "{puzzle:?}");
    let Ok(Solutions::One(solution)) = solve(puzzle) else {
        panic!("{puzzle:?} does not have exactly one solution");
    };
    let mut board = Board::new(puzzle);
    let mut steps = Vec::new();
    while let Hint::Step(step) = hint(&board, &solution, true) {
        board.apply(&step);
        steps.push(step);
    }
    assert!(board.is_solved(), "{puzzle:?}");
    steps
}

#[test]
fn twelve_different_puzzles_are_connected_unique_and_solvable_by_hints() {
    let all = built_in();
    all.iter().for_each(|each| _ = play_by_hints(&each.puzzle));
    assert_eq!(all.len(), 12);
    assert_eq!(
        all.iter()
            .map(|each| &each.puzzle)
            .collect::<HashSet<_>>()
            .len(),
        12
    );
    assert_eq!(
        all.iter()
            .map(|each| &each.title)
            .collect::<HashSet<_>>()
            .len(),
        12
    );
}

#[test]
fn practice_rises_in_size_and_grade_through_every_grade() {
    let practice = &built_in()[3..];
    assert!(practice.iter().all(|each| each.lesson.is_none()));
    assert!(practice.is_sorted_by_key(|each| each.puzzle.size()));
    let mut grades: Vec<Grade> = practice
        .iter()
        .map(|each| grade(&each.puzzle).unwrap())
        .collect();
    grades.dedup();
    assert_eq!(grades, Grade::ALL);
}

fn lesson(place: usize, key: &str) -> (Puzzle, Vec<Step>) {
    let BuiltIn { lesson, puzzle, .. } = built_in().swap_remove(place);
    assert_eq!(lesson.as_deref(), Some(key));
    let steps = play_by_hints(&puzzle);
    (puzzle, steps)
}

/// For each cat, how many squares its region would have left if cats were allowed to touch.
fn choices_without_touching(puzzle: &Puzzle, steps: &[Step]) -> Vec<usize> {
    assert!(steps.iter().all(|step| step.technique == Technique::Single));
    let cats: Vec<_> = steps.iter().map(|step| step.cats[0]).collect();
    let choices = |i: usize| {
        let region = puzzle
            .squares()
            .filter(|&square| puzzle.region(square) == puzzle.region(cats[i]));
        region
            .filter(|square| {
                cats[..i]
                    .iter()
                    .all(|cat| cat.row != square.row && cat.column != square.column)
            })
            .count()
    };
    (0..cats.len()).map(choices).collect()
}

#[test]
fn the_first_lesson_starts_on_a_lone_square_and_needs_only_one_cat_in_each_unit() {
    let (puzzle, steps) = lesson(0, "one-each");
    assert_eq!(choices_without_touching(&puzzle, &steps), [1; 5]);
}

#[test]
fn the_second_lesson_turns_on_the_touching_rule() {
    let (puzzle, steps) = lesson(1, "no-touching");
    let choices = choices_without_touching(&puzzle, &steps);
    assert!(
        choices[0] == 1 && choices[1..3].iter().all(|&count| count > 1),
        "{choices:?}"
    );
}

#[test]
fn the_third_lesson_opens_with_a_region_confined_to_a_line() {
    let (_, steps) = lesson(2, "confinement");
    assert_eq!(steps[0].technique, Technique::Confinement);
    assert!(matches!(steps[0].reason.units[..], [Unit::Region(_)]));
    assert!(
        steps
            .iter()
            .all(|step| step.technique <= Technique::Confinement)
    );
}

#[test]
fn every_day_has_a_new_sound_puzzle_and_each_week_rises_from_easy_to_hard() {
    let mut day = date(2026, 11, 2);
    let mut seen = HashSet::new();
    let mut grades = Vec::new();
    assert_eq!(day.weekday(), Weekday::Monday);
    for line in DAILY.lines() {
        let [listed_day, listed_grade, layout] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let puzzle = Puzzle::from_rows(&layout.split('/').collect::<Vec<_>>()).unwrap();
        let hardest = play_by_hints(&puzzle)
            .iter()
            .map(|step| step.technique)
            .max()
            .unwrap();
        assert_eq!(listed_day.parse::<Date>().unwrap(), day);
        assert_eq!(listed_grade, hardest.grade().to_string(), "{line}");
        assert!(
            (7..=10).contains(&puzzle.size()) && seen.insert(puzzle),
            "{line}"
        );
        grades.push(hardest.grade());
        day = day.tomorrow().unwrap();
    }
    for week in grades.chunks(7) {
        assert!(week.is_sorted() && matches!(week, [Grade::Easy, _, _, _, _, _, Grade::Hard]));
    }
    assert!(day > date(2032, 1, 1));
}

fn hash_of_first(lines: usize, table: &str) -> String {
    let mut hasher = Sha256::new();
    (table.lines().take(lines)).for_each(|line| hasher.update(format!("{line}\n")));
    let hash = hasher.finalize();
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn published_days_never_change() {
    assert_eq!(
        hash_of_first(PUBLISHED.0, DAILY),
        PUBLISHED.1,
        "puzzles/daily.tsv may only be appended to"
    );
}
