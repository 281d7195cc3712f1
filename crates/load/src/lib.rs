//! Measures the server beside the relays in `tests/peers/` and a bare `write()` floor.
//!
//! Every run starts its own Redis and nodes on loopback, and fails unless every edit is
//! acknowledged and every viewer ends on the final board. The client is written from
//! docs/protocol.md, and shares no code with the server.

#![cfg(target_os = "linux")]

mod board;
mod crowd;
mod floor;
mod hogs;
mod pacer;
mod process;
mod race;
mod redis;
mod results;
mod servers;
mod settings;
mod socket;
mod table;
mod viewer;
mod workloads;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::{Parser, ValueEnum};
use tokio::signal::unix::{SignalKind, signal};

use results::{Results, Run};
use servers::{Bench, Server};
use settings::Settings;
use workloads::Workload;

const EXAMPLES: &str = "\
Examples:
  tests/peers/run                                      Everything
  tests/peers/run --results all.jsonl                  The same, kept in a file
  tests/peers/run --results all.jsonl edits -s redis   Measure one column of that table again
  tests/peers/run --results all.jsonl --runs 0         Only print it
  tests/peers/run edits --scale 0.02 --seconds 0.5     See that the rig works";

/// Measures Meowdoku beside other relays, and prints the medians and ratios as Markdown.
#[derive(Parser)]
#[command(name = "tests/peers/run", after_help = EXAMPLES)]
struct Options {
    /// What to measure [default: all]
    workloads: Vec<Workload>,
    /// Which servers to measure, each on the workloads that apply to it [default: all]
    #[arg(short, long, value_delimiter = ',')]
    servers: Vec<Server>,
    /// How many times to measure each, on new processes [default: 3, and 1 for memory and the long ones]
    #[arg(long)]
    runs: Option<usize>,
    #[command(flatten)]
    settings: Settings,
    /// A file of earlier runs to print too. New runs replace those of the same workload and server.
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Pool the new runs with the file's, instead of replacing them
    #[arg(long, requires = "results")]
    add: bool,
    /// Be the floor, on this port
    #[arg(long, hide = true)]
    floor: Option<u16>,
}

/// Runs the command line.
///
/// # Errors
/// If the rig could not be set up, or any run failed.
pub fn main() -> Result<()> {
    let options = Options::parse();
    process::raise_file_limit()?;
    if let Some(port) = options.floor {
        return floor::serve(port);
    }
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let mut terminate = signal(SignalKind::terminate())?;
        // Leaving by this door drops the run in progress, which ends its processes.
        tokio::select! {
            outcome = measure(&options) => outcome,
            _ = tokio::signal::ctrl_c() => bail!("interrupted"),
            _ = terminate.recv() => bail!("terminated"),
        }
    })
}

async fn measure(options: &Options) -> Result<()> {
    let bench = Bench::new(&options.settings)?;
    let mut results = Results::open(options.results.clone(), options.add)?;
    let mut failures = 0;
    for (round, workload, server) in plan(options) {
        let started = Instant::now();
        let outcome = workload.run(&bench, server).await;
        let name = format!("{} on {}, run {round}", name(&workload), name(&server));
        match &outcome {
            Ok(figures) => eprintln!("{name} ({:.0?}): {figures:.2?}", started.elapsed()),
            Err(error) => eprintln!("{name} FAILED: {error:#}"),
        }
        failures += usize::from(outcome.is_err());
        let conditions = workload.conditions(&options.settings);
        results.record(Run::new(workload, server, conditions, outcome))?;
    }
    print!("{}", table::markdown(results.runs()));
    ensure!(failures == 0, "{failures} of the runs failed");
    Ok(())
}

/// Each run with its round. They are interleaved, so that a noisy minute costs each server one run
/// and none all three.
fn plan(options: &Options) -> Vec<(usize, Workload, Server)> {
    fn is_chosen<T: PartialEq>(chosen: &[T], value: &T) -> bool {
        chosen.is_empty() || chosen.contains(value)
    }
    let mut plan = Vec::new();
    for &workload in Workload::value_variants() {
        for round in 1..=options.runs.unwrap_or(workload.runs()) {
            plan.extend(
                workload
                    .servers()
                    .iter()
                    .map(|&server| (round, workload, server)),
            );
        }
    }
    plan.retain(|(_, workload, server)| {
        is_chosen(&options.workloads, workload) && is_chosen(&options.servers, server)
    });
    plan.sort_by_key(|&(round, ..)| round);
    plan
}

/// What the command line calls a workload or a server.
fn name(value: &impl ValueEnum) -> String {
    let value = value.to_possible_value();
    value
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}
