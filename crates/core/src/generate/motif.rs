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

/// Gives several regions the same shape, turned or mirrored. Returns the squares stamped.
pub(super) fn stamp<const W: usize>(draft: &mut Draft<W>, random: &mut Random) -> Bits<W> {
    let size = draft.grid.size;
    let choices = match size {
        ..=6 => 5,
        7..=9 => 12,
        _ => SHAPES.len(),
    };
    let shape = parse(SHAPES[random.below(choices)]);
    let mut copies = 2 + random.below((size / 2).saturating_sub(2).max(1));
    let mut stamped = Bits::EMPTY;
    for cat in random.shuffled(draft.cats.iter()) {
        let (first_turn, first_anchor) = (random.below(8), random.below(shape.len()));
        let placements = (0..8).flat_map(|turn| (0..shape.len()).map(move |anchor| (turn, anchor)));
        for (turn, anchor) in placements {
            let anchor = shape[(first_anchor + anchor) % shape.len()];
            if let Some(squares) = lay(size, &shape, anchor, (first_turn + turn) % 8, cat)
                && try_stamp(draft, squares, cat, stamped)
            {
                stamped |= squares;
                copies -= 1;
                break;
            }
        }
        if copies == 0 {
            break;
        }
    }
    stamped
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

fn try_stamp<const W: usize>(
    draft: &mut Draft<W>,
    squares: Bits<W>,
    cat: usize,
    stamped: Bits<W>,
) -> bool {
    let added = squares - Bits::one(cat);
    if added.meets(draft.filled) || encloses(draft, stamped | squares) {
        return false;
    }
    let region = draft.region_of(cat);
    let fits = added.iter().all(|square| draft.offer(square, region));
    if !fits {
        draft.clear(added & draft.filled);
    }
    fits
}

/// Whether the stamps wall off squares that no other region could then reach, or a cat.
fn encloses<const W: usize>(draft: &Draft<W>, stamped: Bits<W>) -> bool {
    let rest = draft.all - stamped;
    let mut reached = draft.cats - stamped;
    if !(reached - draft.beside(rest)).is_empty() {
        return true;
    }
    loop {
        let wider = reached | (draft.beside(reached) & rest);
        if wider == reached {
            return reached != rest;
        }
        reached = wider;
    }
}
