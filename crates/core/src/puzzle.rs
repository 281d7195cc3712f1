//! A layout of regions, validated once so that nothing downstream has to check it.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::{Square, Unit};

/// The longest side of any puzzle: one region for each letter.
pub(crate) const MAX_SIZE: usize = 26;

/// An N×N layout of N regions.
///
/// Regions are numbered in order of first appearance, so two puzzles with the same layout are
/// equal whatever labels they were written with. A puzzle need not be connected or have a
/// solution: see [`is_connected`](Self::is_connected) and [`solve`](crate::solve). Clones share
/// the layout.
///
/// ```
/// use meowdoku_core::{Puzzle, Square};
///
/// let puzzle = Puzzle::from_rows(&[
///     "1722",
///     "1122",
///     "1132",
///     "3333",
/// ])?;
/// assert_eq!(puzzle.rows(), ["ABCC", "AACC", "AADC", "DDDD"]);
/// assert_eq!(puzzle.region(Square::new(0, 1)), 1);
/// # Ok::<(), meowdoku_core::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    size: u8,
    /// Row by row. Every number below `size` appears, and first appears after the one before it.
    regions: Arc<[u8]>,
}

/// Why a layout is not a puzzle. Fields count from 0; messages count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The side is outside [`Puzzle::SIZES`].
    #[error("size {size} is outside the size limits of 4 to {MAX_SIZE}")]
    #[non_exhaustive]
    Size {
        /// The side that was given.
        size: usize,
    },
    /// A row's length is not the number of rows.
    #[error("row {} has {found} squares, but a puzzle of {size} rows needs {size}", row + 1)]
    #[non_exhaustive]
    RowLength {
        /// The first such row.
        row: usize,
        /// Its length.
        found: usize,
        /// The number of rows.
        size: usize,
    },
    /// The list of squares does not fill the board exactly.
    #[error("{found} squares were given, but a {size}×{size} puzzle has {}", size * size)]
    #[non_exhaustive]
    SquareCount {
        /// The number of squares given.
        found: usize,
        /// The side of the board.
        size: usize,
    },
    /// A square is written as `.`.
    #[error("{square} is in no region")]
    #[non_exhaustive]
    NoRegion {
        /// The first such square.
        square: Square,
    },
    /// There are not as many regions as rows.
    #[error("there are {found} regions, but a {size}×{size} puzzle needs {size}")]
    #[non_exhaustive]
    RegionCount {
        /// The number of different labels.
        found: usize,
        /// The side of the board.
        size: usize,
    },
}

impl Puzzle {
    /// The sides that a puzzle may have.
    pub const SIZES: RangeInclusive<usize> = 4..=MAX_SIZE;

