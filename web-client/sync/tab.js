// One page load: it joins the replica, the clock and the conversation, and publishes each new view.
// session.js adds what a player does. `Options`, `View` and `Events` are in types.d.ts.

import { sameRun, steady } from "./clock.js";
import { Conversation } from "./conversation.js";
import { isMove } from "./outbox.js";
import { Replica } from "./replica.js";
import { canChooseHearts, conflicts, coverOf, isRacing, recoloured } from "./rules.js";
import { LocalStore } from "./storage.js";
import { Timekeeper } from "./timekeeper.js";
import { Moves } from "./undo.js";

/** @import { ListedBoard, Outcome, Request, Square, State } from "./wire.js" */
/** @import { Events, Notice, Options, Queued, View } from "./types.js" */

export class Tab {
  /** @type {View} */
  view;
  /** @protected */
  moves = new Moves();
  /** @protected */
  replica;
  /** @protected */
  timekeeper;
  /** @type {{ [K in keyof Events]: Set<(event: Events[K]) => void> }} */
  #listeners = { view: new Set(), notice: new Set(), edit: new Set(), message: new Set() };
  /** @type {Square | null} */
  #square = null;
  #visible;
  #showing;
  #conversation;
  #ticker;
  #now;

  /**
   * Starts connecting. If the browser has been here before, `view` already holds a board.
   * @param {Options} options
   */
  constructor(options) {
    const name = `meowdoku/1${new URL(".", options.url).pathname}`;
    const local = new LocalStore(name, options.storage);
    const { now: date = Date.now } = options;
    const now = steady(date);
    this.#now = now;
    this.#visible = options.visible ?? true;
    this.#showing = options.showing ?? true;
    this.replica = new Replica(local, options.key, now);
    this.timekeeper = new Timekeeper(this.replica, now, date);
    this.#conversation = new Conversation({ ...options, name, local, now }, this.replica, {
      changed: () => this.publish(),
      // A newcomer's clock would otherwise be behind until the next report.
      joined: () => this.timekeeper.report(),
      lost: (key = "sync.lost") => this.decline("lost", key),
      moved: () => {
        this.moves = new Moves();
        this.timekeeper.clock.clear();
      },
      heard: (news) => this.#hear(news),
      edited: (state) => this.#passOn(state),
      received: (message) => this.#emit("message", message),
    });
    this.#ticker = setInterval(() => {
      this.#conversation.connection.check();
      this.timekeeper.clock.look();
      if (this.timekeeper.clock.due) this.timekeeper.report();
      // With no server to pass them on, another window's moves are read from storage.
      if (this.offline && this.replica.outbox.adopt()) this.publish();
      if (this.view.racing !== this.#racing) this.publish();
      this.#flush();
    }, 1000);
    this.view = this.#compose();
    this.publish();
  }

  /** @type {<K extends keyof Events>(type: K, listener: (event: Events[K]) => void) => () => void} */
  on(type, listener) {
    this.#listeners[type].add(listener);
    return () => this.#listeners[type].delete(listener);
  }

  /**
   * Calls `listener` with the view now, and whenever it changes. Like `on`, it returns the way to stop.
   * @param {(view: View) => void} listener
   */
  subscribe(listener) {
    listener(this.view);
    return this.on("view", listener);
  }

  /** The time to show on the clock. It moves without a new view, so poll it. */
  clockMs() {
    const shown = this.replica.foreseen(this.view.board?.puzzle);
    if (!shown) return 0;
    const { board, spans, puzzle } = shown;
    const ms = this.timekeeper.clock.read(board, spans, this.replica.known.skew);
    const { origin } = puzzle;
    if (origin.kind !== "race" || board.rank === "repeat") return ms;
    // A race's time passes whether or not a tab shows the board.
    const raced = Math.min(this.serverNow(), origin.ends) - origin.starts;
    return this.view.racing ? raced : board.solved ? ms : Math.max(ms, raced);
  }

  serverNow() {
    return this.#now() + this.replica.known.skew;
  }

  /**
   * Whether the node, as last seen, has an action, a request or a word such as "bites".
   * @param {string} word
   */
  can(word) {
    return this.replica.can(word);
  }

  /**
   * A puzzle that this browser remembers, and its board with the waiting moves applied.
   * @type {(id: string) => ListedBoard | undefined}
   */
  listed(id) {
    return this.replica.foreseen(id);
  }

  /** Every puzzle that opens without a connection, as `listed` gives it. The latest is first. */
  remembered() {
    return this.replica.known.boards
      .flatMap(({ puzzle }) => this.listed(puzzle.id) ?? [])
      .reverse();
  }

  /**
   * Rejects with an `Error` that is also a `Trouble`.
   * @param {Request} request
   */
  request(request) {
    return this.#conversation.request(request);
  }

  /**
   * Sends a message that needs no answer, and says whether there was a socket to take it.
   * @param {import("./wire.js").ClientMessage} message
   */
  send(message) {
    const { state, connection } = this.#conversation;
    if (state === "live") connection.send(message);
    return state === "live";
  }

  /** @param {Square | null} square what spectators and guests see as this tab's cursor */
  focus(square) {
    this.#square = square;
    this.#flush();
  }

  /**
   * For `visibilitychange`, `pagehide` and `pageshow`. Hiding stores the clock's last seconds.
   * @param {boolean} visible
   */
  setVisible(visible) {
    this.#visible = visible;
    if (visible) this.replica.outbox.adopt();
    this.publish();
    if (visible) this.wake();
    // This tab may be closing, so one that stays should see its commands through.
    else this.#conversation.membership.siblings.announce();
  }

  /** @param {boolean} showing false while a page hides the board, whose clock then stops */
  setShowing(showing) {
    this.#showing = showing;
    this.publish();
  }

  /** For `online`: retries at once, or checks that the socket is still alive. */
  wake() {
    if (!this.view.ended) this.#conversation.connection.wake();
  }

  /** Opens a new socket. For `offline`, and after the cookie has changed (joining or leaving). */
  reconnect() {
    this.#conversation.reconnect();
  }

  /** Gives up a save that is missing, or that has ended, and opens a new one. It rejects when offline. */
  startAfresh() {
    return this.#conversation.membership.startAfresh();
  }

  /** Stops for good. What waits stays in storage for a later page. */
  close() {
    this.setVisible(false);
    clearInterval(this.#ticker);
    this.#conversation.connection.stop();
    this.#conversation.membership.close();
    this.#conversation.closed(null);
  }

  /** @protected */
  get offline() {
    return this.#conversation.state === "offline";
  }

  /** @protected Sends what can be sent, and hands out a new view. */
  publish() {
    const live = this.#conversation.state === "live";
    const dropped = live ? this.replica.outbox.downgrade((word) => this.can(word)) : [];
    if (dropped.some(({ type }) => type === "try")) this.decline("unsupported", "sync.no-line");
    this.view = this.#compose();
    this.timekeeper.follow(this.view, this.#inSight, live);
    this.#flush();
    this.#emit("view", this.view);
  }

  /** @protected @type {(code: string, key: string, squares?: Square[]) => false} */
  decline(code, key, squares = []) {
    this.#emit("notice", { code, phrase: { key }, squares });
    return false;
  }

  /** @type {<K extends keyof Events>(type: K, event: Events[K]) => void} */
  #emit(type, event) {
    for (const listener of this.#listeners[type]) listener(event);
  }

  /** It asks the server's board, since a race goes on until the winning move is stored. */
  get #racing() {
    const stored = this.replica.stored(this.replica.choices.selected);
    return Boolean(stored && isRacing(stored.puzzle, stored.board, this.serverNow()));
  }

  get #inSight() {
    return this.#visible && this.#showing;
  }

  #flush() {
    const puzzle = this.view.board?.puzzle ?? null;
    this.#conversation.flush({ puzzle, square: this.#square, away: !this.#inSight });
  }

  /** @returns {View} */
  #compose() {
    const { outbox, known, choices } = this.replica;
    const { told, state, problem } = this.#conversation;
    const {
      puzzle = null,
      board = null,
      pending = [],
    } = this.replica.foreseen(choices.selected) ?? {};
    const moves = outbox.waiting.filter(isMove);
    const { standing, inquiry } = this.#conversation.membership;
    const player = told.role === "player";
    const racing = this.#racing;
    const connecting = state === "connecting" || (state === "live" && standing === "unsure");
    const progress =
      standing === "unkept" ? standing : moves.length || connecting ? "saving" : "saved";
    return {
      ...told,
      puzzle: puzzle && recoloured(puzzle, board),
      board,
      conflicts: puzzle && board ? conflicts(puzzle.rows, board.marks) : [],
      cover: puzzle && coverOf(puzzle, board),
      solved: board?.solved ?? false,
      racing,
      pending,
      asking: moves.some(({ action }) => action.type === "hint" || action.type === "reveal"),
      settings: choices.settings,
      solves: known.solves,
      status: {
        kind: standing === "missing" ? standing : this.offline ? "offline" : progress,
        waiting: moves.length,
        connecting,
        storageAtRisk: outbox.atRisk,
        problem: problem ?? inquiry.cause,
      },
      canChooseHearts:
        player && !racing && board !== null && canChooseHearts(board) && !board.bookmark,
      canTry:
        player && this.can("try") && board?.solved === false && !board.hearts && !board.bookmark,
      canUndo: Boolean(this.moves.next("undo", board)),
      canRedo: Boolean(this.moves.next("redo", board)),
    };
  }

  /**
   * Gives one notice for each kind of refusal in a frame.
   * @param {[Queued, Outcome][]} news
   */
  #hear(news) {
    /** @type {Map<string, Notice>} */
    const notices = new Map();
    const wins = this.replica.outbox.waiting.filter(({ action }) => "cats" in action);
    for (const [command, outcome] of news) {
      this.moves.amend(command, outcome);
      const { refusal, skipped } = outcome;
      if (!refusal || !isMove(command)) continue;
      // The answer to the winning move will say what has become of the whole run.
      if (refusal.code === "wrong_run" && wins.some((win) => sameRun(win, command))) continue;
      const squares = [...(notices.get(refusal.code)?.squares ?? []), ...skipped];
      // The server's sentence names choices that a guest does not have.
      const phrase =
        refusal.code === "out_of_hearts" ? { key: "sync.out-of-hearts" } : refusal.phrase;
      notices.set(refusal.code, { ...refusal, phrase, text: refusal.message, squares });
    }
    for (const notice of notices.values()) this.#emit("notice", notice);
  }

  /** @param {State} state whose edits are announced, if this tab could not foresee them */
  #passOn({ board, edits }) {
    for (const edit of sameRun(board, this.view.board) ? edits : []) {
      const own = edit.seat === this.view.seat;
      const checked = board.hearts && (edit.misses || edit.changes.some(({ to }) => to === "cat"));
      if (!own || checked || edit.cause === "reveal") this.#emit("edit", { ...edit, own });
    }
  }
}
