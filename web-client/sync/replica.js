// This tab's copy of a save: it queues commands, talks to the server, and publishes each new view.
// session.js turns what a player does into those commands.

import { Clock, isRunning, sameRun, steady } from "./clock.js";
import { Link } from "./link.js";
import {
  foreseeBoard,
  foreseeSave,
  nothingKnown,
  parseKnown,
  remember,
  settle,
  sheetOf,
} from "./mirror.js";
import { isMove, Outbox } from "./outbox.js";
import { failure, Requests } from "./requests.js";
import { conflicts } from "./rules.js";
import { randomId, Shelf } from "./shelf.js";
import { Siblings } from "./siblings.js";

/** @import { Action, Answer, BoardState, Outcome, PuzzleInfo, Request } from "./wire.js" */
/** @import { Presence, ServerMessage, Square, State, Welcome } from "./wire.js" */
/** @import { Events, Options, Queued, Sheet, Target, View } from "./types.js" */

/** Commands that may wait. Beyond it a move is declined, and the player told. */
const MAX_WAITING = 5000;
const LOST = "Some of your recent moves could not be saved. Please check the board.";

/** @type {(presence: Presence | null) => number} */
const headcount = (presence) => (presence?.watchers ?? 0) + (presence?.people.length ?? 0);

/**
 * @typedef {object} Owner
 * @property {<K extends keyof Events>(type: K, event: Events[K]) => void} emit
 * @property {(news: [Queued, Outcome][]) => void} heard these commands did not simply apply
 * @property {() => void} moved the tab is now in another save
 * @property {(board: BoardState | null) => { canUndo: boolean, canRedo: boolean }} undoable
 */

export class Replica {
  /** @type {View} */
  view;
  /** @type {"connecting" | "live" | "offline"} */
  #state = "connecting";
  /** @type {Pick<View, "role" | "seat" | "release" | "access" | "presence" | "ended">} */
  #told;
  /** @type {string | null} */
  #problem = null;
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {PuzzleInfo | undefined} the latest `puzzle` message, which later states refer to */
  #announced;
  #requests = new Requests();
  /** @type {Square | null} */
  #square = null;
  #focusSent = "";
  #visible;
  #key;
  #now;
  #owner;
  #shelf;
  #known;
  #outbox;
  #clock;
  #link;
  #siblings;
  #ticker;

  /**
   * @param {Options} options
   * @param {Owner} owner
   */
  constructor(options, owner) {
    const { key, WebSocket: Socket = WebSocket } = options;
    const site = new URL(".", options.url);
    const name = `meowdoku/1${site.pathname}`;
    const role = key ? null : "player";
    this.#told = { role, seat: null, release: null, access: null, presence: null, ended: null };
    this.#key = key;
    this.#owner = owner;
    this.#visible = options.visible ?? true;
    this.#now = steady(options.now ?? Date.now);
    this.#clock = new Clock(this.#now);
    this.#shelf = new Shelf(name, options.storage);
    this.#outbox = new Outbox(this.#shelf, this.#now);
    this.#known = parseKnown(key ? null : this.#shelf.read("known"));
    if (this.#known.save) this.#outbox.open(this.#known.save, false);
    this.#outbox.adopt();

    this.#siblings = new Siblings(name, key ? null : options.channel, {
      save: () => this.#known.save,
      agreed: () => {
        this.#reportTime();
        this.#outbox.adopt();
        this.publish();
      },
      summoned: () => this.reconnect(),
    });

