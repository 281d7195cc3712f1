// This tab's copy of a save: what the server last said, kept for an offline reload, and the commands
// that wait. It knows nothing of the network.

import { blankBoard, foresee } from "./mirror.js";
import { Outbox } from "./outbox.js";
import { attempt } from "./storage.js";

/** @import { ListedBoard, PuzzleInfo, Role, State } from "./wire.js" */
/** @import { Known, Queued } from "./types.js" */
/** @import { LocalStore } from "./storage.js" */

/** Boards remembered, besides those with commands waiting. */
const REMEMBERED = 24;
/** Commands that may wait. */
const MAX_WAITING = 5000;

/** @type {(save: string | null, role: Role | null) => Known} */
const nothingKnown = (save, role) => {
  const settings = /** @type {const} */ ({ pieces: "cats", autoCross: false });
  return {
    save,
    role,
    stored: false,
    kept: true,
    understands: null,
    selected: null,
    settings,
    solves: 0,
    skew: 0,
    boards: [],
  };
};

/** @type {(stored: any) => Known | null} The first release keeps less, and calls the boards `sheets`. */
const checkKnown = ({ sheets, ...known }) => {
  /** @type {ListedBoard[]} */
  const boards = known.boards ?? sheets;
  const whole = boards.every(({ puzzle, board }) => board.marks.length === puzzle.rows.length ** 2);
  const stored = boards.some(({ board }) => board.started);
  return whole ? { ...nothingKnown(null, "player"), stored, ...known, boards } : null;
};

/** @type {(key: string) => number} Tells invitations apart, without being of use as a key. */
const digest = (key) => [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);

/** @type {(known: Known) => string} */
const folderOf = ({ save, role }) => (role === "player" ? `${save}` : `${save}-${role}`);

export class Replica {
  known;
  outbox;
  #local;
  /** Of links, only the latest invitation is remembered, under this number. */
  #link;

  /**
   * @param {LocalStore} local
   * @param {string | undefined} key a link's
   * @param {() => number} now
   */
  constructor(local, key, now) {
    this.#local = local;
    this.#link = key ? digest(key) : undefined;
    const kept = local.get(this.#name);
    const known = kept?.link === this.#link && attempt(() => checkKnown(kept));
    this.known = known || nothingKnown(null, key ? null : "player");
    this.outbox = new Outbox(local, now);
    if (this.known.save) this.outbox.open(folderOf(this.known), false);
    this.outbox.adopt();
  }

  get #name() {
    return this.#link === undefined ? "known" : "invited";
  }

  /** @param {string} word an action, a request or another word of a `welcome` */
  can(word) {
    return this.known.understands?.includes(word) ?? true;
  }

  /** @param {string | null} [id] */
  stored(id) {
    return this.known.boards.find(({ puzzle }) => puzzle.id === id);
  }

  /**
   * A remembered puzzle, with its board as the player would see it.
   * @param {string | null} [id]
   */
  foreseen(id) {
    const listed = this.stored(id);
    return listed && foresee(listed, this.outbox.waiting, this.known.skew);
  }

  /** The selected puzzle and the settings, once the waiting commands have applied. */
  get choices() {
    let { selected, settings } = this.known;
    for (const { action, puzzle } of this.outbox.waiting) {
      if (action.type === "select" && this.stored(puzzle)) selected = puzzle;
      if (action.type !== "settings") continue;
      const { pieces, autoCross } = action;
      settings = { pieces: pieces ?? settings.pieces, autoCross: autoCross ?? settings.autoCross };
    }
    return { selected, settings };
  }

  /** @param {ListedBoard} listed */
  remember(listed) {
    const { known } = this;
    const needed = [known.selected, ...this.outbox.waiting.map(({ puzzle }) => puzzle)];
    const boards = [...known.boards.filter(({ puzzle }) => puzzle.id !== listed.puzzle.id), listed];
    known.boards = boards.filter(
      ({ puzzle }, index) => boards.length - index <= REMEMBERED || needed.includes(puzzle.id),
    );
  }

  store() {
    if (this.known.role === "spectator") return;
    this.#local.set(this.#name, { ...this.known, link: this.#link });
  }

  get full() {
    return this.outbox.waiting.length >= MAX_WAITING;
  }

  /** @param {Omit<Queued, "seq">} command */
  add(command) {
    const listed = this.stored(command.puzzle);
    if (listed && !listed.board.started) {
      const { rows, origin } = listed.puzzle;
      if (["generated", "custom", "daily"].includes(origin.kind)) command.layout = { rows, origin };
      // A node that has levels ignores this, and one that has none can take the moves.
      if (origin.kind === "level") command.layout = { rows, origin: { kind: "generated" } };
    }
    return this.outbox.add(command);
  }

  /**
   * Turns to another save, and says whether everything that was to come along has.
   * @param {string} save
   * @param {Role} role
   * @param {boolean} carry whether this tab's commands are made again there, from the first
   * @param {boolean} all whether those of other tabs are too
   */
  enter(save, role, carry, all) {
    const { boards } = this.known;
    this.known = nothingKnown(save, role);
    const whole = this.outbox.open(folderOf(this.known), carry, all);
    const needed = new Set(this.outbox.waiting.map(({ puzzle }) => puzzle));
    for (const { puzzle } of boards) {
      if (needed.has(puzzle.id))
        this.known.boards.push({ puzzle, board: blankBoard(puzzle, "first") });
    }
    return whole;
  }

  /** @param {boolean} kept whether the cookie is known to come back */
  setKept(kept) {
    this.known.kept = kept;
    this.outbox.keepsAll = !kept;
    this.store();
  }

  /** Forgets a save that this browser can no longer open. */
  forget() {
    this.outbox.wipe();
    this.known.stored = false;
    if (this.#local.get(this.#name)?.link === this.#link) this.#local.remove(this.#name);
  }

  /**
   * Takes in a frame, and returns what each of its acks means.
   * @param {State} state
   * @param {PuzzleInfo | undefined} announced by the latest `puzzle` message
   */
  update({ board, others = [], acks = [], settings, solves }, announced) {
    Object.assign(this.known, { selected: board.puzzle, settings, solves });
    const fresh = [...others, board];
    for (const each of fresh) {
      const puzzle = announced?.id === each.puzzle ? announced : this.stored(each.puzzle)?.puzzle;
      if (puzzle) this.remember({ puzzle, board: each });
    }
    const before = this.outbox.waiting;
    const results = acks.map((ack) => this.outbox.acknowledge(ack));
    const still = new Set(this.outbox.waiting);
    const acked = before.filter((command) => !still.has(command));
    // An ack first heard on joining brings only the selected board, so the rest keep its effect.
    for (const listed of this.known.boards) {
      if (!fresh.includes(listed.board))
        listed.board = foresee(listed, acked, this.known.skew).board;
    }
    this.known.stored ||= results.some(({ advanced }) => advanced);
    this.store();
    return results;
  }
}
