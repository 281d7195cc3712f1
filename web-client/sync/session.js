// What a player does with a save. Every method takes effect in `view` at once, whatever the network
// does; those that return a boolean say whether they did, and explain a refusal with a notice.

import { sameRun } from "./clock.js";
import { blankBoard } from "./mirror.js";
import {
  apply,
  cats,
  changesBetween,
  changesFor,
  isFixed,
  isOutOfHearts,
  isSolved,
} from "./rules.js";
import { randomId } from "./storage.js";
import { Tab } from "./tab.js";
import { reversal } from "./undo.js";

/** @import { Action, BoardState, Cause, Change, PuzzleInfo, Settings } from "./wire.js" */
/** @import { Move, Target } from "./types.js" */

export class Session extends Tab {
  /**
   * Makes one edit, which is one step of Undo.
   * @param {Change[]} changes
   * @param {Target | null} target where the stroke began: the `view.board` of that moment
   */
  edit(changes, target = this.view.board) {
    return this.#edit(target, changes, "play");
  }

  undo() {
    return this.#reverse("undo");
  }

  redo() {
    return this.#reverse("redo");
  }

  /**
   * Clears the board. Until the puzzle's first solve, its time, help and lost hearts carry on.
   * @param {{ hearts?: boolean, board?: BoardState | null }} options `board` is the one that the player
   *   was asked about; `hearts` by default stay as they are
   */
  reset({ board = this.view.board, hearts = Boolean(board?.hearts) } = {}) {
    if (!board) return false;
    const { marks } = board;
    return this.#command({ type: "reset", newRun: randomId(), marks, hearts, carry: true }, board);
  }

  /** Sets a bookmark for `goBack`. */
  tryLine() {
    return this.view.canTry && this.#newer({ type: "try" }, { type: "time" });
  }

  keep() {
    return Boolean(this.view.board?.bookmark) && this.#newer({ type: "keep" }, { type: "time" });
  }

