// A group's races as the holder of its watch link is shown them, over a socket that keeps itself alive.

import { Connection } from "../sync/connection.js";
import { randomId } from "../sync/storage.js";

/** @import { GroupView, LiveSet, ServerMessage } from "../sync/wire.js" */

export class Watcher {
  /** @type {GroupView | null} */
  view = null;
  /** @type {LiveSet | null} */
  live = null;
  /** False from a lost connection until the server has shown the group again. */
  current = false;
  /** The link will never work again. */
  ended = false;
  #skew = 0;
  #connection;

  /**
   * @param {string} url The page's address.
   * @param {string} key
   * @param {() => void} changed
   */
  constructor(url, key, changed) {
    const address = new URL("ws/group", url).href.replace("http", "ws");
    this.#connection = new Connection(() => new WebSocket(address), Date.now, {
      opened: () => this.#connection.send({ type: "hello", protocol: 1, tab: randomId(), key }),
      refused: () => {},
      received: (message) => {
        this.#receive(message);
        changed();
      },
      closed: (ended) => {
        Object.assign(this, { current: false, ended: ended !== null });
        changed();
      },
    });
    this.#connection.connect();
    setInterval(() => this.#connection.check(), 1000);
  }

  /** The server's time. */
  now = () => Date.now() + this.#skew;

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "welcome" || message.type === "ping") {
      this.#skew = message.now - Date.now();
    } else if (message.type === "group") {
      Object.assign(this, { view: message.group, current: true });
      this.#connection.progressed();
    } else if (message.type === "live") this.live = message.race;
  }
}
