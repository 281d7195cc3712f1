//! The files that `check`, `solve` and `convert` read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use meowdoku_core::formats::{self, Entry};

use crate::status::tell;

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles, in any mix of formats; `-` or none reads standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
}

/// A puzzle, or the reason that there is none where one was expected.
pub struct Found {
    /// `file:line`, or just the file.
    pub place: String,
    pub entry: Result<Entry, String>,
}

impl Files {
    /// Every puzzle of every file, each read only when it is asked for.
    pub fn puzzles(&self) -> impl Iterator<Item = Found> {
        let standard_input = self.files.is_empty().then_some(Path::new("-"));
        let paths = self.files.iter().map(PathBuf::as_path);
        paths.chain(standard_input).flat_map(read)
    }
}

fn read(path: &Path) -> Box<dyn Iterator<Item = Found>> {
    let name = match path.to_string_lossy() {
        name if name == "-" => "stdin".to_owned(),
        name => name.replace(char::is_control, "\u{fffd}"),
    };
    let input = match open(path) {
        Ok(input) => input,
        Err(error) => {
            let entry = Err(format!("could not open {name}: {error}"));
            let place = "meowdoku".to_owned();
            return Box::new(iter::once(Found { place, entry }));
        }
    };
    Box::new(formats::read(input).map(move |entry| {
        let line = entry
            .as_ref()
            .map_or_else(|error| error.line(), |entry| Some(entry.line));
        Found {
            place: line.map_or_else(|| name.clone(), |line| format!("{name}:{line}")),
            entry: entry.map_err(|error| error.to_string()),
        }
    }))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path != Path::new("-") {
        return match path.is_dir() {
            true => Err(io::Error::other("it is a folder; name the files in it")),
            false => Ok(Box::new(File::open(path)?)),
        };
    }
    if io::stdin().is_terminal() {
        tell(
            "meowdoku",
            "paste a puzzle, then press Ctrl+D on a new line",
        );
    }
    Ok(Box::new(io::stdin()))
}
