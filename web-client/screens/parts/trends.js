// The charts in Statistics. They are lists with bars, so they read aloud as they look.

import { fill, h, style } from "../../ui/dom.js";
import { describePuzzle, formatTime } from "../../ui/format.js";
import { nameTechnique } from "../../ui/steps.js";
import { t } from "../../ui/text.js";
import { addDays, formatDay } from "../model/days.js";
import { aside, caption, choices, link } from "./widgets.js";

/** @import { StallTotal, WeekTimes } from "../../sync/wire.js" */

/**
 * The mean time of each week, for one size and grade at a time. The most played comes first.
 * @param {WeekTimes[]} weeks At least one.
 */
export function weekChart(weeks) {
  /** @type {Map<string, WeekTimes[]>} */
  const byKind = new Map();
  for (const week of weeks) {
    const kind = describePuzzle(week);
    byKind.set(kind, [...(byKind.get(kind) ?? []), week]);
  }
  /** @param {string} kind */
  const played = (kind) => (byKind.get(kind) ?? []).reduce((sum, { count }) => sum + count, 0);
  const kinds = [...byKind.keys()].sort((a, b) => played(b) - played(a));

  const dates = weeks.map(({ monday }) => monday).sort();
  /** @type {string[]} */
  const mondays = [];
  for (let day = dates[0]; day <= dates[dates.length - 1]; day = addDays(day, 7)) mondays.push(day);

  const columns = h("ol", {
    class: "weeks",
    dir: "ltr",
    tabindex: 0,
    "aria-label": t("pages.stats.weeks"),
  });
  /** @param {string} kind */
  const draw = (kind) => {
    const own = byKind.get(kind) ?? [];
    const slowest = Math.max(1, ...own.map(({ mean }) => mean));
    // The newest comes first, and is drawn at the right, where a narrow chart starts.
    const drawn = mondays.toReversed().map((monday) => {
      const week = own.find((each) => each.monday === monday);
      return column(monday, week, slowest);
    });
    fill(columns, drawn);
  };
  const chooser = choices(
    t("pages.stats.kind"),
    kinds.map((kind) => [kind, kind]),
    draw,
  );
  chooser.element.classList.add("chips");
  chooser.check(kinds[0]);
  draw(kinds[0]);
  return h(
    "div",
    { class: "card stack" },
    chooser.element,
    columns,
    aside(t("pages.stats.weeks.about")),
  );
}

/**
 * @param {string} monday
 * @param {WeekTimes | undefined} week
 * @param {number} slowest
 */
function column(monday, week, slowest) {
  const date = formatDay(monday, { day: "numeric", month: "short" });
  const time = week ? formatTime(week.mean) : "";
  const drawing = h(
    "span",
    { "aria-hidden": "true" },
    h("strong", { class: "digits" }, time),
    style(h("span", { class: "week-bar" }), { "--share": (week?.mean ?? 0) / slowest }),
    h("span", { class: "muted" }, date.replace(" ", "\n")),
  );
  const words = t("pages.stats.week", { date, time, count: week?.count ?? 0 });
  return h("li", { title: words }, h("span", { class: "visually-hidden" }, words), drawing);
}

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {StallTotal[]} stalls At least one.
 */
export function stallChart(context, stalls) {
  const worst = stalls.toSorted((a, b) => b.ms - a.ms);
  const rows = worst.map(({ technique, count, ms }) =>
    h(
      "li",
      {},
      caption(nameTechnique(technique), t("pages.stats.stall", { count, time: formatTime(ms) })),
      style(h("span", { class: "stall-bar" }), { "--share": ms / Math.max(1, worst[0].ms) }),
    ),
  );
  const { technique } = worst[0];
  const practise = t("pages.stats.practise", { technique: nameTechnique(technique) });
  return h(
    "div",
    { class: "card stack" },
    h("ol", { class: "stalls" }, rows),
    aside(t("pages.stats.stalls.about")),
    context.mayOpen("lesson") &&
      link(context, ["lesson", technique], { class: "button" }, practise),
  );
}
