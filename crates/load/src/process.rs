//! Child processes, pinned to cores, and what Linux says that they have used.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;
use tokio::net::TcpStream;

/// A child that is killed when this is dropped.
pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    /// Starts the command, and waits until it listens on the port.
    pub async fn start(mut command: Command, port: u16, log: PathBuf) -> Result<Self> {
        let output = File::create(&log)?;
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        let child = command
            .spawn()
            .with_context(|| format!("could not start {command:?}"))?;
        let mut process = Self { child, log };
        let started = Instant::now();
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port))
            .await
            .is_err()
        {
            if process.child.try_wait()?.is_some() || started.elapsed() > Duration::from_secs(60) {
                bail!("{command:?} did not come up:\n{}", process.last_words());
            }
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        Ok(process)
    }

    /// User and system time of all its threads, past and present.
    pub fn cpu(&self) -> Result<Duration> {
        let pid = Pid::from_raw(self.child.id().try_into()?);
        Ok(clock_getcpuclockid(pid)?.now()?.into())
    }

    /// Resident memory in KiB, without the pages of programs and files, or the kernel's sockets.
    pub fn memory(&self) -> Result<f64> {
        self.status("RssAnon:")
    }

    /// All its resident memory in KiB, as `top` shows it.
    pub fn resident(&self) -> Result<f64> {
        self.status("VmRSS:")
    }

    pub fn threads(&self) -> Result<f64> {
        self.status("Threads:")
    }

    fn status(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix(field));
        let line = line.context("the process has died")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    /// The end of its output.
    pub fn last_words(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(12)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sets cores aside for the servers and moves this thread to the rest. Gives the list for `taskset`.
pub fn reserve_cores(count: usize) -> Result<String> {
    let this_thread = Pid::from_raw(0);
    let mut allowed = sched_getaffinity(this_thread)?;
    let cores: Vec<_> = (0..CpuSet::count())
        .filter(|&core| allowed.is_set(core) == Ok(true))
        .collect();
    ensure!(
        (1..cores.len()).contains(&count),
        "the servers and the load each need a core of the {} here",
        cores.len()
    );
    cores[..count]
        .iter()
        .try_for_each(|&core| allowed.unset(core))?;
    sched_setaffinity(this_thread, &allowed)?;
    Ok(cores[..count]
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(","))
}

/// Children inherit the raised limit.
pub fn raise_file_limit() -> Result<()> {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    Ok(setrlimit(Resource::RLIMIT_NOFILE, most, most)?)
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
        .local_addr()?
        .port())
}
