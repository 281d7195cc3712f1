//! The options that choose a store, shared by every command that uses one.

use std::path::{self, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use meowdoku_store::{Store, StoreError};

#[derive(clap::Args)]
#[command(next_help_heading = "Store")]
pub struct StoreArgs {
    /// The folder that holds the saves
    // Messages give its whole path, since the default depends on where the command is run.
    #[arg(
        long,
        env = "MEOWDOKU_DATA_DIR",
        value_name = "DIR",
        default_value = "meowdoku-data",
        value_parser = PathBufValueParser::new().try_map(path::absolute)
    )]
    data_dir: PathBuf,

    /// The Redis, 7.0 or later, that holds them instead
    ///
    ///   redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]
    ///   redis+sentinel://[USER:PASSWORD@]HOST[:PORT],.../NAME[?sentinel_password=...]
    ///   redis+cluster://[USER:PASSWORD@]HOST[:PORT],...
    ///
    /// Write rediss for TLS, and add ?ca=FILE for a private certificate authority.
    /// Give a URL with a password in the variable: other users can see a command line.
    #[arg(
        long,
        env = "MEOWDOKU_REDIS_URL",
        value_name = "URL",
        hide_env_values = true,
        verbatim_doc_comment,
        conflicts_with = "data_dir"
    )]
    redis_url: Option<String>,
}

impl StoreArgs {
    /// Works while a server is using the store, and never makes a new one.
    pub async fn open_to_read(&self) -> Result<Store, StoreError> {
        match &self.redis_url {
            Some(url) => Store::open_redis(url).await,
            None => Store::open_embedded_read_only(&self.data_dir).await,
        }
    }
}

/// For the commands that add to the store.
#[derive(clap::Args)]
#[command(next_help_heading = "Store")]
pub struct WritableStoreArgs {
    #[command(flatten)]
    place: StoreArgs,

    /// Refuse writes once the saves in the folder add up to this many bytes [default: no limit]
    #[arg(
        long,
        env = "MEOWDOKU_MAX_DATA_BYTES",
        value_name = "BYTES",
        conflicts_with = "redis_url",
        value_parser = bytes
    )]
    max_data_bytes: Option<u64>,
}

impl WritableStoreArgs {
    pub async fn open(&self) -> Result<Store, StoreError> {
        let StoreArgs {
            data_dir,
            redis_url,
        } = &self.place;
        match (redis_url, self.max_data_bytes) {
            (Some(url), _) => Store::open_redis(url).await,
            (None, Some(cap)) => Store::open_embedded_capped(data_dir, cap).await,
            (None, None) => Store::open_embedded(data_dir).await,
        }
    }
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .map_err(|_| "give a number of bytes with no unit, like 1000000000")
}

/// Runs a command that needs a store, and so a runtime, but no threads.
pub fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(command)
}
