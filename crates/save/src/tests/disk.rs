//! A store in memory, a node's way of drafting against it, and the audit of a whole save.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::parts::{Boards, Part, Roster, Run};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disk(pub BTreeMap<String, Vec<u8>>);

impl Disk {
    /// Reads the named parts, or all of them.
    pub fn read(&self, names: Option<Vec<Name>>) -> Result<Save, Problem> {
        if self.0.is_empty() {
            return Ok(Save::blank(&CATALOG));
        }
        let asked = names
            .as_ref()
            .map(|names| BTreeSet::from_iter(names.iter().map(Name::to_string)));
        let found = self
            .0
            .iter()
            .filter(|(name, _)| asked.as_ref().is_none_or(|asked| asked.contains(*name)));
        let found: Vec<_> = found.map(|(name, bytes)| (name.clone(), bytes)).collect();
        Save::decode(names, &found)
    }

    pub fn whole(&self) -> Save {
        self.read(None).unwrap()
    }

    /// Drafts a change on `save`, fetching whatever it halts for.
    pub fn draft<T>(
        &self,
        save: &mut Save,
        caps: Caps,
        mut change: impl FnMut(&mut Draft) -> Result<T, Halt>,
    ) -> Result<(T, Option<Writes>), Problem> {
        let mut worked = Worked::default();
        loop {
            let mut draft = Draft::new(save, &CATALOG, caps, &worked);
            match change(&mut draft) {
                Ok(result) => return Ok((result, draft.finish())),
                Err(Halt::Denied(problem)) => return Err(problem),
                Err(Halt::Read(more)) => {
                    *save = self.read(Some(save.names().chain(more).collect()))?
                }
                Err(Halt::ReadAll) => *save = self.read(None)?,
                Err(Halt::Work(job)) => worked.add(job.run()),
            }
        }
    }

    pub fn commit(&mut self, writes: &Writes) {
        if writes.clear {
            self.0.clear();
        }
        for name in writes.remove() {
            self.0.remove(&name);
        }
        self.0.extend(writes.put());
    }

    pub fn count(&self, prefix: &str) -> usize {
        self.0
            .keys()
            .filter(|name| name.starts_with(prefix))
            .count()
    }

    /// The index says what the other parts hold. Gives the names of its own parts.
    fn audit_index(&self, save: &Save) -> Vec<Name> {
        let others = self.0.iter().filter(|(name, _)| *name != "head");
        let bytes = others.map(|(name, bytes)| name.len() + bytes.len()).sum();
        assert_eq!(save.head().bytes, Some(bytes), "head.bytes");
        assert_eq!(save.head().format, 2);
        let mut names = vec![Name::Totals];
        let mut boards = [Vec::new(), Vec::new()];
        for (_, part) in save.held() {
            match part {
                Part::Solve(solve) => names.push(Name::Solved(solve.puzzle)),
                Part::Layout(layout) => match save.board(layout.id).unwrap().solved {
                    true if !layout.is_own() => {}
                    solved => boards[usize::from(solved)].push(layout.id),
                },
                _ => {}
            }
        }
        for (solved, boards) in [false, true].into_iter().zip(boards) {
            let name = Name::Boards { solved };
            let mut listed = save.get::<Boards>(&name).unwrap().unwrap().0.clone();
            listed.sort();
            assert_eq!(listed, boards, "{name}");
            names.push(name);
        }
        names
    }

    /// The head's counters say what the parts hold, no part is orphaned, and no cap is passed.
    pub fn audit(&self, caps: Caps) {
        let save = self.whole();
        let head = save.head();
        let mut expected = BTreeSet::from([Name::Head, Name::Access]);
        expected.extend(head.past.clone().map(Name::Past));
        expected.extend(head.solves.clone().map(Name::Solve));
        if let Some(roster) = save.get::<Roster>(&Name::Roster).unwrap() {
            assert!(roster.0.len() as u64 <= caps.tabs, "too many tabs");
            expected.insert(Name::Roster);
            expected.extend(roster.0.iter().map(|(_, tab)| Name::Tab(tab.clone())));
        }
        expected.extend(head.groups.then_some(Name::Groups));
        expected.extend(head.notes.then_some(Name::Notes));
        let (mut current, mut ended) = (Vec::<&Run>::new(), Vec::<&Run>::new());
        for (name, part) in save.held() {
            match (name, part) {
                (Name::Run(id), Part::Run(run)) => {
                    expected.extend([Name::Run(*id), Name::Layout(*id)]);
                    current.push(run);
                }
                (_, Part::Past(past)) => ended.push(&past.run),
                _ => {}
            }
        }
        let (solved, open): (Vec<_>, Vec<_>) =
            current.into_iter().partition(|run| run.solved.is_some());
        assert_eq!(head.open, open.len(), "head.open");
        for run in solved {
            assert!(
                ended.iter().any(|past| past.log == run.log),
                "a solved board has no past run"
            );
        }
        let (mut numbers, mut logged) = (BTreeSet::new(), 0);
        for log in open.iter().chain(&ended).map(|run| &run.log) {
            assert!(
                numbers.insert(log.number) && log.number < head.logs,
                "a log's number is not its own"
            );
            assert!(log.bytes <= caps.run_log_bytes, "a log is too long");
            expected.extend(log.chunk_names());
            logged += log.bytes;
        }
        let chunks = self.0.iter().filter(|(name, _)| name.starts_with("log/"));
        let held: usize = chunks
            .map(|(_, bytes)| serde_json::from_slice::<String>(bytes).unwrap().len())
            .sum();
        assert_eq!((head.logged, logged), (held, held), "head.logged");
        if head.bytes.is_some() {
            expected.extend(self.audit_index(&save));
        }
        assert_eq!(BTreeSet::from_iter(save.names()), expected, "parts");

        assert!(
            head.deleted
                || save
                    .shown()
                    .into_iter()
                    .flatten()
                    .all(|id| save.board(id).is_some()),
            "a board on show is gone"
        );
        let races = if head.groups {
            crate::groups::MAX_OPEN_RACES
        } else {
            0
        };
        assert!(head.open <= caps.runs + races, "too many unfinished runs");
        // Two may be kept for being on show, besides the newest.
        assert!(ended.len() <= caps.runs.max(3), "too many past runs");
        assert!(
            head.solves.end - head.solves.start <= caps.solves,
            "too many solves"
        );
        assert!(head.logged <= caps.save_log_bytes, "the logs are too long");
        assert!(
            save.access().devices.len() <= caps.devices,
            "too many devices"
        );
    }
}
