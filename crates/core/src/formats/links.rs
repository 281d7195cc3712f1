//! Links that hold a puzzle: the game's own, `…#puzzle=ROW-ROW-…`, and those of puzz.link and
//! pzv.jp, `…?starbattle/WIDTH/HEIGHT/STARS/WALLS`.

use super::error::{Cause, check_size, check_stars};
use super::walls::{self, Alphabet, Edge};
use super::{labels, row};
use crate::Puzzle;

const FORMAT: &str = "link";
const BASE_32: Alphabet = Alphabet {
    format: FORMAT,
    digits: "0123456789abcdefghijklmnopqrstuv",
};

/// The puzzle of the link on this line, if there is one.
pub(super) fn read(line: &str) -> Option<Result<Puzzle, Cause>> {
    let around = |c: char| c.is_whitespace() || "<>()[]\"'`*,;".contains(c);
    line.split(around).find_map(|word| {
        let word = word.trim_end_matches(['.', '!', '/']);
        if let Some((_, rows)) = word.split_once("#puzzle=") {
            let rows = rows.split('&').next()?.split('-').map(row::labels);
            return Some(labels::from_rows(&rows.collect::<Vec<_>>()));
        }
        let (page, query) = word.split_once('?').unwrap_or(("", word));
        let is_site = page.contains("puzz.link/") || page.contains("pzv.jp/");
        // Options such as `type=player` may come first.
        let mut parts = query
            .split(['&', '#'])
            .map(|part| part.trim_start_matches("url="));
        let query = parts.find(|part| !part.contains('='))?;
        let is_link = is_site
            || query
                .split_once('/')
                .is_some_and(|(genre, _)| is_ours(genre));
        is_link.then(|| from_query(&query.replace("%2F", "/")))
    })
}

fn is_ours(genre: &str) -> bool {
    matches!(genre, "starbattle" | "starbattle_edit" | "starbattle_play")
}

fn from_query(query: &str) -> Result<Puzzle, Cause> {
    // `v:` says that the rules may be a variant, but not which.
    let mut fields = query.split('/').filter(|field| !field.starts_with("v:"));
    let genre = fields.next().unwrap_or_default();
    if !is_ours(genre) {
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
