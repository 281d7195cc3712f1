//! Draws a puzzle for a person: in colour on a terminal, and plainly in a pipe.
//!
//! The plain form is also a puzzle file, since all but the title and the letters is in comments.

use console::Style;
use meowdoku_core::formats::{self, Format};
use meowdoku_core::{Colour, Mark, Puzzle, Solution, Square, Step};

use crate::picture::Position;

/// How wide the lines of a legend may be.
const PAGE_WIDTH: usize = 76;

pub struct Drawing<'a> {
    /// Where the puzzle came from, and what is known of it.
    pub heading: String,
    pub title: Option<&'a str>,
    pub puzzle: &'a Puzzle,
    /// The solutions to show the cats of.
    pub solutions: &'a [Solution],
    /// The marks, for a puzzle from a picture.
    pub position: Option<&'a Position>,
    pub steps: Option<&'a [Step]>,
}

impl Drawing<'_> {
    /// The text for standard output, ending with an empty line.
    pub fn text(&self) -> anyhow::Result<String> {
        let lines = match console::colors_enabled() {
            true => self.in_colour(),
            false => self.plain()?,
        };
        Ok(lines.join("\n") + "\n\n")
    }

    fn plain(&self) -> anyhow::Result<Vec<String>> {
        let size = self.puzzle.size();
        let grid = formats::write(self.puzzle, self.title, Format::Grid)?;
        let mut lines = vec![format!("# {}", self.heading)];
        lines.extend(grid.lines().map(str::to_owned));
        let first_row = lines.len() - size;
        for solution in self.solutions {
            for (line, &cat) in lines[first_row..].iter_mut().zip(solution.columns()) {
                let cat = usize::from(cat);
                *line += &format!("  #{} @{}", " .".repeat(cat), " .".repeat(size - cat - 1));
            }
        }
        let notes = self.notes(|letter, colour| format!("{letter} {}", colour.name()));
        lines.extend(
            self.marks()
                .iter()
                .chain(&notes)
                .map(|note| format!("# {note}")),
        );
        Ok(lines)
    }

    fn in_colour(&self) -> Vec<String> {
        let title = self
            .title
            .map(|title| Style::new().bold().apply_to(title).to_string());
        let mut lines: Vec<_> = title.into_iter().chain([self.heading.clone()]).collect();
        if self.solutions.is_empty() {
            lines.extend(board(self.puzzle, None));
        }
        for solution in self.solutions {
            lines.extend(board(self.puzzle, Some(solution)));
        }
        lines.extend(self.marks());
        lines.extend(self.notes(|letter, colour| {
            let swatch = paint(colour).apply_to(format!(" {letter} "));
            format!("{swatch} {}", colour.name())
        }));
        lines
    }

    /// The marks that were read from a picture, if there are any.
    fn marks(&self) -> Vec<String> {
        let sign = |square| match self.position.map(|position| position.mark(square)) {
            Some(Mark::Cat) => "@",
            Some(Mark::Cross) => "x",
            _ => ".",
        };
        let signs: Vec<_> = self.puzzle.squares().map(sign).collect();
        if signs.iter().all(|&sign| sign == ".") {
            return Vec::new();
        }
        let rows = signs.chunks(self.puzzle.size()).map(|row| row.join(" "));
        ["Marks in the picture:".to_owned()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// The steps, under a legend, since they call regions by colour.
    fn notes(&self, key: impl Fn(char, Colour) -> String) -> Vec<String> {
        let Some(steps) = self.steps else {
            return Vec::new();
        };
        let keys: Vec<_> = ('A'..)
            .zip(self.puzzle.colours())
            .map(|(letter, colour)| key(letter, colour))
            .collect();
        let widest = keys
            .iter()
            .map(|key| console::measure_text_width(key) + 2)
            .max();
        let per_line = PAGE_WIDTH / widest.unwrap_or(PAGE_WIDTH);
        let mut lines: Vec<_> = keys.chunks(per_line).map(|keys| keys.join("  ")).collect();
        for (number, step) in (1..).zip(steps) {
            lines.push(format!("{number:>2}. {}: {}", step.technique, step.text));
            lines.extend(
                step.reason
                    .chain
                    .iter()
                    .map(|link| format!("      {}", link.text)),
            );
        }
        if steps.iter().map(|step| step.cats.len()).sum::<usize>() < self.puzzle.size() {
            lines.push("No further step was found.".to_owned());
        }
        lines
    }
}

/// The squares with their letters, so that colour is never the only cue, and numbered from 1.
fn board(puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<String> {
    let colours = puzzle.colours();
    let faint = |text: String| Style::new().dim().apply_to(text).to_string();
    let columns: String = (1..=puzzle.size())
        .map(|column| format!("{column:>2} "))
        .collect();
    let mut lines = vec![faint(format!("   {}", columns.trim_end()))];
    for (row, letters) in (0..).zip(puzzle.rows()) {
        let mut line = faint(format!("{:>2} ", row + 1));
        for (column, letter) in (0..).zip(letters.chars()) {
            let square = Square::new(row, column);
            let style = paint(colours[puzzle.region(square)]);
            let painted = match solution.is_some_and(|solution| solution.contains(square)) {
                true => style.reverse().bold().apply_to("^.^".to_owned()),
                false => style.apply_to(format!(" {letter} ")),
            };
            line += &painted.to_string();
        }
        lines.push(line);
    }
    lines
}

/// Black on the region's colour, or on the nearest of a lesser terminal's 6×6×6 cube.
fn paint(colour: Colour) -> Style {
    let black = Style::new().color256(16);
    let [red, green, blue] = colour.light();
    if console::true_colors_enabled() {
        return black.on_true_color(red, green, blue);
    }
    let level = |channel: u8| channel.saturating_sub(35) / 40;
    black.on_color256(16 + 36 * level(red) + 6 * level(green) + level(blue))
}
