//! Stamps one small shape on several cats, since repetition is what makes a board look designed.

use super::draft::Draft;
use super::random::Random;
use crate::bits::Bits;

/// Shapes as rows between slashes, smaller ones first.
const SHAPES: [&str; 14] = [
    "##/##",
    "###/.#.",
    "###/#..",
    "##./.##",
    "####",
    ".#./###/.#.",
    "#.#/###",
    "###/#../#..",
    "###/.#./.#.",
    "##./.##/..#",
    "##./.#./.##",
    "###/##.",
    "###/###",
    "###/.#./###",
];

/// A shape's squares, as rows and columns from one of them.
type Shape = Vec<(isize, isize)>;

/// Gives several regions the same shape, in pairs that mirror each other across the board where
/// the cats allow it, and otherwise wherever they fit. Returns the squares stamped.
pub(super) fn stamp<const W: usize>(draft: &mut Draft<W>, random: &mut Random) -> Bits<W> {
    let size = draft.grid.size;
    let choices = match size {
        ..=6 => 5,
        7..=9 => 12,
        _ => SHAPES.len(),
    };
    let shape = parse(SHAPES[random.below(choices)]);
    let flips = [(true, false), (false, true), (true, true)][random.below(3)];
    let most = 2 + random.below((size * 2 / 3).saturating_sub(2).max(1));
    let mut stamper = Stamper {
        draft,
        random,
        shape,
        stamped: Bits::EMPTY,
    };
    stamper.repeat(most / 2, |squares| {
        vec![
            squares,
            squares
                .iter()
                .map(|square| mirror(size, square, flips))
                .collect(),
        ]
    });
    if stamper.stamped.is_empty() {
        stamper.repeat(most, |squares| vec![squares]);
    }
    stamper.stamped
}

struct Stamper<'a, const W: usize> {
    draft: &'a mut Draft<W>,
    random: &'a mut Random,
    shape: Shape,
    stamped: Bits<W>,
}

impl<const W: usize> Stamper<'_, W> {
    /// Up to `times` times, lays the shape on a cat and stamps all of its `copies`.
    fn repeat(&mut self, mut times: usize, copies: impl Fn(Bits<W>) -> Vec<Bits<W>>) {
        let (size, placements) = (self.draft.grid.size, 8 * self.shape.len());
        for cat in self.random.shuffled(self.draft.cats.iter()) {
            let first = self.random.below(placements);
            let mut order = (first..placements).chain(0..first);
            let fits = |placement: usize| {
                let squares = lay(
                    size,
                    &self.shape,
                    self.shape[placement / 8],
                    placement % 8,
                    cat,
                );
                squares.is_some_and(|squares| {
                    self.is_free(squares) && self.stamp_all(&copies(squares))
                })
            };
            if times > 0 && order.any(fits) {
                times -= 1;
            }
        }
    }

    /// Whether the squares hold one cat that has no stamp yet, and nothing else.
    fn is_free(&self, squares: Bits<W>) -> bool {
        (squares & self.draft.filled).only().is_some() && !squares.meets(self.stamped)
    }

    /// Stamps all of the copies, or none.
    fn stamp_all(&mut self, copies: &[Bits<W>]) -> bool {
        let mut squares = Bits::EMPTY;
        for &copy in copies {
            if !self.is_free(copy) || copy.meets(squares) {
                return false;
            }
            squares |= copy;
        }
        if encloses(self.draft, self.stamped | squares) {
            return false;
        }
        let draft = &mut *self.draft;
        let fits = copies.iter().all(|&copy| {
            let region = (copy & draft.cats).first().map(|cat| draft.region_of(cat));
            region.is_some_and(|region| {
                (copy - draft.cats)
                    .iter()
                    .all(|square| draft.offer(square, region))
            })
        });
        if fits {
            self.stamped |= squares;
        } else {
            draft.clear((squares - draft.cats) & draft.filled);
        }
        fits
    }
}

/// The square flipped top to bottom, left to right, or both.
fn mirror(size: usize, square: usize, (rows, columns): (bool, bool)) -> usize {
    let flip = |line: usize, flipped: bool| if flipped { size - 1 - line } else { line };
    flip(square / size, rows) * size + flip(square % size, columns)
}

fn parse(picture: &str) -> Shape {
    let rows = (0..).zip(picture.split('/'));
    let squares = rows.flat_map(|(row, text)| {
        (0..)
            .zip(text.bytes())
            .map(move |(column, byte)| (row, column, byte))
    });
    squares
        .filter(|square| square.2 == b'#')
        .map(|(row, column, _)| (row, column))
        .collect()
}

/// The squares covered with `anchor` on the cat, in one of eight turns, if all are on the board.
fn lay<const W: usize>(
    size: usize,
    shape: &Shape,
    anchor: (isize, isize),
    turn: usize,
    cat: usize,
) -> Option<Bits<W>> {
    let place = |&(row, column): &(isize, isize)| {
        let (down, across) = (row - anchor.0, column - anchor.1);
        let (down, across) = if turn & 1 == 0 {
            (down, across)
        } else {
            (across, down)
        };
        let row = (cat / size).checked_add_signed(if turn & 2 == 0 { down } else { -down })?;
        let column =
            (cat % size).checked_add_signed(if turn & 4 == 0 { across } else { -across })?;
        (row < size && column < size).then_some(row * size + column)
    };
    shape.iter().map(place).collect()
}

/// Whether the stamps wall off squares that no other region could then reach, or a cat.
fn encloses<const W: usize>(draft: &Draft<W>, stamped: Bits<W>) -> bool {
    let rest = draft.all - stamped;
    let cats = draft.cats - stamped;
    !(cats - draft.beside(rest)).is_empty() || draft.flood(cats, rest) != rest
}
