//! What the lines above a puzzle say about it: its title, its size and its number of stars.

use super::error::{Cause, check_stars};
use super::row::Row;
use crate::Puzzle;

/// How many lines above a puzzle a passing mention such as `2 stars` may stand.
const MENTION_REACH: usize = 4;

/// What the lines since the last puzzle say about the next one.
#[derive(Default)]
pub(super) struct Heading {
    pub title: Option<String>,
    /// Whether a line says that an answer comes next.
    pub announces_answer: bool,
    size: Option<usize>,
    /// The number of stars, and the last line on which a puzzle that it speaks of may start.
    stars: Option<(usize, usize)>,
    /// The last two numbers that stood on size lines.
    numbers: [usize; 2],
}

impl Heading {
    pub fn note_row(&mut self, row: &Row) {
        self.note_text(row.line, &row.text);
        let is_first_word = |word: &&str| {
            row.text
                .get(..word.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        // A line that gives the answer itself, such as `answer: 1 3 0 2`, announces none.
        self.announces_answer =
            ["solution", "solved", "answer"].iter().any(is_first_word) && row.text.len() <= 12;
        let numbers = row.size_line().unwrap_or_default();
        // One number alone could as well be the puzzle's number in a book.
        if let [rows, columns, ref stars @ ..] = numbers[..]
            && rows == columns
        {
            self.size = Some(rows);
            self.stars = stars.first().map(|&it| (it, usize::MAX)).or(self.stars);
        }
        for number in numbers {
            self.numbers = [self.numbers[1], number];
        }
    }

    /// Notes a number of stars that is given in words, in a title, a comment or code.
    pub fn note_text(&mut self, line: usize, text: &str) {
        let set = set_stars(text).map(|stars| (stars, usize::MAX));
        let mentioned = || Some((mentioned_stars(text)?, line + MENTION_REACH));
        self.stars = set.or_else(mentioned).or(self.stars);
    }

    /// Forgets all but the stars, since the lines above a literal are code.
    pub fn keep_only_stars(&mut self) {
        *self = Self {
            stars: self.stars,
            ..Self::default()
        };
    }

    pub fn check(&self, line: usize, puzzle: &Puzzle) -> Result<(), Cause> {
        let size = puzzle.size();
        match (self.stars, self.numbers) {
            (Some((stars, last_line)), _) if line <= last_line => check_stars(stars)?,
            (_, [stated, stars]) if stated == size && (2..=3.max(size / 4)).contains(&stars) => {
                check_stars(stars)?;
            }
            _ => {}
        }
        match self.size {
            Some(stated) if stated != size => Err(Cause::StatedSize { stated, size }),
            _ => Ok(()),
        }
    }
}

/// Whether a key or a variable of this name holds the number of stars in a row.
pub(super) fn names_stars(name: &str) -> bool {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let name: String = letters.map(|c| c.to_ascii_lowercase()).collect();
    let names = ["stars", "starcount", "starscount", "numstars", "nstars"];
    names.contains(&name.as_str()) || name.starts_with("starsper")
}

/// The number of stars that the text states in any way.
pub(super) fn stated_stars(text: &str) -> Option<usize> {
    set_stars(text).or_else(|| mentioned_stars(text))
}

/// Reads `stars: 2`, `int starCount = 2;` and `Stars per row 2`.
fn set_stars(text: &str) -> Option<usize> {
    let words = words_about_stars(text)?;
    (1..words.len()).find_map(|index| {
        let stars = count(&words[index])?;
        let mut names = (index.saturating_sub(3)..index).map(|first| words[first..index].concat());
        let is_name = |name: String| !name.contains(char::is_numeric) && names_stars(&name);
        // In `2 stars, 5 minutes` the number that counts comes first.
        let is_counted =
            index >= 2 && count(&words[index - 2]).is_some() && !text.contains([':', '=']);
        (names.any(is_name) && !is_counted).then_some(stars)
    })
}

/// Reads `2 stars`, `two-star` and `2★`.
fn mentioned_stars(text: &str) -> Option<usize> {
    let words = words_about_stars(text)?;
    let mut pairs = words.windows(2);
    pairs.find_map(|pair| count(&pair[0]).filter(|_| matches!(&pair[1][..], "star" | "stars")))
}

/// The words in lower case, unless they do not speak of stars, or award them, or compare them.
fn words_about_stars(text: &str) -> Option<Vec<String>> {
    let text = text.to_lowercase().replace("star battle", "starbattle");
    let text = text.replace('★', " star ");
    let other_senses = ["difficult", "rating", "rated", "==", "!=", "<", ">"];
    let is_about = text.contains("star") && !other_senses.iter().any(|word| text.contains(word));
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty()).map(str::to_owned);
    is_about.then(|| words.collect())
}

/// A number of stars that some board has room for.
fn count(word: &str) -> Option<usize> {
    let spelled = ["one", "two", "three"].iter().position(|&it| it == word);
    let number = spelled.map(|index| index + 1).or(word.parse().ok())?;
    (1..=Puzzle::SIZES.end() / 4)
        .contains(&number)
        .then_some(number)
}
