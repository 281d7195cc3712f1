//! `meowdoku convert`: writes puzzles in another format. It solves only those from pictures, to
//! see whether they were read rightly.

use std::io::{self, Write};

use meowdoku_core::formats::{self, Format};

use crate::input::{Files, Found};
use crate::report::Report;
use crate::status::{Status, tell};

const EXAMPLES: &str = "\
Examples:
  meowdoku convert level.js --to grid
  meowdoku convert puzzle.csv --to puzzlink
  meowdoku generate --size 9 --count 12 | meowdoku convert --to svg > sheet.svg

Exit status:
  2 if any puzzle could not be read or written, else 1 if a picture may be
  misread, else 0";

/// A sheet's height comes before its pictures, so they all wait in memory.
const MAX_PICTURES: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Letters, with an empty line between puzzles
    Grid,
    /// One line for each puzzle
    Json,
    /// Addresses on puzz.link
    Puzzlink,
    /// Star Battle Notation
    Sbn,
    /// One picture; several puzzles make a sheet
    Svg,
}

impl From<Target> for Format {
    fn from(target: Target) -> Self {
        match target {
            Target::Grid => Self::Grid,
            Target::Json => Self::Json,
            Target::Puzzlink => Self::Puzzlink,
            Target::Sbn => Self::Sbn,
            Target::Svg => Self::Svg,
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let format = Format::from(args.to);
    let mut status = Status::Fine;
    let texts = args.files.puzzles().filter_map(|Found { place, entry }| {
        let text = entry.and_then(|entry| {
            let text = formats::write(&entry.puzzle, entry.title.as_deref(), format);
            if entry.position.is_some() {
                let mut report = Report::new(entry.puzzle).map_err(|error| error.to_string())?;
                report.position = entry.position;
                if let Some(warning) = report.warning() {
                    tell(&place, &warning);
                    status = status.max(Status::NotOneSolution);
                }
            }
            text.map_err(|error| error.to_string())
        });
        if let Err(message) = &text {
            tell(&place, message);
            status = Status::Error;
        }
        text.ok()
    });

    let mut output = io::stdout().lock();
    if format == Format::Svg {
        let pictures: Vec<_> = texts.take(MAX_PICTURES + 1).collect();
        anyhow::ensure!(
            pictures.len() <= MAX_PICTURES,
            "one SVG sheet holds at most {MAX_PICTURES} puzzles"
        );
        output.write_all(sheet(&pictures).as_bytes())?;
    } else {
        for (index, text) in texts.enumerate() {
            let between = if format == Format::Grid && index > 0 {
                "\n"
            } else {
                ""
            };
            output.write_all([between, &text].concat().as_bytes())?;
        }
    }
    Ok(status)
}

/// Lays pictures out in rows, since a file can hold only one SVG document.
fn sheet(pictures: &[String]) -> String {
    const SIDE: usize = 300;
    const GAP: usize = 24;
    if pictures.len() <= 1 {
        return pictures.concat();
    }
    let columns = pictures.len().min(4);
    let offset = |place: usize| GAP + place * (SIDE + GAP);
    let (width, height) = (offset(columns), offset(pictures.len().div_ceil(columns)));
    let mut sheet = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">\n"
    );
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y) = (offset(index % columns), offset(index / columns));
        sheet += &format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\">\n{picture}</svg>\n"
        );
    }
    sheet + "</svg>\n"
}
