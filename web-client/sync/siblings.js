// The browser's other tabs. They share one cookie, so if two are in different saves, one is out of date.

import { attempt } from "./storage.js";

/** @import { Options } from "./types.js" */

/** @typedef {{ save: string | null, firstVisit: boolean }} News */

/**
 * @typedef {object} Listener
 * @property {() => string | null} save the one that this tab is in
 * @property {() => void} agreed a tab of that save has come, or may be going
 * @property {() => void} summoned a tab is in another save, so this one should follow the cookie
 */

export class Siblings {
  /** Whether this page found no earlier visit, so that its cookie may lose to another tab's. */
  #firstVisit;
  /** @type {News | null} what another tab said to cause this connection */
  #summons = null;
  #channel;
  #listener;

  /**
   * @param {string} name
   * @param {Options["channel"]} channel null for a tab that has no use for the cookie
   * @param {Listener} listener
   */
  constructor(name, channel, listener) {
    this.#listener = listener;
    this.#firstVisit = !listener.save();
    this.#channel = channel === undefined ? attempt(() => new BroadcastChannel(name)) : channel;
    if (this.#channel) this.#channel.onmessage = ({ data }) => this.#overhear(data);
  }

  /** Whether this connection is made because two first visits raced for the cookie. */
  get raced() {
    return this.#firstVisit && Boolean(this.#summons?.firstVisit);
  }

  /**
   * This tab has been let into a save.
   * @param {string | null} before the one that it was in
   */
  entered(before) {
    const moved = this.#listener.save() !== before;
    if (moved && before && !this.raced) this.#firstVisit = false;
    // A tab that only followed the cookie keeps quiet, or tabs without cookies would never rest.
    if (!(moved && this.#summons)) this.announce();
    this.#summons = null;
  }

  announce() {
    this.#channel?.postMessage({ save: this.#listener.save(), firstVisit: this.#firstVisit });
  }

  close() {
    this.#channel?.close();
  }

  /** @param {News} news */
  #overhear(news) {
    const save = this.#listener.save();
    if (news.save === save) {
      this.#listener.agreed();
    } else if (save) {
      this.#summons = news;
      this.#listener.summoned();
    }
  }
}
