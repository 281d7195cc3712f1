//! Makes sense of the lines that are not part of any good grid.
//!
//! They may be headings, grids written on one line each, or a grid with a fault. A fault must be
//! reported and a heading must not, so this is where the two are told apart: in a grid most
//! squares have the same label as a neighbour, and in prose hardly any do.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::error::Cause;
use super::labels::{self, Texture, side, usual_width};
use super::row::Row;
use super::squares;
use crate::Puzzle;

/// The shortest line that is taken for an attempt at a whole grid: a 4×4, give or take a slip.
const SHORTEST_FLAT: usize = 15;

pub(super) enum Part<'a> {
    Heading(&'a Row),
    /// A puzzle or a failed attempt at one, with its first line.
    Grid(usize, Result<Puzzle, Cause>),
}

/// Reads a paragraph, in order.
pub(super) fn read(rows: &[Row]) -> Vec<Part<'_>> {
    let lists = rows
        .iter()
        .rev()
        .map_while(|row| squares::on_line(&row.text));
    let lists: Vec<_> = lists.collect();
    let (first, puzzle) = if let Some(puzzle) = squares::from_lists(lists.iter().rev()) {
        (rows.len() - lists.len(), puzzle)
    } else if let Some(parts) = as_list(rows) {
        return parts;
    } else if let Some(range) = faulty_grid(rows) {
        (range.start, labels::from_rows(&table(&rows[range])))
    } else {
        return rows.iter().map(Part::Heading).collect();
    };
    let mut parts: Vec<_> = rows[..first].iter().map(Part::Heading).collect();
    parts.push(Part::Grid(rows[first].line, puzzle));
    parts
}

fn table(rows: &[Row]) -> Vec<&Vec<String>> {
    rows.iter().map(|row| &row.labels).collect()
}

/// Reads each line as a whole grid, if that is what the paragraph holds.
pub(super) fn as_list(rows: &[Row]) -> Option<Vec<Part<'_>>> {
    let grids: Vec<_> = rows.iter().map(on_one_line).collect();
    let attempts = rows.iter().zip(&grids).filter(|(_, grid)| grid.is_some());
    let widths: Vec<_> = attempts.map(|(row, _)| row.width()).collect();
    let width = usual_width(widths.iter().copied());
    let good = grids
        .iter()
        .filter(|grid| matches!(grid, Some(Ok(_))))
        .count();

    // About as many lines as labels make one large grid, even if a row of it reads as a small one.
    let is_one_grid = widths.len() * 2 > width && widths.len() <= width + 1;
    let is_list = match widths.len() {
        0 => false,
        attempts if attempts == good => true,
        1 => faulty_grid(rows).is_none(),
        _ if is_one_grid && rows.len().abs_diff(width) <= 1 => false,
        attempts => good * 2 >= attempts || (width > *Puzzle::SIZES.end() && !is_one_grid),
    };
    let parts = rows.iter().zip(grids).map(|(row, grid)| match grid {
        Some(grid) => Part::Grid(row.line, grid),
        None => Part::Heading(row),
    });
    is_list.then(|| parts.collect())
}

/// The line as a whole grid, unless it does not look like an attempt at one.
fn on_one_line(row: &Row) -> Option<Result<Puzzle, Cause>> {
    if let Some(puzzle) = rows_side_by_side(row) {
        return Some(Ok(puzzle));
    }
    if row.width() < SHORTEST_FLAT {
        return None;
    }
    let Texture {
        squares,
        variety,
        repeats,
    } = Texture::of(&[&row.labels]);
    if variety > squares.isqrt() * 2 + 1 {
        return None;
    }
    let grid = labels::from_flat(&row.labels);
    let has_regions = repeats * 4 >= squares;
    let nearly_fits = side(squares).is_some_and(|side| variety <= side + 1);
    (grid.is_ok() || ((has_regions || nearly_fits) && !is_code(row))).then_some(grid)
}

/// Whether the line is an import, or has the punctuation of a statement, a call or a banner.
fn is_code(row: &Row) -> bool {
    let is_call = row.text.contains('(') && !row.text.contains("rgb");
    let is_import = row.labels.iter().any(|label| label == "import");
    is_call
        || is_import
        || row.text.contains(['=', '{', '\\'])
        || row.text.starts_with(['*', '/', '<'])
}

