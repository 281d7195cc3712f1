//! The rules and techniques as their definitions read, sharing no code with the engine.

use std::collections::BTreeSet;

use meowdoku_core::{Board, Mark, Puzzle, Square, Technique, Unit};

pub fn attacks(puzzle: &Puzzle, a: Square, b: Square) -> bool {
    let near = a.row.abs_diff(b.row) < 2 && a.column.abs_diff(b.column) < 2;
    a != b
        && (near || a.row == b.row || a.column == b.column || puzzle.region(a) == puzzle.region(b))
}

/// Every solution, by trying each column in each row.
pub fn solutions(puzzle: &Puzzle) -> Vec<Vec<Square>> {
    let size = puzzle.size() as u8;
    (0..size).fold(vec![Vec::new()], |partial, row| {
        let extended = partial.iter().flat_map(|cats: &Vec<Square>| {
            (0..size)
                .map(move |column| Square::new(row, column))
                .filter(|&square| cats.iter().all(|&cat| !attacks(puzzle, cat, square)))
                .map(|square| [&cats[..], &[square]].concat())
        });
        extended.collect()
    })
}

const KINDS: [fn(u8) -> Unit; 3] = [Unit::Row, Unit::Column, Unit::Region];

/// The cats and candidates of a board.
#[derive(Clone)]
pub struct View<'a> {
    pub puzzle: &'a Puzzle,
    pub cats: BTreeSet<Square>,
    pub candidates: BTreeSet<Square>,
}

impl<'a> View<'a> {
    pub fn of(board: &Board<'a>) -> Self {
        let puzzle = board.puzzle();
        let candidates = puzzle
            .squares()
            .filter(|&square| board.mark(square) != Mark::Cross)
            .collect();
        let start = Self {
            puzzle,
            cats: BTreeSet::new(),
            candidates,
        };
        board.cats().fold(start, |view, cat| view.with_cat(cat))
    }

    pub fn with_cat(&self, cat: Square) -> Self {
        let mut view = self.clone();
        view.cats.insert(cat);
        view.candidates
            .retain(|&square| square != cat && !attacks(self.puzzle, cat, square));
        view
    }

    pub fn holds(&self, units: &[Unit], square: Square) -> bool {
        let homes = [square.row, square.column, self.puzzle.region(square) as u8];
        KINDS
            .iter()
            .zip(homes)
            .any(|(kind, index)| units.contains(&kind(index)))
    }

    pub fn inside(&self, units: &[Unit]) -> Vec<Square> {
        self.candidates
            .iter()
            .copied()
            .filter(|&square| self.holds(units, square))
            .collect()
    }

    pub fn is_open(&self, unit: Unit) -> bool {
        !self.cats.iter().any(|&cat| self.holds(&[unit], cat))
    }

    fn open(&self, kind: fn(u8) -> Unit) -> Vec<Unit> {
        (0..self.puzzle.size() as u8)
            .map(kind)
            .filter(|&unit| self.is_open(unit))
            .collect()
    }

    fn open_candidates(&self) -> impl Iterator<Item = Vec<Square>> {
        KINDS
            .into_iter()
            .flat_map(|kind| self.open(kind))
            .map(|unit| self.inside(&[unit]))
    }

    fn singles(&self) -> BTreeSet<Square> {
        self.open_candidates()
            .filter(|inside| inside.len() == 1)
            .flatten()
            .collect()
    }

    /// The fewest units that are confined to as many of another kind and so rule something out.
    pub fn smallest_set(&self) -> Option<usize> {
        let subsets = KINDS.into_iter().flat_map(|kind| {
            let open = self.open(kind);
            (1..1u32 << open.len()).map(move |mask| {
                let chosen = (0..open.len()).filter(|i| mask >> i & 1 == 1);
                chosen.map(|i| open[i]).collect::<Vec<_>>()
            })
        });
        let works = |from: &Vec<Unit>| {
            let inside = self.inside(from);
            KINDS.into_iter().any(|kind| {
                let mut to = self.open(kind);
                to.retain(|&unit| inside.iter().any(|&square| self.holds(&[unit], square)));
                to.len() == from.len() && self.inside(&to).len() > inside.len()
            })
        };
        subsets.filter(works).map(|from| from.len()).min()
    }

    /// The fewest singles that lead from a supposed cat to an empty unit.
    pub fn shortest_chain(&self) -> Option<usize> {
        let mut layer: Vec<Self> = self
            .candidates
            .iter()
            .map(|&square| self.with_cat(square))
            .collect();
        (0..self.puzzle.size()).find(|_| {
            if layer
                .iter()
                .any(|view| view.open_candidates().any(|inside| inside.is_empty()))
            {
                return true;
            }
            let mut seen = BTreeSet::new();
            let next = layer
                .iter()
                .flat_map(|view| view.singles().into_iter().map(|cat| view.with_cat(cat)));
            layer = next.filter(|view| seen.insert(view.cats.clone())).collect();
            false
        })
    }

    /// The easiest technique from single to what-if that applies.
    pub fn easiest(&self) -> Option<Technique> {
        if !self.singles().is_empty() {
            return Some(Technique::Single);
        }
        match (self.smallest_set(), self.shortest_chain()) {
            (Some(1), _) => Some(Technique::Confinement),
            (_, Some(0)) => Some(Technique::CommonAttack),
            (Some(2), _) => Some(Technique::Pair),
            (Some(_), _) => Some(Technique::Set),
            (None, chain) => chain.map(|_| Technique::WhatIf),
        }
    }
}
