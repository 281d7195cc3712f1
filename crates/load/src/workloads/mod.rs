//! The workloads, and which servers each applies to.

mod growth;
mod versus;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::servers::{Bench, Server};

/// What one run measured. The table gives each name its wording and unit.
pub type Figures = BTreeMap<String, f64>;

fn figures<const N: usize>(named: [(&str, f64); N]) -> Figures {
    named.map(|(name, value)| (name.to_owned(), value)).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Workload {
    /// 500 saves with two tabs each
    Edits,
    /// One player and 1,000 spectators: single edits, then bursts of ten
    #[value(name = "watch-1000")]
    #[serde(rename = "watch-1000")]
    Watch1000,
    /// The same with 5,000
    #[value(name = "watch-5000")]
    #[serde(rename = "watch-5000")]
    Watch5000,
    /// The memory of 10,000 idle spectators
    IdleSpectators,
    /// The memory of 10,000 idle players, each on a save of their own
    IdlePlayers,
    /// From a player on one node to a spectator on another, at 2,000 edits a second
    TwoNodes,
    /// The same edits spread over ten times the saves
    MoreSaves,
    /// Edits on a save with 5,000 solves, and on a new one
    ManySolves,
    /// 1,000 and then 10,000 sockets come back at once after SIGKILL
    Reconnect,
    /// Other players' delay, without and with hints and generation flat out
    HeavyWork,
    /// Ten minutes of players coming and going, and the memory that is left
    Soak,
}

impl Workload {
    pub fn servers(self) -> &'static [Server] {
        use Server::{Bun, Embedded, Floor, Redis, SocketIo, Ws};
        match self {
            Self::Edits | Self::Watch1000 | Self::Watch5000 => {
                &[Redis, Embedded, Bun, Ws, SocketIo, Floor]
            }
            Self::IdleSpectators | Self::IdlePlayers => &[Redis, Embedded, Bun, Ws, SocketIo],
            Self::TwoNodes => &[Redis, Bun, Ws, SocketIo],
            Self::MoreSaves | Self::ManySolves | Self::Reconnect | Self::HeavyWork | Self::Soak => {
                &[Redis, Embedded]
            }
        }
    }

    pub async fn run(self, bench: &Bench<'_>, server: Server) -> Result<Figures> {
        let site = &mut bench
            .start(server, if self == Self::TwoNodes { 2 } else { 1 })
            .await?;
        let figures = match self {
            Self::Edits => versus::edits(bench, site).await,
            Self::Watch1000 => versus::watch(bench, site, 1000).await,
            Self::Watch5000 => versus::watch(bench, site, 5000).await,
            Self::IdleSpectators => versus::idle_spectators(bench, site).await,
            Self::IdlePlayers => versus::idle_players(bench, site).await,
            Self::TwoNodes => versus::two_nodes(bench, site).await,
            Self::MoreSaves => growth::more_saves(bench, site).await,
            Self::ManySolves => growth::many_solves(bench, site).await,
            Self::Reconnect => growth::reconnect(bench, site).await,
            Self::HeavyWork => growth::heavy_work(bench, site).await,
            Self::Soak => growth::soak(bench, site).await,
        };
        figures.inspect_err(|_| eprintln!("The server's output ended:\n{}", site.last_words()))
    }
}
