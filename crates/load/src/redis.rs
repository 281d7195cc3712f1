//! The Redis of one run: a single server, or a cluster of three primaries.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::process::{Process, free_port};
use crate::servers::Bench;
use crate::socket::PATIENCE;

const SLOTS: [&str; 3] = ["0 5460", "5461 10922", "10923 16383"];

pub struct Redis {
    pub url: String,
    servers: Vec<Process>,
}

impl Redis {
    pub async fn single(bench: &Bench<'_>, folder: &Path) -> Result<Self> {
        let (server, port) = start(bench, folder, "").await?;
        Ok(Self {
            url: format!("redis://127.0.0.1:{port}"),
            servers: vec![server],
        })
    }

    pub async fn cluster(bench: &Bench<'_>, folder: &Path) -> Result<Self> {
        let (mut servers, mut ports) = (Vec::new(), Vec::new());
        for slots in SLOTS {
            let bus = free_port()?;
            let options = format!("--cluster-enabled yes --cluster-port {bus}");
            let (server, port) = start(bench, folder, &options).await?;
            ask(port, &format!("CLUSTER ADDSLOTSRANGE {slots}"))?;
            for &other in &ports {
                ask(other, &format!("CLUSTER MEET 127.0.0.1 {port} {bus}"))?;
            }
            servers.push(server);
            ports.push(port);
        }
        let started = Instant::now();
        for &port in &ports {
            while !ask(port, "CLUSTER INFO")?.contains("cluster_state:ok") {
                ensure!(started.elapsed() < PATIENCE, "the cluster did not form");
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
        Ok(Self {
            url: format!("redis+cluster://127.0.0.1:{}", ports[0]),
            servers,
        })
    }

    pub fn cpu(&self) -> Result<Duration> {
        self.servers.iter().map(Process::cpu).sum()
    }
}

/// Durable as a deployment's is. A rewrite would fork, and the fork's time go uncounted.
async fn start(bench: &Bench<'_>, folder: &Path, options: &str) -> Result<(Process, u16)> {
    let port = free_port()?;
    let folder = folder.join(format!("redis-{port}"));
    fs::create_dir(&folder)?;
    let mut command = bench.pinned("redis-server");
    command.args(["--bind", "127.0.0.1", "--port", &port.to_string()]);
    command.args(["--save", "", "--appendonly", "yes"]);
    command.args(["--auto-aof-rewrite-percentage", "0"]);
    command.args(options.split_whitespace());
    command.arg("--dir").arg(&folder);
    let server = Process::start(command, port, folder.join("log")).await?;
    Ok((server, port))
}

fn ask(port: u16, words: &str) -> Result<String> {
    let output = Command::new("redis-cli")
        .args(["-e", "-h", "127.0.0.1", "-p", &port.to_string()])
        .args(words.split(' '))
        .output()
        .context("could not run redis-cli")?;
    ensure!(output.status.success(), "{words} failed: {output:?}");
    Ok(String::from_utf8(output.stdout)?)
}
