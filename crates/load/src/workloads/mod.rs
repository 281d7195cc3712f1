//! The workloads, and which servers each applies to.

mod audience;
mod growth;
mod races;
mod rates;
mod soak;
mod versus;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::servers::{Bench, Server};
use crate::settings::Settings;

/// What one run measured. The table gives each name its wording and unit.
pub type Figures = BTreeMap<String, f64>;

fn figures<const N: usize>(named: [(&str, f64); N]) -> Figures {
    named.map(|(name, value)| (name.to_owned(), value)).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Workload {
    /// 500 saves with two tabs each, at 2,000, 5,000 and 10,000 edits a second
    Edits,
    /// The most edits a second with the 99th percentile under 20 ms
    HighestRate,
    /// One player and 1,000 spectators: single edits, then bursts of ten
    Watch,
    /// The memory of 10,000 idle spectators
    IdleSpectators,
    /// The memory of 10,000 idle players, each on a save of their own
    IdlePlayers,
    /// From a player on one node to a spectator on another, at 2,000 edits a second
    TwoNodes,
    /// Races of eight over two nodes, at two moves a second each: 125 at once, then 500
    Races,
    /// One race over two nodes, watched by 2,000
    WatchedRace,
    /// A player's delay, while 5,000 spectators only watch and while each cheers or points once a second
    Audience,
    /// The same edits spread over ten times the saves
    MoreSaves,
    /// Edits on a save with 5,000 solves, and on a new one
    ManySolves,
    /// 1,000 and then 10,000 sockets come back at once after SIGKILL
    Reconnect,
    /// Other players' delay, without and with hints and generation flat out
    HeavyWork,
    /// The memory of a node while the same 600 players come and go
    Soak,
}

impl Workload {
    pub fn servers(self) -> &'static [Server] {
        use Server::{Bun, Cluster, Embedded, Floor, Redis, SocketIo, Ws};
        match self {
            Self::Edits => &[Redis, Cluster, Embedded, Bun, SocketIo],
            Self::HighestRate => &[Redis, Cluster, Embedded, Bun],
            Self::Watch => &[Redis, Bun, Ws, SocketIo, Floor],
            Self::IdleSpectators | Self::IdlePlayers => &[Redis, Bun, Ws, SocketIo],
            Self::TwoNodes => &[Redis, Bun],
            Self::MoreSaves | Self::ManySolves | Self::Reconnect | Self::HeavyWork => &[Redis],
            Self::Races | Self::WatchedRace | Self::Audience => &[Redis],
            Self::Soak => &[Redis, Embedded],
        }
    }

    /// How many times it is measured by default. Memory differs little from run to run, and some take long.
    pub fn runs(self) -> usize {
        match self {
            Self::IdleSpectators
            | Self::IdlePlayers
            | Self::Races
            | Self::Audience
            | Self::Soak => 1,
            _ => 3,
        }
    }

    /// The settings that a figure depends on, to be printed with it.
    pub fn conditions(self, settings: &Settings) -> String {
        let Settings {
            seconds,
            soak_seconds,
            scale,
            server_cores,
            ..
        } = settings;
        let mut conditions = vec![format!("--server-cores {server_cores}")];
        conditions.push(match self {
            Self::Soak => format!("--soak-seconds {}", soak_seconds.as_secs_f64()),
            _ => format!("--seconds {}", seconds.as_secs_f64()),
        });
        conditions.extend((*scale != 1.0).then(|| format!("--scale {scale}")));
        conditions.join(" ")
    }

    pub async fn run(self, bench: &Bench<'_>, server: Server) -> Result<Figures> {
        let site = &mut bench
            .start(
                server,
                if matches!(self, Self::TwoNodes | Self::Races | Self::WatchedRace) {
                    2
                } else {
                    1
                },
            )
            .await?;
        let figures = match self {
            Self::Edits => rates::edits(bench, site).await,
            Self::HighestRate => rates::highest_rate(bench, site).await,
            Self::Watch => versus::watch(bench, site).await,
            Self::IdleSpectators => versus::idle_spectators(bench, site).await,
            Self::IdlePlayers => versus::idle_players(bench, site).await,
            Self::TwoNodes => versus::two_nodes(bench, site).await,
            Self::Races => races::many(bench, site).await,
            Self::WatchedRace => races::watched(bench, site).await,
            Self::Audience => audience::audience(bench, site).await,
            Self::MoreSaves => growth::more_saves(bench, site).await,
            Self::ManySolves => growth::many_solves(bench, site).await,
            Self::Reconnect => growth::reconnect(bench, site).await,
            Self::HeavyWork => growth::heavy_work(bench, site).await,
            Self::Soak => soak::soak(bench, site).await,
        };
        figures.inspect_err(|_| eprintln!("The server's output ended:\n{}", site.last_words()))
    }
}
