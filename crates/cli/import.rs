//! `meowdoku import`: the saves, groups and feedback of an export into a store. Running it twice does no harm.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use meowdoku_store::{Commit, Committed, DocumentId, Store, StoreError};

use crate::archive::{Document, Feedback, Item, Reader};
use crate::count::{Count, so_many};
use crate::status::tell;
use crate::store_args::WritableStoreArgs;

const EXAMPLES: &str = "\
Examples:
  meowdoku import saves.jsonl
  zcat saves.jsonl.gz | meowdoku import - --redis-url redis://localhost";

/// Documents are committed together, so that they share a flush to disk, until they have this many parts.
const PARTS_AT_ONCE: usize = 2000;
const MAX_NAMED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file from `meowdoku export`, or - for standard input
    file: PathBuf,

    /// Replace saves and groups that the store has in a different state, losing what they hold now
    #[arg(long)]
    overwrite: bool,

    /// Import just this save or group; repeat it for several
    #[arg(long, value_name = "ID")]
    only: Vec<DocumentId>,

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
    imported: Count,
    already_there: usize,
    expired: usize,
    different: Count,
    unreadable: Count,
}

pub async fn run(args: &Args) -> Result<()> {
    let reader =
        open(&args.file).with_context(|| format!("cannot import {}", args.file.display()))?;
    let store = args.store.open().await?;
    store.damage().map_or(Ok(()), Err)?;
    let mut tally = Tally::default();
    let finished = import(reader, &store, args, &mut tally).await;
    tell("meowdoku", &tally.describe(&store));
    finished?;
    ensure!(
        tally.unreadable.documents() == 0,
        "left {} that the store has but cannot read; unless a newer release wrote such a save, \
         DEL its key in Redis and import again",
        tally.unreadable
    );
    let found = tally.imported.documents()
        + tally.already_there
        + tally.expired
        + tally.different.documents();
    let asked_for = HashSet::<_>::from_iter(&args.only).len();
    ensure!(
        found >= asked_for,
        "the export lacks {} named with --only",
        so_many(asked_for - found, "save")
    );
    ensure!(
        tally.different.documents() == 0,
        "left {} that the store has in a different state; --overwrite replaces such saves",
        tally.different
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
        // What comes before any damage is still imported.
        let end = fill(&mut reader, &mut batch);
        batch.retain(|document| args.only.is_empty() || args.only.contains(&document.id));
        let restored = batch.into_iter().map(async |document| {
            (
                document.id,
                document.kind(),
                restore(store, document, args.overwrite).await,
            )
        });
        let mut failure = None;
        for (id, kind, outcome) in join_all(restored).await {
            match outcome {
                Ok(Outcome::Imported) => tally.imported.add(kind),
                Ok(Outcome::AlreadyThere) => tally.already_there += 1,
                Ok(Outcome::Expired) => tally.expired += 1,
                Ok(Outcome::Different) => {
                    tally.different.add(kind);
                    if tally.different.documents() <= MAX_NAMED {
                        tell(
                            "meowdoku",
                            &format!("{kind} {id} is different in the store"),
                        );
                    }
                }
                Err(StoreError::Unreadable(_)) => {
                    tally.unreadable.add(kind);
                    tell(
                        "meowdoku",
                        &format!("{kind} {id} cannot be read in the store"),
                    );
                }
                Err(error) => failure = Some(error),
            }
        }
        failure.map_or(Ok(()), Err)?;
        if let Some(feedback) = end? {
            if args.only.is_empty() {
                restore_feedback(store, feedback, tally).await?;
            }
            return Ok(());
        }
    }
}

/// Returns the feedback if it has come to the end.
fn fill(
    reader: &mut Reader<impl BufRead>,
    batch: &mut Vec<Document>,
) -> Result<Option<Vec<Feedback>>> {
    let mut parts = 0;
    while parts < PARTS_AT_ONCE {
        let document = match reader.read()? {
            Item::Document(document) => document,
            Item::End(feedback) => return Ok(Some(feedback)),
        };
        parts += 1 + document.snapshot.parts.len();
        batch.push(document);
    }
    Ok(None)
}

/// A document keeps its revision, so that a second import knows it again. Damage leaves a revision as
/// it was, so the parts are compared too.
async fn restore(
    store: &Store,
    document: Document,
    overwrite: bool,
) -> Result<Outcome, StoreError> {
    let Some(keep_for) = time_left(store, document.expires_at) else {
        return Ok(Outcome::Expired);
    };
    loop {
        let current = store.read_prefixed(document.id, &[""]).await?;
        match &current {
            Some(stored) if *stored == document.snapshot => return Ok(Outcome::AlreadyThere),
            Some(_) if !overwrite => return Ok(Outcome::Different),
            _ => {}
        }
        let commit = Commit {
            id: document.id,
            expected: current.map(|stored| stored.revision),
            next: document.snapshot.revision,
            clear: true,
            put: document.snapshot.parts.clone(),
            remove: Vec::new(),
            keep_for,
            origin: None,
        };
        // A conflict means that it is in use right now.
        if store.commit(commit).await? == Committed::Yes {
            return Ok(Outcome::Imported);
        }
    }
}

/// An entry holds the time when it was sent, so equal bytes are the same entry.
async fn restore_feedback(store: &Store, feedback: Vec<Feedback>, tally: &mut Tally) -> Result<()> {
    let stored = store.feedback().await?;
    let stored: HashSet<_> = stored.iter().map(|entry| &*entry.bytes).collect();
    for Feedback { bytes, expires_at } in feedback {
        if let Some(keep_for) = time_left(store, expires_at).filter(|_| !stored.contains(&*bytes)) {
            // The cap is the server's, which applies it when more comes.
            store
                .push_feedback(bytes.into(), usize::MAX, keep_for)
                .await?;
            tally.imported.feedback += 1;
        }
    }
    Ok(())
}

fn time_left(store: &Store, expires_at: i64) -> Option<Duration> {
    let millis = u64::try_from(expires_at).ok()?.checked_sub(store.now())?;
    (millis > 0).then(|| Duration::from_millis(millis))
}

impl Tally {
    fn describe(&self, store: &Store) -> String {
        let mut text = format!("imported {} into {}", self.imported, store.describe());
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
