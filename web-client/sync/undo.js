// This tab's own edits, as Undo and Redo would reverse them.

import { sameRun } from "./clock.js";
import { includes, isFixed, isOutOfHearts, markAt } from "./rules.js";

/** @import { BoardState, Cause, Change, Outcome } from "./wire.js" */
/** @import { Move, Queued } from "./types.js" */

/** Moves remembered, over all puzzles. */
const MAX_MOVES = 1000;

/** @type {(move: Move, board: BoardState) => Change[]} Hearts keep some of it, and some may be gone. */
export const reversal = ({ changes }, board) =>
  changes
    .map(({ square, from, to }) => ({ square, from: to, to: from }))
    .filter((change) => !isFixed(board, change) && markAt(board.marks, change.square) !== change.to)
    .reverse();

export class Moves {
  /** @type {Move[]} */
  undo = [];
  /** @type {Move[]} */
  redo = [];

  /** @type {(move: Move, cause: Cause) => void} */
  add(move, cause) {
    const stack = cause === "undo" ? this.redo : this.undo;
    if (stack.push(move) > MAX_MOVES) stack.shift();
    if (cause === "undo" || cause === "redo") return;
    this.redo = this.redo.filter(({ command }) => command.puzzle !== move.command.puzzle);
  }

  /** @type {(way: "undo" | "redo", board: BoardState | null) => Move | undefined} */
  next(way, board) {
    if (!board || board.solved || isOutOfHearts(board)) return;
    const move = this[way].findLast(
      (one) => sameRun(one.command, board) && reversal(one, board)[0],
    );
    // Undo stops at the bookmark: what came before it is no part of the line.
    return way === "undo" && board.bookmark && move?.line !== board.bookmark ? undefined : move;
  }

  /** @type {(way: "undo" | "redo", move: Move) => void} */
  drop(way, move) {
    this[way] = this[way].filter((other) => other !== move);
  }

  /** @type {(command: Queued, outcome: Outcome) => void} Undo reverses only what really applied. */
  amend(command, { refusal, skipped, revealed }) {
    const move = [...this.undo, ...this.redo].find((each) => each.command === command);
    if (!move) return;
    if (refusal && !skipped.length) move.changes = [];
    else if (revealed.length) move.changes = revealed;
    else move.changes = move.changes.filter(({ square }) => !includes(skipped, square));
  }
}