  /** @param {Cause} cause */
  goBack(cause = "play") {
    const { board } = this.view;
    if (!board?.bookmark) return false;
    const changes = changesBetween(board.marks, board.bookmark);
    return this.#newer(
      { type: "go-back" },
      { type: "edit", changes, cause },
      { changes, back: true },
    );
  }

  /**
   * Opens a puzzle at a position from a picture, in place of any marks that it has.
   * @param {PuzzleInfo} puzzle
   * @param {string} marks
   * @param {string[]} [colours] a name from the palette for each region
   */
  position(puzzle, marks, colours) {
    if (!this.can("position")) return this.decline("unsupported", "sync.unsupported");
    if (!this.select(puzzle)) return false;
    const { edited, hearts, bookmark, marks: before } = this.view.board ?? blankBoard(puzzle, "");
    if ((edited || hearts || bookmark) && !this.reset({ hearts: false })) return false;
    const changes = changesBetween(".".repeat(before.length), marks);
    return this.#newer(
      { type: "position", marks, ...(colours && { colours }) },
      { type: "edit", changes },
    );
  }

  /**
   * Whether `select` would work without being given a board.
   * @param {string} id
   */
  canSelect(id) {
    return !this.offline || Boolean(this.listed(id));
  }

  /**
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} [board] its board from a list of the server's, to show until the server's arrives
   */
  select(puzzle, board) {
    if (this.view.role !== "player") return false;
    if (!board && !this.canSelect(puzzle.id)) return this.decline("offline", "sync.offline.puzzle");
    const waits = this.replica.outbox.waiting.some((command) => command.puzzle === puzzle.id);
    // What the server has just listed is newer than what was remembered of a board not on show.
    const newer = board && !this.offline && !waits && puzzle.id !== this.replica.known.selected;
    if (newer || !this.listed(puzzle.id)) {
      this.replica.remember({ puzzle, board: board ?? blankBoard(puzzle, "first") });
      this.replica.store();
    }
    return this.#command({ type: "select" }, this.listed(puzzle.id)?.board);
  }

  /**
   * Asks for more help: where to look, then why, or the wrong square if a mistake is on show.
   * @param {{ whole?: boolean }} options `whole` gives a step at once
   */
  hint({ whole = false } = {}) {
    return this.#help({ type: "hint", bites: !whole });
  }

  reveal() {
    return this.#help({ type: "reveal" });
  }

  /** Shows where spectators point, which counts as help. */
  askAudience() {
    if (this.offline) return this.decline("offline", "sync.offline");
    return this.#newer({ type: "ask-audience" }, { type: "time" });
  }

  applyHint() {
    const { board } = this.view;
    if (board?.hint?.kind !== "step") return false;
    return this.#edit(board, changesFor(board.hint.step, board.marks), "hint");
  }

  /** @param {number} link of the open hint's chain */
  walk(link) {
    return this.#command({ type: "walk", link });
  }

  dismiss() {
    return this.#command({ type: "dismiss" });
  }

  /** Lifts the cover: a daily's Start, or the end of a pause. */
  start() {
    const { cover, board } = this.view;
    // On the first release any command starts the clock.
    if (cover === "start") this.#newer({ type: "start" }, { type: "pause", paused: false });
    if (cover && board?.clock.paused) this.pause(false);
    return Boolean(cover && !this.view.cover);
  }

  /** @param {boolean} paused */
  pause(paused) {
    return this.#command({ type: "pause", paused });
  }

  /** @param {boolean} on */
  setHearts(on) {
    if (on && this.offline) return this.decline("offline", "sync.offline.hearts");
    return this.#command({ type: "hearts", on });
  }

  carryOn() {
    return this.#command({ type: "carry-on" });
  }

  /** @param {Partial<Settings>} settings */
  setSettings(settings) {
    return this.#command({ type: "settings", ...settings });
  }

  /**
   * @param {Action} action
   * @param {Target | null} target
   * @param {Pick<Move, "changes" | "back">} [move] what Undo or Redo should remember
   * @param {Action} [newer]
   */
  #command(action, target = this.view.board, move, newer) {
    const { role, ended } = this.view;
    const allowed = role === "player" || (role === "guest" && action.type === "edit" && !newer);
    if (!target || !allowed || ended) return false;
    const command = this.timekeeper.enqueue(target, { action, ...(newer && { newer }) });
    if (!command) return this.decline("outbox_full", "sync.outbox-full");
    const cause = (action.type === "edit" && action.cause) || "play";
    const line = this.listed(target.puzzle)?.board.bookmark;
    if (move) this.moves.add({ ...move, command, line }, cause);
    this.publish();
    return true;
  }

  /**
   * Queues an action that the first release lacks, with the nearest one that it has.
   * @type {(newer: Action, nearest: Action, move?: Pick<Move, "changes" | "back">) => boolean}
   */
  #newer(newer, nearest, move) {
    return this.#command(nearest, this.view.board, move, newer);
  }

  /** @param {Action} action a hint or a reveal */
  #help(action) {
    const { board, asking } = this.view;
    if (this.offline) return this.decline("offline", "sync.offline.hint");
    if (asking || board?.solved) return false;
    this.start();
    // A reveal's changes are filled in when the server says what they were.
    return this.#command(action, board, action.type === "reveal" ? { changes: [] } : undefined);
  }

  /**
   * @param {Target | null} target
   * @param {Change[]} wanted
   * @param {Cause} cause
   * @param {boolean} back whether it reverses a Go back
   */
  #edit(target, wanted, cause, back = false) {
    const listed = target && this.replica.foreseen(target.puzzle);
    if (!listed || listed.board.solved) return false;
    const { puzzle, board } = listed;
    if (!sameRun(board, target)) return this.decline("wrong_run", "sync.wrong-run");
    const { hearts } = board;
    const real = wanted.filter(
      ({ square, from, to }) => from !== to && square.every((n) => n >= 0 && n < puzzle.size),
    );
    const free = real.filter((change) => !isFixed(board, change));
    const { marks, applied, skipped } = apply(board.marks, free);
    if (isOutOfHearts(board)) return this.decline("out_of_hearts", "sync.out-of-hearts");
    if (hearts && this.offline && applied.some(({ to }) => to === "cat")) {
      return this.decline("offline", "sync.offline.cat");
    }
    if (skipped.length) this.decline("squares_changed", "sync.squares-changed", skipped);
    if (real.length === 1 && !free.length) return this.decline("fixed", "sync.fixed");
    if (!applied.length) return false;
    const win = !hearts && isSolved(puzzle.rows, marks) ? { cats: cats(marks) } : {};
    return this.#command({ type: "edit", changes: applied, cause, ...win }, board, {
      changes: applied,
      back,
    });
  }

  /** @param {"undo" | "redo"} way */
  #reverse(way) {
    const { board } = this.view;
    const move = this.moves.next(way, board);
    if (!board || !move) return false;
    const changes = reversal(move, board);
    // A move that others have wholly overwritten goes too, or nothing before it could be undone.
    const overwritten = !apply(board.marks, changes).applied.length;
    if (move.back && way === "undo") this.tryLine();
    const again = move.back && way === "redo" && this.goBack(way);
    const made = again || this.#edit(board, changes, way, move.back);
    if (made || overwritten) this.moves.drop(way, move);
    this.publish();
    return made;
  }
}
