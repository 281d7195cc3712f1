//! `meowdoku generate`: makes puzzles on every core, and prints them in an order that only the
//! seed decides.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use meowdoku_core::{Grade, generate};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::draw::Drawing;
use crate::report::Report;

const EXAMPLES: &str = "\
Examples:
  meowdoku generate --size 8
  meowdoku generate --size 10 --grade hard --count 1000 --seed 7 --json > hard.jsonl";

/// The distance between the seeds of one run. It is odd, so they never repeat, and large, so runs
/// with nearby seeds share no puzzle.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Batches grow to this many puzzles a thread: the first puzzle comes at once, and later the cores
/// seldom wait for a batch's slowest.
const MAX_BATCH: usize = 64;

/// A small board has only so many layouts. This many repeats in a row mean that they have run out.
const MAX_REPEATS: usize = 10_000;

/// A shorter run shows no progress, which would only get among the next command's output.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of rows, from 5 to 15
    #[arg(long, value_name = "N")]
    size: usize,
    /// How hard the puzzles are [default: any]
    #[arg(long, value_name = "G", ignore_case = true, value_parser = grades())]
    grade: Option<Grade>,
    /// How many different puzzles to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// Within a release, the same seed makes the same puzzles everywhere [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many threads to use, which never changes the puzzles [default: every core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON for each puzzle, as `check` does
    #[arg(long)]
    json: bool,
}

fn grades() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(["easy", "medium", "hard", "expert"]).try_map(|name| name.parse())
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let first = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut seeds = (0..).map(|index: u64| first.wrapping_add(index.wrapping_mul(SEED_STRIDE)));
    let pool = ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build()?;
    let progress =
        ProgressBar::with_draw_target(Some(args.count as u64), ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(
                "{wide_bar} {human_pos}/{human_len}, {eta} left",
            )?)
            .with_finish(ProgressFinish::AndClear);

    let mut made = HashSet::new();
    let (mut repeats, mut per_thread) = (0, 1);
    while made.len() < args.count {
        let wanted = (args.count - made.len()).min(per_thread * pool.current_num_threads());
        let batch: Vec<u64> = seeds.by_ref().take(wanted).collect();
        let make = |&seed: &u64| make(args, seed).inspect(|_| progress.inc(1));
        let batch: Vec<_> = pool.install(|| batch.par_iter().map(make).collect());
        per_thread = MAX_BATCH.min(per_thread * 2);

        progress.suspend(|| {
            for puzzle in batch {
                let (id, text) = puzzle?;
                repeats = if made.insert(id) { 0 } else { repeats + 1 };
                anyhow::ensure!(
                    repeats < MAX_REPEATS,
                    "found only {} different puzzles of this kind",
                    made.len()
                );
                if repeats == 0 {
                    io::stdout().write_all(text.as_bytes())?;
                }
            }
            Ok(())
        })?;
        progress.set_position(made.len() as u64);
        if progress.is_hidden() && progress.elapsed() > PATIENCE {
            // It draws only if standard error is a terminal.
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
    Ok(())
}

/// One puzzle's id, and what to print for it.
fn make(args: &Args, seed: u64) -> anyhow::Result<(String, String)> {
    let report = Report::new(generate(args.size, args.grade, seed)?)?;
    let text = match args.json {
        true => report.json()?,
        false => Drawing {
            heading: format!("seed {seed}: {}", report.summary()),
            title: None,
            puzzle: &report.puzzle,
            solutions: &[],
            position: None,
            steps: None,
        }
        .text()?,
    };
    Ok((report.puzzle.id(), text))
}
