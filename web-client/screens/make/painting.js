// A puzzle being painted: one character a square, row by row, a region's letter or `.` for none.

export const BLANK = ".";
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const MIN_SIZE = 4;
export const MAX_SIZE = LETTERS.length;

/** @param {string} painting */
export const sizeOf = (painting) => Math.sqrt(painting.length);

/** @param {number} size */
export const blank = (size) => BLANK.repeat(size * size);

/**
 * Whether a value, read back from the browser's storage, is a painting.
 * @param {unknown} value
 * @returns {value is string}
 */
export function isPainting(value) {
  if (typeof value !== "string") return false;
  const size = sizeOf(value);
  const allowed = BLANK + LETTERS.slice(0, size);
  return (
    Number.isInteger(size) &&
    size >= MIN_SIZE &&
    size <= MAX_SIZE &&
    [...value].every((c) => allowed.includes(c))
  );
}

/** @param {string} painting */
export function rowsOf(painting) {
  const size = sizeOf(painting);
  return Array.from({ length: size }, (_, row) => painting.slice(row * size, (row + 1) * size));
}

/**
 * Paints the straight line between two squares, so that a fast drag leaves no gaps. The line never
 * steps diagonally: squares that meet only at a corner would be separate pieces of a region.
 * @param {string} painting
 * @param {number} from
 * @param {number} to
 * @param {string} letter
 */
export function paint(painting, from, to, letter) {
  const size = sizeOf(painting);
  const down = Math.floor(to / size) - Math.floor(from / size);
  const across = (to % size) - (from % size);
  const squares = [...painting];
  let index = from;
  squares[index] = letter;
  for (let rows = 0, columns = 0; index !== to; squares[index] = letter) {
    if ((2 * columns + 1) * Math.abs(down) < (2 * rows + 1) * Math.abs(across)) {
      columns += 1;
      index += Math.sign(across);
    } else {
      rows += 1;
      index += Math.sign(down) * size;
    }
  }
  return squares.join("");
}

/**
 * Grows the painted regions, a ring at a time, until no square is blank.
 * @param {string} painting
 */
export function fillGaps(painting) {
  const size = sizeOf(painting);
  const squares = [...painting];
  const queue = squares.flatMap((letter, index) => (letter === BLANK ? [] : [{ letter, index }]));
  for (const { letter, index } of queue) {
    const column = index % size;
    const beside = [
      index - size,
      index + size,
      column > 0 ? index - 1 : -1,
      column < size - 1 ? index + 1 : -1,
    ];
    for (const next of beside.filter((each) => squares[each] === BLANK)) {
      squares[next] = letter;
      queue.push({ letter, index: next });
    }
  }
  return squares.join("");
}

/**
 * Keeps the top left corner, less any region that the new size has no letter for.
 * @param {string} painting
 * @param {number} size
 */
export function resize(painting, size) {
  const rows = rowsOf(painting);
  const cut = Array.from({ length: size }, (_, row) =>
    (rows[row] ?? "").slice(0, size).padEnd(size, BLANK),
  );
  return [...cut.join("")]
    .map((letter) => (LETTERS.indexOf(letter) < size ? letter : BLANK))
    .join("");
}

/**
 * What still keeps the painting from being a puzzle, or null when the solver can judge it.
 * @param {string} painting
 */
export function unfinished(painting) {
  const blanks = [...painting].filter((letter) => letter === BLANK).length;
  const letters = [...LETTERS.slice(0, sizeOf(painting))];
  const unused = letters.filter((letter) => !painting.includes(letter));
  return blanks > 0 || unused.length > 0 ? { blanks, unused } : null;
}

/**
 * The index of each region in order of first appearance, which is how the server letters them.
 * @param {string} painting
 */
export const regionsInOrder = (painting) =>
  [...new Set(painting)].map((letter) => LETTERS.indexOf(letter));
