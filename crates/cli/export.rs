//! `meowdoku export`: every save and group and the feedback into one file, while the server runs.
//! What cannot be read is named and left out, so that a damaged store still gives up the rest.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;
use meowdoku_store::{Cursor, DocumentId, Store, StoreError};
use tempfile::NamedTempFile;

use crate::archive::{Document, Feedback, Writer};
use crate::count::{Count, so_many};
use crate::status::tell;
use crate::store_args::StoreArgs;

const EXAMPLES: &str = "\
Examples:
  meowdoku export saves.jsonl
  meowdoku export - | gzip > saves.jsonl.gz
  meowdoku export - | meowdoku import - --redis-url redis://localhost";

const SAVES_AT_ONCE: usize = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to make, or - for standard output
    file: PathBuf,

    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Default)]
struct Tally {
    exported: Count,
    /// What cannot be read may as well be a group.
    unreadable_saves: usize,
    unreadable_feedback: bool,
}

pub async fn run(args: &Args) -> Result<()> {
    let store = args.store.open_to_read().await?;
    let tally = if args.file == Path::new("-") {
        export(&store, io::stdout()).await?
    } else {
        let exported = export_to_file(&store, &args.file).await;
        exported.with_context(|| format!("cannot export to {}", args.file.display()))?
    };
    tell(
        "meowdoku",
        &format!("exported {} from {}", tally.exported, store.describe()),
    );
    let left_out = so_many(tally.unreadable_saves, "save");
    if let Some(damage) = store.damage() {
        bail!(
            "{damage}; the export holds what could be read and leaves out the {left_out} named \
             above, but some damage does not show, so keep your earlier backups"
        );
    }
    ensure!(
        tally.unreadable_saves == 0,
        "left out {left_out} that cannot be read"
    );
    ensure!(!tally.unreadable_feedback, "left out the feedback");
    Ok(())
}

/// The file appears whole or not at all, and only its owner can read it.
async fn export_to_file(store: &Store, path: &Path) -> Result<Tally> {
    ensure!(!path.exists(), "it exists already");
    let temporary = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    let tally = export(store, &temporary).await?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(path)?;
    Ok(tally)
}

async fn export(store: &Store, output: impl Write) -> Result<Tally> {
    // Without this, a reader that goes away would pass for a finished backup.
    let failed = |error: io::Error| anyhow::anyhow!("cannot write the export: {error}");
    let mut writer = Writer::new(BufWriter::new(output)).map_err(failed)?;
    let mut tally = Tally::default();
    // A scan may list a document twice.
    let mut seen = HashSet::new();
    let mut cursor = Some(Cursor::default());
    while let Some(from) = cursor {
        let mut listing = store.scan(from).await?;
        cursor = listing.next;
        listing.ids.retain(|&id| seen.insert(id));
        for ids in listing.ids.chunks(SAVES_AT_ONCE) {
            // All are read before any is written: a slow pipe must not run out the store's deadline.
            let saves = join_all(ids.iter().map(|&id| fetch(store, id))).await;
            for (id, save) in ids.iter().zip(saves) {
                match readable(save, &format!("save {id}"))? {
                    Some(Some(document)) => {
                        writer.write(&document).map_err(failed)?;
                        tally.exported.add(document.kind());
                    }
                    Some(None) => {}
                    None => tally.unreadable_saves += 1,
                }
            }
        }
    }
    let entries = readable(store.feedback().await, "the feedback")?;
    tally.unreadable_feedback = entries.is_none();
    let feedback = entries.into_iter().flatten().map(|entry| Feedback {
        expires_at: expires_at(store, entry.time_left),
        bytes: entry.bytes.into(),
    });
    let feedback: Vec<_> = feedback.collect();
    tally.exported.feedback = feedback.len();
    writer.finish(&feedback).map_err(failed)?;
    Ok(tally)
}

/// Names what is damaged and carries on. Any other failure may pass, so it ends the export instead.
fn readable<T>(read: Result<T, StoreError>, what: &str) -> Result<Option<T>, StoreError> {
    match read {
        Err(StoreError::Unreadable(_) | StoreError::Damaged(_)) => {
            tell(
                "meowdoku",
                &format!("{what} is damaged or from a newer release, and is left out"),
            );
            Ok(None)
        }
        read => read.map(Some),
    }
}

/// `None` if it has gone since it was listed.
async fn fetch(store: &Store, id: DocumentId) -> Result<Option<Document>, StoreError> {
    let (snapshot, left) = tokio::try_join!(store.read_prefixed(id, &[""]), store.time_left(id))?;
    Ok(snapshot.zip(left).map(|(snapshot, left)| Document {
        id,
        snapshot,
        expires_at: expires_at(store, left),
    }))
}

fn expires_at(store: &Store, left: Duration) -> i64 {
    (u128::from(store.now()) + left.as_millis())
        .try_into()
        .unwrap_or(i64::MAX)
}
