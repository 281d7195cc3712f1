// Notices: telling the player something without moving anything.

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
  // Everything outside a modal dialog is hidden from screen readers, so the toast goes inside it.
  const place = () => {
    if (toast !== shown) return;
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    dialog?.addEventListener("close", place);
    (dialog ?? document.querySelector("main:not([hidden])"))?.append(shown);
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