    const address = site.href.replace("http", "ws") + (key ? "ws/link" : "ws");
    this.#link = new Link(() => new Socket(address), this.#now, {
      opened: () => this.#greet(),
      received: (message) => this.#receive(message),
      closed: (ended) => this.#closed(ended),
    });
    this.#link.connect();
    this.#ticker = setInterval(() => {
      this.#link.check();
      this.#clock.look();
      if (this.#clock.due) this.#reportTime();
      this.#flush();
    }, 1000);
    this.view = this.#compose();
    this.#followClock();
  }

  get offline() {
    return this.#state === "offline";
  }

  /**
   * A remembered puzzle with its board as the player would see it.
   * @param {string} id
   * @returns {Sheet | undefined}
   */
  sheet(id) {
    const sheet = sheetOf(this.#known, id);
    return sheet && { ...sheet, ...foreseeBoard(sheet, this.#outbox.waiting) };
  }

  /** @param {Sheet} sheet */
  learn(sheet) {
    remember(this.#known, sheet, this.#outbox.waiting);
    this.#cache();
  }

  /**
   * Queues a command. The caller publishes the result.
   * @param {Target} target
   * @param {Action} action
   * @returns {Queued | null} null if it was declined
   */
  enqueue({ puzzle, run }, action) {
    if (this.#outbox.waiting.length >= MAX_WAITING) {
      if (action.type !== "time") {
        this.notify("outbox_full", "Too many moves are waiting. Reconnect to play on.");
      }
      return null;
    }
    const at = this.#now();
    const timed = action.type !== "select" && sameRun(this.#clock.target, { puzzle, run });
    /** @type {Omit<Queued, "seq">} */
    const draft = { puzzle, run, at, spans: timed ? this.#clock.take(at) : [], action };
    const sheet = sheetOf(this.#known, puzzle);
    if (sheet && !sheet.board.started) {
      const { rows, origin } = sheet.puzzle;
      if (["generated", "custom", "daily"].includes(origin.kind)) draft.layout = { rows, origin };
    }
    return this.#outbox.add(draft);
  }

  /** Sends what can be sent, and hands out a new view. */
  publish() {
    this.view = this.#compose();
    this.#followClock();
    this.#flush();
    this.#owner.emit("view", this.view);
  }

  /**
   * @param {string} code
   * @param {string} text
   * @param {Square[]} squares
   */
  notify(code, text, squares = []) {
    this.#owner.emit("notice", { code, text, squares });
  }

  clockMs() {
    const { board } = this.view;
    return board ? this.#clock.read(board, this.#outbox.waiting, this.#known.skew) : 0;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer>}
   */
  request(request) {
    if (this.offline) return Promise.reject(failure("offline"));
    const answer = this.#requests.add(request);
    if (this.#state === "live") this.#requests.send(this.#link, false);
    return answer;
  }

  /** @param {Square | null} square */
  focus(square) {
    this.#square = square;
    this.#flush();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    if (visible) this.#outbox.adopt();
    this.publish();
    if (visible) this.wake();
    // This tab may be closing, so one that stays should see its commands through.
    else this.#siblings.announce();
  }

  wake() {
    if (!this.#told.ended) this.#link.wake();
  }

  reconnect() {
    this.#told.ended = null;
    if (!this.offline) this.#state = "connecting";
    this.#link.connect();
    this.publish();
  }

  close() {
    this.setVisible(false);
    clearInterval(this.#ticker);
    this.#link.stop();
    this.#siblings.close();
    this.#closed(null);
  }

  /** @returns {View} */
  #compose() {
    const waiting = this.#outbox.waiting;
    const { selected, settings } = foreseeSave(this.#known, waiting);
    const sheet = sheetOf(this.#known, selected);
    const { board = null, pending = [] } = sheet ? foreseeBoard(sheet, waiting) : {};
    const moves = waiting.filter(isMove).length;
    const connecting = this.#state === "connecting";
    return {
      ...this.#told,
      ...this.#owner.undoable(board),
      puzzle: sheet?.puzzle ?? null,
      board,
      conflicts: sheet && board ? conflicts(sheet.puzzle.rows, board.marks) : [],
      solved: board?.solved ?? false,
      pending,
      asking: waiting.some(({ action }) => action.type === "hint" || action.type === "reveal"),
      settings,
      solves: this.#known.solves,
      status: {
        kind: this.offline ? "offline" : moves || connecting ? "saving" : "saved",
        waiting: moves,
        connecting,
        storageAtRisk: this.#outbox.atRisk,
        problem: this.#problem,
      },
    };
  }

  /** Times the run on show, having reported the time of the one before. */
  #followClock() {
    const { board, role, ended, presence } = this.view;
    const running = board && isRunning(board) && !ended ? board : null;
    if (role === "spectator") {
      const shown = presence?.people.some(({ away, puzzle }) => !away && puzzle === board?.puzzle);
      return this.#clock.watch(shown ? running : null);
    }
    const target = this.#visible ? running : null;
    if (sameRun(target, this.#clock.target)) return;
    this.#reportTime();
    this.#clock.target = target;
  }

  #reportTime() {
    const { target } = this.#clock;
    const board = target && this.sheet(target.puzzle)?.board;
    // Time on a run that has since been paused, solved or reset would not count.
    if (board && isRunning(board) && sameRun(board, target)) {
      // Offline, one command gathers all the time until the next move.
      const last = this.#outbox.unsent;
      if (last && !isMove(last) && this.#clock.topUp(last)) this.#outbox.store();
      else this.enqueue(board, { type: "time" });
    }
    this.#clock.take(this.#now());
  }

  #flush() {
    if (this.#state !== "live" || this.#told.role === "spectator") return;
    for (let message = this.#outbox.next(); message; message = this.#outbox.next()) {
      this.#link.send(message);
    }
    if (this.#outbox.busy) this.#link.expectAck();
    const puzzle = this.view.board?.puzzle ?? null;
    const focus = { puzzle, square: this.#square, away: !this.#visible };
    const text = JSON.stringify(focus);
    if (text !== this.#focusSent) this.#link.send({ type: "focus", ...focus });
    this.#focusSent = text;
  }

  #cache() {
    if (!this.#key) this.#shelf.write("known", JSON.stringify(this.#known));
  }

  #greet() {
    const key = this.#key;
    const alias = key && (this.#shelf.read("alias") ?? randomId());
    if (alias) this.#shelf.write("alias", alias);
    const link = key && alias ? { key, alias } : {};
    this.#link.send({ type: "hello", protocol: 1, ...this.#outbox.identity, ...link });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        // It takes effect with the first state, so that no edit falls between the two.
        this.#welcome = message;
        return;
      case "puzzle":
        this.#announced = message.puzzle;
        return;
      case "state":
        return this.#update(message);
      case "answer":
        return this.#requests.settle(message.id, message.answer);
      case "error":
        return this.#failed(message);
      case "access":
        this.#told.access = message;
        return this.publish();
      case "presence":
        // A newcomer's clock would otherwise be behind until the next report.
        if (headcount(message) > headcount(this.#told.presence)) this.#reportTime();
        this.#told.presence = message;
        return this.publish();
    }
  }

  /** @param {Welcome} welcome */
  #enter({ role, seat, release, save, now }) {
    const before = this.#known.save;
    if (save !== before) {
      // Moves belong to their save, unless it lost a race between two first visits or held nothing.
      const carry = this.#siblings.raced || !this.#told.access?.devices.length;
      if (!carry && this.#outbox.waiting.some(isMove)) this.notify("lost", LOST);
      if (!carry) this.#owner.moved();
      const sheets = this.#outbox.waiting.length && carry ? this.#known.sheets : [];
      this.#known = { ...nothingKnown(save), sheets };
      this.#told.access = null;
      this.#outbox.open(role === "player" ? save : `${save}-${role}`, carry);
    }
    Object.assign(this.#told, { role, seat, release, presence: null });
    this.#known.skew = now - this.#now();
    this.#focusSent = "";
    this.#outbox.restart();
    this.#siblings.entered(before);
  }

  /** @param {State} state */
  #update({ board, others = [], acks = [], edits, settings, solves }) {
    const joining = this.#state !== "live";
    if (joining && this.#welcome) this.#enter(this.#welcome);
    const { tab } = this.#outbox.identity;
    this.#state = "live";
    this.#problem = null;
    Object.assign(this.#known, { selected: board.puzzle, settings, solves });
    const waiting = this.#outbox.waiting;
    const boards = [...others, board];
    for (const stored of boards) {
      const announced = this.#announced?.id === stored.puzzle ? this.#announced : undefined;
      const puzzle = announced ?? sheetOf(this.#known, stored.puzzle)?.puzzle;
      if (puzzle) remember(this.#known, { puzzle, board: stored }, waiting);
    }
    const results = acks.map((ack) => this.#outbox.acknowledge(ack));
    const still = new Set(this.#outbox.waiting);
    const acked = waiting.filter((command) => !still.has(command));
    settle(this.#known, acked, boards);
    this.#cache();

    if (results.some(({ answered }) => answered)) this.#link.gotAck();
    if (results.some(({ advanced }) => advanced) || !still.size) this.#link.progressed();
    if (results.some(({ lost }) => lost)) this.notify("lost", LOST);
    this.#owner.heard(results.flatMap(({ news }) => news));
    if (joining) this.#requests.send(this.#link, true);
    if (tab === this.#outbox.identity.tab) this.publish();
    else this.reconnect();

    if (joining || !sameRun(board, this.view.board)) return;
    for (const edit of edits) {
      const own = edit.seat === this.#told.seat;
      const checked = board.hearts && (edit.misses || edit.changes.some(({ to }) => to === "cat"));
      if (!own || checked || edit.cause === "reveal") this.#owner.emit("edit", { ...edit, own });
    }
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} error */
  #failed({ id, code, message }) {
    if (id != null) return this.#requests.settle(id, failure(code, message));
    if (["limit", "newer_format", "damaged_save"].includes(code)) this.#problem = message;
    // The host has lowered the limit, so commands go one to a message.
    if (code === "too_large") this.#outbox.messageBytes = 0;
    // The outbox in flight was made in another role.
    if (code === "forbidden" && this.#outbox.busy) {
      if (this.#outbox.rename()) this.notify("lost", LOST);
      this.reconnect();
    }
  }

  /** @param {string | null} ended */
  #closed(ended) {
    this.#state = "offline";
    Object.assign(this.#told, { ended, presence: null });
    this.#requests.abandon(ended ?? "offline");
    // Only an outdated page has anything to come back to.
    if (ended && ended !== "unsupported_protocol") {
      if (ended !== "save_deleted" && this.#outbox.waiting.some(isMove)) this.notify("lost", LOST);
      this.#clock.target = null;
      this.#outbox.wipe();
      if (!this.#key) this.#shelf.remove("known");
    }
    this.publish();
  }
}
