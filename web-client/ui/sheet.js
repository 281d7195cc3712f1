// A titled modal sheet: it rises from the bottom on a phone, and is centred on a wider screen.

import { h } from "./dom.js";
import { ICONS, icon } from "./icons.js";
import { t } from "./text.js";

/**
 * @typedef {object} Sheet
 * @property {HTMLDialogElement} element
 * @property {HTMLElement} body Scrolls when its content is too tall.
 * @property {() => void} close
 * @property {Promise<void>} closed Settles once the sheet has gone, however it was closed.
 */

let opened = 0;

/**
 * Opens a sheet over whatever is showing. Close, Escape and a press outside dismiss it, and focus
 * goes back to where it was. A child with `autofocus` takes the focus first.
 * @param {string} title
 * @param {import("./dom.js").Child[]} [content]
 * @param {{ wide?: boolean, dismissible?: boolean }} [options]
 * @returns {Sheet}
 */
export function openSheet(title, content = [], { wide = false, dismissible = true } = {}) {
  const id = `sheet-${++opened}`;
  const close = () => element.close();
  // Focusable so that the keyboard can scroll a sheet that holds only text.
  const body = h("div", { class: "sheet-body", tabindex: 0 }, content);
  const closer = { class: "button round quiet", "aria-label": t("common.close"), onclick: close };
  const head = h(
    "div",
    { class: "sheet-head" },
    h("h2", { id }, title),
    dismissible && h("button", closer, icon(ICONS.close)),
  );
  const element = h("dialog", { class: wide ? "sheet wide" : "sheet", "aria-labelledby": id });
  element.append(head, body);

  // Both ends of the press must be outside, or selecting text past the edge would close the sheet.
  let pressedOutside = false;
  element.onpointerdown = (event) => {
    pressedOutside = event.target === element;
  };
  element.onclick = (event) => {
    if (dismissible && pressedOutside && event.target === element) close();
  };
  element.oncancel = (event) => {
    if (!dismissible) event.preventDefault();
  };
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => resolve(element.remove()));
  });
  document.body.append(element);
  element.showModal();
  return { element, body, close, closed };
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} action The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmSheet(title, text, action) {
  return new Promise((resolve) => {
    /** @param {boolean} agreed */
    const answer = (agreed) => () => {
      sheet.close();
      resolve(agreed);
    };
    const sheet = openSheet(title, [
      h("p", {}, text),
      h(
        "div",
        { class: "actions" },
        h(
          "button",
          { class: "button", autofocus: true, onclick: answer(false) },
          t("common.cancel"),
        ),
        h("button", { class: "button danger", onclick: answer(true) }, action),
      ),
    ]);
    sheet.closed.then(() => resolve(false));
  });
}
