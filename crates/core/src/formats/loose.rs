//! Makes sense of the lines that are not part of any good grid.
//!
//! They may be headings, grids written on one line each, or a grid with a fault. A fault must be
//! reported and a heading must not, so this is where the two are told apart: in a grid most
//! squares have the same label as a neighbour, and in prose hardly any do.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::error::Cause;
use super::labels::{self, side, usual_width};
use super::row::Row;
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
    if let Some(parts) = as_list(rows) {
        return parts;
    }
    let Some(range) = faulty_grid(rows) else {
        return rows.iter().map(Part::Heading).collect();
    };
    let grid: Vec<_> = rows[range.clone()]
        .iter()
        .map(|row| &row.labels[..])
        .collect();
    let mut parts: Vec<_> = rows[..range.start].iter().map(Part::Heading).collect();
    parts.push(Part::Grid(rows[range.start].line, labels::from_rows(&grid)));
    parts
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
    let few_labels = row.variety() <= row.width().isqrt() * 2 + 1;
    if row.width() < SHORTEST_FLAT || !few_labels {
        return None;
    }
    let grid = labels::from_flat(&row.labels);
    let repeats = row.labels.windows(2).filter(|pair| pair[0] == pair[1]);
    let has_regions = repeats.count() * 4 >= row.width();
    let nearly_fits = side(row.width()).is_some_and(|side| row.variety() <= side + 1);
    (grid.is_ok() || has_regions || nearly_fits).then_some(grid)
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
    let puzzle = labels::from_rows(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>());
    puzzle.ok().filter(|_| !is_repeated_word)
}

/// The lines that were meant as a grid, if any were.
fn faulty_grid(rows: &[Row]) -> Option<Range<usize>> {
    let Range { mut start, mut end } = likely_rows(rows)?;
    let grid: Vec<_> = rows[start..end].iter().collect();
    let width = usual_width(grid.iter().map(|row| row.width()));
    // Each test costs as much as the grid is large, and no grid is missing more rows than this.
    let reach = *Puzzle::SIZES.end();
    let belongs =
        |row: &&Row| row.continues(&grid) || (grid.len() < width && row.is_stub_of(&grid));
    start -= rows[..start]
        .iter()
        .rev()
        .take(reach)
        .take_while(belongs)
        .count();
    end += rows[end..].iter().take(reach).take_while(belongs).count();
    Some(start..end)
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
