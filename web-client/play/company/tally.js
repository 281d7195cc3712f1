// Ask the audience: how many point at each square, as numbers on the board and in words.

import { fill, h, set, style } from "../../ui/dom.js";
import { squareWords } from "../../ui/phrase.js";
import { t } from "../../ui/text.js";
import { sentence } from "../words.js";
import { shortCount } from "./counts.js";

/** @import { View } from "../../sync/types.js" */

/**
 * The squares that are pointed at, most first, or null unless the audience is being asked.
 * @param {View} view
 */
export function votesOf({ board, tally, cover }) {
  if (!board?.asked || board.solved || cover) return null;
  return tally?.puzzle === board.puzzle && tally.run === board.run ? tally.squares : [];
}

/**
 * The card holds no counts, so a screen reader is interrupted only when the lead changes.
 * @param {NonNullable<ReturnType<typeof votesOf>>} votes
 * @returns {import("../cards.js").Card}
 */
export function tallyCard([first, second]) {
  const lead = !first ? "none" : first.count === second?.count ? "split" : "lead";
  return {
    kind: "hint",
    title: t("company.tally.title"),
    text: [sentence(`company.tally.${lead}`, lead === "lead" ? { square: first.square } : {})],
    look: first && [first.square],
  };
}

export class Tally {
  element = h("ol", { class: "votes", "aria-label": t("company.tally.list"), hidden: true });
  #drawn = "";

  /** @param {View} view */
  draw(view) {
    const votes = votesOf(view) ?? [];
    const drawn = JSON.stringify(votes);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const items = votes.map(({ square, count }) => {
      const words = t("company.tally.square", { square: squareWords(square), count });
      const item = h(
        "li",
        { class: "vote", "data-leads": count === votes[0].count },
        h("b", { "aria-hidden": "true" }, shortCount(count)),
        h("span", { class: "visually-hidden" }, words),
      );
      const [row, column] = square;
      return style(item, { "--row": row, "--column": column, "--share": count / votes[0].count });
    });
    set(fill(this.element, items), { hidden: !items.length });
  }
}
