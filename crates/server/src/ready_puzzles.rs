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
    describe, say,
    wire::{ErrorCode, Origin, Problem, PuzzleInfo},
};

use crate::{
    system::{lock, random},
    workers::Workers,
};

/// Smaller boards are made faster than anyone notices.
const SLOW_FROM: usize = 12;
const KEPT_OF_EACH: usize = 2;

pub(crate) struct ReadyPuzzles {
    workers: Arc<Workers>,
    ready: Mutex<HashMap<(usize, Grade), Vec<PuzzleInfo>>>,
    refilling: AtomicBool,
}

impl ReadyPuzzles {
    pub fn new(workers: Arc<Workers>) -> Arc<Self> {
        Arc::new(Self {
            workers,
            ready: Mutex::default(),
            refilling: AtomicBool::new(false),
        })
    }

    pub async fn take(self: &Arc<Self>, size: usize, grade: Grade) -> Result<PuzzleInfo, Problem> {
        let ready = lock(&self.ready).get_mut(&(size, grade)).and_then(Vec::pop);
        let puzzle = match ready {
            Some(puzzle) => puzzle,
            None => self.make(size, grade).await?,
        };
        self.refill();
        Ok(puzzle)
    }

    /// Makes what is lacking in the background, one puzzle at a time, so that requests never wait behind it.
    pub fn refill(self: &Arc<Self>) {
        if self.scarcest().is_none() || self.refilling.swap(true, Ordering::AcqRel) {
            return;
        }
        let this = Arc::clone(self);
        tokio::spawn(async move {
            while let Some(kind @ (size, grade)) = this.scarcest()
                && let Ok(puzzle) = this.make(size, grade).await
            {
                lock(&this.ready).entry(kind).or_default().push(puzzle);
            }
            this.refilling.store(false, Ordering::Release);
        });
    }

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

    async fn make(&self, size: usize, grade: Grade) -> Result<PuzzleInfo, Problem> {
        let seed = u64::from_le_bytes(random());
        let job = move || {
            generate(size, Some(grade), seed)
                .map(|puzzle| describe(&puzzle, Some(grade), Origin::Generated))
        };
        let made = self.workers.for_puzzle(job).await?;
        made.map_err(|error| {
            Problem::new(
                ErrorCode::BadPuzzle,
                say!(
                    "error.cannot-generate",
                    "That puzzle cannot be made: {cause}.",
                    cause = error.to_string()
                ),
            )
        })
    }
}
