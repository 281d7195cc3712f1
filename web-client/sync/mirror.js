// What the server will make of a board, once the waiting commands have reached it.
// tests/vectors/commands.json holds this to what the server does.

import { actionOf } from "./outbox.js";
import { apply, cats, isFixed, isOutOfHearts, isSolved, markAt } from "./rules.js";

/** @import { Action, BoardState, Hearts, ListedBoard, PuzzleInfo, Square } from "./wire.js" */
/** @import { Queued, Span } from "./types.js" */

/** @type {(on: boolean | undefined) => Hearts | null} */
const fullHearts = (on) => (on ? { left: 3, misses: [], unranked: false } : null);

/** @type {(puzzle: PuzzleInfo, run: string) => BoardState} */
export const blankBoard = (puzzle, run) => ({
  puzzle: puzzle.id,
  run,
  marks: ".".repeat(puzzle.size ** 2),
  started: false,
  edited: false,
  solved: false,
  assisted: false,
  shared: false,
  clock: { ms: 0, until: 0, paused: false },
  hint: null,
  hearts: null,
});

/**
 * A board once the waiting commands have applied, with the cats that hearts have yet to check and
 * the time that its clock has yet to count.
 * @param {ListedBoard} listed
 * @param {Queued[]} waiting
 */
export function foresee({ puzzle, board: stored }, waiting) {
  let board = stored;
  /** @type {Span[]} */
  let spans = [];
  for (const command of waiting) {
    if (command.puzzle !== puzzle.id || command.run !== board.run) continue;
    spans.push(...command.spans);
    board = afterAction(puzzle, board, actionOf(command));
    if (board.run !== command.run) spans = [];
  }
  const unchecked = (/** @type {Square} */ square) =>
    stored.run !== board.run || markAt(stored.marks, square) !== "cat";
  return { puzzle, board, spans, pending: board.hearts ? cats(board.marks).filter(unchecked) : [] };
}

/** @type {(puzzle: PuzzleInfo, before: BoardState, action: Action) => BoardState} */
function afterAction(puzzle, before, action) {
  if (["time", "select", "settings"].includes(action.type)) return before;
  const board = { ...before, started: true, clock: { ...before.clock } };
  const { hint, hearts } = board;
  if (action.type === "reset" && action.marks === board.marks) {
    return {
      ...blankBoard(puzzle, action.newRun),
      started: true,
      hearts: fullHearts(action.hearts),
    };
  }
  if (board.solved) return board;
  if (action.type === "dismiss") board.hint = null;
  if (action.type === "walk" && hint?.kind === "step") board.hint = { ...hint, link: action.link };
  if (action.type === "pause") board.clock.paused = action.paused;
  if (action.type === "hearts" && !board.edited) board.hearts = fullHearts(action.on);
  if (action.type === "carry-on" && hearts?.left === 0)
    board.hearts = { ...hearts, unranked: true };
  if (isOutOfHearts(board)) return board;
  if (action.type === "edit") {
    const free = action.changes.filter((change) => !isFixed(board, change));
    const { marks } = apply(board.marks, free);
    setMarks(puzzle, board, action.cats && !hearts ? withCats(marks, action.cats) : marks);
  }
  return board;
}

/** @type {(puzzle: PuzzleInfo, board: BoardState, marks: string) => void} */
function setMarks({ rows }, board, marks) {
  if (marks === board.marks) return;
  const solved = !board.hearts && isSolved(rows, marks);
  Object.assign(board, { marks, solved, edited: true, hint: null });
  board.clock.paused = false;
}

/** @type {(marks: string, winning: Square[]) => string} A win stands whatever happened meanwhile. */
function withCats(marks, winning) {
  const letters = [...marks.replaceAll("c", ".")];
  for (const [row, column] of winning) letters[row * winning.length + column] = "c";
  return letters.join("");
}
