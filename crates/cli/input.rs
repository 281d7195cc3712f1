//! The files that `check`, `solve` and `convert` read.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use meowdoku_core::{Puzzle, formats};
use meowdoku_picture::Format;

use crate::picture::{self, Position};
use crate::status::tell;

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles in any mix of formats, or screenshots; `-` or none reads standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
}

/// A puzzle, or the reason that there is none where one was expected.
pub struct Found {
    /// `file:line`, or just the file.
    pub place: String,
    pub entry: Result<Entry, String>,
}

pub struct Entry {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    /// Only for a picture.
    pub position: Option<Position>,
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
    let (start, rest) = match open(path).and_then(split_start) {
        Ok(parts) => parts,
        Err(error) => {
            let entry = Err(format!("could not open {name}: {error}"));
            let place = "meowdoku".to_owned();
            return Box::new(iter::once(Found { place, entry }));
        }
    };
    let is_picture = Format::of(&start).is_some();
    let input = Cursor::new(start).chain(rest);
    if is_picture {
        let entry = picture::read(input);
        return Box::new(iter::once(Found { place: name, entry }));
    }
    Box::new(formats::read(input).map(move |entry| {
        let line = entry
            .as_ref()
            .map_or_else(|error| error.line(), |entry| Some(entry.line));
        Found {
            place: line.map_or_else(|| name.clone(), |line| format!("{name}:{line}")),
            entry: entry.map_err(|error| error.to_string()).map(|entry| Entry {
                puzzle: entry.puzzle,
                title: entry.title,
                position: None,
            }),
        }
    }))
}

/// The bytes that tell a picture from text, and the rest. No puzzle is shorter than they are.
fn split_start(mut input: Box<dyn Read>) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut start = Vec::new();
    let read = input
        .by_ref()
        .take(Format::SIGNATURE as u64)
        .read_to_end(&mut start)?;
    // A terminal that has given its end would wait for another.
    Ok((
        start,
        if read < Format::SIGNATURE {
            Box::new(io::empty())
        } else {
            input
        },
    ))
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
