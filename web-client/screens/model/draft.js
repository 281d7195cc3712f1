// A puzzle being painted: one character a square, row by row, a region's letter or `.` for none.

export const BLANK = ".";
export const LETTERS = "ABCDEFGHIJKLMNO";
export const MIN_SIZE = 4;
export const MAX_SIZE = LETTERS.length;

/** @param {string} draft */
export const sizeOf = (draft) => Math.sqrt(draft.length);

/** @param {number} size */
export const blank = (size) => BLANK.repeat(size * size);

/**
 * Whether a value, read back from the browser's storage, is a draft.
 * @param {unknown} value
 * @returns {value is string}
 */
export function isDraft(value) {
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

/** @param {string} draft */
export function rowsOf(draft) {
  const size = sizeOf(draft);
  return Array.from({ length: size }, (_, row) => draft.slice(row * size, (row + 1) * size));
}

/**
 * Paints the straight line between two squares, so that a fast drag leaves no gaps. The line never
 * steps diagonally: squares that meet only at a corner would be separate pieces of a region.
 * @param {string} draft
 * @param {number} from
 * @param {number} to
 * @param {string} letter
 */
export function paint(draft, from, to, letter) {
  const size = sizeOf(draft);
  const down = Math.floor(to / size) - Math.floor(from / size);
  const across = (to % size) - (from % size);
  const squares = [...draft];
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
 * @param {string} draft
 */
export function fillGaps(draft) {
  const size = sizeOf(draft);
  const squares = [...draft];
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
 * @param {string} draft
 * @param {number} size
 */
export function resize(draft, size) {
  const rows = rowsOf(draft);
  const cut = Array.from({ length: size }, (_, row) =>
    (rows[row] ?? "").slice(0, size).padEnd(size, BLANK),
  );
  return [...cut.join("")]
    .map((letter) => (LETTERS.indexOf(letter) < size ? letter : BLANK))
    .join("");
}

/**
 * What still keeps the draft from being a puzzle, or null when the solver can judge it.
 * @param {string} draft
 */
export function unfinished(draft) {
  const blanks = [...draft].filter((letter) => letter === BLANK).length;
  const unused = [...LETTERS.slice(0, sizeOf(draft))].filter((letter) => !draft.includes(letter));
  if (blanks === draft.length) return `Paint ${unused.length} regions, one for each cat.`;
  const todo = [];
  if (blanks > 0) todo.push(`${blanks} ${blanks === 1 ? "square" : "squares"} left to paint.`);
  if (unused.length > 0) todo.push(`Not used yet: ${unused.join(", ")}.`);
  return todo.join(" ") || null;
}
