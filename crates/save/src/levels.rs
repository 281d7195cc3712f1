//! The tables of levels, chapters and lessons. Each is solved only when it is first asked for, so
//! that a thousand levels add little to a node's start.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use meowdoku_core::{Hint, Puzzle, full_hint};

use crate::{
    Marks,
    parts::{Layout, Step},
    wire::{Chapter, ChapterList, Lesson, Origin, PuzzleId},
    work::board,
};

/// The fewest steps in a lesson. It goes on until one places a cat.
const LESSON_STEPS: usize = 2;

/// The numbered levels. By default there are none.
#[derive(Debug, Default)]
pub struct Levels {
    list: ChapterList,
    /// One for each chapter.
    lessons: Vec<(Puzzle, Marks, OnceLock<Option<Lesson>>)>,
    levels: Vec<(Puzzle, OnceLock<Option<Arc<Layout>>>)>,
    numbers: HashMap<PuzzleId, u16>,
}

/// A table is not as `docs/levels.md` describes it.
#[derive(Debug, thiserror::Error)]
#[error("the table of {0} is wrong at line {1}")]
pub struct BadLevelTable(&'static str, usize);

impl Levels {
    /// Reads the three tables.
    pub fn parse(chapters: &str, lessons: &str, levels: &str) -> Result<Self, BadLevelTable> {
        let mut all = Self::default();
        read("chapters", chapters, |fields| all.add_chapter(fields))?;
        read("lessons", lessons, |fields| all.add_lesson(fields))?;
        read("levels", levels, |fields| all.add_level(fields))?;
        let planned = all.list.chapters.last().map_or(0, |chapter| chapter.last);
        if all.levels.len() < planned.into() {
            return Err(BadLevelTable("levels", levels.lines().count() + 1));
        }
        Ok(all)
    }

    fn add_chapter(&mut self, fields: &[&str]) -> Option<()> {
        let &[key, technique, _, last, ..] = fields else {
            return None;
        };
        let chapters = &mut self.list.chapters;
        let first = chapters
            .last()
            .map_or(0, |before| before.last)
            .checked_add(1)?;
        chapters.push(Chapter {
            key: key.to_owned(),
            technique: serde_json::from_value(technique.into()).ok()?,
            first,
            last: last.parse().ok().filter(|&last| last >= first)?,
            hard: Vec::new(),
        });
        Some(())
    }

    fn add_lesson(&mut self, fields: &[&str]) -> Option<()> {
        let &[key, marks, rows] = fields else {
            return None;
        };
        let (puzzle, marks) = (puzzle_of(rows)?, Marks::try_from(marks.to_owned()).ok()?);
        let chapter = self.list.chapters.get(self.lessons.len())?;
        (chapter.key == key && marks.fits(puzzle.size()))
            .then(|| self.lessons.push((puzzle, marks, OnceLock::new())))
    }

    fn add_level(&mut self, fields: &[&str]) -> Option<()> {
        let &[number, _, _, mark, rows] = fields else {
            return None;
        };
        let is_next = |&number: &u16| usize::from(number) == self.levels.len() + 1;
        let (number, puzzle) = (number.parse().ok().filter(is_next)?, puzzle_of(rows)?);
        let chapter = self.list.chapters.iter_mut().find(|it| number <= it.last)?;
        chapter.hard.extend((mark == "hard").then_some(number));
        self.numbers.insert(PuzzleId::of(&puzzle), number);
        self.levels.push((puzzle, OnceLock::new()));
        Some(())
    }

    /// The chapters, in order.
    pub fn list(&self) -> &ChapterList {
        &self.list
    }

    /// The number of the last level.
    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// The level with this number, counting from 1.
    pub fn level(&self, number: u16) -> Option<&Arc<Layout>> {
        let (puzzle, layout) = self.levels.get(usize::from(number).checked_sub(1)?)?;
        let admit = || Layout::new(puzzle.clone(), None, Origin::Level { number }).ok();
        layout.get_or_init(|| admit().map(Arc::new)).as_ref()
    }

    pub(crate) fn with_id(&self, id: PuzzleId) -> Option<&Arc<Layout>> {
        self.level(*self.numbers.get(&id)?)
    }

    /// The lesson of the chapter with this key.
    pub fn lesson(&self, key: &str) -> Option<&Lesson> {
        let at = self.list.chapters.iter().position(|it| it.key == key)?;
        let (puzzle, marks, lesson) = self.lessons.get(at)?;
        lesson.get_or_init(|| lesson_on(puzzle, marks)).as_ref()
    }
}

fn lesson_on(puzzle: &Puzzle, marks: &Marks) -> Option<Lesson> {
    let layout = Layout::new(puzzle.clone(), None, Origin::Custom).ok()?;
    let (mut board, mut steps) = (board(&layout, marks), Vec::new());
    while let Hint::Step(step) = full_hint(&board, &layout.solution, false) {
        board.apply(&step);
        let places = !step.cats.is_empty();
        steps.push(Step::from(step).into());
        if places && steps.len() >= LESSON_STEPS {
            break;
        }
    }
    Some(Lesson {
        puzzle: layout.info(),
        marks: marks.clone(),
        steps,
    })
}

/// Hands `add` the fields of each line that is no comment, until it refuses one.
fn read(
    name: &'static str,
    table: &str,
    mut add: impl FnMut(&[&str]) -> Option<()>,
) -> Result<(), BadLevelTable> {
    let mut lines = (1..)
        .zip(table.lines())
        .filter(|(_, line)| !line.starts_with('#'));
    lines.try_for_each(|(number, line)| {
        add(&line.split('\t').collect::<Vec<_>>()).ok_or(BadLevelTable(name, number))
    })
}

fn puzzle_of(rows: &str) -> Option<Puzzle> {
    Puzzle::from_rows(&rows.split('/').collect::<Vec<_>>()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_that_is_out_of_order_or_missing_is_refused_by_line() {
        let refusal = |levels: &[u16]| {
            let line = |number| format!("{number}\tsingle\t12\t-\tABCC/AACC/AADC/DDDD\n");
            let levels: String = levels.iter().map(line).collect();
            let parsed = Levels::parse("single\tsingle\t1\t3", "", &levels);
            parsed.err().map(|error| error.to_string())
        };
        assert_eq!(refusal(&[1, 2, 3]), None);
        for (levels, line) in [(&[1, 3][..], 2), (&[1, 2], 3), (&[1, 2, 3, 4], 4)] {
            let expected = format!("the table of levels is wrong at line {line}");
            assert_eq!(refusal(levels), Some(expected));
        }
    }
}
