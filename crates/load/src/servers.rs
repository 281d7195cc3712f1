//! The servers under test, and how each is started with a store of its own.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use meowdoku_core::Puzzle;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::board;
use crate::process::{Process, free_port, reserve_cores};
use crate::redis::Redis;
use crate::settings::Settings;
use crate::socket::Address;

/// Limits that are set for people, and that one tab standing in for many would meet. Each is
/// still checked on every message.
const RAISED_LIMITS: [&str; 2] = ["--edits-per-second=1000000", "--hints-per-second=1000000"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Server {
    /// Meowdoku on Redis
    Redis,
    /// Meowdoku on a Redis Cluster of three primaries
    Cluster,
    /// Meowdoku on its embedded store
    Embedded,
    /// Bun's websocket server and Redis client
    Bun,
    /// ws and ioredis, on Node
    Ws,
    /// Socket.IO with its Redis streams adapter, on Node
    SocketIo,
    /// One write() for each viewer, and no store
    Floor,
}

impl Server {
    pub fn title(self) -> &'static str {
        match self {
            Self::Redis => "Meowdoku, Redis",
            Self::Cluster => "Meowdoku, Cluster",
            Self::Embedded => "Meowdoku, embedded",
            Self::Bun => "Bun",
            Self::Ws => "ws + ioredis",
            Self::SocketIo => "Socket.IO",
            Self::Floor => "write() floor",
        }
    }

    pub fn has_garbage_collector(self) -> bool {
        matches!(self, Self::Bun | Self::Ws | Self::SocketIo)
    }
}

/// What all the runs share.
pub struct Bench<'a> {
    pub settings: &'a Settings,
    pub puzzle: Puzzle,
    /// The servers' cores, as `taskset` takes them.
    cores: String,
    this_program: PathBuf,
}

/// The processes of one run. They end, and their files go, when it is dropped.
pub struct Site<'a> {
    bench: &'a Bench<'a>,
    server: Server,
    nodes: Vec<(Process, u16)>,
    redis: Option<Redis>,
    folder: TempDir,
}

impl<'a> Bench<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        Ok(Self {
            settings,
            puzzle: board::puzzle()?,
            cores: reserve_cores(settings.server_cores)?,
            this_program: env::current_exe()?,
        })
    }

    /// A number of saves or sockets, at the chosen scale.
    pub fn scaled(&self, count: usize) -> usize {
        (count as f64 * self.settings.scale).ceil() as usize
    }

    pub async fn start(&'a self, server: Server, nodes: usize) -> Result<Site<'a>> {
        // Not in /tmp, which may be memory and would make every fsync free.
        let folder = TempDir::with_prefix_in("load-", self.this_program.with_file_name(""))?;
        fs::create_dir(folder.path().join("puzzles"))?;
        let file = format!("Load\n{}\n", self.puzzle.rows().join("\n"));
        fs::write(folder.path().join("puzzles/load.txt"), file)?;

        let redis = match server {
            Server::Embedded | Server::Floor => None,
            Server::Cluster => Some(Redis::cluster(self, folder.path()).await?),
            _ => Some(Redis::single(self, folder.path()).await?),
        };
        let mut site = Site {
            bench: self,
            server,
            nodes: Vec::new(),
            redis,
            folder,
        };
        for _ in 0..nodes {
            site.start_node(free_port()?).await?;
        }
        Ok(site)
    }

    pub fn pinned(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", &self.cores]).arg(program);
        command
    }
}

impl Site<'_> {
    pub fn address(&self, node: usize) -> Address {
        Address {
            port: self.nodes[node].1,
            server: self.server,
        }
    }

    pub fn node(&self, node: usize) -> &Process {
        &self.nodes[node].0
    }

    /// The CPU time of the nodes and Redis together.
    pub fn cpu(&self) -> Result<Duration> {
        let nodes = self.nodes.iter().map(|(node, _)| node.cpu());
        nodes.chain([self.redis_cpu()]).sum()
    }

    pub fn redis_cpu(&self) -> Result<Duration> {
        self.redis.as_ref().map_or(Ok(Duration::ZERO), Redis::cpu)
    }

    pub fn last_words(&self) -> String {
        self.nodes
            .iter()
            .map(|(node, _)| node.last_words())
            .collect()
    }

    /// Kills the nodes with SIGKILL, and starts them again on the same ports and store.
    pub async fn restart(&mut self) -> Result<()> {
        let ports: Vec<_> = self.nodes.drain(..).map(|(_, port)| port).collect();
        for port in ports {
            self.start_node(port).await?;
        }
        Ok(())
    }

    async fn start_node(&mut self, port: u16) -> Result<()> {
        let redis_url = self.redis.as_ref().map(|redis| redis.url.as_str());
        let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/peers");
        let relay = |runtime: &Path, script| {
            let mut command = self.bench.pinned(runtime);
            command
                .arg("--expose-gc")
                .arg(peers.join(script))
                .arg(port.to_string());
            command
                .args(redis_url)
                .arg(board::SIZE.to_string())
                .env("NODE_ENV", "production");
            command
        };
        let command = match self.server {
            Server::Redis | Server::Cluster | Server::Embedded => self.meowdoku(port, redis_url),
            Server::Bun => relay(&peers.join("node_modules/.bin/bun"), "bun.js"),
            Server::Ws => relay(Path::new("node"), "ws.js"),
            Server::SocketIo => relay(Path::new("node"), "socket-io.js"),
            Server::Floor => {
                let mut command = self.bench.pinned(&self.bench.this_program);
                command.args(["--floor", &port.to_string()]);
                command
            }
        };
        let log = self.folder.path().join(format!("{port}.log"));
        self.nodes
            .push((Process::start(command, port, log).await?, port));
        Ok(())
    }

    fn meowdoku(&self, port: u16, redis_url: Option<&str>) -> Command {
        let beside = self.bench.this_program.with_file_name("meowdoku");
        let mut command = self
            .bench
            .pinned(self.bench.settings.meowdoku.as_ref().unwrap_or(&beside));
        command.args([
            "serve",
            "--listen",
            &format!("127.0.0.1:{port}"),
            "--no-address-limits",
        ]);
        command
            .args(RAISED_LIMITS)
            .arg("--puzzles")
            .arg(self.folder.path().join("puzzles"));
        // Other settings pass through the environment, but a run must never reach a real store.
        command
            .env_remove("MEOWDOKU_REDIS_URL")
            .env_remove("MEOWDOKU_DATA_DIR");
        match redis_url {
            Some(url) => command.args(["--redis-url", url]),
            None => command
                .arg("--data-dir")
                .arg(self.folder.path().join("data")),
        };
        command
    }
}
