//! The boards of members who are racing or on a daily. The room subscribes to their saves and reads
//! each board from its commits, so a racer's own room does nothing more for an edit.

use std::collections::HashMap;

use futures_util::future::join_all;
use meowdoku_group::Wanted;
use meowdoku_save::{
    LiveRun, Name,
    wire::{MemberId, Problem, PuzzleId},
};
use meowdoku_store::{DocumentId, Revision, Signal, Subscription};

use crate::{app::App, cached_save::CachedSave, problems::store_failed};

#[derive(Default)]
pub(super) struct Boards(HashMap<DocumentId, Watched>);

struct Watched {
    member: MemberId,
    puzzles: Vec<PuzzleId>,
    /// The names of the parts that are kept current.
    parts: Vec<String>,
    cached: CachedSave,
    subscription: Option<Subscription>,
    stale: bool,
    /// It has changed since the room last asked which saves are quiet.
    moved: bool,
}

impl Boards {
    /// Keeps an eye on these boards, and on no others.
    pub fn want(&mut self, app: &App, wanted: Vec<Wanted>) {
        let mut by_save = HashMap::<_, (MemberId, Vec<PuzzleId>)>::new();
        for Wanted {
            member,
            save,
            puzzle,
            ..
        } in wanted
        {
            by_save
                .entry(DocumentId(save))
                .or_insert((member, Vec::new()))
                .1
                .push(puzzle);
        }
        self.0.retain(|save, it| {
            by_save
                .get(save)
                .is_some_and(|(member, puzzles)| (*member, puzzles) == (it.member, &it.puzzles))
        });
        for (save, (member, puzzles)) in by_save {
            self.0.entry(save).or_insert_with(|| Watched {
                member,
                parts: runs(&puzzles)
                    .chain([Name::Head])
                    .map(|name| name.to_string())
                    .collect(),
                puzzles,
                cached: CachedSave::new(app, save),
                subscription: None,
                stale: true,
                moved: false,
            });
        }
    }

    /// Says whether a count of cats may have changed, which is all that a rival sees of a board.
    pub fn hear(&mut self, save: DocumentId, signal: Signal) -> bool {
        let Some(watched) = self.0.get_mut(&save) else {
            return false;
        };
        let before = watched.cats();
        match signal {
            Signal::Changed(mut change) => {
                watched.moved = true;
                if let Some(delta) = &mut change.parts {
                    delta.put.retain(|(name, _)| watched.parts.contains(name));
                    delta.remove.retain(|name| watched.parts.contains(name));
                }
                watched.stale |= !watched.cached.hear(&change);
            }
            Signal::Resync => watched.stale = true,
            Signal::Message(_) => {}
        }
        watched.stale || watched.cats() != before
    }

    /// Reads those that are stale. A save that cannot be read shows no board, and troubles nobody else.
    pub async fn catch_up<F: Fn(Signal) + Send + Sync + 'static>(
        &mut self,
        app: &App,
        listener: impl Fn(DocumentId) -> F,
    ) {
        let stale = self.0.values_mut().filter(|it| it.stale);
        join_all(stale.map(async |watched| {
            watched.stale = false;
            if watched
                .read(app, listener(watched.cached.id()))
                .await
                .is_err()
            {
                watched.cached = CachedSave::new(app, watched.cached.id());
            }
        }))
        .await;
    }

    /// The saves that have not changed since the last call, and their revisions. A lost last signal leaves no gap to notice.
    pub fn quiet(&mut self) -> Vec<(DocumentId, Option<Revision>)> {
        let quiet = self.0.iter_mut().filter_map(|(save, it)| {
            (!std::mem::take(&mut it.moved)).then(|| (*save, it.cached.revision()))
        });
        quiet.collect()
    }

    pub fn has_notes(&self, save: DocumentId) -> bool {
        self.0
            .get(&save)
            .is_some_and(|it| it.cached.save.has_notes())
    }

    /// Whether a board is solved, and its save has nothing left to say of that.
    pub fn has_told(&self, save: DocumentId, puzzle: PuzzleId) -> bool {
        self.0.get(&save).is_some_and(|it| {
            let board = it.cached.save.live_board(puzzle).ok().flatten();
            board.is_some_and(|board| board.solved) && !it.cached.save.has_notes()
        })
    }

    pub fn current(&self) -> HashMap<(MemberId, PuzzleId), LiveRun> {
        let each = self
            .0
            .values()
            .flat_map(|it| it.puzzles.iter().map(move |&puzzle| (it, puzzle)));
        let board = |(it, puzzle): (&Watched, _)| {
            Some((
                (it.member, puzzle),
                it.cached.save.live_board(puzzle).ok()??,
            ))
        };
        each.filter_map(board).collect()
    }
}

impl Watched {
    fn cats(&self) -> usize {
        let board = |&puzzle| self.cached.save.live_board(puzzle).ok()?;
        self.puzzles
            .iter()
            .filter_map(board)
            .map(|it| it.cats)
            .sum()
    }

    /// Subscribes before it reads, so that no change can fall between the two.
    async fn read(
        &mut self,
        app: &App,
        listener: impl Fn(Signal) + Send + Sync + 'static,
    ) -> Result<(), Problem> {
        if self.subscription.is_none() {
            let subscribed = app.store.subscribe(self.cached.id(), listener).await;
            self.subscription = Some(subscribed.map_err(store_failed)?);
        }
        self.cached.read(app, runs(&self.puzzles).collect()).await
    }
}

fn runs(puzzles: &[PuzzleId]) -> impl Iterator<Item = Name> {
    puzzles.iter().copied().map(Name::Run)
}
