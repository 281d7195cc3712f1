// What the server will make of a board, once the waiting commands have reached it.

import { apply, isFixed, isSolved } from "./rules.js";

/** @import { BoardState, ListedBoard, PuzzleInfo, Square } from "./wire.js" */
/** @import { Queued } from "./types.js" */

/**
 * @param {PuzzleInfo} puzzle
 * @param {string} run
 * @returns {BoardState}
 */
export function blankBoard(puzzle, run) {
  return {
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
  };
}

/**
 * A board once the waiting commands have applied, as far as that can be known without its solution.
 * @param {ListedBoard} listed
 * @param {Queued[]} waiting
 */
export function foresee({ puzzle, board: stored }, waiting) {
  let board = { ...stored };
  /** @type {Square[]} */
  let pending = [];
  const hearts = { left: 3, misses: [], unranked: false };
  for (const { action, puzzle: id, run } of waiting) {
    if (id !== puzzle.id || run !== board.run) continue;
    if (action.type === "reset" && action.marks === board.marks) {
      board = { ...blankBoard(puzzle, action.newRun), hearts: action.hearts ? hearts : null };
      pending = [];
      continue;
    }
    if (board.solved || ["reset", "select", "settings", "time"].includes(action.type)) continue;
    board.started = true;
    if (action.type === "edit") {
      const free = action.changes.filter((change) => !isFixed(board, change));
      const { marks, applied } = apply(board.marks, free);
      board.marks = marks;
      board.clock = { ...board.clock, paused: false };
      if (applied.length) board = { ...board, edited: true, hint: null };
      if (board.hearts) {
        pending.push(...applied.filter(({ to }) => to === "cat").map(({ square }) => square));
      } else {
        if (action.cats) board.marks = withCats(marks, action.cats);
        board.solved = isSolved(puzzle.rows, board.marks);
      }
    } else if (action.type === "pause") {
      board.clock = { ...board.clock, paused: action.paused };
    } else if (action.type === "dismiss") {
      board.hint = null;
    } else if (action.type === "walk" && board.hint?.kind === "step") {
      board.hint = { ...board.hint, link: action.link };
    } else if (action.type === "hearts") {
      board.hearts = action.on ? hearts : null;
    } else if (action.type === "carry-on" && board.hearts) {
      board.hearts = { ...board.hearts, unranked: true };
    }
  }
  return { puzzle, board, pending };
}

/**
 * The marks with these cats and no others: a win stands whatever happened meanwhile.
 * @param {string} marks
 * @param {Square[]} cats
 */
function withCats(marks, cats) {
  const letters = [...marks.replaceAll("c", ".")];
  for (const [row, column] of cats) letters[row * cats.length + column] = "c";
  return letters.join("");
}
