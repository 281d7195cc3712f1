// This tab's own edits, as Undo and Redo would reverse them.

import { sameRun } from "./clock.js";
import { includes } from "./rules.js";

/** @import { BoardState, Cause, Outcome } from "./wire.js" */
/** @import { Move, Queued } from "./types.js" */

/** Moves remembered, over all puzzles. */
const MAX_MOVES = 1000;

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
    if (!board || board.solved) return;
    return this[way].findLast(({ command, changes }) => sameRun(command, board) && changes.length);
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
