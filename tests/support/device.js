// A browser as the sync module sees one, with no page: a cookie, storage, and tabs that run the
// shipped session over real sockets.

import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import { markAt } from "../../web-client/sync/rules.js";
import { Session } from "../../web-client/sync/session.js";
import { until } from "./wait.js";

/** `localStorage`, holding at most `quota` characters. */
class MemoryStorage {
  items = new Map();
  quota = 5_000_000;

  get length() {
    return this.items.size;
  }
  key(index) {
    return [...this.items.keys()][index] ?? null;
  }
  getItem(key) {
    return this.items.get(key) ?? null;
  }
  setItem(key, value) {
    let used = value.length;
    for (const [other, text] of this.items) if (other !== key) used += text.length;
    if (used > this.quota) throw new DOMException("Storage is full", "QuotaExceededError");
    this.items.set(key, value);
  }
  removeItem(key) {
    this.items.delete(key);
  }
}

export class Device {
  cookie = null;
  blocksCookies = false;
  /** What its pages send as `Origin`, if anything. */
  origin = null;
  storage = new MemoryStorage();
  /** Added to this device's clock. */
  skew = 0;
  tabs = new Set();
  #channelName = randomUUID();

  /** `route` is a server or proxy, or a function that picks one for each connection. */
  constructor(t, route) {
    this.route = route;
    t?.after(() => this.close());
  }

  get #url() {
    return (typeof this.route === "function" ? this.route() : this.route).url;
  }

  /**
   * Opens a tab: a `Session`, with the `notices` and `edits` that it has emitted, its `sockets`,
   * and the messages that it has `sent`. `tap(socket)` sees each new socket. Other options are
   * the session's.
   */
  open({ tap, ...options } = {}) {
    const device = this;
    const log = { notices: [], edits: [], sockets: [], sent: [] };
    class Socket extends WebSocket {
      constructor(address) {
        const url = device.#url.replace("http", "ws") + new URL(address).pathname.slice(1);
        super(url, { headers: device.#headers() });
        this.on("upgrade", ({ headers }) => device.#keepCookie(headers["set-cookie"]?.[0]));
        log.sockets.push(this);
        tap?.(this);
      }
      send(text) {
        if (!tap) log.sent.push(JSON.parse(text));
        super.send(text);
      }
    }
    const session = new Session({
      url: "http://meowdoku.test/",
      WebSocket: Socket,
      fetch: (url, init) => this.#fetch(url.pathname.slice(1), init),
      storage: this.storage,
      channel: "channel" in options || options.key ? null : new BroadcastChannel(this.#channelName),
      now: () => Date.now() + this.skew,
      ...options,
    });
    session.on("notice", (notice) => log.notices.push(notice));
    session.on("edit", (edit) => log.edits.push(edit));
    this.tabs.add(session);
    const close = session.close.bind(session);
    return Object.assign(session, log, {
      close() {
        if (device.tabs.delete(session)) close();
      },
    });
  }

  /** Opens a tab, and waits until it has the server's board. */
  async connect(options) {
    const tab = this.open(options);
    await saved(tab);
    return tab;
  }

  /** Joins the save that `tab` is in. */
  async join(tab) {
    const { key } = await tab.request({ type: "pair" });
    await this.api("api/join", { key, confirm: true });
    return this;
  }

  /** GETs a route, or POSTs `body` to it. */
  async api(path, body) {
    const headers = { "content-type": "application/json" };
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const response = await this.#fetch(path, { headers, ...post });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  close() {
    for (const tab of this.tabs) tab.close();
  }

  async #fetch(path, init) {
    const headers = { ...this.#headers(), ...init.headers };
    const response = await fetch(this.#url + path, { ...init, headers });
    this.#keepCookie(response.headers.get("set-cookie"));
    return response;
  }

  #headers() {
    const { cookie, origin } = this;
    return { ...(cookie && { cookie }), ...(origin && { origin }) };
  }

  #keepCookie(header) {
    const pair = header?.split(";")[0];
    if (pair && !this.blocksCookies) this.cookie = pair.endsWith("=") ? null : pair;
  }
}

/** Waits until the tabs' status lines say Saved. */
export function saved(...tabs) {
  const statuses = () => tabs.map(({ view }) => view.status);
  const done = () => statuses().every(({ kind }) => kind === "saved");
  return until(done, () => `Saved, in ${JSON.stringify(statuses())}`);
}

/** Makes one edit that puts the mark `to` on the squares. */
export function mark(tab, to, ...squares) {
  const { marks } = tab.view.board;
  return tab.edit(squares.map((square) => ({ square, from: markAt(marks, square), to })));
}