    /// Reads one string for each row, in which each character is the label of a region.
    ///
    /// # Errors
    /// If the rows do not form a square of a size in [`SIZES`](Self::SIZES), hold a `.`, or do
    /// not use exactly as many labels as there are rows.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, PuzzleError> {
        let size = checked_size(rows.len())?;
        let mut labels = Vec::with_capacity(size * size);
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let found = text.chars().count();
            if found != size {
                return Err(PuzzleError::RowLength { row, found, size });
            }
            if let Some(column) = text.chars().position(|label| label == '.') {
                let square = Square::new(row as u8, column as u8);
                return Err(PuzzleError::NoRegion { square });
            }
            labels.extend(text.chars());
        }
        Self::from_labels(size, &labels)
    }

    /// Takes the region of each square, row by row. Any `size` different numbers will do.
    ///
    /// # Errors
    /// If `size` is outside [`SIZES`](Self::SIZES), or the number of squares or regions is wrong.
    pub fn from_regions(size: usize, regions: &[u8]) -> Result<Self, PuzzleError> {
        let found = regions.len();
        if found != checked_size(size)? * size {
            return Err(PuzzleError::SquareCount { found, size });
        }
        Self::from_labels(size, regions)
    }

    fn from_labels<L: Copy + Eq>(size: usize, labels: &[L]) -> Result<Self, PuzzleError> {
        let mut seen = Vec::with_capacity(size);
        let number = |label: &L| {
            seen.iter()
                .position(|known| known == label)
                .unwrap_or_else(|| {
                    seen.push(*label);
                    seen.len() - 1
                }) as u8
        };
        let regions = labels.iter().map(number).collect();
        match seen.len() {
            found if found == size => Ok(Self {
                size: size as u8,
                regions,
            }),
            found => Err(PuzzleError::RegionCount { found, size }),
        }
    }

    /// The number of rows, which is also the number of columns, regions and cats.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Whether the square is on the board.
    pub fn contains(&self, square: Square) -> bool {
        square.row < self.size && square.column < self.size
    }

    /// The region that the square lies in.
    ///
    /// # Panics
    /// If the square is not on the board.
    pub fn region(&self, square: Square) -> usize {
        self.regions[self.index(square)].into()
    }

    /// The layout, with the regions lettered from `A` in order of first appearance.
    pub fn rows(&self) -> Vec<String> {
        let letters = |row: &[u8]| row.iter().map(|region| char::from(b'A' + region)).collect();
        self.regions.chunks(self.size()).map(letters).collect()
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Square::new(row, column)))
    }

    /// Whether each region is one piece, joined by the sides of its squares.
    pub fn is_connected(&self) -> bool {
        let mut seen = vec![false; self.regions.len()];
        let mut pieces = 0;
        for start in 0..seen.len() {
            if seen[start] {
                continue;
            }
            pieces += 1;
            let mut pending = vec![start];
            while let Some(index) = pending.pop() {
                if self.regions[index] == self.regions[start] && !seen[index] {
                    seen[index] = true;
                    pending.extend(beside(self.size(), index));
                }
            }
        }
        pieces == self.size()
    }

    /// The layout turned or mirrored in one of a square's eight ways, chosen by the low three bits
    /// of `way`. Way 0 leaves it as it is.
    pub fn turned(&self, way: usize) -> Self {
        let last = self.size - 1;
        let region = |Square { row, column }| {
            let (row, column) = if way & 1 == 0 {
                (row, column)
            } else {
                (column, row)
            };
            let row = if way & 2 == 0 { row } else { last - row };
            let column = if way & 4 == 0 { column } else { last - column };
            self.regions[self.index(Square::new(row, column))]
        };
        let regions: Vec<u8> = self.squares().map(region).collect();
        Self::from_labels(self.size(), &regions).expect("a symmetry keeps every region")
    }

    /// A name for this layout that never changes between releases: the first 16 hex digits of
    /// the SHA-256 of [`rows`](Self::rows) joined by `/`.
    pub fn id(&self) -> String {
        let digest = Sha256::digest(self.rows().join("/"));
        digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// The region of each square, in reading order.
    pub(crate) fn regions(&self) -> &[u8] {
        &self.regions
    }

    /// The square's place in reading order.
    pub(crate) fn index(&self, square: Square) -> usize {
        assert!(self.contains(square), "{square} is not on the board");
        usize::from(square.row) * self.size() + usize::from(square.column)
    }

    /// The square's row, column and region.
    pub(crate) fn units(&self, square: Square) -> [Unit; 3] {
        let region = self.regions[self.index(square)];
        [
            Unit::Row(square.row),
            Unit::Column(square.column),
            Unit::Region(region),
        ]
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({})", self.rows().join("/"))
    }
}

fn checked_size(size: usize) -> Result<usize, PuzzleError> {
    match Puzzle::SIZES.contains(&size) {
        true => Ok(size),
        false => Err(PuzzleError::Size { size }),
    }
}

/// The squares that share a side with this one, all by their places in reading order.
pub(crate) fn beside(size: usize, index: usize) -> impl Iterator<Item = usize> + Clone {
    let column = index % size;
    [
        index.checked_sub(size),
        (column > 0).then(|| index - 1),
        (column + 1 < size).then_some(index + 1),
        (index + size < size * size).then_some(index + size),
    ]
    .into_iter()
    .flatten()
}
