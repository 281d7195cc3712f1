// Your name: the one that the save has, or else this browser, or else a suggestion.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/** @typedef {Pick<import("../../shell/router.js").Context, "session" | "prefs">} Services */

/** @type {string | undefined} One for the page, so that it is the same in every field. */
let suggestion;

/**
 * The name that the player has chosen, or nothing.
 * @param {Services} services
 */
export const chosenName = ({ session, prefs }) => session.view.access?.name ?? prefs.values.name;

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
  return { element: h("label", { class: "labelled" }, label, input), input };
}

/**
 * The box for Your name. The caller sends `input.value`, and a guest's page keeps it in `prefs.name`.
 * @param {Services} services
 */
export function nameField(services) {
  return nameBox(t("pages.name.label"), yourName(services), { autocomplete: "nickname" });
}
