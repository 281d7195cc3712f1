// Commands on their way to the store: this tab's, and those that the browser's other tabs, closed
// or not, have left in storage. Two tabs may send the same outbox, as the server ignores repeats.

import { attempt, randomId } from "./storage.js";

/** @import { Ack, Action, ClientMessage, Outcome } from "./wire.js" */
/** @import { Queued } from "./types.js" */
/** @import { LocalStore } from "./storage.js" */

/** Acked commands kept per tab, to send again if the store rolls back. */
const KEPT = 200;
/** The same, while every connection may bring a new save. */
const KEPT_WITHOUT_COOKIE = 4000;
/** Commands in flight. The server remembers 16 outcomes, so none can go unheard. */
const WINDOW = 16;
/** Other tabs' outboxes with nothing waiting are kept for repairs: this many, for this long. */
const SETTLED = 8;
const SETTLED_MS = 600_000;
/** Outboxes of a save that this browser no longer opens are dropped after 30 days. */
const STRAY_MS = 2_592_000_000;

/**
 * One tab's commands, as they are stored.
 * @typedef {object} Stored
 * @property {string} tab
 * @property {number} epoch follows the server's until the first command is sent
 * @property {number} acked
 * @property {number} sent the highest `seq` that may ever have reached the server
 * @property {number[]} [refused] the latest `seq`s heard to be refused; the first release kept none
 * @property {Queued[]} commands consecutive: the latest acked ones, then all that wait
 */

/**
 * @typedef {object} Box
 * @property {Stored} stored
 * @property {string | null} text what this tab last read from or wrote to storage
 * @property {number} cursor the last `seq` sent on this socket, or ASK or ASKED before its ack
 */
const ASK = -2;
const ASKED = -1;

/**
 * The JSON of commands that were sent, and so cannot change. Every move rewrites the whole outbox.
 * @type {WeakMap<Queued, string>}
 */
const encoded = new WeakMap();

/** @type {(stored: Stored, commands: Queued[]) => string} */
const encode = (stored, commands) => {
  const texts = commands.map((command) => {
    let text = encoded.get(command);
    if (text) return text;
    text = JSON.stringify(command);
    if (command.seq <= stored.sent) encoded.set(command, text);
    return text;
  });
  return JSON.stringify({ ...stored, commands: [] }).replace("[]", () => `[${texts}]`);
};

/** @type {(epoch: number, commands: Queued[], tab?: string) => Box} */
const newBox = (epoch, commands, tab = randomId()) => {
  for (const [index, command] of commands.entries()) {
    command.seq = index + 1;
    encoded.delete(command);
  }
  // `commands` is the first list, which is where `encode` puts them, in the first release too.
  const stored = { tab, epoch, acked: 0, sent: 0, commands, refused: [] };
  return { stored, text: null, cursor: ASK };
};

/** @type {(box: Box) => Queued[]} */
const waitingIn = ({ stored: { commands, acked } }) =>
  commands.slice(commands.findLastIndex(({ seq }) => seq <= acked) + 1);

/** @type {(box: Box) => number} */
const lastUsed = ({ stored }) => stored.commands.at(-1)?.at ?? 0;

/** @type {(box: Box) => boolean} */
const inFlight = ({ stored, cursor }) => cursor === ASKED || cursor > stored.acked;

/** @type {(command: Queued) => Action} */
export const actionOf = (command) => command.newer ?? command.action;

/** The clock's reports are not moves: the player is neither shown nor warned about them. */
export const isMove = (/** @type {Queued} */ command) => actionOf(command).type !== "time";

export class Outbox {
  /** Whether storage refused this tab's latest write. */
  atRisk = false;
  /** Whether the whole game may have to be sent again, to another save. */
  keepsAll = false;
  /** A message stops growing here. The largest command adds 33 kB, and the limit is 64 KiB. */
  messageBytes = 24_000;
  #own = newBox(0, []);
  /** @type {Box[]} */
  #adopted = [];
  #folder = "";
  #local;
  #now;

  /**
   * @param {LocalStore} local
   * @param {() => number} now
   */
  constructor(local, now) {
    this.#local = local;
    this.#now = now;
  }

  get #boxes() {
    return [...this.#adopted, this.#own];
  }

  /** This tab's id, and its epoch once that is fixed. */
  get identity() {
    const { tab, epoch, sent } = this.#own.stored;
    return sent ? { tab, epoch } : { tab };
  }

  /** Every command that awaits its ack, in the order in which the player made them. */
  get waiting() {
    return this.#boxes.flatMap(waitingIn).sort((a, b) => a.at - b.at);
  }

  /** This tab's latest command, if it was never sent and so may still be changed. */
  get unsent() {
    const { commands, sent } = this.#own.stored;
    const last = commands.at(-1);
    return last && last.seq > sent ? last : null;
  }

