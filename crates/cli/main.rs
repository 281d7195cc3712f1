//! The `meowdoku` command: the argument tree, and the hand-over to one module for each subcommand.

mod completions;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Play Meowdoku on any device, and check, solve, make and convert its puzzles.
#[derive(Parser)]
#[command(name = "meowdoku", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// The status of a command that could not do its work. Clap gives bad arguments the same one.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(status) => status,
        // The reader has what it wanted, as in `meowdoku generate … | head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("meowdoku: {error:#}");
            ExitCode::from(FAILED)
        }
    }
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Completions(args) => completions::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Only the outermost error counts: a broken pipe deep inside a store's error is a real failure.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
