// Telling the player things without moving anything: a toast for the eye, a log for the ear.

import { h } from "../ui/dom.js";

/** @type {HTMLElement | undefined} */
let toast;

/**
 * Shows a short message over everything, in place of the previous one.
 * @param {string} text
 */
export function notify(text) {
  toast?.remove();
  const shown = h("p", { class: "toast", role: "alert", popover: "manual" }, text);
  toast = shown;
  // Everything outside a modal sheet is hidden from screen readers, so the toast goes inside it.
  const place = () => {
    if (toast !== shown) return;
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    sheet?.addEventListener("close", place);
    (sheet ?? document.querySelector("main"))?.append(shown);
    shown.showPopover?.();
  };
  place();
  setTimeout(
    () => {
      shown.remove();
      if (toast === shown) toast = undefined;
    },
    3500 + text.length * 40,
  );
}

/** Gathers what one edit has to say into one announcement. */
export class Announcer {
  element = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #sentences = [];

  /** @param {string} sentence */
  add(sentence) {
    this.#sentences.push(sentence);
  }

  flush() {
    if (this.#sentences.length === 0) return;
    const entry = this.element.appendChild(h("p", {}, this.#sentences.splice(0).join(" ")));
    setTimeout(() => entry.remove(), 10_000);
  }
}