/// Reads `ABCC/AACC/AADC/DDDD`, with any punctuation or spaces between the rows.
fn rows_side_by_side(row: &Row) -> Option<Puzzle> {
    let between = |c: char| c.is_whitespace() || "/-,;|".contains(c);
    let words: Vec<_> = row
        .text
        .split(between)
        .filter(|word| !word.is_empty())
        .collect();
    if !Puzzle::SIZES.contains(&words.len()) {
        return None;
    }
    let cut = |word: &&str| word.graphemes(true).map(str::to_owned).collect();
    let rows: Vec<Vec<String>> = words.iter().map(cut).collect();
    // `pink pink pink pink` would pass for a grid of four stripes.
    let is_repeated_word = words.iter().all(|word| *word == words[0]);
    let puzzle = labels::from_rows(&rows);
    puzzle.ok().filter(|_| !is_repeated_word)
}

/// The lines that were meant as a grid, if any were.
fn faulty_grid(rows: &[Row]) -> Option<Range<usize>> {
    let Range { mut start, mut end } = likely_rows(rows)?;
    let width = usual_width(rows[start..end].iter().map(Row::width));
    // Each test costs as much as the grid is large, and no grid is missing more rows than this.
    for _ in 0..*Puzzle::SIZES.end() {
        let grid: Vec<_> = rows[start..end].iter().collect();
        let belongs =
            |row: &Row| row.continues(&grid) || (grid.len() < width && row.is_stub_of(&grid));
        if rows[..start].last().is_some_and(belongs) {
            start -= 1;
        } else if rows.get(end).is_some_and(belongs) {
            end += 1;
        } else {
            break;
        }
    }
    is_grid_like(&rows[start..end]).then_some(start..end)
}

/// Lines of code are often alike from one to the next, but have no runs of one label within them.
fn is_grid_like(rows: &[Row]) -> bool {
    let Texture {
        squares,
        variety,
        repeats,
    } = Texture::of(&table(rows));
    let (height, width) = (rows.len(), usual_width(rows.iter().map(Row::width)));
    let side = height.max(width);
    let has_runs = repeats * 4 >= squares && variety <= side * 3;
    // Regions may be scattered, and then their labels are few or short.
    let is_short = |label: &String| label.len() == 1 && !label.contains(char::is_lowercase);
    let is_scattered = height.min(width) >= 3
        && height.abs_diff(width) <= 1
        && rows.iter().any(|row| row.labels != rows[0].labels)
        && (variety <= side + 1 || rows.iter().flat_map(|row| &row.labels).all(is_short));
    (has_runs || is_scattered) && rows.iter().filter(|row| is_code(row)).count() * 2 < height
}

/// The lines from the first to the last that are clearly rows.
fn likely_rows(rows: &[Row]) -> Option<Range<usize>> {
    let width = usual_width(rows.iter().map(Row::width));
    let lines_where = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..rows.len()).filter(|&index| test(index)).collect()
    };
    let span = |lines: &[usize]| Some(*lines.first()?..lines.last()? + 1);
    let by_content = lines_where(&|index| has_regions(rows, index));
    let by_width = lines_where(&|index| rows[index].width() == width);

    // Regions may be scattered, and then only the shape shows. But a title can be as wide as a
    // row, so the content has the last word when there are lines to spare.
    let is_square = width >= 3 && by_width.len() >= 3 && by_width.len().abs_diff(width) <= 1;
    let by_width = span(&by_width).filter(|_| is_square);
    match (span(&by_content).filter(|lines| lines.len() >= 2), by_width) {
        (Some(content), Some(shape)) => {
            let both = content.start.min(shape.start)..content.end.max(shape.end);
            Some(if both.len() <= width { both } else { content })
        }
        (content, shape) => content.or(shape),
    }
}

/// Whether most labels of a line are the same as one beside, above or below them.
fn has_regions(rows: &[Row], index: usize) -> bool {
    let row = &rows[index];
    let label_at = |row: usize, column: usize| rows.get(row)?.labels.get(column);
    let has_twin = |&column: &usize| {
        let (above, left) = (index.wrapping_sub(1), column.wrapping_sub(1));
        let around = [
            (above, column),
            (index + 1, column),
            (index, left),
            (index, column + 1),
        ];
        around
            .iter()
            .any(|&(r, c)| label_at(r, c) == label_at(index, column))
    };
    let twins = (0..row.width()).filter(has_twin).count();
    row.width() >= 2 && row.size_line().is_none() && twins * 3 > row.width() * 2
}
