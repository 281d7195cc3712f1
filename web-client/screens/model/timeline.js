// A replay as a row of positions: position 0 is the empty board, position n follows entry n - 1.

/** @import { Replay } from "../../sync/wire.js" */

const CHARACTER = { empty: ".", cat: "c", cross: "x" };

/** The longest that playback waits for the next edit, however long the player thought. */
const LONGEST_WAIT_MS = 2500;

/**
 * The board at a position. Only stored effects are applied, so no rule of the game is involved.
 * @param {Replay} replay
 * @param {number} position
 */
export function boardAt({ puzzle, entries }, position) {
  const marks = Array(puzzle.size * puzzle.size).fill(CHARACTER.empty);
  const played = entries.slice(0, position);
  for (const entry of played) {
    for (const [[row, column], mark] of entry.marks)
      marks[row * puzzle.size + column] = CHARACTER[mark];
  }
  return { marks: marks.join(""), misses: played.flatMap((entry) => entry.misses) };
}

/**
 * The squares that the edit before a position changed.
 * @param {Replay} replay
 * @param {number} position
 */
export function touchedAt({ entries }, position) {
  return entries[position - 1]?.marks.map(([square]) => square) ?? [];
}

/**
 * The run's clock at a position.
 * @param {Replay} replay
 * @param {number} position
 */
export function timeAt({ entries }, position) {
  return entries[position - 1]?.ms ?? 0;
}

/**
 * How long playback stays on a position.
 * @param {Replay} replay
 * @param {number} position
 * @param {number} speed
 */
export function waitAt(replay, position, speed) {
  return Math.min(timeAt(replay, position + 1) - timeAt(replay, position), LONGEST_WAIT_MS) / speed;
}

/**
 * What the edit before a position did, in words.
 * @param {Replay} replay
 * @param {number} position
 */
export function describe({ entries }, position) {
  const entry = entries[position - 1];
  if (!entry) return "The empty board";
  const by = { play: "", undo: "Undo: ", redo: "Redo: ", hint: "Hint: ", reveal: "Reveal: " }[
    entry.cause
  ];
  const place = (/** @type {[number, number]} */ [row, column]) =>
    `row ${row + 1}, column ${column + 1}`;
  const [miss] = entry.misses;
  const [first] = entry.marks;
  const main = entry.marks.length === 1 ? first : entry.marks.find(([, mark]) => mark === "cat");
  const crossed = entry.marks.every(([, mark]) => mark === "cross");
  let what = `${entry.marks.length} squares ${crossed ? "crossed" : "changed"}`;
  if (miss) what = `a heart lost at ${place(miss)}`;
  else if (main)
    what = main[1] === "empty" ? `cleared ${place(main[0])}` : `${main[1]} at ${place(main[0])}`;
  const text = `${entry.guest ? "Guest: " : ""}${by}${what}`;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
