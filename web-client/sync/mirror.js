// What the server will make of a board, once the waiting commands have reached it.
// tests/vectors/commands.json holds this to what the server does.

import { actionOf } from "./outbox.js";
import {
  apply,
  canChooseHearts,
  carries,
  cats,
  changesBetween,
  changesFor,
  HEARTS,
  hasBegun,
  includes,
  isFixed,
  isOutOfHearts,
  isRacing,
  isSolved,
  markAt,
} from "./rules.js";

/** @import { Action, BoardState, Hearts, ListedBoard, PuzzleInfo, Square } from "./wire.js" */
/** @import { Queued, Span } from "./types.js" */

/** @type {(on: boolean | undefined) => Hearts | null} */
const fullHearts = (on) => (on ? { left: HEARTS, misses: [], unranked: false } : null);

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
  clock: { ms: 0, until: 0, paused: false, begun: false },
  rank: "ranked",
  hint: null,
  hearts: null,
});

/**
 * A board once the waiting commands have applied, with the cats that hearts have yet to check and
 * the time that its clock has yet to count.
 * @param {ListedBoard} listed
 * @param {Queued[]} waiting
 * @param {number} skew the server's clock minus this device's
 */
export function foresee({ puzzle, board: stored }, waiting, skew) {
  let board = stored;
  /** @type {Span[]} */
  let spans = [];
  for (const command of waiting) {
    if (command.puzzle !== puzzle.id || command.run !== board.run) continue;
    spans.push(...command.spans);
    board = afterAction(
      puzzle,
      board,
      actionOf(command),
      isRacing(puzzle, board, command.at + skew),
    );
    if (board.run !== command.run && !hasBegun(board)) spans = [];
  }
  const unchecked = (/** @type {Square} */ square) =>
    stored.run !== board.run || markAt(stored.marks, square) !== "cat";
  return { puzzle, board, spans, pending: board.hearts ? cats(board.marks).filter(unchecked) : [] };
}

/** @type {(puzzle: PuzzleInfo, before: BoardState, action: Action, racing: boolean) => BoardState} */
function afterAction(puzzle, before, action, racing) {
  if (["select", "settings"].includes(action.type)) return before;
  if (puzzle.origin.kind === "race" && !racing && !before.solved && before.rank === "ranked")
    before = { ...before, rank: "untimed" };
  if (action.type === "time" || (racing && ["pause", "hearts", "position"].includes(action.type)))
    return before;
  const clock = { ...before.clock, begun: hasBegun(before) };
  const board = { ...before, started: true, clock };
  const { hint, hearts, bookmark } = board;
  if (action.type === "reset" && action.marks === board.marks)
    return afterReset(puzzle, board, racing ? { ...action, carry: true, hearts: false } : action);
  if (board.solved) return board;
  switch (action.type) {
    case "start":
      Object.assign(clock, { begun: true, paused: false });
      break;
    case "pause":
      clock.paused = action.paused;
      break;
    case "hint":
      if (action.bites && hint?.kind === "step" && hint.look) board.hint = { ...hint, look: false };
      break;
    case "walk":
      if (hint?.kind === "step") board.hint = { ...hint, link: action.link };
      break;
    case "dismiss":
      board.hint = null;
      delete board.asked;
      break;
    case "hearts":
      if (!canChooseHearts(board)) break;
      board.hearts = fullHearts(action.on);
      if (action.on) delete board.bookmark;
      break;
    case "carry-on":
      if (hearts?.left === 0) board.hearts = { ...hearts, unranked: true };
      break;
    case "try":
      if (!hearts) board.bookmark ??= board.marks;
      break;
    case "keep":
    case "go-back":
      delete board.bookmark;
      if (bookmark && action.type === "go-back") setMarks(puzzle, board, bookmark);
      break;
    case "position":
      if (/[cx]/.test(board.marks)) break;
      delete board.bookmark;
      delete board.colours;
      if (action.colours?.length) board.colours = action.colours;
      if (board.rank !== "repeat") board.rank = "brought";
      board.hearts = null;
      clock.begun = true;
      setMarks(puzzle, board, action.marks);
      break;
    case "edit": {
      if (isOutOfHearts(board)) break;
      const { marks } = apply(
        board.marks,
        action.changes.filter((change) => !isFixed(board, change)),
      );
      setMarks(puzzle, board, action.cats && !hearts ? withCats(marks, action.cats) : marks);
    }
  }
  return board;
}

/** @type {(puzzle: PuzzleInfo, old: BoardState, action: Action & { type: "reset" }) => BoardState} */
function afterReset(puzzle, old, action) {
  const { rank, shared, hearts, colours } = old;
  const blank = blankBoard(puzzle, action.newRun);
  const board = {
    ...blank,
    started: true,
    hearts: fullHearts(action.hearts),
    ...(colours && { colours }),
  };
  const assisted = old.assisted || rank === "assisted";
  if (old.solved || rank === "repeat") return { ...board, rank: "repeat" };
  if (!action.carry || !carries(old)) {
    const untimed = hasBegun(old) || rank === "untimed";
    return { ...board, rank: assisted ? "assisted" : untimed ? "untimed" : "ranked" };
  }
  if (hearts && hearts.left < HEARTS) {
    board.hearts = { left: hearts.left, misses: [], unranked: !hearts.left };
  }
  return { ...board, rank, assisted, shared, clock: { ...old.clock, paused: false } };
}

/** @type {(puzzle: PuzzleInfo, board: BoardState, marks: string) => void} */
function setMarks({ rows }, board, marks) {
  if (marks === board.marks) return;
  const solved = !board.hearts && isSolved(rows, marks);
  if (String(cats(marks)) !== String(cats(board.marks))) delete board.asked;
  const hint = !solved && outlasts(board, marks) ? board.hint : null;
  Object.assign(board, { marks, solved, hint, edited: true });
  Object.assign(board.clock, { begun: true, paused: false });
  if (solved) delete board.bookmark;
}

/** @type {(board: BoardState, marks: string) => boolean} A hint in bites stays while only its own marks are made. */
function outlasts({ hint, marks: before }, marks) {
  if (hint?.kind !== "step" || !hint.stays) return false;
  const { cats, crosses } = hint.step;
  const its = changesBetween(before, marks).every(
    ({ square, to }) => to !== "empty" && includes(to === "cat" ? cats : crosses, square),
  );
  return its && changesFor(hint.step, marks).length > 0;
}

/** @type {(marks: string, winning: Square[]) => string} A win stands whatever happened meanwhile. */
function withCats(marks, winning) {
  const letters = [...marks.replaceAll("c", ".")];
  for (const [row, column] of winning) letters[row * winning.length + column] = "c";
  return letters.join("");
}
