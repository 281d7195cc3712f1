// What a player does with a save. Every method takes effect in `view` at once, whatever the network
// does; those that return a boolean say whether they did, and explain a refusal with a notice.

import { sameRun } from "./clock.js";
import { blankBoard } from "./mirror.js";
import { apply, cats, isFixed, isOutOfHearts, isSolved, markAt } from "./rules.js";
import { randomId } from "./storage.js";
import { Tab } from "./tab.js";
import { reversal } from "./undo.js";

/** @import { Action, BoardState, Cause, Change, Mark, PuzzleInfo, Settings, Square } from "./wire.js" */
/** @import { Target } from "./types.js" */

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
   * Starts a new run.
   * @param {{ hearts?: boolean, board?: BoardState | null }} options `board` is the one that the player
   *   was asked about; `hearts` by default stay as they are
   */
  reset({ board = this.view.board, hearts = Boolean(board?.hearts) } = {}) {
    if (!board) return false;
    return this.#command({ type: "reset", newRun: randomId(), marks: board.marks, hearts }, board);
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
   * @param {BoardState} [board] its board from a `history`, to show until the server's arrives
   */
  select(puzzle, board) {
    if (this.view.role !== "player") return false;
    if (!board && !this.canSelect(puzzle.id)) return this.decline("offline", "sync.offline.puzzle");
    const known = this.replica.foreseen(puzzle.id)?.board;
    const shown = known ?? board ?? blankBoard(puzzle, "first");
    if (!known) this.replica.remember({ puzzle, board: shown });
    this.replica.store();
    return this.#command({ type: "select" }, shown);
  }

  /** Asks for a step, or for the wrong square if a mistake is on show. */
  hint() {
    return this.#help({ type: "hint" });
  }

  reveal() {
    return this.#help({ type: "reveal" });
  }

  applyHint() {
    const { board } = this.view;
    if (board?.hint?.kind !== "step") return false;
    /** @type {(squares: Square[], to: Mark) => Change[]} */
    const put = (squares, to) =>
      squares.map((square) => ({ square, from: markAt(board.marks, square), to }));
    const { step } = board.hint;
    return this.#edit(board, [...put(step.cats, "cat"), ...put(step.crosses, "cross")], "hint");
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
    return this.view.cover !== null && this.pause(false);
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
   * @param {Change[]} [changes] what Undo or Redo should remember
   */
  #command(action, target = this.view.board, changes) {
    const { role, ended } = this.view;
    const allowed = role === "player" || (role === "guest" && action.type === "edit");
    if (!target || !allowed || ended) return false;
    const command = this.timekeeper.enqueue(target, action);
    if (!command) return this.decline("outbox_full", "sync.outbox-full");
    const cause = (action.type === "edit" && action.cause) || "play";
    if (changes) this.moves.add({ command, changes }, cause);
    this.publish();
    return true;
  }

  /** @param {{ type: "hint" } | { type: "reveal" }} action */
  #help(action) {
    const { board, asking } = this.view;
    if (this.offline) return this.decline("offline", "sync.offline.hint");
    if (asking || board?.solved) return false;
    this.start();
    // A reveal's changes are filled in when the server says what they were.
    return this.#command(action, board, action.type === "reveal" ? [] : undefined);
  }

  /**
   * @param {Target | null} target
   * @param {Change[]} wanted
   * @param {Cause} cause
   */
  #edit(target, wanted, cause) {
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
    return this.#command({ type: "edit", changes: applied, cause, ...win }, board, applied);
  }

  /** @param {"undo" | "redo"} way */
  #reverse(way) {
    const { board } = this.view;
    const move = this.moves.next(way, board);
    if (!board || !move) return false;
    const changes = reversal(move, board);
    // A move that others have wholly overwritten goes too, or nothing before it could be undone.
    const overwritten = !apply(board.marks, changes).applied.length;
    const made = this.#edit(board, changes, way);
    if (made || overwritten) this.moves.drop(way, move);
    this.publish();
    return made;
  }
}
