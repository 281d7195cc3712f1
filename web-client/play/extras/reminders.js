// The rules as three small pictures, for windows that have room to spare.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { thumbnail } from "../../ui/thumbnail.js";

const SAMPLE_COLOURS = [
  { name: "cream", light: "#fdf3dc", dark: "#dccdb0" },
  { name: "peach", light: "#f9c79c", dark: "#e5a877" },
];

const RULES = [
  ["play.rules.colour", "BBA ABB AAA", "xc..xx..."],
  ["play.rules.line", "BBB BAA BAA", "cxxx..x.."],
  ["play.rules.touching", "BBB BBB BBB", "xxxxcxxxx"],
];

export function drawRules() {
  const items = RULES.map(([key, rows, marks]) =>
    h(
      "li",
      {},
      thumbnail({ size: 3, rows: rows.split(" "), colours: SAMPLE_COLOURS }, marks),
      t(key),
    ),
  );
  return h("ul", { class: "rules", "aria-label": t("play.rules") }, items);
}
