//! Generates the vectors that hold the web client's copy of the rules to these ones.

use meowdoku_core::{Board, Mark, Puzzle, Solutions, Square, solve};
use serde_json::{Value, json};

use super::assert_current;
use crate::{Marks, key::Digest, wire::Change};

const PUZZLES: [&[&str]; 3] = [
    &["AABB", "ACBB", "CCCD", "CCDD"],
    &["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"],
    &["AABBBC", "ADDBCC", "ADEECC", "ADEFFC", "AAEFFA", "AAAAAA"],
];
const MARKS: [Mark; 3] = [Mark::Empty, Mark::Cross, Mark::Cat];

/// The same numbers on every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 += 1;
        usize::from(Digest::of("dice", &self.0.to_le_bytes()).prefix::<1>()[0]) % limit
    }

    fn change(&mut self, size: usize) -> Change {
        Change {
            square: Square::new(self.below(size) as u8, self.below(size) as u8),
            from: MARKS[self.below(3)],
            to: MARKS[self.below(3)],
        }
    }
}

fn judged(puzzle: &Puzzle, marks: &Marks) -> Value {
    let board = Board::with_marks(puzzle, marks.to_vec()).unwrap();
    json!({"rows": puzzle.rows(), "marks": marks, "conflicts": board.conflicts(), "solved": board.is_solved()})
}

#[test]
fn the_client_has_the_current_rule_vectors() {
    let (mut boards, mut edits, mut dice) = (Vec::new(), Vec::new(), Dice(0));
    for rows in PUZZLES {
        let puzzle = Puzzle::from_rows(rows).unwrap();
        let mut solved = Marks::empty(puzzle.size());
        let (Solutions::One(solution) | Solutions::Many(solution, _)) = solve(&puzzle).unwrap()
        else {
            panic!("{rows:?} has no solution");
        };
        for square in solution.cats() {
            boards.push(judged(&puzzle, &solved));
            solved.apply(Change {
                square,
                from: Mark::Empty,
                to: Mark::Cat,
            });
        }
        for round in 0..6 {
            let mut marks = if round % 2 == 0 {
                solved.clone()
            } else {
                Marks::empty(puzzle.size())
            };
            for _ in 0..6 {
                let before = marks.clone();
                let changes: Vec<_> = (0..=dice.below(5))
                    .map(|_| dice.change(puzzle.size()))
                    .collect();
                let skipped: Vec<_> = changes
                    .iter()
                    .filter(|&&c| !marks.apply(c))
                    .map(|c| c.square)
                    .collect();
                edits.push(json!({"rows": rows, "marks": before, "changes": changes, "after": marks, "skipped": skipped}));
                boards.push(judged(&puzzle, &marks));
            }
        }
    }
    assert!(boards.iter().any(|board| board["solved"] == true));
    let lines = |cases: Vec<Value>| {
        cases
            .iter()
            .map(Value::to_string)
            .collect::<Vec<_>>()
            .join(",\n")
    };
    let text = format!(
        "{{\"boards\":[\n{}\n],\"edits\":[\n{}\n]}}\n",
        lines(boards),
        lines(edits)
    );
    assert_current("tests/vectors/rules.json", &text);
}
