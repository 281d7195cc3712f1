//! `meowdoku check` and `meowdoku solve`, which differ only in how much they give away.

use std::io::{self, Write};

use meowdoku_core::steps;
use serde_json::json;

use crate::draw::Drawing;
use crate::input::{Files, Found};
use crate::report::Report;
use crate::status::{Status, tell};

const CHECK_EXAMPLES: &str = "\
Examples:
  meowdoku check puzzle.txt levels/*.json shot.png
  echo 'https://puzz.link/p?starbattle/4/4/1/p608b8' | meowdoku check --json

Exit status:
  2 if any puzzle gave an error, else 1 if any lacks exactly one solution or comes
  from an unclear picture, else 0";

const SOLVE_EXAMPLES: &str = "\
Examples:
  meowdoku solve puzzle.txt
  meowdoku generate --size 7 --grade hard | meowdoku solve --steps

Exit status:
  2 if any puzzle gave an error, else 1 if any lacks exactly one solution or comes
  from an unclear picture, else 0";

#[derive(clap::Args)]
#[command(after_help = CHECK_EXAMPLES)]
pub struct CheckArgs {
    #[command(flatten)]
    files: Files,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = SOLVE_EXAMPLES)]
pub struct SolveArgs {
    #[command(flatten)]
    files: Files,
    /// Also list the steps that a player is given, from the empty board as far as they go
    #[arg(long)]
    steps: bool,
    /// Print one line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Show {
    Verdict,
    Cats,
    Steps,
}

pub fn check(args: &CheckArgs) -> anyhow::Result<Status> {
    run(&args.files, Show::Verdict, args.json)
}

pub fn solve(args: &SolveArgs) -> anyhow::Result<Status> {
    let show = if args.steps { Show::Steps } else { Show::Cats };
    run(&args.files, show, args.json)
}

fn run(files: &Files, show: Show, as_json: bool) -> anyhow::Result<Status> {
    let mut output = io::stdout().lock();
    let mut status = Status::Fine;
    for Found { place, entry } in files.puzzles() {
        let examined = entry.and_then(|entry| match Report::new(entry.puzzle) {
            Ok(mut report) => {
                report.position = entry.position;
                Ok((report, entry.title))
            }
            Err(too_hard) => Err(too_hard.to_string()),
        });
        let (mut report, title) = match examined {
            Ok(examined) => examined,
            Err(message) => {
                status = Status::Error;
                match as_json {
                    true => writeln!(output, "{}", json!({ "error": message }))?,
                    false => tell(&place, &message),
                }
                continue;
            }
        };
        let warning = report.warning();
        if report.only_solution().is_none() || warning.is_some() {
            status = status.max(Status::NotOneSolution);
        }
        report.steps = (show == Show::Steps).then(|| steps(&report.puzzle).collect());
        let text = match as_json {
            true => report.json()?,
            false => Drawing {
                heading: format!("{place}: {}", report.summary()),
                title: title.as_deref(),
                puzzle: &report.puzzle,
                solutions: if show == Show::Verdict {
                    &[]
                } else {
                    &report.solutions
                },
                position: report.position.as_ref(),
                steps: report.steps.as_deref(),
            }
            .text()?,
        };
        output.write_all(text.as_bytes())?;
        if let Some(warning) = warning {
            tell(&place, &warning);
        }
    }
    Ok(status)
}
