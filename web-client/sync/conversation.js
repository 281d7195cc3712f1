// What this tab and the server say to each other: the greeting, commands and their acks, requests,
// and the ways in which it all ends.

import { Connection } from "./connection.js";
import { Membership } from "./membership.js";
import { failure, offline, Requests } from "./requests.js";
import { randomId } from "./storage.js";

/** @import { Focus, Presence, PuzzleInfo, Request, ServerMessage, State, Welcome } from "./wire.js" */
/** @import { Listener, Options, View } from "./types.js" */
/** @import { Replica } from "./replica.js" */
/** @import { LocalStore } from "./storage.js" */

/** What a node of the first release understands. It does not say so itself. */
const FIRST_RELEASE = `edit time select reset hint walk dismiss reveal pause hearts carry-on settings
share stop-sharing invite end-invitation pair remove-device recovery delete history replay`;

/** @type {(presence: Presence | null) => number} */
const headcount = (presence) => (presence?.watchers ?? 0) + (presence?.people.length ?? 0);

export class Conversation {
  /** @type {"connecting" | "live" | "offline"} */
  state = "connecting";
  /** @type {Pick<View, "role" | "seat" | "release" | "access" | "presence" | "ended" | "scope" | "lasting" | "tally">} */
  told = { role: null, seat: null, release: null, access: null, presence: null, ended: null };
  /** @type {View["status"]["problem"]} */
  problem = null;
  connection;
  membership;
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {PuzzleInfo | undefined} the latest `puzzle` message, which later states refer to */
  #announced;
  #requests = new Requests();
  #focusSent = "";
  #replica;
  #now;
  #listener;

  /**
   * @param {Options & { name: string, local: LocalStore, now: () => number }} options
   * @param {Replica} replica
   * @param {Listener} listener
   */
  constructor(options, replica, listener) {
    const { url, key, local, now, WebSocket: Socket = WebSocket } = options;
    this.told.role = replica.known.role;
    this.#replica = replica;
    this.#now = now;
    this.#listener = listener;
    this.membership = new Membership(options, replica, listener, () => this.reconnect());
    const address = new URL(key ? "ws/link" : "ws", url).href.replace("http", "ws");
    this.connection = new Connection(() => new Socket(address), now, {
      refused: () => this.membership.inquiry.diagnose(true).then(listener.changed),
      opened: () => {
        this.membership.inquiry.opened();
        const alias = key && (local.read("alias") ?? randomId());
        if (alias) local.write("alias", alias);
        const link = key && alias ? { key, alias, ...options.hello?.() } : {};
        const hello = {
          protocol: 1,
          understands: ["unknown-action"],
          stored: this.membership.stored,
        };
        this.connection.send({ type: "hello", ...hello, ...replica.outbox.identity, ...link });
      },
      received: (message) => {
        this.#receive(message);
        listener.received(message);
      },
      closed: (ended) => this.closed(ended),
    });
    this.connection.connect();
  }

  /** @param {Request} request */
  request(request) {
    if (this.state === "offline") return Promise.reject(offline());
    const answer = this.#requests.add(request);
    if (this.state === "live") this.#requests.send(this.connection, this.#replica, false);
    return answer;
  }

  reconnect() {
    this.told.ended = null;
    if (this.state === "live") this.state = "connecting";
    this.connection.connect();
    this.#listener.changed();
  }

  /**
   * Sends what can be sent.
   * @param {Focus} focus
   */
  flush(focus) {
    if (this.state !== "live" || this.told.role === "spectator") return;
    const { outbox } = this.#replica;
    for (let message = outbox.next(); message; message = outbox.next()) {
      this.connection.send(message);
    }
    if (outbox.busy) this.connection.expectAck();
    const text = JSON.stringify(focus);
    if (text !== this.#focusSent) this.connection.send({ type: "focus", ...focus });
    this.#focusSent = text;
  }

  /** @param {string | null} ended the error's code, if the socket has closed for good */
  closed(ended) {
    this.state = "offline";
    Object.assign(this.told, { ended, presence: null });
    this.#requests.abandon(ended ?? "offline");
    // Only an outdated page has anything to come back to.
    if (ended && ended !== "unsupported_protocol") this.membership.end(ended);
    this.#listener.changed();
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
        this.told.access = message;
        this.#replica.known.stored ||= message.devices.length > 0;
        this.#replica.store();
        return this.#listener.changed();
      case "tally":
        this.told.tally = message;
        return this.#listener.changed();
      case "presence":
        if (headcount(message) > headcount(this.told.presence)) this.#listener.joined();
        this.told.presence = message;
        return this.#listener.changed();
    }
  }

  /** @param {Welcome} welcome */
  #enter(welcome) {
    const { role, seat, release, save, now, understands, scope } = welcome;
    if (save !== this.#replica.known.save) this.told.access = null;
    Object.assign(this.told, { role, seat, release, scope, presence: null });
    this.membership.enter(welcome);
    const { known } = this.#replica;
    known.understands = understands ?? FIRST_RELEASE.split(/\s/);
    known.skew = now - this.#now();
    this.#focusSent = "";
  }

  /** @param {State} state */
  #update(state) {
    const { outbox } = this.#replica;
    const joining = this.state !== "live";
    if (joining && this.#welcome) this.#enter(this.#welcome);
    const { tab } = outbox.identity;
    this.state = "live";
    this.problem = null;
    this.told.lasting = state.lasting;
    if (!state.board.asked) this.told.tally = undefined;
    const acks = this.#replica.update(state, this.#announced);
    if (acks.some(({ answered }) => answered)) this.connection.gotAck();
    if (acks.some(({ advanced }) => advanced) || !outbox.waiting.length) {
      this.connection.progressed();
    }
    if (acks.some(({ lost }) => lost)) this.#listener.lost();
    this.#listener.heard(acks.flatMap(({ news }) => news));
    if (joining) this.#requests.send(this.connection, this.#replica, true);
    if (tab === outbox.identity.tab) this.#listener.changed();
    else this.reconnect();
    if (!joining) this.#listener.edited(state);
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} error */
  #failed(error) {
    const { id, code } = error;
    const trouble = { ...error, text: error.message };
    const { outbox } = this.#replica;
    if (id != null) return this.#requests.settle(id, failure(trouble));
    if (["limit", "newer_format", "damaged_save"].includes(code)) this.problem = trouble;
    if (code === "save_missing") this.membership.lacked();
    // The host has lowered the limit, so commands go one to a message.
    if (code === "too_large") outbox.messageBytes = 0;
    // The outbox in flight was made in another role.
    if (code === "forbidden" && outbox.busy) {
      if (outbox.rename()) this.#listener.lost();
      this.reconnect();
    }
  }
}
