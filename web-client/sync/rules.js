// The rules that the client repeats from the server, and that screens ask about. tests/vectors holds
// the two sides together.

import { PALETTE } from "./palette.js";

/** @import { BoardState, Change, Conflict, Mark, PuzzleInfo, Square, Step } from "./wire.js" */

export const HEARTS = 3;
const LETTERS = { empty: ".", cat: "c", cross: "x" };

/**
 * @param {string} marks
 * @param {Square} square
 * @returns {Mark}
 */
export function markAt(marks, [row, column]) {
  const letter = marks[row * Math.sqrt(marks.length) + column];
  return letter === "c" ? "cat" : letter === "x" ? "cross" : "empty";
}

/**
 * Changes each square that still holds the mark that the edit's author saw.
 * @param {string} marks
 * @param {Change[]} changes
 * @returns {{ marks: string, applied: Change[], skipped: Square[] }}
 */
export function apply(marks, changes) {
  const size = Math.sqrt(marks.length);
  const letters = [...marks];
  const applied = [];
  const skipped = [];
  for (const change of changes) {
    const index = change.square[0] * size + change.square[1];
    if (letters[index] === LETTERS[change.from]) {
      letters[index] = LETTERS[change.to];
      applied.push(change);
    } else {
      skipped.push(change.square);
    }
  }
  return { marks: letters.join(""), applied, skipped };
}

/** @type {(before: string, after: string) => Change[]} */
export function changesBetween(before, after) {
  const size = Math.sqrt(before.length);
  return [...before].flatMap((letter, index) => {
    /** @type {Square} */
    const square = [Math.floor(index / size), index % size];
    if (letter === after[index]) return [];
    return { square, from: markAt(before, square), to: markAt(after, square) };
  });
}

/** @type {(step: Step, marks: string) => Change[]} The marks of a step that are still to be made. */
export function changesFor({ cats, crosses }, marks) {
  /** @type {(squares: Square[], to: Mark) => Change[]} */
  const put = (squares, to) =>
    squares.map((square) => ({ square, from: markAt(marks, square), to }));
  return [...put(cats, "cat"), ...put(crosses, "cross")].filter(({ from, to }) => from !== to);
}

/**
 * @param {string} marks
 * @returns {Square[]} in reading order
 */
export function cats(marks) {
  const size = Math.sqrt(marks.length);
  return [...marks.matchAll(/c/g)].map(({ index }) => [Math.floor(index / size), index % size]);
}

/**
 * One conflict for each row, then column, then region with several cats, then each touching pair.
 * @param {string[]} rows
 * @param {string} marks
 * @returns {Conflict[]}
 */
export function conflicts(rows, marks) {
  const placed = cats(marks);
  /** @type {Conflict[]} */
  const found = [];
  /** @type {(rule: Conflict["rule"], unitOf: (square: Square) => number | undefined) => void} */
  const crowded = (rule, unitOf) => {
    for (let unit = 0; unit < rows.length; unit++) {
      const squares = placed.filter((square) => unitOf(square) === unit);
      if (squares.length > 1) found.push({ rule, squares });
    }
  };
  crowded("row", ([row]) => row);
  crowded("column", ([, column]) => column);
  crowded("region", ([row, column]) => (rows[row]?.charCodeAt(column) ?? 0) - 65);
  for (const [index, a] of placed.entries()) {
    for (const b of placed.slice(index + 1)) {
      if (b[0] - a[0] < 2 && Math.abs(b[1] - a[1]) < 2) {
        found.push({ rule: "touching", squares: [a, b] });
      }
    }
  }
  return found;
}

/**
 * @param {string[]} rows
 * @param {string} marks
 */
export function isSolved(rows, marks) {
  return cats(marks).length === rows.length && conflicts(rows, marks).length === 0;
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function includes(squares, [row, column]) {
  return squares.some((other) => other[0] === row && other[1] === column);
}

/** @type {(board: BoardState, change: { square: Square }) => boolean} With hearts, cats and misses stay. */
export const isFixed = ({ hearts, marks }, { square }) =>
  Boolean(hearts && (markAt(marks, square) === "cat" || includes(hearts.misses, square)));

/** @type {(board: BoardState) => boolean} */
export const canChooseHearts = ({ edited, hearts }) =>
  !edited && (hearts?.left ?? HEARTS) === HEARTS;

/** @type {(board: BoardState) => boolean} */
export const isOutOfHearts = ({ hearts }) => hearts?.left === 0 && !hearts.unranked;

/** @type {(board: BoardState) => boolean} Whether its clock has begun. The first release has no `begun` or `rank`. */
export const hasBegun = (board) => board.clock.begun ?? board.started;

/** @type {(board: BoardState) => boolean} Whether a reset keeps its time, help and lost hearts. */
export const carries = ({ solved, rank }) => !solved && Boolean(rank) && rank !== "repeat";

/** @type {(puzzle: PuzzleInfo, board: BoardState, serverNow: number) => boolean} Its race's clock runs, and it takes no help. */
export const isRacing = ({ origin }, { solved }, serverNow) =>
  origin.kind === "race" && !solved && serverNow < origin.ends;

/**
 * Why no screen may show a board: its clock has to run first.
 * @type {(puzzle: PuzzleInfo, board: BoardState | null | undefined) => "start" | "pause" | null}
 */
export function coverOf({ origin }, board) {
  const seen = board && (hasBegun(board) || board.rank === "repeat");
  if (origin.kind === "daily" && !seen) return "start";
  return board?.clock.paused && !board.solved ? "pause" : null;
}

/** @type {(puzzle: PuzzleInfo, board: BoardState | null | undefined) => PuzzleInfo} In its picture's colours. */
export function recoloured(puzzle, board) {
  const names = board?.colours;
  if (!names?.length) return puzzle;
  const colours = puzzle.colours.map(
    (own, at) => PALETTE.find(({ name }) => name === names[at]) ?? own,
  );
  return { ...puzzle, colours };
}
