//! `meowdoku man`: a manual page for each command, made from the argument tree.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

const EXAMPLES: &str = "\
Examples:
  meowdoku man ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to write them in
    dir: PathBuf,
}

pub fn run(Args { dir }: &Args) -> Result<()> {
    std::fs::create_dir_all(dir)
        .and_then(|()| clap_mangen::generate_to(crate::Cli::command(), dir))
        .with_context(|| format!("cannot write the manual pages in {}", dir.display()))
}
