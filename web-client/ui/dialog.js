// A modal dialog, for a question: at the bottom of a phone, and centred on a wider screen.
// Its styles come with the area `pages`.

import { awaitBack } from "./dismiss.js";
import { h } from "./dom.js";
import { keepShieldOnTop } from "./guard.js";
import { ICONS, icon } from "./icons.js";
import { t } from "./text.js";

/**
 * @typedef {object} Dialog
 * @property {HTMLDialogElement} element
 * @property {HTMLElement} body Scrolls when its content is too tall.
 * @property {() => void} close
 * @property {Promise<void>} closed Settles once the dialog has gone, however it was closed.
 */

let dialogsOpened = 0;

/**
 * Opens a dialog over whatever is showing. Close, Escape, Back and a press outside dismiss it, and
 * focus goes back to where it was. A child with `autofocus` takes the focus first.
 * @param {string} title
 * @param {import("./dom.js").Child[]} [content]
 * @param {{ dismissible?: boolean }} [options]
 * @returns {Dialog}
 */
export function openDialog(title, content = [], { dismissible = true } = {}) {
  const id = `dialog-${++dialogsOpened}`;
  const close = () => {
    element.close();
    keepShieldOnTop();
  };
  // Focusable so that the keyboard can scroll a dialog that holds only text.
  const body = h("div", { class: "dialog-body", tabindex: 0 }, content);
  const closer = { class: "button round quiet", "aria-label": t("common.close"), onclick: close };
  const head = h(
    "div",
    { class: "dialog-head" },
    h("h2", { id }, title),
    dismissible && h("button", closer, icon(ICONS.close)),
  );
  // The element fills the window, and so is also what lies outside the card.
  const element = h(
    "dialog",
    { class: "dialog", "aria-labelledby": id, "data-dismissible": dismissible },
    h("div", { class: "dialog-card" }, head, body),
  );

  // Both ends of the press must be outside, or selecting text past the edge would close the dialog.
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
  keepShieldOnTop();
  if (dismissible) awaitBack();
  return { element, body, close, closed };
}

/**
 * Asks before something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} action The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, action) {
  return new Promise((resolve) => {
    /** @param {boolean} agreed */
    const answer = (agreed) => () => {
      dialog.close();
      resolve(agreed);
    };
    const cancel = { class: "button", autofocus: true, onclick: answer(false) };
    const dialog = openDialog(title, [
      h("p", {}, text),
      h(
        "div",
        { class: "actions" },
        h("button", cancel, t("common.cancel")),
        h("button", { class: "button danger", onclick: answer(true) }, action),
      ),
    ]);
    dialog.closed.then(() => resolve(false));
  });
}
