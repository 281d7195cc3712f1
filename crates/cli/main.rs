//! The `meowdoku` command: the argument tree, and the hand-over to one module for each subcommand.

mod archive;
mod check;
mod completions;
mod convert;
mod count;
mod draw;
mod export;
mod feedback;
mod generate;
mod import;
mod input;
mod man;
mod picture;
mod report;
mod serve;
mod status;
mod store_args;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::{Status, tell};
use store_args::block_on;

/// An edit makes many small allocations, which took the system's allocator a seventh of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  meowdoku serve                        Play in a browser
  meowdoku generate --size 8 > new.txt  Make a puzzle
  meowdoku solve --steps new.txt        See how to solve it";

/// Play Meowdoku on any device, and check, solve, make and convert its puzzles.
#[derive(Parser)]
#[command(name = "meowdoku", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the game's server
    Serve(Box<serve::Args>),
    /// Say whether each puzzle has exactly one solution, and how hard it is
    Check(check::CheckArgs),
    /// Show where the cats go, and the steps that find them
    Solve(check::SolveArgs),
    /// Make puzzles that have one solution and need no guessing
    Generate(generate::Args),
    /// Write puzzles in another format
    Convert(convert::Args),
    /// Write every save and group to a file, as a backup or to move to another store
    Export(export::Args),
    /// Put the saves and groups of an export into a store
    Import(import::Args),
    /// Show the feedback that players have sent
    Feedback(feedback::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Write a manual page for each command
    Man(man::Args),
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(status) => status,
        // The reader has what it wanted, as in `meowdoku generate … | head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell("meowdoku", &format!("{error:#}"));
            Status::Error.into()
        }
    }
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Serve(args) => serve::run(*args)?,
        Command::Check(args) => return check::check(&args).map(ExitCode::from),
        Command::Solve(args) => return check::solve(&args).map(ExitCode::from),
        Command::Generate(args) => generate::run(&args)?,
        Command::Convert(args) => return convert::run(&args).map(ExitCode::from),
        Command::Export(args) => block_on(export::run(&args))?,
        Command::Import(args) => block_on(import::run(&args))?,
        Command::Feedback(args) => block_on(feedback::run(&args))?,
        Command::Completions(args) => completions::run(&args)?,
        Command::Man(args) => man::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Only the outermost error counts: a broken pipe deep inside a store's error is a real failure.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