  /**
   * Turns to a save, and starts counting afresh if this tab was in another.
   * @param {string} save
   * @param {boolean} carry whether this tab's commands come along
   * @param {boolean} all whether other tabs' commands then do
   * @returns {boolean} false if some that should come along are no longer kept
   */
  open(save, carry, all = false) {
    const boxes = (carry ? (all ? this.#boxes : [this.#own]) : []).map(({ stored }) => stored);
    const whole = boxes.every(({ commands }) => (commands[0]?.seq ?? 1) === 1);
    for (const { tab } of boxes) this.#local.remove(this.#folder + tab);
    const commands = boxes.flatMap((box) => box.commands).sort((a, b) => a.at - b.at);
    this.#own = newBox(0, commands, this.#own.stored.tab);
    this.#adopted = [];
    this.#folder = `outbox/${save}/`;
    this.store();
    return whole;
  }

  /** Forgets a save that this browser can no longer open. */
  wipe() {
    if (this.#folder) for (const name of this.#local.names(this.#folder)) this.#local.remove(name);
    this.#own = newBox(0, []);
    this.#adopted = [];
  }

  /** Reads other tabs' outboxes afresh, and says whether any has changed. */
  adopt() {
    const before = this.#adopted;
    this.#adopted = [];
    for (const name of this.#folder ? this.#local.names("outbox/") : []) {
      if (name === this.#folder + this.#own.stored.tab) continue;
      const text = this.#local.read(name);
      const box = before.find((known) => known.text === text) ?? parse(text);
      if (box && name === this.#folder + box.stored.tab) this.#adopted.push(box);
      else if (!box || this.#now() - lastUsed(box) > STRAY_MS) this.#local.remove(name);
    }
    this.#adopted.sort((a, b) => lastUsed(a) - lastUsed(b));
    return (
      before.length !== this.#adopted.length || before.some((box) => !this.#adopted.includes(box))
    );
  }

  /** Forgets what was sent, as a new socket must, and asks how far each tab has got. */
  restart() {
    this.adopt();
    for (const box of this.#adopted) box.cursor = ASK;
    // The first state brings this tab's ack unasked.
    this.#own.cursor = ASKED;
  }

  /**
   * @param {Omit<Queued, "seq">} draft
   * @returns {Queued}
   */
  add(draft) {
    const { commands, acked } = this.#own.stored;
    const command = { seq: (commands.at(-1)?.seq ?? acked) + 1, ...draft };
    commands.push(command);
    this.store();
    return command;
  }

  /** Writes an outbox to storage: by default, this tab's. */
  store(box = this.#own) {
    const { stored } = box;
    const name = this.#folder + stored.tab;
    if (!stored.commands.length || !this.#mayWrite(box)) return;
    /** @type {(commands: Queued[]) => boolean} */
    const write = (commands) => {
      const text = encode(stored, commands);
      const written = this.#local.write(name, text);
      if (written) box.text = text;
      return written;
    };
    // Short of room, what waits matters more than what is kept for repairs.
    const written = write(stored.commands) || write(waitingIn(box));
    if (box === this.#own) this.atRisk = !written;
  }

  /**
   * Whatever another tab has written since is newer than this tab's copy.
   * @param {Box} box
   */
  #mayWrite(box) {
    return box === this.#own || this.#local.read(this.#folder + box.stored.tab) === box.text;
  }

  /**
   * Falls back, for good, on what an older node can take, since later commands may build on it.
   * @param {(word: string) => boolean} can
   * @returns {Action[]} those that it cannot
   */
  downgrade(can) {
    return this.waiting.flatMap((command) => {
      const { newer } = command;
      if (!newer || can(newer.type)) return [];
      delete command.newer;
      encoded.delete(command);
      return newer;
    });
  }

  /** Whether an answer is due. */
  get busy() {
    return this.#boxes.some(inFlight);
  }

  /**
   * The next message to send, if any. One outbox is in flight at a time, which keeps the player's
   * order across tabs.
   * @returns {ClientMessage | null}
   */
  next() {
    const boxes = this.#boxes;
    const waiting = this.waiting;
    const box =
      boxes.find(inFlight) ??
      boxes.find(({ cursor }) => cursor === ASK) ??
      boxes.find(({ stored }) => waiting[0] && stored.commands.includes(waiting[0]));
    if (!box || box.cursor === ASKED) return null;
    const { stored } = box;
    const { tab, epoch, acked } = stored;
    if (box.cursor === ASK) {
      box.cursor = ASKED;
      return { type: "commands", tab, epoch, oldest: false, commands: [] };
    }

    const commands = [];
    let bytes = 0;
    for (const command of waiting.slice(0, WINDOW)) {
      if (bytes > this.messageBytes || !stored.commands.includes(command)) break;
      if (command.seq <= box.cursor) continue;
      const { at, spans, newer: _, ...rest } = command;
      const ago = Math.max(0, this.#now() - at);
      /** @type {[number, number][]} */
      const before = spans.map(([start, end]) => [at - start, at - end]);
      commands.push({ ...rest, action: actionOf(command), ago, spans: before });
      bytes += JSON.stringify(command).length;
    }
    const [first, last] = [commands[0], commands.at(-1)];
    if (!first || !last) return null;
    // A gap is jumped only once it has been seen, and the player told.
    const oldest = box.cursor === acked && first.seq > acked + 1;
    box.cursor = last.seq;
    stored.sent = Math.max(stored.sent, last.seq);
    this.store(box);
    return { type: "commands", tab, epoch, oldest, commands };
  }

  /**
   * @param {Ack} ack
   * @returns {{ answered: boolean, advanced: boolean, lost: boolean, news: [Queued, Outcome][] }}
   *   `lost` says that commands are missing from the store and cannot be sent again
   */
  acknowledge(ack) {
    const result = { answered: false, advanced: false, lost: false, news: [] };
    const box = this.#boxes.find(({ stored }) => stored.tab === ack.tab);
    if (!box) return result;
    if (ack.forgotten) return { ...result, answered: true, lost: this.rename(box) };

    const { stored } = box;
    const before = stored.acked;
    const answered = box.cursor === ASKED || ack.seq !== before;
    /** @type {[Queued, Outcome][]} */
    const news = [];
    const refused = new Set(stored.refused?.filter((seq) => seq <= ack.seq));
    for (const outcome of ack.outcomes) {
      const { seq, refusal } = outcome;
      const command = stored.commands.find((command) => command.seq === seq);
      // Of two primaries, the one that survives may have refused what the other acked.
      const overturned = refusal && stored.refused && !refused.has(seq);
      if (command && (seq > before || overturned)) news.push([command, outcome]);
      if (refusal) refused.add(seq);
    }
    stored.refused = [...refused].sort((a, b) => a - b).slice(-2 * WINDOW);
    const rolledBack = ack.seq < before;
    const lost = rolledBack && ack.seq + 1 < (stored.commands[0]?.seq ?? before + 1);
    // What took this tab's commands may have taken those of other tabs.
    if (rolledBack && box === this.#own) this.restart();
    box.cursor = rolledBack ? ack.seq : Math.max(box.cursor, ack.seq);
    if (!stored.sent) stored.epoch = ack.epoch;
    stored.sent = Math.max(stored.sent, ack.seq);
    stored.acked = ack.seq;
    if (ack.seq !== before || news.length) {
      const kept = this.keepsAll ? KEPT_WITHOUT_COOKIE : KEPT;
      stored.commands = stored.commands.filter(({ seq }) => seq > ack.seq - kept);
      this.store(box);
    }
    this.#retire();
    return { answered, advanced: ack.seq > before, lost, news };
  }

  /** Drops the outboxes that the store has just confirmed, once they are old or too many. */
  #retire() {
    const settled = this.#adopted.filter((box) => box.cursor >= 0 && !waitingIn(box).length);
    for (const [index, box] of settled.entries()) {
      if (settled.length - index > SETTLED || this.#now() - lastUsed(box) > SETTLED_MS) {
        this.#drop(box);
      }
    }
  }

  /** @param {Box} box */
  #drop(box) {
    if (this.#mayWrite(box)) this.#local.remove(this.#folder + box.stored.tab);
    this.#adopted = this.#adopted.filter((other) => other !== box);
  }

  /**
   * The server cannot say how far a tab got: by default, the one in flight. Sending again could
   * bring back erased marks, so only what was never sent goes on, under a new id.
   * @returns {boolean} whether any move is left in doubt
   */
  rename(box = this.#boxes.find(inFlight)) {
    if (!box) return false;
    const { sent, epoch } = box.stored;
    const waiting = waitingIn(box);
    const doubt = waiting.some((command) => command.seq <= sent && isMove(command));
    const unsent = waiting.filter(({ seq }) => seq > sent);
    const current = this.#mayWrite(box);
    this.#drop(box);
    const heir = newBox(epoch, unsent);
    if (box === this.#own) this.#own = heir;
    else if (current && unsent.length) this.#adopted.push(heir);
    if (current) this.store(heir);
    return doubt;
  }
}

/**
 * @param {string | null} text
 * @returns {Box | null} null if it is not an outbox
 */
function parse(text) {
  return attempt(() => {
    /** @type {Stored} */
    const stored = JSON.parse(text ?? "");
    const whole = stored.commands.every(({ at, spans, action }) => at && [...spans] && action.type);
    return whole ? { stored, text, cursor: ASK } : null;
  });
}
