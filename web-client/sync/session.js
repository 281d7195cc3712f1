// What a page does with a save. Every method takes effect in `view` at once, whatever the network
// does; those that return a boolean say whether they did, and explain a refusal with a notice.
// The shapes of `Options`, `View` and `Events` are in types.d.ts.

import { sameRun } from "./clock.js";
import { blankBoard, unfixed } from "./mirror.js";
import { Replica } from "./replica.js";
import { apply, cats, includes, isSolved, markAt } from "./rules.js";
import { randomId } from "./shelf.js";

/** @import { Action, Answer, BoardState, Cause, Change, Mark, Outcome } from "./wire.js" */
/** @import { PuzzleInfo, Request, Settings, Square } from "./wire.js" */
/** @import { Events, Move, Options, Queued, Target, View } from "./types.js" */

/** Moves that Undo remembers, over all puzzles. */
const MAX_MOVES = 1000;

export class Session {
  /** @type {{ [K in keyof Events]: Set<(event: Events[K]) => void> }} */
  #listeners = { view: new Set(), notice: new Set(), edit: new Set() };
  /** @type {Move[]} */
  #done = [];
  /** @type {Move[]} */
  #undone = [];
  #replica;

  /**
   * Starts connecting. If the browser has been here before, `view` already holds a board.
   * @param {Options} options
   */
  constructor(options) {
    this.#replica = new Replica(options, {
      emit: (type, event) => {
        for (const listener of this.#listeners[type]) listener(event);
      },
      heard: (news) => this.#hear(news),
      moved: () => {
        this.#done = [];
        this.#undone = [];
      },
      undoable: (board) => ({
        canUndo: latest(this.#done, board) >= 0,
        canRedo: latest(this.#undone, board) >= 0,
      }),
    });
  }

  /** @returns {View} */
  get view() {
    return this.#replica.view;
  }

  /**
   * @template {keyof Events} K
   * @param {K} type
   * @param {(event: Events[K]) => void} listener
   * @returns {() => void} stops listening
   */
  on(type, listener) {
    this.#listeners[type].add(listener);
    return () => this.#listeners[type].delete(listener);
  }

  /**
   * Calls `listener` with the view now, and whenever it changes.
   * @param {(view: View) => void} listener
   */
  subscribe(listener) {
    listener(this.view);
    return this.on("view", listener);
  }

  /** The time to show on the clock. It moves without a new view, so poll it. */
  clockMs() {
    return this.#replica.clockMs();
  }

  /**
   * Makes one edit, which is one step of Undo.
   * @param {Change[]} changes
   * @param {Target | null} target where the stroke began: the `view.board` of that moment
   */
  edit(changes, target = this.view.board) {
    return this.#edit(target, changes, "play");
  }

  undo() {
    return this.#reverse(this.#done, "undo");
  }

  redo() {
    return this.#reverse(this.#undone, "redo");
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
    return !this.#replica.offline || Boolean(this.#replica.sheet(id));
  }

  /**
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} [board] its board from a `history`, to show until the server's arrives
   */
  select(puzzle, board) {
    if (this.view.role !== "player") return false;
    if (!board && !this.canSelect(puzzle.id)) {
      return this.#decline("offline", "That puzzle needs a connection.");
    }
    const known = this.#replica.sheet(puzzle.id)?.board;
    const shown = known ?? board ?? blankBoard(puzzle, "first");
    if (!known) this.#replica.learn({ puzzle, board: shown });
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

  /** @param {boolean} paused */
  pause(paused) {
    return this.#command({ type: "pause", paused });
  }

  /** @param {boolean} on */
  setHearts(on) {
    if (on && this.#replica.offline) return this.#decline("offline", "Hearts need a connection.");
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
   * Rejects with an `Error` whose `message` is fit to show and whose `code` is the protocol's, or
   * "offline".
   * @param {Request} request
   * @returns {Promise<Answer>}
   */
  request(request) {
    return this.#replica.request(request);
  }

  /** @param {Square | null} square what spectators and guests see as this tab's cursor */
  focus(square) {
    this.#replica.focus(square);
  }

  /**
   * For `visibilitychange`, `pagehide` and `pageshow`. Hiding stores the clock's last seconds.
   * @param {boolean} visible
   */
  setVisible(visible) {
    this.#replica.setVisible(visible);
  }

  /** For `online`: retries at once, or checks that the socket is still alive. */
  wake() {
    this.#replica.wake();
  }

  /** Opens a new socket. For `offline`, and after the cookie has changed (joining or leaving). */
  reconnect() {
    this.#replica.reconnect();
  }

  /** Stops for good. What waits stays in storage for a later page. */
  close() {
    this.#replica.close();
  }

  /**
   * @param {string} code
   * @param {string} text
   * @param {Square[]} [squares]
   */
  #decline(code, text, squares) {
    this.#replica.notify(code, text, squares);
    return false;
  }

  /**
   * @param {Action} action
   * @param {Target | null} target
   * @param {Change[]} [changes] what Undo or Redo should remember
   */
  #command(action, target = this.view.board, changes) {
    const { role, ended } = this.view;
    const allowed = role === "player" || (role === "guest" && action.type === "edit");
    const command = target && allowed && !ended && this.#replica.enqueue(target, action);
    if (!command) return false;
    if (changes) {
      const cause = action.type === "edit" && action.cause;
      const stack = cause === "undo" ? this.#undone : this.#done;
      if (stack.push({ command, changes }) > MAX_MOVES) stack.shift();
      if (cause !== "undo" && cause !== "redo") {
        this.#undone = this.#undone.filter((move) => move.command.puzzle !== target.puzzle);
      }
    }
    this.#replica.publish();
    return true;
  }

  /** @param {{ type: "hint" } | { type: "reveal" }} action */
  #help(action) {
    const { board, asking } = this.view;
    if (this.#replica.offline) return this.#decline("offline", "Hints need a connection.");
    if (asking || board?.solved) return false;
    // A reveal's changes are filled in when the server says what they were.
    return this.#command(action, board, action.type === "reveal" ? [] : undefined);
  }

  /**
   * @param {Target | null} target
   * @param {Change[]} wanted
   * @param {Cause} cause
   */
  #edit(target, wanted, cause) {
    const sheet = target && this.#replica.sheet(target.puzzle);
    if (!sheet || sheet.board.solved) return false;
    const { puzzle, board } = sheet;
    if (!sameRun(board, target)) {
      return this.#decline("wrong_run", "This puzzle was reset, so that move was left out.");
    }
    const { hearts } = board;
    const real = wanted.filter(
      ({ square, from, to }) => from !== to && square.every((n) => n >= 0 && n < puzzle.size),
    );
    const { marks, applied, skipped } = apply(board.marks, unfixed(board, real));
    if (hearts && !hearts.left && !hearts.unranked) {
      return this.#decline("out_of_hearts", "You are out of hearts. Retry, or carry on.");
    }
    if (hearts && this.#replica.offline && applied.some(({ to }) => to === "cat")) {
      return this.#decline("offline", "With hearts, placing a cat needs a connection.");
    }
    if (skipped.length) {
      const text = "Squares that changed in the meantime were left as they are.";
      this.#decline("squares_changed", text, skipped);
    }
    if (!applied.length) return false;
    const win = !hearts && isSolved(puzzle.rows, marks) ? { cats: cats(marks) } : {};
    const undoable = hearts ? applied.filter(({ to }) => to !== "cat") : applied;
    return this.#command({ type: "edit", changes: applied, cause, ...win }, board, undoable);
  }

  /**
   * @param {Move[]} stack
   * @param {Cause} cause
   */
  #reverse(stack, cause) {
    const { board } = this.view;
    const index = latest(stack, board);
    if (index < 0) return false;
    const changes = stack.splice(index, 1).flatMap((move) => move.changes);
    const reversed = changes.map(({ square, from, to }) => ({ square, from: to, to: from }));
    const made = this.#edit(board, reversed.reverse(), cause);
    if (!made) this.#replica.publish();
    return made;
  }

