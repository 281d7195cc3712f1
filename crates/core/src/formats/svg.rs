//! Draws a puzzle as a picture that stands alone: coloured regions, thin edges and thick walls.
//!
//! It has no size of its own, and fills whatever it is put in.

use super::walls::{self, Edge};
use crate::{Puzzle, Square};

/// The side of a square, in the picture's units.
const SQUARE: usize = 48;
const WALL: usize = 4;
const INK: &str = "#3a302a";

pub(super) fn write(puzzle: &Puzzle, title: Option<&str>) -> String {
    let size = puzzle.size();
    let (side, whole, margin) = (size * SQUARE, size * SQUARE + 2 * WALL, WALL);
    let title = title.map_or_else(|| format!("Meowdoku puzzle, {size} by {size}"), escape);

    let mut regions = String::new();
    for (region, colour) in puzzle.colours().into_iter().enumerate() {
        let squares = puzzle
            .squares()
            .filter(|&square| puzzle.region(square) == region);
        let path: String = squares.map(outline).collect();
        let ([red, green, blue], name) = (colour.light(), colour.name());
        regions += &format!(
            "<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{path}\"><title>{name} region</title></path>\n"
        );
    }
    let edges = [walls::side_by_side(size), walls::stacked(size)].concat();
    let lines = |walls: bool| -> String {
        let chosen = edges
            .iter()
            .filter(|&&edge| walls::is_wall(puzzle, edge) == walls);
        chosen.map(line).collect()
    };
    let (thin, thick) = (lines(false), lines(true));

    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{margin} -{margin} {whole} {whole}" role="img">
<title>{title}</title>
{regions}<g fill="none" stroke="{INK}" stroke-linecap="round" stroke-linejoin="round">
<path stroke-opacity=".3" d="{thin}"/>
<path stroke-width="{WALL}" d="M0 0H{side}V{side}H0z{thick}"/>
</g>
</svg>
"#
    )
}

/// A move to the square's top left corner.
fn corner(square: Square) -> String {
    let (x, y) = (
        usize::from(square.column) * SQUARE,
        usize::from(square.row) * SQUARE,
    );
    format!("M{x} {y}")
}

fn outline(square: Square) -> String {
    format!("{}h{SQUARE}v{SQUARE}h-{SQUARE}z", corner(square))
}

fn line(&[first, second]: &Edge) -> String {
    let direction = if first.row == second.row { 'v' } else { 'h' };
    format!("{}{direction}{SQUARE}", corner(second))
}

fn escape(text: &str) -> String {
    // XML has no way at all to write the last two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
