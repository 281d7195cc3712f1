// The daily puzzle's page: today's, the streak, and a calendar of earlier days.

import { dayAt } from "../sync/clock.js";
import { h } from "../ui/dom.js";
import { dayOfMonth, formatTime } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { t } from "../ui/text.js";
import { addDays, addMonths, formatDay, IN_FULL, weeksOf } from "./model/days.js";
import { isSolved, isUnderway } from "./model/progress.js";
import { atMidnight, dailyCard, playDaily } from "./parts/daily-card.js";
import { ask, puzzleList } from "./parts/data.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { dailyProgress, dayOf, latestBoard, listsChange, summaryOf } from "./parts/lookup.js";
import { isOffline, Screen } from "./parts/screen.js";
import { aside, figures } from "./parts/widgets.js";

/** @import { Context } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Progress as Stored } from "../sync/wire.js" */

const A_MONDAY = "2024-01-01";

/**
 * @param {Context} context
 * @param {string} [wanted] A month, such as `2026-11`. By default, this one.
 */
export function show(context, wanted = "") {
  const { session } = context;
  const screen = new Screen(context, t("pages.place.calendar"), { wide: true });
  const thisMonth = () => addMonths(dayAt(Date.now()), 0);
  let month = /^\d{4}-(0[1-9]|1[0-2])$/.test(wanted) ? `${wanted}-01` : thisMonth();

  /** @type {Awaited<ReturnType<typeof gather>> | undefined} What turning the month leaves alone. */
  let known;
  const get = async () => {
    const shown = month;
    const [days, rest] = await Promise.all([daysOf(session, shown), known ?? gather(session)]);
    return { shown, days, rest };
  };
  const refresh = () => {
    known = undefined;
    screen.load(get, draw);
  };
  screen.follow(listsChange, refresh);
  atMidnight(screen, () => {
    month = thisMonth();
    refresh();
  });

  /** @param {Awaited<ReturnType<typeof get>>} fetched */
  function draw(fetched) {
    known = fetched.rest;
    const { progress, summary } = known;
    const title = t("pages.daily.today");
    const left = h(
      "div",
      { class: "stack" },
      dailyCard(context, screen, { title, progress, streak: summary?.streak }),
      summary &&
        figures([
          [t("pages.figure.streak"), summary.streak.current],
          [t("pages.figure.longest"), summary.streak.longest],
          [t("pages.figure.solved"), summary.dailies],
        ]),
    );
    screen.show(
      !summary && h("p", { class: "callout small" }, t("pages.daily.offline")),
      h("div", { class: "daily" }, left, calendar(fetched), aside(t("pages.daily.rule"))),
    );
  }

  /** @param {Awaited<ReturnType<typeof get>>} fetched */
  function calendar({ rest: { first }, days, shown }) {
    const today = dayAt(Date.now());
    /** @type {(label: string, shape: string, by: number, disabled: boolean) => HTMLElement} */
    const turn = (label, shape, by, disabled) => {
      const onclick = () => {
        month = addMonths(shown, by);
        context.rewrite("calendar", month === thisMonth() ? undefined : month.slice(0, 7));
        screen.load(get, draw);
      };
      const attributes = {
        "aria-label": label,
        "data-key": label,
        "data-repeats": true,
        disabled,
        onclick,
      };
      return h("button", { class: "button round quiet", ...attributes }, icon(shape));
    };
    const title = formatDay(shown, { month: "long", year: "numeric" });
    const weekdays = Array.from({ length: 7 }, (_, offset) => {
      const day = addDays(A_MONDAY, offset);
      const short = formatDay(day, { weekday: "short" });
      // Arabic has no short names, only whole ones and initials.
      const whole = short === formatDay(day, { weekday: "long" });
      const name = whole ? formatDay(day, { weekday: "narrow" }) : short;
      return h("th", { scope: "col", abbr: whole && short }, name);
    });
    /** @param {string | null} day */
    const cell = (day) =>
      h("td", {}, day && dayButton(day, days.get(day), day >= first && day <= today));
    const weeks = weeksOf(shown).map((week) => h("tr", {}, week.map(cell)));
    return h(
      "div",
      { class: "card calendar" },
      h(
        "div",
        { class: "spread" },
        turn(t("pages.daily.previous"), ICONS.back, -1, shown <= first),
        h("h2", {}, title),
        turn(t("pages.daily.next"), ICONS.next, 1, addMonths(shown, 1) > today),
      ),
      h(
        "table",
        { "aria-label": title },
        h("thead", {}, h("tr", {}, weekdays)),
        h("tbody", {}, weeks),
      ),
    );
  }

  /**
   * @param {string} day
   * @param {Stored | undefined} progress
   * @param {boolean} published
   */
  function dayButton(day, progress, published) {
    const player = context.mayOpen("daily");
    const solved = progress && isSolved(progress);
    const late = progress?.solve && !progress.onTime;
    const state = late
      ? "late"
      : solved
        ? "solved"
        : progress && isUnderway(progress)
          ? "started"
          : "open";
    const choose = () =>
      player ? playDaily(context, screen, day) : context.open("replay", progress?.puzzle);
    const attributes = {
      class: `day ${state}`,
      "aria-label": t("pages.daily.day", { day: formatDay(day, IN_FULL), state }),
      "aria-current": day === dayAt(Date.now()) && "date",
      "data-key": day,
      disabled: player ? !published : state === "open",
      onclick: screen.action(choose),
    };
    return h(
      "button",
      attributes,
      dayOfMonth(day),
      solved && icon(late ? PAGE_ICONS.tick : PAGE_ICONS.paw),
      progress?.solve && h("span", { class: "day-time" }, formatTime(progress.solve.ms)),
    );
  }
}

/**
 * Without a connection there is no summary, and of the rest whatever this browser keeps.
 * @param {Session} session
 */
async function gather(session) {
  /** @type {<T>(needed: Promise<T>) => Promise<T | undefined>} */
  const unlessOffline = (needed) =>
    isOffline(session.view) ? needed.catch(() => undefined) : needed;
  const [list, summary, progress] = await Promise.all([
    unlessOffline(puzzleList(session)),
    unlessOffline(summaryOf(session)),
    unlessOffline(dailyProgress(session, dayAt(Date.now()))),
  ]);
  return { first: list?.firstDaily ?? "", summary, progress };
}

/**
 * A month's progress, by day.
 * @param {Session} session
 * @param {string} month Its first day.
 */
async function daysOf(session, month) {
  /** @type {Stored[]} */
  const found = isOffline(session.view)
    ? session.remembered().map(({ puzzle, board }) => ({
        puzzle: puzzle.id,
        date: dayOf(puzzle),
        board,
        solve: null,
        onTime: false,
      }))
    : (await ask(session, { type: "progress", month }, "progress")).puzzles;
  return new Map(
    found.map((each) => [
      each.date,
      { ...each, board: latestBoard(session, each.puzzle, each.board) },
    ]),
  );
}
