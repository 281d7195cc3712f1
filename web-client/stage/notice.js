// What a stage shows in place of a board: a sleeping cat, and why.

import { h } from "../ui/dom.js";
import { piece } from "../ui/pieces.js";

/** @param {string} text */
export function stageNotice(text) {
  return h(
    "div",
    { class: "stage-card stage-notice", role: "status" },
    h("div", { class: "stage-mascot", "data-mood": "asleep" }, piece()),
    h("p", {}, text),
  );
}
