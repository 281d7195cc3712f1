//! Addresses of puzz.link and pzv.jp: `…?starbattle/WIDTH/HEIGHT/STARS/WALLS`.

use super::error::{Cause, check_size, check_stars};
use super::walls::{self, Alphabet, Edge};
use crate::Puzzle;

const FORMAT: &str = "link";
const BASE_32: Alphabet = Alphabet {
    format: FORMAT,
    digits: "0123456789abcdefghijklmnopqrstuv",
};

/// The query of the puzzle link on this line, if there is one.
pub(super) fn find(line: &str) -> Option<&str> {
    let around = |c: char| c.is_whitespace() || "<>()[]\"'`*,;".contains(c);
    line.split(around).find_map(|word| {
        let (page, query) = word.split_once('?').unwrap_or(("", word));
        let is_site = page.contains("puzz.link/") || page.contains("pzv.jp/");
        let query = query
            .split(['&', '#'])
            .next()?
            .trim_end_matches(['.', '!', '/']);
        (is_site || query.starts_with("starbattle/")).then_some(query)
    })
}

pub(super) fn read(query: &str) -> Result<Puzzle, Cause> {
    let mut fields = query.splitn(5, '/');
    let genre = fields.next().unwrap_or_default();
    if !matches!(genre, "starbattle" | "starbattle_edit") {
        return Err(Cause::other_genre(genre));
    }
    let mut number = |field| {
        let number = fields.next().and_then(|text| text.parse().ok());
        number.ok_or(Cause::Field {
            format: FORMAT,
            field,
        })
    };
    let (columns, rows, stars) = (
        number("width")?,
        number("height")?,
        number("number of stars")?,
    );
    check_stars(stars)?;
    let size = check_size(rows, columns)?;

    // Each of the two lists of walls is padded to whole characters.
    let characters = (size * (size - 1)).div_ceil(BASE_32.width());
    let bits = BASE_32.decode(fields.next().unwrap_or_default(), characters * 2)?;
    let lists = edges(size).into_iter().zip(bits.chunks(bits.len() / 2));
    walls::enclose(
        size,
        lists.flat_map(|(edges, bits)| edges.into_iter().zip(bits.iter().copied())),
    )
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let [first, second] = edges(size).map(|edges| {
        let bits: Vec<_> = edges
            .into_iter()
            .map(|edge| walls::is_wall(puzzle, edge))
            .collect();
        BASE_32.encode(&bits)
    });
    format!("https://puzz.link/p?starbattle/{size}/{size}/1/{first}{second}\n")
}

fn edges(size: usize) -> [Vec<Edge>; 2] {
    [walls::side_by_side(size), walls::stacked(size)]
}
