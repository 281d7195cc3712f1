//! `generate`.

use std::collections::HashSet;

use super::*;

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let make = |options| run(&format!("generate --size 7 --json {options}"), "").stdout;
    let puzzles = make("--seed 5 --count 40 --threads 1");
    assert_eq!(puzzles.lines().count(), 40);
    assert_eq!(make("--seed 5 --count 40 --threads 3"), puzzles);
    assert_eq!(make("--seed 5 --count 40"), puzzles);
    assert!(puzzles.starts_with(&make("--seed 5 --count 7")));
    assert!(
        make("--seed 6 --count 40")
            .lines()
            .all(|line| !puzzles.contains(line))
    );
    assert_ne!(make("--count 3"), make("--count 3"));
}

#[test]
fn check_agrees_with_what_is_generated() {
    for grade in ["easy", "medium", "hard", "expert"] {
        let command = format!("generate --size 8 --grade {grade} --count 3 --seed 1");
        let checked = run("check --json", &run(&command, "").stdout);
        assert_eq!(checked.status, 0);
        assert_eq!(checked.stdout, run(&format!("{command} --json"), "").stdout);
        assert!(
            checked
                .json()
                .iter()
                .all(|line| line["grade"] == grade && line["connected"] == true)
        );
    }
}

#[test]
fn the_seed_above_a_puzzle_makes_it_again() {
    let drawn = run("generate --size 6 --count 3", "").stdout;
    let last = &drawn[drawn.rfind("# seed ").unwrap()..];
    let seed = last["# seed ".len()..].split(':').next().unwrap();
    assert_eq!(
        run(&format!("generate --size 6 --seed {seed}"), "").stdout,
        last
    );
}

#[test]
fn a_run_never_repeats_a_puzzle() {
    let outcome = run("generate --size 5 --count 1500 --seed 1 --json", "");
    assert_eq!(outcome.stdout.lines().collect::<HashSet<_>>().len(), 1500);
    assert_eq!(outcome.stdout.lines().count(), 1500);
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (options, named) in [
        ("--size 4", "15"),
        ("--size 16 --count 100000", "15"),
        ("--size 8 --grade fiendish", "expert"),
        ("--size 8 --threads 0", "--threads"),
    ] {
        let outcome = run(&format!("generate {options}"), "");
        assert_eq!((outcome.status, &outcome.stdout[..]), (2, ""));
        assert!(outcome.stderr.contains(named), "{}", outcome.stderr);
    }
}
