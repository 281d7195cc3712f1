// What the screens have in common: a sheet that follows the session, loads what it shows, and
// says what went wrong.

import { fill, h, set } from "../../ui/dom.js";
import { openSheet } from "../../ui/sheet.js";
import { scene } from "./widgets.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { View } from "../../sync/types.js" */
/** @import { Context } from "../index.js" */

/** @type {Set<Screen>} */
const showing = new Set();

/** Goes back to the board, however many screens lie over it. */
export function closeAll() {
  for (const screen of showing) screen.close();
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/** @param {View} view */
export const isOffline = ({ status }) => status.kind === "offline";

export class Screen {
  #content = h("div", { class: "stack" });
  #alert = h("p", { class: "callout bad", role: "alert", hidden: true });
  #loads = 0;
  /** @type {(() => void) | null} Repeats a load that failed. */
  #retry = null;
  #sheet;
  #session;

  /**
   * @param {Context} context
   * @param {string} title
   * @param {{ wide?: boolean, dismissible?: boolean }} [options]
   */
  constructor({ session }, title, options) {
    this.#session = session;
    this.#sheet = openSheet(title, [this.#content, this.#alert], options);
    this.#sheet.element.classList.add("screen");
    this.closed = this.#sheet.closed;
    showing.add(this);
    this.closed.then(() => showing.delete(this));
    this.onChange(isOffline, (offline) => offline || this.#retry?.());
  }

  get isOpen() {
    return this.#sheet.element.open;
  }

  close() {
    this.#sheet.close();
  }

  /**
   * Replaces the content. Focus stays in the sheet, on the element with the same `data-key` if any.
   * @param {...(Child | Child[])} children
   */
  show(...children) {
    const focused = this.#content.contains(document.activeElement) && document.activeElement;
    fill(this.#content, ...children);
    if (!(focused instanceof HTMLElement)) return;
    const twin = this.#content.querySelector(`[data-key="${focused.dataset.key}"]:enabled`);
    const next = focused.isConnected ? focused : (twin ?? this.#sheet.body);
    /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
  }

  /**
   * Calls `listener` whenever the chosen part of the view changes, until the screen closes.
   * @template T
   * @param {(view: View) => T} choose
   * @param {(value: T) => unknown} listener
   */
  onChange(choose, listener) {
    let last = JSON.stringify(choose(this.#session.view));
    const stop = this.#session.on("view", (view) => {
      const value = choose(view);
      const text = JSON.stringify(value);
      if (text === last || !this.isOpen) return;
      last = text;
      listener(value);
    });
    this.closed.then(stop);
  }

  /**
   * Like `onChange`, and calls `listener` now as well.
   * @template T
   * @param {(view: View) => T} choose
   * @param {(value: T) => unknown} listener
   */
  follow(choose, listener) {
    this.onChange(choose, listener);
    listener(choose(this.#session.view));
  }

  /**
   * @param {number} ms
   * @param {() => void} tick Called that often until the screen closes.
   */
  every(ms, tick) {
    const timer = setInterval(tick, ms);
    this.closed.then(() => clearInterval(timer));
  }

  /**
   * Fetches something and draws it. A failure is shown in its place, and is tried again on request
   * or when the connection comes back. Only the latest load counts.
   * @template T
   * @param {() => Promise<T>} get
   * @param {(value: T) => void} draw
   */
  async load(get, draw) {
    const turn = ++this.#loads;
    const current = () => turn === this.#loads && this.isOpen;
    this.#retry = null;
    if (!this.#content.firstChild)
      this.show(h("p", { class: "loading", role: "status" }, "Loading…"));
    try {
      const value = await get();
      if (current()) draw(value);
    } catch (error) {
      if (!current()) return;
      this.#retry = () => this.load(get, draw);
      const onclick = () => {
        this.#session.wake();
        this.#retry?.();
      };
      this.show(
        scene("upset", h("p", { role: "alert" }, messageOf(error))),
        h("button", { class: "button", "data-key": "retry", onclick }, "Try again"),
      );
    }
  }

  /**
   * Makes an event listener that runs `work`, once at a time, and shows why it failed.
   * @param {() => unknown} work
   * @returns {(event: Event) => Promise<void>}
   */
  action(work) {
    let busy = false;
    return async (event) => {
      event.preventDefault();
      if (busy) return;
      busy = true;
      const source = set(/** @type {HTMLElement} */ (event.currentTarget), { "aria-busy": "true" });
      this.#alert.hidden = true;
      try {
        await work();
      } catch (error) {
        fill(this.#alert, messageOf(error)).hidden = false;
      }
      set(source, { "aria-busy": null });
      busy = false;
    };
  }

  /**
   * @param {string} label
   * @param {() => unknown} work
   * @param {string} [kind] Classes besides `button`.
   */
  button(label, work, kind = "") {
    const attributes = { class: `button ${kind}`, type: "button", "data-key": label };
    return h("button", { ...attributes, onclick: this.action(work) }, label);
  }
}
