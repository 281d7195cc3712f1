//! `meowdoku completions`: a shell's completion script, made from the argument tree.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  meowdoku completions bash > ~/.local/share/bash-completion/completions/meowdoku
  meowdoku completions zsh > ~/.zfunc/_meowdoku
  meowdoku completions fish > ~/.config/fish/completions/meowdoku.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args) -> io::Result<()> {
    // Through a buffer, since the generator panics when a write fails.
    let mut script = Vec::new();
    let mut tree = crate::Cli::command();
    clap_complete::generate(args.shell, &mut tree, "meowdoku", &mut script);
    io::stdout().write_all(&script)
}
