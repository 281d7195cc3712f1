//! The puzzles that a node offers to everyone.

use std::sync::{Arc, OnceLock};

use meowdoku_core::{Grade, Puzzle, formats};

use crate::{
    daily::Dailies,
    levels::Levels,
    parts::Layout,
    wire::{GradeSizes, Origin, PuzzleId, PuzzleList},
};

/// The built-in puzzles, the host's own, the dailies and the levels.
#[derive(Debug)]
pub struct Catalog {
    /// Never empty: a new save opens the first.
    listed: Vec<Arc<Layout>>,
    dailies: Dailies,
    levels: Levels,
    list: OnceLock<PuzzleList>,
}

/// A puzzle file's name and bytes.
pub type PuzzleFile = (String, Vec<u8>);

/// A file that holds no puzzle, or one that cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct BadPuzzleFile {
    file: String,
    cause: String,
}

impl Catalog {
    /// Lists the puzzles in the order of their files. One that is listed already is left out.
    ///
    /// # Panics
    /// If there is no file at all.
    pub fn new(
        built_in: &[PuzzleFile],
        hosts: &[PuzzleFile],
        dailies: Dailies,
    ) -> Result<Self, BadPuzzleFile> {
        let mut catalog = Self {
            listed: Vec::new(),
            dailies,
            levels: Levels::default(),
            list: OnceLock::new(),
        };
        for file in built_in {
            let text = String::from_utf8_lossy(&file.1);
            let lesson = text
                .lines()
                .find_map(|line| line.strip_prefix("# lesson: "));
            let origin = lesson.map_or(Origin::Practice, |key| Origin::Teaching {
                lesson: key.to_owned(),
            });
            catalog.add(file, &origin)?;
        }
        for file in hosts {
            catalog.add(file, &Origin::Host)?;
        }
        assert!(!catalog.listed.is_empty(), "a catalog needs a puzzle");
        Ok(catalog)
    }

    fn add(&mut self, (file, bytes): &PuzzleFile, origin: &Origin) -> Result<(), BadPuzzleFile> {
        for (index, entry) in formats::read(bytes.as_slice()).enumerate() {
            let refuse = |cause: &dyn std::error::Error| BadPuzzleFile {
                file: file.clone(),
                cause: if index == 0 {
                    cause.to_string()
                } else {
                    format!("puzzle {}: {cause}", index + 1)
                },
            };
            let entry = entry.map_err(|error| refuse(&error))?;
            let layout = Layout::new(entry.puzzle, entry.title, origin.clone())
                .map_err(|error| refuse(&error))?;
            if self.listed(layout.id).is_none() {
                self.listed.push(Arc::new(layout));
            }
        }
        Ok(())
    }

    /// Adds the levels. A host's puzzle that is one of them stays the level that it is.
    #[must_use]
    pub fn with_levels(mut self, levels: Levels) -> Self {
        for layout in &mut self.listed {
            if let Some(level) = levels.with_id(layout.id) {
                *layout = Arc::clone(level);
            }
        }
        Self { levels, ..self }
    }

    /// The numbered levels.
    pub fn levels(&self) -> &Levels {
        &self.levels
    }

    /// The daily puzzles.
    pub fn dailies(&self) -> &Dailies {
        &self.dailies
    }

    /// The list that pages show.
    pub fn list(&self) -> &PuzzleList {
        let sizes = |grade: Grade| GradeSizes {
            grade,
            min: *grade.sizes().start(),
            max: *grade.sizes().end(),
        };
        self.list.get_or_init(|| PuzzleList {
            puzzles: self.listed.iter().map(|layout| layout.info()).collect(),
            grades: Grade::ALL.map(sizes).to_vec(),
            first_daily: self.dailies.first(),
        })
    }

    /// The listed puzzle or the level with this id.
    pub fn listed(&self, id: PuzzleId) -> Option<&Arc<Layout>> {
        let listed = self.listed.iter().find(|layout| layout.id == id);
        listed.or_else(|| self.levels.with_id(id))
    }

    pub(crate) fn first(&self) -> &Arc<Layout> {
        &self.listed[0]
    }

    /// The origin of an unlisted puzzle. A daily is one however it arrives, and nothing else is.
    /// Only the server makes a race.
    pub fn origin_of(&self, puzzle: &Puzzle, claimed: &Origin) -> Origin {
        match (self.dailies.date_of(PuzzleId::of(puzzle)), claimed) {
            (Some(date), _) => Origin::Daily { date },
            (None, Origin::Daily { date }) if self.dailies.on(*date).as_ref() == Some(puzzle) => {
                claimed.clone()
            }
            (None, Origin::Generated) => Origin::Generated,
            (None, _) => Origin::Custom,
        }
    }
}
