// Notices: telling the player something without moving anything, for no longer than it is true.

import { h } from "./dom.js";

const OFFER_MS = 12_000;

/** @type {{ element: HTMLElement, holds?: () => boolean } | undefined} */
let notice;

/**
 * Shows a short message on any screen, in place of the previous one.
 * @param {string} text
 * @param {{ label?: string, run?: () => unknown, holds?: () => boolean }} [options] A button's label
 *   and work, and whether the message is still true.
 */
export function notify(text, { label, run, holds } = {}) {
  notice?.element.remove();
  const remove = () => {
    element.remove();
    if (notice?.element === element) notice = undefined;
  };
  const onclick = () => {
    remove();
    run?.();
  };
  const button = label && h("button", { class: "button", onclick }, label);
  const element = h("p", { class: "toast", role: "alert" }, text, button);
  notice = { element, holds };
  reviewNotice();
  setTimeout(remove, label ? OFFER_MS : 3500 + text.length * 40);
}

/** Drops a notice that has stopped being true, or keeps it on whatever is showing. */
export function reviewNotice() {
  if (notice?.holds?.() === false) {
    notice.element.remove();
    notice = undefined;
  }
  // Everything outside a modal dialog is hidden from screen readers, so the notice goes inside it.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const place = dialog ?? document.querySelector("main:not([hidden])") ?? document.body;
  if (!notice || notice.element.parentNode === place) return;
  dialog?.addEventListener("close", reviewNotice);
  place?.append(notice.element);
}
