// A choice among a board's regions, each shown as a dab of its colour.

import { h, style } from "../../ui/dom.js";
import { nameColour } from "../../ui/phrase.js";
import { themed } from "../../ui/regions.js";
import { LETTERS } from "./painting.js";

/**
 * @param {import("../../ui/dom.js").Child} face
 * @param {string} name For a screen reader.
 * @returns {[HTMLElement, HTMLElement]}
 */
export const dab = (face, name) => [
  h("span", { class: "dab" }, face),
  h("span", { class: "visually-hidden" }, name),
];

/**
 * Options for `choices`, whose values are the regions' letters.
 * @param {import("../../ui/regions.js").Colour[]} colours
 * @returns {[string, ...Element[]][]}
 */
export function regionOptions(colours) {
  return colours.map((colour, at) => {
    const letter = LETTERS.charAt(at);
    const [face, name] = dab(letter, `, ${nameColour(colour.name)}`);
    return [letter, style(face, { background: themed(colour) }), name];
  });
}