  /**
   * Gives one notice for each kind of refusal in a frame.
   * @param {[Queued, Outcome][]} news
   */
  #hear(news) {
    /** @type {Map<string, { text: string, squares: Square[] }>} */
    const notices = new Map();
    for (const [command, outcome] of news) {
      this.#amend(command, outcome);
      const { refusal, skipped } = outcome;
      if (!refusal || command.action.type === "time") continue;
      const squares = [...(notices.get(refusal.code)?.squares ?? []), ...skipped];
      notices.set(refusal.code, { text: refusal.message, squares });
    }
    for (const [code, { text, squares }] of notices) this.#replica.notify(code, text, squares);
  }

  /**
   * Undo reverses only what really applied.
   * @param {Queued} command
   * @param {Outcome} outcome
   */
  #amend(command, { refusal, skipped, revealed }) {
    const move = [...this.#done, ...this.#undone].find((each) => each.command === command);
    if (!move) return;
    if (refusal && !skipped.length) move.changes = [];
    else if (revealed.length) move.changes = revealed;
    else move.changes = move.changes.filter(({ square }) => !includes(skipped, square));
  }
}

/**
 * The index of the latest move that can be reversed on this board, or -1.
 * @param {Move[]} stack
 * @param {BoardState | null} board
 */
function latest(stack, board) {
  if (!board || board.solved) return -1;
  return stack.findLastIndex(
    ({ command, changes }) => sameRun(command, board) && changes.length > 0,
  );
}
