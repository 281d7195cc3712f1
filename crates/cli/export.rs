//! `meowdoku export`: every save into one file, while the server runs.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use meowdoku_store::{Cursor, SaveId, Store, StoreError};
use tempfile::NamedTempFile;

use crate::archive::{self, Save, Writer};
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

pub async fn run(args: &Args) -> Result<()> {
    let store = args.store.open_to_read().await?;
    let count = if args.file == Path::new("-") {
        export(&store, io::stdout()).await?
    } else {
        let exported = export_to_file(&store, &args.file).await;
        exported.with_context(|| format!("cannot export to {}", args.file.display()))?
    };
    let (saves, store) = (archive::saves(count), store.describe());
    tell("meowdoku", &format!("exported {saves} from {store}"));
    Ok(())
}

/// The file appears whole or not at all, and only its owner can read it.
async fn export_to_file(store: &Store, path: &Path) -> Result<u64> {
    ensure!(!path.exists(), "it exists already");
    let temporary = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    let count = export(store, &temporary).await?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(path)?;
    Ok(count)
}

async fn export(store: &Store, output: impl Write) -> Result<u64> {
    // Without this, a reader that goes away would pass for a finished backup.
    let failed = |error: io::Error| anyhow::anyhow!("cannot write the export: {error}");
    let mut writer = Writer::new(BufWriter::new(output)).map_err(failed)?;
    // A scan may list a save twice.
    let mut seen = HashSet::new();
    let mut cursor = Some(Cursor::default());
    while let Some(from) = cursor {
        let mut page = store.scan(from).await?;
        cursor = page.next;
        page.ids.retain(|&id| seen.insert(id));
        for ids in page.ids.chunks(SAVES_AT_ONCE) {
            // All are read before any is written: a slow pipe must not run out the store's deadline.
            let saves = try_join_all(ids.iter().map(|&id| fetch(store, id))).await?;
            for save in saves.iter().flatten() {
                writer.write(save).map_err(failed)?;
            }
        }
    }
    writer.finish().map_err(failed)
}

/// `None` if the save has gone since it was listed.
async fn fetch(store: &Store, id: SaveId) -> Result<Option<Save>, StoreError> {
    let (snapshot, left) = tokio::try_join!(store.read_prefixed(id, &[""]), store.time_left(id))?;
    Ok(snapshot.zip(left).map(|(snapshot, left)| Save {
        id,
        snapshot,
        expires_at: archive::now().saturating_add(left.as_millis().try_into().unwrap_or(i64::MAX)),
    }))
}
