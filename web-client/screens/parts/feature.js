// A large card that offers one puzzle, as on Home.

import { h } from "../../ui/dom.js";

/** @import { Child } from "../../ui/dom.js" */

/**
 * @param {object} content
 * @param {string} content.tint
 * @param {Element} content.picture
 * @param {Child | Child[]} content.title
 * @param {Child[]} content.lines The first is quieter than the rest.
 * @param {Child[]} content.actions
 */
export function feature({ tint, picture, title, lines: [about, ...rest], actions }) {
  return h(
    "section",
    { class: "card feature", "data-tint": tint },
    h("div", { class: "feature-picture" }, picture),
    h(
      "div",
      { class: "feature-words" },
      h("h2", {}, title),
      h("p", { class: "muted small" }, about),
      rest.map((line) => line && h("p", { class: "small" }, line)),
    ),
    h("div", { class: "actions" }, actions),
  );
}
