// What the screens have in common: a page or dialog that follows the session, loads what it shows,
// and says what went wrong.

import { openDialog } from "../../ui/dialog.js";
import { fill, h, set } from "../../ui/dom.js";
import { say, t } from "../../ui/text.js";
import { frame } from "./frame.js";
import { link, scene } from "./widgets.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { View } from "../../sync/types.js" */
/** @import { Context } from "../../shell/router.js" */

/**
 * @typedef {object} Options
 * @property {boolean} [wide] The page uses the whole window, not a column for reading.
 * @property {boolean} [bare] The page brings its own heading and ways out.
 * @property {boolean} [dialog] A question over what is showing, instead of a page.
 * @property {boolean} [dismissible] False for a dialog that only its own buttons close.
 */

/** The codes of errors that asking again would only repeat. */
const FINAL = `not_found forbidden malformed unknown_type unsupported too_large bad_key bad_puzzle
newer_format damaged_save`.split(/\s/);

/** @param {unknown} error */
export const isFinal = (error) => FINAL.includes(/** @type {{ code: string }} */ (error).code);

/** @param {unknown} error */
export const messageOf = (error) => say(/** @type {Error} */ (error));

/**
 * Whether the save is out of reach.
 * @param {View} view
 */
export const isOffline = ({ status }) => status.kind === "offline" || status.kind === "missing";

export class Screen {
  #content = h("div", { class: "stack" });
  #alert = h("p", { class: "callout bad", role: "alert", hidden: true });
  #loads = 0;
  /** @type {(() => void) | null} Repeats a load that failed. */
  #retry = null;
  #body = h("div", { class: "stack page-body", tabindex: -1 }, this.#content, this.#alert);
  #context;
  #session;
  /** @type {() => void} Leaves a page as Back does, or closes a dialog. */
  close;
  /** @type {Promise<void>} Settles once the screen has gone. */
  closed;
  /** @type {HTMLElement | null} A page's, unless it brings its own. */
  heading = null;

  /**
   * @param {Context} context
   * @param {string} title
   * @param {Options} [options]
   */
  constructor(context, title, options = {}) {
    this.#context = context;
    this.#session = context.session;
    if (options.dialog) {
      const dialog = openDialog(title, [this.#body], options);
      dialog.element.classList.add("screen");
      // With no Close, the focus would land on the scrolling body and draw a ring around it all.
      if (options.dismissible === false) this.#body.focus();
      this.close = dialog.close;
      this.closed = dialog.closed;
    } else {
      const page = frame(context, title, this.#body, options);
      this.close = () => this.isOpen && context.back();
      this.closed = context.present(page, title);
      this.heading = page.querySelector("h1");
      (this.heading ?? this.#body).focus({ preventScroll: true });
    }
    this.onChange(isOffline, (offline) => offline || this.#retry?.());
  }

  get isOpen() {
    return this.#body.isConnected && !this.#body.closest("dialog:not([open])");
  }

  /**
   * Replaces the content. Focus stays in the screen, on the element with the same `data-key` if any.
   * @param {...(Child | Child[])} children
   */
  show(...children) {
    this.refill(this.#content, ...children);
  }

  /**
   * Like `show`, for one part of the content.
   * @param {HTMLElement} part
   * @param {...(Child | Child[])} children
   */
  refill(part, ...children) {
    const focused = part.contains(document.activeElement) && document.activeElement;
    fill(part, ...children);
    if (!(focused instanceof HTMLElement)) return;
    const twin = this.#content.querySelector(
      `[data-key="${CSS.escape(String(focused.dataset.key))}"]:not(:disabled)`,
    );
    const next = focused.isConnected ? focused : (twin ?? this.#body);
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
   * Fetches something and draws it. A failure is shown in its place. One that may pass is tried again
   * on request, or when the connection comes back. Only the latest load counts.
   * @template T
   * @param {() => Promise<T>} get
   * @param {(value: T) => void} draw
   */
  async load(get, draw) {
    const turn = ++this.#loads;
    const current = () => turn === this.#loads && this.isOpen;
    this.#retry = null;
    if (!this.#content.firstChild)
      this.show(h("p", { class: "loading", role: "status" }, t("pages.loading")));
    try {
      const value = await get();
      if (current()) draw(value);
    } catch (error) {
      if (!current()) return;
      const why = h("p", { role: "alert" }, messageOf(error));
      if (isFinal(error)) {
        const home = link(this.#context, ["home"], { class: "button" }, t("pages.go-home"));
        return this.show(scene("upset", why, home));
      }
      this.#retry = () => this.load(get, draw);
      const onclick = () => {
        this.#session.wake();
        this.#retry?.();
      };
      const again = { class: "button", "data-key": "retry", onclick };
      this.show(scene("upset", why, h("button", again, t("pages.try-again"))));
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
      this.forgetFailure();
      try {
        await work();
      } catch (error) {
        fill(this.#alert, messageOf(error)).hidden = false;
      }
      set(source, { "aria-busy": null });
      busy = false;
    };
  }

  /** Takes away what an action said of its failure, for when the screen has moved on. */
  forgetFailure() {
    this.#alert.hidden = true;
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
