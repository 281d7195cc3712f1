// Who placed which cat, once a board has been solved together.

import { cats } from "../../sync/rules.js";
import { fill, h, style } from "../../ui/dom.js";
import { namePerson } from "../../ui/names.js";
import { coatOf, isolated } from "../../ui/person.js";
import { t } from "../../ui/text.js";

/** @import { View } from "../../sync/types.js" */

const HEAD = "M4 11Q3 6 4 3q4 1 6 4h4q2-3 6-4 1 3 0 8c2 7-2 10-8 10s-10-3-8-10z";

/** @param {View} view */
const creditsOf = ({ board }) => (board?.solved && board.credits) || [];

/**
 * A line for each guest who placed a cat, and one for the host, as a win card's feats.
 * @param {View} view
 * @returns {[words: string, icon: string][]}
 */
export function creditLines(view) {
  const { board, role, presence } = view;
  const credits = creditsOf(view);
  if (!board || !credits.length) return [];
  /** @type {(name: string, count: number) => string} */
  const named = (name, count) => t("company.credit", { name: isolated(name), count });
  const lines = credits.map((guest) =>
    named(namePerson({ ...guest, guest: true }), guest.cats.length),
  );
  const count = cats(board.marks).length - credits.flatMap((guest) => guest.cats).length;
  const host = presence?.people.find((person) => !person.guest && person.named);
  if (count && role === "player") lines.push(t("company.credit.you", { count }));
  else if (count) lines.push(host ? named(host.name, count) : t("company.credit.host", { count }));
  return lines.map((line) => [line, HEAD]);
}

/** A guest's name under each of their cats. */
export class Credits {
  element = h("div", { class: "credits", "aria-hidden": "true" });
  #drawn = "";

  /** @param {View} view */
  draw(view) {
    const credits = creditsOf(view);
    const drawn = JSON.stringify(credits);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const tags = credits.flatMap((guest, at) =>
      guest.cats.map(([row, column]) => {
        const tag = h(
          "span",
          { class: "credit", "data-leftward": column * 2 >= (view.puzzle?.size ?? 0) },
          h("bdi", {}, namePerson({ ...guest, guest: true })),
        );
        return style(tag, { "--row": row, "--column": column, "--coat": coatOf(at) });
      }),
    );
    fill(this.element, tags);
  }
}
