// The review of a solved run: the thinking behind each cat, and where the time went.

import { h, set, style } from "../../ui/dom.js";
import { formatTime, plural, TECHNIQUES } from "../../ui/format.js";
import { aside, caption, section } from "./widgets.js";

/** @import { Replay, ReviewedCat, Verdict } from "../../sync/wire.js" */

/**
 * @param {Replay} replay
 * @param {(position: number) => void} seek
 */
export function review({ review: reviewed, entries }, seek) {
  const cats = reviewed ?? [];
  const longest = Math.max(1, ...cats.map(({ ms }) => ms));
  /** A cat that help put on the board is not the player's deduction or guess. */
  const helped = (/** @type {ReviewedCat} */ { entry }) => {
    const cause = entries[entry]?.cause;
    return cause === "hint" ? "Hint" : cause === "reveal" ? "Revealed" : null;
  };
  const count = (/** @type {Verdict} */ verdict) =>
    cats.filter((cat) => cat.verdict === verdict && !helped(cat)).length;
  const helps = cats.filter(helped).length;
  const tally = [
    `${count("deduced")} deduced`,
    plural(count("guess"), "guess", "guesses"),
    plural(count("mistake"), "mistake"),
    helps > 0 && `${helps} with help`,
  ];

  const rows = cats.map((cat) => {
    const { entry, square, verdict, technique, ms } = cat;
    const help = helped(cat);
    const name = { deduced: TECHNIQUES[technique ?? "single"], guess: "Guess", mistake: "Mistake" }[
      verdict
    ];
    const title =
      help === "Revealed" ? help : [name, help && " ", help && h("span", { class: "badge" }, help)];
    return h(
      "button",
      {
        class: "row",
        "data-verdict": help ? "helped" : verdict,
        "data-key": `cat ${entry}`,
        onclick: () => seek(entry + 1),
      },
      caption(title, `Row ${square[0] + 1}, column ${square[1] + 1}`),
      style(h("span", { class: "bar" }), { "--share": ms / longest }),
      " ",
      h("span", { class: "digits" }, formatTime(ms)),
    );
  });
  const element = section(
    "Review",
    h("p", {}, tally.filter(Boolean).join(" · ")),
    h(
      "ol",
      { class: "list review" },
      rows.map((row) => h("li", {}, row)),
    ),
    aside("Each time is the wait since the cat before."),
  );

  /** @param {number} position */
  const follow = (position) => {
    for (const [at, row] of rows.entries()) {
      set(row, { "aria-current": cats[at]?.entry === position - 1 && "step" });
    }
  };
  return { element, follow };
}
