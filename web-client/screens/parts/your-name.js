// Your name: the one that the save has, or else this browser, or else a suggestion.

import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside } from "./widgets.js";

/** @import { Screen } from "./screen.js" */
/** @typedef {Pick<import("../../shell/router.js").Context, "session" | "prefs">} Services */

/** @type {string | undefined} One for the page, so that it is the same in every field. */
let suggestion;

/**
 * The name that the player has chosen, or nothing.
 * @param {Services} services
 */
const chosenName = ({ session, prefs }) => session.view.access?.name ?? prefs.values.name;

/** @param {Services} services */
export function yourName(services) {
  const ideas = t("pages.name.ideas").split(/\s*[,،、]\s*/);
  suggestion ??= ideas[Math.floor(Math.random() * ideas.length)];
  return chosenName(services) || suggestion;
}

/**
 * A labelled text box for a name, in any script. Typing replaces what it first holds.
 * @param {string} label
 * @param {string} value
 * @param {import("../../ui/dom.js").Attributes} [attributes]
 */
export function nameBox(label, value, attributes) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    class: "field",
    dir: "auto",
    required: true,
    spellcheck: "false",
    autocomplete: "off",
    value,
    onfocus: () => input.value === input.defaultValue && input.select(),
    ...attributes,
  });
  /** @param {string} name What is stored has changed. Anything typed meanwhile stays. */
  const hold = (name) => {
    if (name === input.defaultValue) return;
    if (input.value === input.defaultValue) input.value = name;
    input.defaultValue = name;
  };
  return { element: h("label", { class: "labelled" }, label, input), input, hold };
}

/**
 * The box for Your name. The caller sends `input.value`, and a guest's page keeps it in `prefs.name`.
 * @param {Services} services
 * @param {Screen} [screen] While it is open, the box takes the save's name when that arrives.
 */
export function nameField(services, screen) {
  const box = nameBox(t("pages.name.label"), yourName(services), { autocomplete: "nickname" });
  screen?.onChange(() => yourName(services), box.hold);
  return box;
}

/**
 * A name's box with its own Save.
 * @param {Screen} screen
 * @param {string} label
 * @param {(name: string) => Promise<unknown>} save
 */
export function nameForm(screen, label, save) {
  const status = h("span", { class: "copied small", role: "status" });
  const box = nameBox(label, "", { oninput: () => fill(status) });
  const onsubmit = screen.action(async () => {
    await save(box.input.value);
    fill(status, t("pages.name.saved"));
  });
  const button = h("button", { class: "button" }, t("pages.name.save"));
  return {
    ...box,
    element: h("form", { class: "field-row", onsubmit }, box.element, button, status),
  };
}

/**
 * Where a player changes Your name.
 * @param {Services} services
 * @param {Screen} screen
 */
export function yourNameForm(services, screen) {
  const save = (/** @type {string} */ name) => services.session.request({ type: "name", name });
  const form = nameForm(screen, t("pages.name.label"), save);
  screen.follow(() => chosenName(services), form.hold);
  return h("div", { class: "part" }, form.element, aside(t("pages.name.about")));
}
