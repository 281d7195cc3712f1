//! Adds the levels and lessons that `chapters.tsv` plans and the tables lack. It never changes a
//! line that is there.
//!
//! ```sh
//! cargo run --release -p meowdoku-core --example levels -- puzzles
//! ```

mod chapter;
mod pool;

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::{Read, Write};
use std::path::PathBuf;

use meowdoku_core::{Board, Mark, Puzzle};

use crate::chapter::Chapter;
use crate::pool::Pool;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: levels FOLDER")?);
    let open = |name: &str| -> Outcome<_> {
        let mut options = OpenOptions::new();
        let options = options.read(true).append(true).create(true);
        let (mut file, mut text) = (options.open(folder.join(name))?, String::new());
        file.read_to_string(&mut text)?;
        Ok((file, text))
    };
    let chapters = Chapter::read_all(&fs::read_to_string(folder.join("chapters.tsv"))?)?;
    let dailies = fs::read_to_string(folder.join("daily.tsv"))?;
    let (mut levels_file, levels) = open("levels.tsv")?;
    let (mut lessons_file, lessons) = open("lessons.tsv")?;

    let lines = dailies.lines().chain(levels.lines()).chain(lessons.lines());
    let layouts = lines.filter_map(|line| line.rsplit('\t').next());
    let used = layouts.map(|rows| Puzzle::from_rows(&rows.split('/').collect::<Vec<_>>()));
    let mut pool = Pool::generate(used.collect::<Result<Vec<_>, _>>()?);

    for chapter in &chapters[lessons.lines().count()..] {
        let (puzzle, marks) = pool.take_lesson(chapter).ok_or("no board fits a lesson")?;
        let marks = picture(&Board::with_marks(&puzzle, marks)?);
        let rows = puzzle.rows().join("/");
        writeln!(lessons_file, "{}\t{marks}\t{rows}", chapter.key)?;
    }
    let mut sizes = [0; 2];
    for chapter in &chapters {
        for number in chapter.levels().filter(|&it| it > levels.lines().count()) {
            let slot = chapter.slot(number);
            let (puzzle, effort) = pool.take(chapter, &slot, sizes).ok_or("no board fits")?;
            sizes = [sizes[1], puzzle.size()];
            let mark = if slot.hard { "hard" } else { "-" };
            let (technique, score, rows) =
                (effort.technique, effort.score, puzzle.rows().join("/"));
            writeln!(
                levels_file,
                "{number}\t{technique}\t{score}\t{mark}\t{rows}"
            )?;
        }
    }
    Ok(())
}

fn picture(board: &Board) -> String {
    let sign = |mark: &Mark| match mark {
        Mark::Empty => '.',
        Mark::Cross => 'x',
        Mark::Cat => 'c',
    };
    board.marks().iter().map(sign).collect()
}
