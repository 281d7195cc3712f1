//! New puzzles, with a few of each slow kind made ahead.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use meowdoku_core::{Grade, generate};
use meowdoku_save::{
    describe,
    wire::{ErrorCode, Origin, Problem, PuzzleInfo},
};

use crate::app::{App, lock, random};

/// Smaller boards are made faster than anyone notices.
const SLOW_FROM: usize = 12;
const KEPT_OF_EACH: usize = 2;

#[derive(Default)]
pub(crate) struct Shelf {
    ready: Mutex<HashMap<(usize, Grade), Vec<PuzzleInfo>>>,
    stocking: AtomicBool,
}

pub(crate) async fn take(app: &Arc<App>, size: usize, grade: Grade) -> Result<PuzzleInfo, Problem> {
    let ready = lock(&app.shelf.ready)
        .get_mut(&(size, grade))
        .and_then(Vec::pop);
    let puzzle = match ready {
        Some(puzzle) => puzzle,
        None => make(app, size, grade).await?,
    };
    restock(app);
    Ok(puzzle)
}

/// Fills the shelf in the background, one puzzle at a time, so that requests never wait behind it.
pub(crate) fn restock(app: &Arc<App>) {
    if app.shelf.scarcest().is_none() || app.shelf.stocking.swap(true, Ordering::AcqRel) {
        return;
    }
    let app = Arc::clone(app);
    tokio::spawn(async move {
        while let Some((size, grade)) = app.shelf.scarcest()
            && let Ok(puzzle) = make(&app, size, grade).await
        {
            lock(&app.shelf.ready)
                .entry((size, grade))
                .or_default()
                .push(puzzle);
        }
        app.shelf.stocking.store(false, Ordering::Release);
    });
}

impl Shelf {
    fn scarcest(&self) -> Option<(usize, Grade)> {
        let ready = lock(&self.ready);
        let stock = |kind: &(usize, Grade)| ready.get(kind).map_or(0, Vec::len);
        let kinds = Grade::ALL
            .into_iter()
            .flat_map(|grade| (SLOW_FROM..=*grade.sizes().end()).map(move |size| (size, grade)));
        kinds
            .filter(|kind| stock(kind) < KEPT_OF_EACH)
            .min_by_key(|kind| (stock(kind), std::cmp::Reverse(kind.0)))
    }
}

async fn make(app: &App, size: usize, grade: Grade) -> Result<PuzzleInfo, Problem> {
    let seed = u64::from_le_bytes(random());
    let job = move || {
        generate(size, Some(grade), seed)
            .map(|puzzle| describe(&puzzle, Some(grade), Origin::Generated))
    };
    let made = app.workshop.for_request(job).await?;
    made.map_err(|error| {
        Problem::new(
            ErrorCode::BadPuzzle,
            format!("That puzzle cannot be made: {error}."),
        )
    })
}
