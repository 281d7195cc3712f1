//! Turns a run's log into a replay.

use std::sync::Arc;

use crate::{
    parts::{Aside, Chunk, Entry, Layout, Run},
    save::Save,
    wire::{Id, Replay, ReplayEntry},
};

/// A run's stored effects.
pub struct Recording {
    pub(crate) layout: Arc<Layout>,
    pub(crate) run: Id,
    pub(crate) solved: bool,
    /// Their times never go back.
    pub(crate) entries: Vec<Entry>,
    ms: u64,
    cut: bool,
}

impl Save {
    /// The recording of a run whose chunks have been read.
    pub(crate) fn record_of(&self, layout: &Arc<Layout>, run: &Run) -> Recording {
        let (mut entries, mut cut) = (Vec::new(), run.log.cut);
        for name in run.log.chunk_names() {
            let Ok(Some(chunk)) = self.get::<Chunk>(&name) else {
                cut = true;
                break;
            };
            entries.extend(chunk.entries());
        }
        if !cut {
            entries.extend(run.log.latest(usize::MAX));
        }
        // An edit from a late queue was made before the one stored ahead of it.
        let (mut reached, ms) = (0, run.ms());
        for entry in &mut entries {
            reached = entry.ms.max(reached).min(ms);
            entry.ms = reached;
        }
        Recording {
            layout: Arc::clone(layout),
            run: run.id.clone(),
            solved: run.solved.is_some(),
            entries,
            ms,
            cut,
        }
    }
}

impl Recording {
    /// The replay, with its review if the run is solved. This may take long.
    pub fn replay(self) -> Replay {
        Replay {
            review: self.solved.then(|| self.review()),
            stall: self.solved.then(|| self.stall()).flatten(),
            ..self.without_review()
        }
    }

    pub(crate) fn without_review(&self) -> Replay {
        let entries = self.entries.iter().map(
            |Entry {
                 ms,
                 guest,
                 aside,
                 edit,
             }| ReplayEntry {
                ms: *ms,
                cause: edit.cause,
                guest: *guest,
                tried: *aside == Some(Aside::Tried),
                marks: edit
                    .changes
                    .iter()
                    .map(|change| (change.square, change.to))
                    .collect(),
                misses: edit.misses.clone(),
            },
        );
        Replay {
            puzzle: self.layout.info(),
            run: self.run.clone(),
            ms: self.ms,
            solved: self.solved,
            cut: self.cut,
            entries: entries.collect(),
            review: None,
            stall: None,
        }
    }
}
