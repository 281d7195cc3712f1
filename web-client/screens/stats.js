// Statistics: totals, times over the weeks, where the player stalls, and best and usual times.
// Every figure is the server's.

import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { t } from "../ui/text.js";
import { ask } from "./parts/data.js";
import { summaryOf } from "./parts/lookup.js";
import { Screen } from "./parts/screen.js";
import { stallChart, weekChart } from "./parts/trends.js";
import { aside, figures, link, scene, section } from "./parts/widgets.js";

/** @import { Summary } from "../sync/wire.js" */

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, t("pages.place.stats"), { wide: true });
  const get = () => Promise.all([summaryOf(session), ask(session, { type: "trends" }, "trends")]);
  screen.follow(
    (view) => view.solves,
    () => screen.load(get, draw),
  );

  /** @param {Awaited<ReturnType<typeof get>>} answers */
  function draw([summary, { weeks, stalls }]) {
    if (!summary.solves) {
      const start = link(context, ["board"], { class: "button primary" }, t("pages.stats.start"));
      return screen.show(scene("calm", h("p", {}, t("pages.stats.empty")), start));
    }
    const counts = figures([
      [t("pages.figure.solved"), summary.puzzles],
      [t("pages.figure.time"), totalTime(summary.ms)],
      [t("pages.figure.streak"), summary.streak.current],
      [t("pages.figure.longest"), summary.streak.longest],
    ]);
    counts.classList.add("four");
    screen.show(
      counts,
      weeks.length > 0 && section(t("pages.stats.weeks"), weekChart(weeks)),
      h(
        "div",
        { class: "halves" },
        table(t("pages.stats.unaided"), summary.times),
        h(
          "div",
          { class: "stack" },
          stalls.length > 0 && section(t("pages.stats.stalls"), stallChart(context, stalls)),
          table(t("pages.stats.assisted"), summary.assistedTimes),
        ),
      ),
      aside(t("pages.stats.rule")),
      h("p", {}, link(context, ["solves"], { class: "button" }, t("pages.place.solves"))),
    );
  }
}

/** @param {number} ms */
function totalTime(ms) {
  const hours = Math.floor(ms / 3_600_000);
  return hours < 10 ? formatTime(ms) : t("pages.stats.hours", { hours });
}

/**
 * @param {string} title
 * @param {Summary["times"]} rows
 */
function table(title, rows) {
  if (!rows.length) return null;
  const head = ["puzzle", "solves", "best", "usual"].map((name) =>
    h("th", { scope: "col" }, t(`pages.stats.column.${name}`)),
  );
  const body = rows.map(({ count, best, usual, ...kind }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, describePuzzle(kind)),
      [String(count), formatTime(best), formatTime(usual)].map((text) => h("td", {}, text)),
    ),
  );
  const times = h(
    "table",
    { "aria-label": title },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  // With large text it scrolls sideways, so the keyboard must be able to reach it.
  return section(title, h("div", { class: "card times", tabindex: 0 }, times));
}
