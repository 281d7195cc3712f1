//! Reads a save's past: the whole lists, the replays and the download.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    draft::Halt,
    key::Pass,
    parts::{Layout, Name, Part, Past, Run},
    replay::Recording,
    roles::Right,
    save::Save,
    say,
    wire::{Download, ErrorCode, History, ListedBoard, Problem, PuzzleId},
};

/// The beginnings of the names of the parts that a history is made from.
pub const HISTORY_PARTS: [&str; 6] = ["head", "access", "layout/", "run/", "past/", "solve/"];

/// A download only gains fields, so this stays as it is whatever the save's own format.
const DOWNLOAD_FORMAT: u32 = 1;

impl Save {
    /// Every board, past run and solve, of a save whose [`HISTORY_PARTS`] have been read.
    pub fn history(&self, pass: &Pass) -> Result<History, Problem> {
        self.require(pass, Right::LookBack)?;
        let mut history = History {
            boards: Vec::new(),
            past: Vec::new(),
            solves: Vec::new(),
        };
        let mut solves = Vec::new();
        for (name, part) in self.held() {
            match (name, part) {
                (_, Part::Layout(layout)) => {
                    let board = self.board(layout.id);
                    history.boards.extend(board.map(|board| ListedBoard {
                        puzzle: layout.info(),
                        board,
                    }));
                }
                (Name::Past(number), Part::Past(past)) => history.past.push(past.info(*number)),
                (_, Part::Solve(solve)) => solves.push(solve),
                _ => {}
            }
        }
        // Late queues and joining devices record older solves after newer ones.
        history.past.sort_by_key(|past| past.at);
        solves.sort_by_key(|solve| solve.at);
        let won = history.past.iter().filter(|past| past.solved);
        let replays: HashMap<_, _> = won
            .map(|past| ((past.puzzle, past.at), past.past))
            .collect();
        let mut solved = HashSet::new();
        for solve in solves {
            let first = !solve.repeat && solved.insert(solve.puzzle);
            let past = replays.get(&(solve.puzzle, solve.at)).copied();
            history.solves.push(solve.info(first, past));
        }
        Ok(history)
    }

    /// The log of a `past` run, or else of a `puzzle`'s current one.
    pub fn recording(
        &self,
        pass: &Pass,
        puzzle: Option<PuzzleId>,
        past: Option<u64>,
    ) -> Result<Recording, Halt> {
        let on_show = past.is_none() && puzzle == Some(self.head().selected);
        self.require(
            pass,
            if on_show {
                Right::Replay
            } else {
                Right::LookBack
            },
        )?;
        let found = match (past, puzzle) {
            (Some(number), _) => self
                .get::<Past>(&Name::Past(number))?
                .map(|past| (&past.layout, &past.run)),
            (None, Some(id)) => self
                .get::<Layout>(&Name::Layout(id))?
                .zip(self.get::<Run>(&Name::Run(id))?.map(Arc::as_ref)),
            (None, None) => None,
        };
        let (layout, run) = found.ok_or_else(|| {
            Problem::new(
                ErrorCode::NotFound,
                say!("error.no-run", "This save has no such run to replay."),
            )
        })?;
        self.read_recording(layout, run)
    }

    pub(crate) fn read_recording(
        &self,
        layout: &Arc<Layout>,
        run: &Run,
    ) -> Result<Recording, Halt> {
        if run.log.chunk_names().any(|name| !self.has_read(&name)) {
            return Err(Halt::Read(run.log.chunk_names().collect()));
        }
        Ok(self.record_of(layout, run))
    }

    /// All that the player has stored, without secrets or solutions, from a save that has been read whole.
    pub fn download(&self, pass: &Pass) -> Result<Download, Problem> {
        self.require(pass, Right::Manage)?;
        let mut replays = Vec::new();
        for (_, part) in self.held() {
            match part {
                Part::Past(past) => {
                    replays.push(self.record_of(&past.layout, &past.run).without_review())
                }
                Part::Layout(layout) => {
                    // A solved run is among the past ones already.
                    let run = self.get::<Run>(&Name::Run(layout.id)).ok().flatten();
                    if let Some(run) = run.filter(|run| run.log.edits > 0 && run.solved.is_none()) {
                        replays.push(self.record_of(layout, run).without_review());
                    }
                }
                _ => {}
            }
        }
        let access = self.access_state(pass);
        Ok(Download {
            format: DOWNLOAD_FORMAT,
            selected: self.head().selected,
            settings: self.head().settings.into(),
            devices: access.devices,
            history: self.history(pass)?,
            replays,
            name: access.name,
            groups: access.groups,
        })
    }
}
