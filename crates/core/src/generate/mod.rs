//! Makes puzzles that are connected, have one solution and need no guessing.
//!
//! A draft starts as one square on each cat, which trivially has one solution, and only ever takes
//! squares that keep it so. Shapes are stamped first, strokes fill the rest, and grading is last.

mod draft;
mod grow;
mod motif;
mod random;

use self::draft::Draft;
use self::grow::Grower;
use self::random::Random;
use crate::bits::{Bits, with_words};
use crate::{Grade, Puzzle, Technique, walk};

/// The drafts that one puzzle may take.
const ATTEMPTS: usize = 20_000;
/// The chance that a draft repeats a shape.
const MOTIF_PERCENT: usize = 85;

/// The tries, for each row, at making a finished draft hard enough for its grade.
const HARDENINGS_PER_ROW: usize = 8;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is outside [`Grade::sizes`].
    #[error("{} come in sizes {least} to {most}, not {size}", kind(*grade))]
    #[non_exhaustive]
    Size {
        /// The size asked for.
        size: usize,
        /// The grade asked for.
        grade: Option<Grade>,
        /// The smallest size of that grade.
        least: usize,
        /// The largest size of that grade.
        most: usize,
    },
    /// The work budget ran out. Another seed will do.
    #[error("no puzzle was found within the work budget; try another seed")]
    GaveUp,
}

fn kind(grade: Option<Grade>) -> String {
    grade.map_or("generated puzzles".to_owned(), |grade| {
        format!("{grade} puzzles")
    })
}

/// Makes a connected puzzle with one solution, of the given grade or of any.
///
/// Only an easy puzzle can have a region of one square, and none needs a deep what-if. Within one
/// release, the same arguments give the same puzzle on every platform; a later release may give
/// another, so store the puzzle and not the seed.
///
/// ```
/// use meowdoku_core::{Grade, generate, grade};
///
/// let puzzle = generate(8, Some(Grade::Hard), 1)?;
/// assert_eq!(grade(&puzzle), Some(Grade::Hard));
/// assert_eq!(generate(8, Some(Grade::Hard), 1)?, puzzle);
/// # Ok::<(), meowdoku_core::GenerateError>(())
/// ```
///
/// # Errors
/// At once if the grade is not made at that size, or if the work budget runs out.
pub fn generate(size: usize, grade: Option<Grade>, seed: u64) -> Result<Puzzle, GenerateError> {
    let sizes = grade.unwrap_or(Grade::Easy).sizes();
    if !sizes.contains(&size) {
        let (least, most) = sizes.into_inner();
        return Err(GenerateError::Size {
            size,
            grade,
            least,
            most,
        });
    }
    let stream = size as u64 * 8 + grade.map_or(0, |grade| grade as u64 + 1);
    let mut random = Random::new(seed, stream);
    (0..ATTEMPTS)
        .find_map(|_| with_words!(size, W => attempt::<W>(size, grade, &mut random)))
        .ok_or(GenerateError::GaveUp)
}

fn attempt<const W: usize>(
    size: usize,
    grade: Option<Grade>,
    random: &mut Random,
) -> Option<Puzzle> {
    let ceiling = match grade {
        Some(Grade::Easy) => Technique::Confinement,
        Some(Grade::Medium) => Technique::CommonAttack,
        Some(Grade::Hard) => Technique::Set,
        Some(Grade::Expert) | None => Technique::WhatIf,
    };
    let easy = grade == Some(Grade::Easy);
    // Where few drafts would come out easy enough, it pays to check each square against the grade.
    let steered = easy || (grade == Some(Grade::Medium) && size > 10);
    let mut draft = Draft::<W>::new(size, steered.then_some(ceiling), random);
    let stamped = if random.percent(MOTIF_PERCENT) {
        motif::stamp(&mut draft, random)
    } else {
        Bits::EMPTY
    };
    let lone = usize::from(easy && random.percent(50));
    if !Grower::new(&mut draft, random, stamped).fill(lone) {
        return None;
    }
    let mut found = graded(&draft, ceiling)?;
    for _ in 0..HARDENINGS_PER_ROW * size {
        if Some(found) >= grade {
            break;
        }
        if harden(&mut draft, stamped, random) {
            found = graded(&draft, ceiling)?;
        }
    }
    if Some(found) < grade {
        return None;
    }
    let regions: Vec<u8> = (0..size * size)
        .map(|square| draft.region_of(square) as u8)
        .collect();
    Puzzle::from_regions(size, &regions).ok()
}

fn graded<const W: usize>(draft: &Draft<W>, ceiling: Technique) -> Option<Grade> {
    walk::hardest(&draft.grid, &mut draft.start(), ceiling).map(Technique::grade)
}

/// Tries to move a square from a large region to a small one, since small ones are the way in.
fn harden<const W: usize>(draft: &mut Draft<W>, stamped: Bits<W>, random: &mut Random) -> bool {
    let size = draft.grid.size;
    let regions = [random.below(size), random.below(size)];
    let small =
        regions[usize::from(draft.region(regions[1]).len() < draft.region(regions[0]).len())];
    let squares = draft.region(small);
    let spare = |&square: &usize| draft.region(draft.region_of(square)).len() > squares.len() + 1;
    let square = random.pick((draft.beside(squares) - stamped).iter().filter(spare));
    !squares.meets(stamped) && square.is_some_and(|square| draft.transfer(square, small))
}
