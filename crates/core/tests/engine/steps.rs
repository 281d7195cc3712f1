//! What each technique says, and where the steps stop.

use meowdoku_core::{Step, Technique, grade, steps};

use crate::boards::{board, puzzle};

/// Needs a deep what-if.
pub const DEEP: &str = "ABACDEF/GCGGCCG/EACGDDB/GBGGGFD/BGFEEFA/ACBDGBF/FAGGEED";
const EASY: &str = "AABBBB/AAABBB/AAABCB/DDDCCC/DDECCC/EEEFFF";
const EXPERT: &str = "AAAAABAAAA/CCCABBBADA/ACAAAAAADD/AAAAAEAADA/AFFFAEEAAA/\
                      AAFAAEAGGG/AAAAAAAAGA/AHHHAIAAAA/AAHAIIIAJA/AAAAAAAJJJ";

/// Checks the sentences of the first step that uses the technique: its own, then its links'.
fn check(layout: &str, technique: Technique, expected: &[&str]) {
    let step = steps(&puzzle(layout))
        .find(|step| step.technique == technique)
        .unwrap();
    let links = step.reason.chain.iter().map(|link| &link.text);
    assert_eq!(
        [&step.text].into_iter().chain(links).collect::<Vec<_>>(),
        expected
    );
    let sent = serde_json::to_value(&step).unwrap();
    assert_eq!(sent["technique"], technique.to_string());
    assert_eq!(serde_json::from_value::<Step>(sent).unwrap(), step);
}

#[test]
fn a_cat_names_only_the_rules_that_still_cross_something() {
    let text = "The cat in row 5, column 3 rules out every square it touches, \
                and the rest of its row and column.";
    check(EASY, Technique::RuledOut, &[text]);
}

#[test]
fn a_single_names_its_unit_and_square() {
    let region = "The orange region has only one square left, \
                  so its cat must go in row 5, column 3.";
    check(EASY, Technique::Single, &[region]);
    let row = "Row 1 has only one square left, so its cat must go in column 6.";
    check(EXPERT, Technique::Single, &[row]);
    let lone = "The blue region is a single square, so its cat must go in row 1, column 2.";
    check("ABCC/AACC/AADC/DDDD", Technique::Single, &[lone]);
}

#[test]
fn confinements_pairs_and_sets_name_every_unit() {
    let one = "Every square left in the purple region is in row 6. \
               One of them must hold that row's only cat, so the rest of row 6 can be crossed out.";
    check(EASY, Technique::Confinement, &[one]);
    let two = "Every square left in the green and red regions is in rows 8 and 9. Their two cats \
               will use up those two rows, so the rest of those rows can be crossed out.";
    check(EXPERT, Technique::Pair, &[two]);
    let three = "Every square left in the pink, blue and red regions is in columns 5, 6 and 7. \
                 Their three cats will use up those three columns, \
                 so the rest of those columns can be crossed out.";
    check(EXPERT, Technique::Set, &[three]);
}

#[test]
fn a_common_attack_names_the_rules_that_it_uses() {
    let text = "A cat in row 3, column 6 would touch or share a column with every square left in \
                the pink region. That region would have no place for its cat, \
                so that square can be crossed out.";
    check(EXPERT, Technique::CommonAttack, &[text]);
}

#[test]
fn a_what_if_runs_from_its_assumption_to_its_contradiction() {
    let sentences = [
        "Suppose a cat went in row 1, column 3. That would force one more cat and leave the pink \
         region no place for its cat. So row 1, column 3 can be crossed out.",
        "Suppose a cat goes in row 1, column 3. \
         It rules out every square it touches, and the rest of its row, column and region.",
        "Then column 1 has only one square left, so its cat must go in row 2.",
        "Now the pink region has no square left for its cat. So no cat can go in row 1, column 3.",
    ];
    check(EXPERT, Technique::WhatIf, &sentences);
}

#[test]
fn a_deep_what_if_words_each_technique_inside_it() {
    let sentences = [
        "Suppose a cat went in row 5, column 2. Three steps later, that would leave row 4 \
         no place for its cat. So row 5, column 2 can be crossed out.",
        "Suppose a cat goes in row 5, column 2. \
         It rules out every square it touches, and the rest of its row, column and region.",
        "Then every square left in the purple region is in row 1. \
         One of them must hold that row's only cat, so the rest of row 1 is ruled out.",
        "Then column 4 has only one square left, so its cat must go in row 6.",
        "Then the pink region has only one square left, so its cat must go in row 3, column 7.",
        "Now row 4 has no square left for its cat. So no cat can go in row 5, column 2.",
    ];
    check(DEEP, Technique::DeepWhatIf, &sentences);
}

#[test]
fn steps_place_no_cat_where_two_solutions_differ() {
    let stripes = puzzle("AAAA/BBBB/CCCC/DDDD");
    assert!(steps(&stripes).all(|step| step.cats.is_empty()));
    assert_eq!(grade(&stripes), None);
}

#[test]
fn nothing_is_deduced_from_a_visible_contradiction() {
    let puzzle = puzzle("ABCC/AACC/AADC/DDDD");
    assert_eq!(board(&puzzle, "C.C./..../..../....").next_step(), None);
    assert_eq!(board(&puzzle, "..../xxxx/..../....").next_step(), None);
}
