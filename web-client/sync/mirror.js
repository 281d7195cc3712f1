// What the server last said, cached for an offline reload, and what it will say once the waiting
// commands have reached it.

import { apply, includes, isSolved } from "./rules.js";
import { attempt } from "./shelf.js";

/** @import { BoardState, Change, PuzzleInfo, Settings, Square } from "./wire.js" */
/** @import { Known, Queued, Sheet } from "./types.js" */

/** Puzzles remembered, besides those with commands waiting. */
const SHEETS = 24;

/**
 * @param {string | null} save
 * @returns {Known}
 */
export function nothingKnown(save) {
  /** @type {Settings} */
  const settings = { pieces: "cats", autoCross: false };
  return { save, selected: null, settings, solves: 0, skew: 0, sheets: [] };
}

/**
 * @param {string | null} text
 * @returns {Known}
 */
export function parseKnown(text) {
  /** @type {Known | null} */
  const known = attempt(() => JSON.parse(text ?? ""));
  /** @type {(sheet: Sheet) => boolean} */
  const fits = ({ puzzle, board }) => board.marks.length === puzzle.rows.length ** 2;
  return known && attempt(() => known.sheets.every(fits)) ? known : nothingKnown(null);
}

/**
 * @param {Known} known
 * @param {string | null} id
 */
export function sheetOf(known, id) {
  return known.sheets.find(({ puzzle }) => puzzle.id === id);
}

/**
 * @param {Known} known
 * @param {Sheet} sheet
 * @param {Queued[]} waiting
 */
export function remember(known, sheet, waiting) {
  const sheets = [...known.sheets.filter(({ puzzle }) => puzzle.id !== sheet.puzzle.id), sheet];
  known.sheets = sheets.filter(
    ({ puzzle: { id } }, index) =>
      sheets.length - index <= SHEETS ||
      id === known.selected ||
      waiting.some((command) => command.puzzle === id),
  );
}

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
 * The changes that hearts allow: a checked cat and a miss stay for good.
 * @param {BoardState} board
 * @param {Change[]} changes
 */
export function unfixed({ hearts }, changes) {
  if (!hearts) return changes;
  return changes.filter(({ square, from }) => from !== "cat" && !includes(hearts.misses, square));
}

/**
 * The selected puzzle and the settings, once the waiting commands have applied.
 * @param {Known} known
 * @param {Queued[]} waiting
 */
export function foreseeSave(known, waiting) {
  let { selected, settings } = known;
  for (const { action, puzzle } of waiting) {
    if (action.type === "select" && sheetOf(known, puzzle)) selected = puzzle;
    if (action.type === "settings") {
      const { pieces, autoCross } = action;
      settings = { pieces: pieces ?? settings.pieces, autoCross: autoCross ?? settings.autoCross };
    }
  }
  return { selected, settings };
}

/**
 * A board once the waiting commands have applied, as far as that can be known without its solution.
 * @param {Sheet} sheet
 * @param {Queued[]} waiting
 */
export function foreseeBoard({ puzzle, board: stored }, waiting) {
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
      const { marks, applied } = apply(board.marks, unfixed(board, action.changes));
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
  return { board, pending };
}

/**
 * Keeps the effect of acked commands on the boards that came without: an ack first heard on
 * joining brings only the selected board.
 * @param {Known} known
 * @param {Queued[]} acked
 * @param {BoardState[]} fresh
 */
export function settle(known, acked, fresh) {
  for (const sheet of known.sheets) {
    if (fresh.some(({ puzzle }) => puzzle === sheet.puzzle.id)) continue;
    sheet.board = foreseeBoard(sheet, acked).board;
  }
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
