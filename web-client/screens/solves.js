// Past solves, or the runs that were reset, newest first and a page at a time. Those that still have
// a log can be replayed.

import { dayAt } from "../sync/clock.js";
import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePuzzle } from "../ui/names.js";
import { t } from "../ui/text.js";
import { formatDay, IN_FULL } from "./model/days.js";
import { labelsOf } from "./model/progress.js";
import { ask } from "./parts/data.js";
import { Screen } from "./parts/screen.js";
import { caption, choices, link, scene, section } from "./parts/widgets.js";

/** @import { Session } from "../sync/session.js" */
/** @import { PastRun, SolveInfo } from "../sync/wire.js" */
/** @typedef {"solved" | "reset"} Which */
/** @typedef {{ runs: (SolveInfo | PastRun)[], next: number | null }} Listing */

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [wanted] `reset` for the runs that were given up.
 */
export function show(context, wanted) {
  const { session } = context;
  const screen = new Screen(context, t("pages.place.solves"));
  /** @type {Which} */
  let which = wanted === "reset" ? "reset" : "solved";
  const tabs = choices(
    t("pages.solves.which"),
    /** @type {Which[]} */ (["solved", "reset"]).map((each) => [each, t(`pages.solves.${each}`)]),
    (chosen) => {
      which = chosen;
      context.rewrite("solves", which === "reset" ? which : undefined);
      refresh();
    },
  );
  tabs.check(which);
  const refresh = () => screen.load(() => pageOf(session, which), draw);
  screen.follow(({ solves, board }) => [solves, board?.run], refresh);

  /** @param {Listing} listing */
  function draw({ runs, next }) {
    /** @type {Map<string, HTMLElement[]>} */
    const days = new Map();
    for (const run of runs)
      days.set(dayAt(run.at), [...(days.get(dayAt(run.at)) ?? []), item(run)]);
    const shown = which;
    const more = async () => {
      const older = await pageOf(session, shown, next);
      if (shown === which) draw({ runs: [...runs, ...older.runs], next: older.next });
    };
    screen.show(
      tabs.element,
      [...days].map(([day, items]) =>
        section(nameDay(day), h("ul", { class: "list solves" }, items)),
      ),
      next !== null
        ? screen.button(t("pages.show-more"), more)
        : !runs.length && scene("calm", h("p", {}, t(`pages.solves.${which}.none`))),
    );
  }

  /** @param {SolveInfo | PastRun} run */
  function item(run) {
    const { ms, past } = run;
    const name = namePuzzle(run);
    const solve = "size" in run && run;
    const badges = solve
      ? labelsOf(solve).flatMap((label) => [" ", h("span", { class: "badge" }, label)])
      : [];
    const replay = { class: "button round", "aria-label": t("pages.solves.replay", { name }) };
    return h(
      "li",
      { class: "row" },
      caption(name, solve && [describePuzzle(solve), ...badges]),
      h("strong", { class: "digits" }, formatTime(ms)),
      past !== null && link(context, ["replay", `past-${past}`], replay, icon(ICONS.play)),
    );
  }
}

/** @param {string} day */
function nameDay(day) {
  const today = dayAt(Date.now());
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return day === today ? t("pages.daily.today") : formatDay(day, { ...IN_FULL, year });
}

/**
 * @param {Session} session
 * @param {Which} which
 * @param {number | null} [before]
 * @returns {Promise<Listing>}
 */
async function pageOf(session, which, before) {
  if (which === "solved") {
    const { solves, next } = await ask(session, { type: "solves", before }, "solves");
    return { runs: solves, next };
  }
  const { past, next } = await ask(session, { type: "past", before }, "past");
  return { runs: past.filter(({ solved }) => !solved), next };
}
