// One websocket that keeps itself alive: it notices silence, and reconnects with full jitter.

/** @import { ClientMessage, ServerMessage } from "./wire.js" */

/** The server sends something at least every 10 s. */
const SILENCE_MS = 25_000;
/** How long a handshake, a ping or the next ack may take. */
const ANSWER_MS = 8000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
/** The wait after the server has asked for patience. */
const SLOW_RETRY_MS = 30_000;
const SLOW_CLOSES = [4409, 4429];
const FINAL_CLOSES = [4401, 4426];

/**
 * @typedef {object} Handlers
 * @property {() => void} opened
 * @property {() => void} refused a socket has failed without ever opening
 * @property {(message: ServerMessage) => void} received
 * @property {(ended: string | null) => void} closed with an error code if it is for good
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;
  #opened = false;
  /** When the socket counts as dead, unless it is heard from. */
  #silentAt = 0;
  /** When it counts as dead whatever else it says, unless the commands in flight make progress. */
  #overdueAt = Infinity;
  #dial;
  #now;
  #handlers;

  /**
   * @param {() => WebSocket} dial
   * @param {() => number} now
   * @param {Handlers} handlers
   */
  constructor(dial, now, handlers) {
    this.#dial = dial;
    this.#now = now;
    this.#handlers = handlers;
  }

  /** Connects now, in place of any socket or planned retry. */
  connect() {
    this.stop();
    const socket = this.#dial();
    this.#socket = socket;
    this.#silentAt = this.#now() + ANSWER_MS;
    this.#opened = false;
    socket.onopen = () => {
      this.#opened = true;
      this.#handlers.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#silentAt = this.#now() + SILENCE_MS;
      this.#handlers.received(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => this.#lost(code, reason);
    // A close event follows every error.
    socket.onerror = () => {};
  }

  stop() {
    clearTimeout(this.#retry);
    this.#overdueAt = Infinity;
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    // A dead socket can take minutes to finish closing, and is not listened to meanwhile.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState === 1) this.#socket.send(JSON.stringify(message));
  }

  /** Starts the wait for an ack, unless one is running. */
  expectAck() {
    this.#overdueAt = Math.min(this.#overdueAt, this.#now() + ANSWER_MS);
  }

  /** An ack that was waited for has come. */
  gotAck() {
    this.#overdueAt = Infinity;
  }

  /** Only progress resets the backoff: a node with a full store accepts sockets all day. */
  progressed() {
    this.#failures = 0;
  }

  /** Retries at once if there is no socket, or else makes the socket prove that it is alive. */
  wake() {
    if (!this.#socket) return this.connect();
    this.#silentAt = Math.min(this.#silentAt, this.#now() + ANSWER_MS);
    this.send({ type: "ping" });
  }

  /** To be called about once a second. */
  check() {
    if (this.#socket && this.#now() > Math.min(this.#silentAt, this.#overdueAt)) this.#lost(0, "");
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #lost(code, reason) {
    this.stop();
    const final = FINAL_CLOSES.includes(code);
    if (!final) {
      const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
      const wait = SLOW_CLOSES.includes(code)
        ? SLOW_RETRY_MS * (0.5 + Math.random())
        : ceiling * Math.random();
      this.#retry = setTimeout(() => this.connect(), wait);
    }
    if (!this.#opened) this.#handlers.refused();
    this.#handlers.closed(final ? reason : null);
  }
}
