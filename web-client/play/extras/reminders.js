// The rules as three small pictures, for windows that have room to spare.

import { fill, h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { thumbnail } from "../../ui/thumbnail.js";

/** After this many solves, the rules are known and their pictures go. */
const RULES_KNOWN = 5;

const SAMPLE_COLOURS = [
  { name: "cream", light: "#fdf3dc", dark: "#dccdb0" },
  { name: "peach", light: "#f9c79c", dark: "#e5a877" },
];

const RULES = [
  ["play.rules.colour", "BBA ABB AAA", "xc..xx..."],
  ["play.rules.line", "BBB BAA BAA", "cxxx..x.."],
  ["play.rules.touching", "BBB BBB BBB", "xxxxcxxxx"],
];

export class Reminders {
  element = h("ul", { class: "rules", "aria-label": t("play.rules") });
  #pieces = "";

  /** @param {import("../../sync/types.js").View} view */
  draw({ role, solves, settings }) {
    set(this.element, { hidden: role === "player" && solves >= RULES_KNOWN });
    if (settings.pieces === this.#pieces) return;
    this.#pieces = settings.pieces;
    const items = RULES.map(([key, rows, marks]) => {
      const sample = { size: 3, rows: rows.split(" "), colours: SAMPLE_COLOURS };
      return h("li", {}, thumbnail(sample, marks), t(key));
    });
    fill(this.element, items);
  }
}
