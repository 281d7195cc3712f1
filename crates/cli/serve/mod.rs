//! `meowdoku serve`: starts a node, and stops it on a signal.

mod banner;
mod content;
mod observe;

use std::{
    io,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Context, anyhow};
use ipnet::IpNet;
use meowdoku_server::{Assets, Config, Limits, PublicUrl, Server};

use crate::store_args::WritableStoreArgs;

const EXAMPLES: &str = "\
Examples:
  meowdoku serve                                     Play on this machine
  meowdoku serve --listen 0.0.0.0:8080               Let phones on the network join
  meowdoku serve --redis-url redis://127.0.0.1:6379  Keep saves in Redis
  meowdoku serve --public-url https://example.org/meowdoku/ --trusted-proxy 127.0.0.1";

#[derive(clap::Args)]
#[command(
    after_help = format!("The limits are listed by --help.\n\n{EXAMPLES}"),
    after_long_help = EXAMPLES,
    mut_args = shorten
)]
pub struct Args {
    /// The address and port to listen on; port 0 takes any that is free
    #[arg(
        long,
        env = "MEOWDOKU_LISTEN",
        value_name = "ADDRESS",
        default_value = "127.0.0.1:8080",
        value_parser = socket_address
    )]
    listen: SocketAddr,

    /// The page's address as players see it, when a proxy is in front
    #[arg(long, env = "MEOWDOKU_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// A proxy's address or network, whose X-Forwarded-For counts; repeat it or use commas
    #[arg(long, env = "MEOWDOKU_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,

    /// Also offer the puzzles in this folder's files
    #[arg(long, env = "MEOWDOKU_PUZZLES", value_name = "DIR")]
    puzzles: Option<PathBuf>,

    /// Serve this folder in place of the built-in web client
    #[arg(long, env = "MEOWDOKU_WEB_CLIENT", value_name = "DIR")]
    web_client: Option<PathBuf>,

    #[command(flatten)]
    observe: observe::Args,

    #[command(flatten)]
    store: WritableStoreArgs,

    #[command(flatten)]
    limits: Limits,
}

/// Few hosts change a limit, and they would bury the other options in `-h`.
fn shorten(option: clap::Arg) -> clap::Arg {
    let is_limit = option.get_help_heading() == Some("Limits");
    option.hide_short_help(is_limit)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.observe.start_logs()?;
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(limit) => tracing::debug!(limit, "raised the open-file limit"),
        Err(error) => tracing::warn!(%error, "cannot raise the open-file limit"),
    }
    tokio::runtime::Runtime::new()?.block_on(serve(args))
}

async fn serve(args: Args) -> anyhow::Result<()> {
    let catalog = content::catalog(args.puzzles.as_deref())?;
    let web_client = content::web_client(args.web_client.as_deref())?;
    let assets =
        Assets::new(web_client, args.public_url.as_ref()).context("cannot pack the web client")?;
    let store = args.store.open().await?;
    for warning in store.warnings().await {
        tracing::warn!("{warning}");
    }
    let metrics = args.observe.start_metrics().await?;
    // Before the address is printed, so that a signal sent upon reading it is not missed.
    let stop = stop_signal()?;

    let kept_in = store.describe();
    let config = Config {
        store,
        catalog,
        assets,
        public_url: args.public_url.clone(),
        trusted_proxies: args.trusted_proxy,
        limits: args.limits,
    };
    let server = Server::bind(args.listen, config).map_err(|error| {
        anyhow!(
            "cannot listen on {}: {error}; choose another address with --listen",
            args.listen
        )
    })?;
    banner::print(&server, args.public_url.as_ref(), &kept_in, metrics);
    // On a worker thread like the tasks that it spawns, which then start without a wake-up.
    tokio::spawn(server.run(stop)).await?;
    tracing::info!("stopped");
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().map_err(
        |_| "give an IP address and a port, like 127.0.0.1:8080, 0.0.0.0:8080 or [::]:8080",
    )
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let parsed = text
        .trim()
        .parse()
        .or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| "give an address like 127.0.0.1 or a network like 172.16.0.0/12")
}
