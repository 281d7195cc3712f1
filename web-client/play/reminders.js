// The rules as three small pictures, for windows that have room to spare.

import { h } from "../ui/dom.js";
import { thumbnail } from "../ui/thumbnail.js";

const SAMPLE_COLOURS = [
  { name: "cream", light: "#fdf3dc", dark: "#dccdb0" },
  { name: "peach", light: "#f9c79c", dark: "#e5a877" },
];

const RULES = [
  ["One per colour", "BBA ABB AAA", "xc..xx..."],
  ["One per row and column", "BBB BAA BAA", "cxxx..x.."],
  ["No two touching", "BBB BBB BBB", "xxxxcxxxx"],
];

export function drawRules() {
  const items = RULES.map(([words, rows, marks]) =>
    h(
      "li",
      {},
      thumbnail({ size: 3, rows: rows.split(" "), colours: SAMPLE_COLOURS }, marks),
      words,
    ),
  );
  return h("ul", { class: "rules", "aria-label": "Rules" }, items);
}
