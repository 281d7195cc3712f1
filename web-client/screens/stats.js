// Statistics: totals, and best and usual times by size and grade.

import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { dailySolves, dayAt, streaks } from "./model/days.js";
import { timesTable } from "./model/times.js";
import { saveHistory } from "./parts/data.js";
import { Screen } from "./parts/screen.js";
import { aside, figures, linkRow, scene, section } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, "Statistics");
  screen.follow(
    (view) => view.solves,
    () => screen.load(() => saveHistory(context.session), draw),
  );

  /** @param {import("../sync/wire.js").History} history */
  function draw({ solves }) {
    if (!solves.length) {
      return screen.show(scene("calm", h("p", {}, "Times appear here after the first solve.")));
    }
    screen.show(
      figures([
        ["Solved", new Set(solves.map(({ puzzle }) => puzzle)).size],
        ["Streak", streaks(dailySolves(solves), dayAt(Date.now())).current],
        ["Total time", formatTime(solves.reduce((sum, { ms }) => sum + ms, 0))],
      ]),
      table("Without help", timesTable(solves, { assisted: false })),
      table("Assisted", timesTable(solves, { assisted: true })),
      aside(
        "The usual time is the middle one. Only a puzzle's first solve is ranked, and not if it was " +
          "shared with a friend or carried on after the last heart.",
      ),
      h(
        "ul",
        { class: "list" },
        linkRow("Past solves", () => context.open("solves")),
      ),
    );
  }
}

/**
 * @param {string} title
 * @param {import("./model/times.js").Row[]} rows
 */
function table(title, rows) {
  if (!rows.length) return null;
  const head = ["Puzzle", "Solves", "Best", "Usual"].map((name) => h("th", { scope: "col" }, name));
  const body = rows.map(({ times, ...kind }) => {
    const cells = [String(times.count), formatTime(times.best), formatTime(times.usual)];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, describePuzzle(kind)),
      cells.map((text) => h("td", {}, text)),
    );
  });
  const attributes = { class: "times card", "aria-label": title };
  return section(
    title,
    h("table", attributes, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}
