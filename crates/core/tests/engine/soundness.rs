//! No step is ever wrong, each is the easiest there is, and its reason proves it.

use std::collections::BTreeSet;

use meowdoku_core::{Board, Grade, Link, Mark, Square, Step, Technique, Unit, generate};
use proptest::prelude::*;

use crate::boards::{cases, flooded, partly_solved, puzzle, scattered};
use crate::oracle::{self, View, attacks};
use crate::steps::DEEP;

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn steps_from_any_correct_board_contradict_no_solution(
        size in 4..=8usize,
        kind in 0..3,
        seed: u64,
    ) {
        let puzzle = match kind {
            0 => flooded(size, seed),
            1 => scattered(size, 3 + size / 4, seed),
            _ => generate(size.max(5), Some(Grade::Expert), seed).unwrap(),
        };
        let mut solutions = oracle::solutions(&puzzle);
        prop_assume!(!solutions.is_empty());
        let mut board = partly_solved(&puzzle, &solutions[seed as usize % solutions.len()], seed);
        solutions.retain(|cats| agrees(&board, cats));
        while let Some(step) = board.next_step() {
            check_reason(&board, &step);
            board.apply(&step);
            prop_assert!(solutions.iter().all(|cats| agrees(&board, cats)), "{puzzle:?} {step:?}");
        }
        prop_assert_eq!(board.is_solved(), solutions.len() == 1);
    }
}

#[test]
fn each_step_is_the_easiest_with_the_smallest_set_or_shortest_chain() {
    let expert =
        (0..24).map(|seed| generate(7 + seed as usize % 3, Some(Grade::Expert), seed).unwrap());
    let mut seen = BTreeSet::new();
    for puzzle in expert.chain([puzzle(DEEP)]) {
        let mut board = Board::new(&puzzle);
        while let Some(step) = board.next_step() {
            check_reason(&board, &step);
            let view = View::of(&board);
            match step.technique {
                Technique::RuledOut => {}
                Technique::DeepWhatIf => assert_eq!(view.easiest(), None),
                technique => assert_eq!(view.easiest(), Some(technique), "{puzzle:?}"),
            }
            match step.technique {
                Technique::Set => assert_eq!(view.smallest_set(), Some(step.reason.units.len())),
                Technique::WhatIf => {
                    assert_eq!(view.shortest_chain(), Some(step.reason.chain.len() - 2))
                }
                _ => {}
            }
            seen.insert(step.technique);
            board.apply(&step);
        }
        assert!(board.is_solved());
    }
    assert_eq!(seen.len(), 8, "{seen:?}");
}

fn agrees(board: &Board, cats: &[Square]) -> bool {
    board.cats().all(|cat| cats.contains(&cat))
        && cats.iter().all(|&cat| board.mark(cat) != Mark::Cross)
}

/// Checks a step as a player would, from what it highlights.
pub fn check_reason(board: &Board, step: &Step) {
    let (view, reason) = (View::of(board), &step.reason);
    let changed = [&step.cats[..], &step.crosses].concat();
    assert!(
        !changed.is_empty()
            && changed
                .iter()
                .all(|&square| board.mark(square) == Mark::Empty)
    );
    assert_eq!(reason.chain.is_empty(), step.technique < Technique::WhatIf);
    let holds = match step.technique {
        Technique::RuledOut => {
            let cat = reason.squares[0];
            board.mark(cat) == Mark::Cat
                && step
                    .crosses
                    .iter()
                    .all(|&cross| attacks(view.puzzle, cat, cross))
        }
        Technique::Single => step.cats.len() == 1 && is_single(&view, &reason.units, &step.cats),
        Technique::CommonAttack => is_attack(&view, &reason.units, &step.crosses),
        Technique::WhatIf | Technique::DeepWhatIf => {
            is_refutation(view, &reason.chain, &step.crosses)
        }
        _ => is_confined(&view, &reason.units, &reason.targets, &step.crosses),
    };
    assert!(holds, "{board:?} {step:?}");
}

fn is_single(view: &View, unit: &[Unit], cats: &[Square]) -> bool {
    view.is_open(unit[0]) && view.inside(unit) == cats
}

fn is_attack(view: &View, unit: &[Unit], crosses: &[Square]) -> bool {
    crosses
        .iter()
        .map(|&cross| view.with_cat(cross))
        .all(|after| after.is_open(unit[0]) && after.inside(unit).is_empty())
}

fn is_confined(view: &View, from: &[Unit], to: &[Unit], crosses: &[Square]) -> bool {
    from.len() == to.len()
        && from.iter().all(|&unit| view.is_open(unit))
        && view
            .inside(from)
            .iter()
            .all(|&square| view.holds(to, square))
        && crosses
            .iter()
            .all(|&cross| view.holds(to, cross) && !view.holds(from, cross))
}

fn is_refutation(mut view: View, chain: &[Link], crosses: &[Square]) -> bool {
    let (last, links) = chain.split_last().unwrap();
    for (i, link) in links.iter().enumerate() {
        let (from, to) = link.units.split_at(link.units.len() / 2);
        let follows = match (i, &link.cats[..], link.units.len()) {
            (0, cats, _) => cats == crosses,
            (_, [_], _) => is_single(&view, &link.units, &link.cats),
            (_, _, 1) => is_attack(&view, &link.units, &link.crosses),
            _ => is_confined(&view, from, to, &link.crosses),
        };
        // Only what a link shows is carried on, so a chain that hid a cross would not get through.
        let attacked = |&cross: &Square| {
            link.cats
                .iter()
                .all(|&cat| attacks(view.puzzle, cat, cross))
        };
        if !follows || !link.crosses.iter().all(attacked) {
            return false;
        }
        view.cats.extend(&link.cats);
        if !link
            .cats
            .iter()
            .chain(&link.crosses)
            .all(|square| view.candidates.remove(square))
        {
            return false;
        }
    }
    view.is_open(last.units[0]) && view.inside(&last.units).is_empty()
}
