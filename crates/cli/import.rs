//! `meowdoku import`: the saves of an export into a store. Running it twice does no harm.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use meowdoku_store::{Commit, Committed, SaveId, Store, StoreError};

use crate::archive::{self, Reader, Save};
use crate::status::tell;
use crate::store_args::WritableStoreArgs;

const EXAMPLES: &str = "\
Examples:
  meowdoku import saves.jsonl
  zcat saves.jsonl.gz | meowdoku import - --redis-url redis://localhost";

/// Saves are committed together, so that they share a flush to disk, until they have this many parts.
const PARTS_AT_ONCE: usize = 2000;
const MAX_NAMED: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file from `meowdoku export`, or - for standard input
    file: PathBuf,

    /// Replace saves that the store has in a different state, losing what they hold now
    #[arg(long)]
    overwrite: bool,

    /// Import just this save; repeat it for several
    #[arg(long, value_name = "ID")]
    only: Vec<SaveId>,

    #[command(flatten)]
    store: WritableStoreArgs,
}

enum Outcome {
    Imported,
    AlreadyThere,
    Expired,
    Different,
}

#[derive(Default)]
struct Tally {
    imported: u64,
    already_there: u64,
    expired: u64,
    different: u64,
}

pub async fn run(args: &Args) -> Result<()> {
    let reader =
        open(&args.file).with_context(|| format!("cannot import {}", args.file.display()))?;
    let store = args.store.open().await?;
    let mut tally = Tally::default();
    let finished = import(reader, &store, args, &mut tally).await;
    tell("meowdoku", &tally.describe(&store));
    finished?;
    let found = tally.imported + tally.already_there + tally.expired + tally.different;
    let asked_for = HashSet::<_>::from_iter(&args.only).len() as u64;
    ensure!(
        found >= asked_for,
        "the export lacks {} named with --only",
        archive::saves(asked_for - found)
    );
    ensure!(
        tally.different == 0,
        "left {} that the store has in a different state; --overwrite replaces such saves",
        archive::saves(tally.different)
    );
    Ok(())
}

fn open(path: &Path) -> Result<Reader<Box<dyn BufRead>>> {
    Reader::new(if path == Path::new("-") {
        Box::new(io::stdin().lock()) as Box<dyn BufRead>
    } else {
        Box::new(BufReader::new(File::open(path)?))
    })
}

async fn import(
    mut reader: Reader<impl BufRead>,
    store: &Store,
    args: &Args,
    tally: &mut Tally,
) -> Result<()> {
    loop {
        let mut batch = Vec::new();
        // The saves before any damage are still imported.
        let more = fill(&mut reader, &mut batch);
        batch.retain(|save| args.only.is_empty() || args.only.contains(&save.id));
        let restored = batch
            .into_iter()
            .map(async |save| (save.id, restore(store, save, args.overwrite).await));
        let mut failure = None;
        for (id, outcome) in join_all(restored).await {
            match outcome {
                Ok(Outcome::Imported) => tally.imported += 1,
                Ok(Outcome::AlreadyThere) => tally.already_there += 1,
                Ok(Outcome::Expired) => tally.expired += 1,
                Ok(Outcome::Different) => {
                    tally.different += 1;
                    if tally.different <= MAX_NAMED {
                        tell("meowdoku", &format!("save {id} is different in the store"));
                    }
                }
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(()), Err)?;
        if !more? {
            return Ok(());
        }
    }
}

/// Returns whether there may be more to read.
fn fill(reader: &mut Reader<impl BufRead>, batch: &mut Vec<Save>) -> Result<bool> {
    let mut parts = 0;
    while parts < PARTS_AT_ONCE {
        let Some(save) = reader.read()? else {
            return Ok(false);
        };
        parts += 1 + save.snapshot.parts.len();
        batch.push(save);
    }
    Ok(true)
}

/// The save keeps its revision, so that a second import knows it again. Damage leaves a revision as
/// it was, so the parts are compared too.
async fn restore(store: &Store, save: Save, overwrite: bool) -> Result<Outcome, StoreError> {
    let Ok(millis_left @ 1..) = save.expires_at.saturating_sub(archive::now()).try_into() else {
        return Ok(Outcome::Expired);
    };
    loop {
        let current = store.read_prefixed(save.id, &[""]).await?;
        match &current {
            Some(stored) if *stored == save.snapshot => return Ok(Outcome::AlreadyThere),
            Some(_) if !overwrite => return Ok(Outcome::Different),
            _ => {}
        }
        let commit = Commit {
            id: save.id,
            expected: current.map(|stored| stored.revision),
            next: save.snapshot.revision,
            clear: true,
            put: save.snapshot.parts.clone(),
            remove: Vec::new(),
            keep_for: Duration::from_millis(millis_left),
            origin: None,
        };
        // A conflict means that someone is playing this save right now.
        if store.commit(commit).await? == Committed::Yes {
            return Ok(Outcome::Imported);
        }
    }
}

impl Tally {
    fn describe(&self, store: &Store) -> String {
        let mut text = format!(
            "imported {} into {}",
            archive::saves(self.imported),
            store.describe()
        );
        for (count, why) in [
            (self.already_there, "already there"),
            (self.expired, "expired since the export"),
        ] {
            if count > 0 {
                text += &format!("; {count} {why}");
            }
        }
        text
    }
}
