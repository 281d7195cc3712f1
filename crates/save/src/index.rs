//! Keeps the index in step with the parts that it repeats, and with it the count of the save's bytes.
//!
//! A save has no index until it first needs one. It is then built from the whole save, once.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use crate::{
    draft::{Draft, Halt},
    parts::{Boards, Layout, Name, Origin, Part, Past, Run, Solve, Solved, Totals},
    wire::PuzzleId,
};

/// A puzzle's older replays are found in the list of past runs.
const LINKED_REPLAYS: usize = 8;

impl Draft<'_> {
    pub(crate) fn is_indexed(&self) -> bool {
        self.head.bytes.is_some()
    }

    pub(crate) fn ensure_index(&mut self) -> Result<(), Halt> {
        if self.is_indexed() {
            Ok(())
        } else {
            self.build_index()
        }
    }

    /// Builds the index afresh from the save as this draft has it.
    pub(crate) fn build_index(&mut self) -> Result<(), Halt> {
        let parts = self.all()?;
        let counted = parts.keys().filter(|name| **name != Name::Head);
        self.head.bytes = Some(counted.map(|name| self.size(name)).sum());
        let mut solves: Vec<_> = (parts.iter())
            .filter_map(|named| match named {
                (Name::Solve(number), Part::Solve(solve)) => Some((*number, solve)),
                _ => None,
            })
            .collect();
        // Late queues and joining devices record older solves after newer ones.
        solves.sort_by_key(|(_, solve)| solve.at);

        let mut firsts = HashMap::new();
        for &(number, solve) in solves
            .iter()
            .filter(|(_, solve)| !solve.repeat)
            .chain(&solves)
        {
            firsts.entry(solve.puzzle).or_insert((number, solve.ms));
        }
        let (mut totals, mut records) = (Totals::default(), BTreeMap::new());
        for (number, solve) in solves {
            let first = firsts[&solve.puzzle].0;
            totals.add(solve, number == first);
            let record = records.entry(solve.puzzle).or_insert(Solved::new(first));
            record.last = record.last.max(number);
        }

        let given_up: HashSet<_> = (parts.values())
            .filter_map(|part| match part {
                Part::Past(past) if past.run.solved.is_none() => Some(past.layout.id),
                _ => None,
            })
            .collect();
        let mut boards = Vec::new();
        for (name, part) in &parts {
            match (name, part) {
                (Name::Past(number), Part::Past(past)) => {
                    if let Some(record) = records.get_mut(&past.layout.id) {
                        record.link(past, *number);
                    }
                }
                (Name::Run(id), Part::Run(run)) => {
                    boards.push((run.log.number, *id, run.solved.is_some()));
                    let repeat = firsts
                        .get(id)
                        .is_some_and(|&(_, ms)| run.solved != Some(ms));
                    // A reset of the first release restarted the clock, and left no other trace.
                    let restarted = given_up.contains(id) && !run.begun && run.solved.is_none();
                    let mut judged = Run::clone(run);
                    judged.solved_before |= repeat;
                    judged.untimed |= restarted && !judged.solved_before;
                    if judged != **run {
                        self.put(name.clone(), judged);
                    }
                }
                (Name::Solved(id), _) if !firsts.contains_key(id) => self.remove(name.clone())?,
                _ => {}
            }
        }
        boards.sort_unstable();
        let mut lists = [Boards::default(), Boards::default()];
        for (_, id, solved) in boards {
            let layout = self.get::<Layout>(&Name::Layout(id))?;
            if !solved || layout.is_some_and(|layout| layout.is_own()) {
                lists[usize::from(solved)].0.push(id);
            }
        }
        for (solved, list) in [false, true].into_iter().zip(lists) {
            self.put(Name::Boards { solved }, list);
        }
        for (id, record) in records {
            self.put(Name::Solved(id), record);
        }
        self.put(Name::Totals, totals);
        Ok(())
    }

    /// Whether the index knows of a solve of this puzzle.
    pub(crate) fn has_solved(&self, puzzle: PuzzleId) -> Result<bool, Halt> {
        Ok(self.is_indexed() && self.get::<Solved>(&Name::Solved(puzzle))?.is_some())
    }

    pub(crate) fn index_solve(&mut self, solve: &Solve, number: u64) -> Result<(), Halt> {
        let name = Name::Solved(solve.puzzle);
        let record = self.get::<Solved>(&name)?;
        let mut totals: Totals = self.copy_of(&Name::Totals)?;
        totals.add(solve, record.is_none());
        self.put(Name::Totals, totals);
        let record = record.map_or(Solved::new(number), Arc::unwrap_or_clone);
        self.put(
            name,
            Solved {
                last: number,
                ..record
            },
        );
        Ok(())
    }

    /// The totals go on counting a solve that is dropped.
    pub(crate) fn index_dropped_solve(&mut self, number: u64) -> Result<(), Halt> {
        if self.is_indexed()
            && let Some(solve) = self.get::<Solve>(&Name::Solve(number))?
            && let name = Name::Solved(solve.puzzle)
            && self
                .get::<Solved>(&name)?
                .is_some_and(|record| record.last == number)
        {
            self.remove(name)?;
        }
        Ok(())
    }

    pub(crate) fn index_past(&mut self, past: &Past, number: u64) -> Result<(), Halt> {
        let name = Name::Solved(past.layout.id);
        if self.is_indexed()
            && past.run.solved.is_some()
            && let Some(mut record) = self.get::<Solved>(&name)?.map(Arc::unwrap_or_clone)
        {
            record.link(past, number);
            self.put(name, record);
        }
        Ok(())
    }

    /// Puts a puzzle at the end of the list of `solved` boards or of the others, or on neither.
    pub(crate) fn index_board(&mut self, id: PuzzleId, solved: Option<bool>) -> Result<(), Halt> {
        if !self.is_indexed() {
            return Ok(());
        }
        let names = [false, true].map(|solved| Name::Boards { solved });
        self.need(names.clone())?;
        for name in names {
            let before: Boards = self.copy_of(&name)?;
            let mut list = before.clone();
            list.0.retain(|other| *other != id);
            if solved.is_some_and(|solved| name == Name::Boards { solved }) {
                list.0.push(id);
            }
            if list != before {
                self.put(name, list);
            }
        }
        Ok(())
    }
}

impl Solved {
    fn new(first: u64) -> Self {
        Self {
            first,
            last: first,
            replays: Vec::new(),
        }
    }

    fn link(&mut self, past: &Past, number: u64) {
        if past.run.solved.is_some() {
            self.replays.retain(|&(at, _)| at != past.at);
            self.replays.push((past.at, number));
            self.replays
                .drain(..self.replays.len().saturating_sub(LINKED_REPLAYS));
        }
    }
}

impl Layout {
    /// Whether the save has the only copy: no list of the server's would lead back to it.
    pub(crate) fn is_own(&self) -> bool {
        matches!(
            self.origin,
            Origin::Custom {} | Origin::Generated {} | Origin::Race { .. }
        )
    }
}
