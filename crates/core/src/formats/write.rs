//! Writes a puzzle in one of the formats.

use serde_json::json;

use super::{clean_title, heading, links, parse, sbn, svg};
use crate::Puzzle;

/// A format that can be written. All but SVG read back as the same puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A line of letters for each row, under the title. Put a blank line between two grids.
    Grid,
    /// One line: `{"size":4,"rows":["ABCC",…]}`, and `"title"` if there is one.
    Json,
    /// An address that opens the puzzle on puzz.link.
    Puzzlink,
    /// One line of Star Battle Notation.
    Sbn,
    /// A picture in the colours that hints name.
    Svg,
}

/// Why a puzzle cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Links and SBN store only walls, so each piece of a region would become a region.
    #[error(
        "this puzzle has a disconnected region, which a format of walls alone cannot hold; use grid or json"
    )]
    Disconnected,
}

/// Writes the puzzle, ending with a line feed. Links and SBN have no place for the title.
///
/// ```
/// use meowdoku_core::Puzzle;
/// use meowdoku_core::formats::{Format, write};
///
/// let puzzle = Puzzle::from_rows(&["ABCC", "AACC", "AADC", "DDDD"])?;
/// assert_eq!(write(&puzzle, Some("Nap"), Format::Grid)?, "Nap\nABCC\nAACC\nAADC\nDDDD\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the format cannot hold this puzzle.
pub fn write(puzzle: &Puzzle, title: Option<&str>, format: Format) -> Result<String, WriteError> {
    let title = title.and_then(clean_title);
    Ok(match format {
        Format::Puzzlink | Format::Sbn if !puzzle.is_connected() => {
            return Err(WriteError::Disconnected);
        }
        Format::Grid => grid(puzzle, title),
        Format::Json => json(puzzle, title),
        Format::Puzzlink => links::write(puzzle),
        Format::Sbn => sbn::write(puzzle),
        Format::Svg => svg::write(puzzle, title.as_deref()),
    })
}

fn grid(puzzle: &Puzzle, title: Option<String>) -> String {
    let rows = puzzle.rows().join("\n") + "\n";
    let Some(title) = title else {
        return rows;
    };
    // A size line has the last word on the stars, which a title may seem to state.
    let rows = match (heading::stated_stars(&title), puzzle.size()) {
        (Some(2..), size) => format!("{size} {size} 1\n{rows}"),
        _ => rows,
    };
    // A title that would be read as a row, a link or the like goes in a comment instead.
    let titled = format!("{title}\n{rows}");
    let read_back: Vec<_> = parse(&titled).take(2).collect();
    match &read_back[..] {
        [Ok(entry)] if entry.puzzle == *puzzle && entry.title.as_ref() == Some(&title) => titled,
        _ => format!("# {title}\n{rows}"),
    }
}

fn json(puzzle: &Puzzle, title: Option<String>) -> String {
    let title = title.map_or(String::new(), |title| {
        format!(r#","title":{}"#, json!(title))
    });
    let (size, rows) = (puzzle.size(), json!(puzzle.rows()));
    format!("{{\"size\":{size},\"rows\":{rows}{title}}}\n")
}
