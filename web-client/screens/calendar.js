// The daily puzzle: today's, the streak, and a calendar of earlier days.
// A daily puzzle is selected only by a press here, so midnight never swaps an open board.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { thumbnail } from "../ui/thumbnail.js";
import {
  addDays,
  addMonths,
  dailySolves,
  dayAt,
  formatDay,
  streaks,
  weeksOf,
} from "./model/days.js";
import { describeProgress, isUnderway, progressIn } from "./model/progress.js";
import { play, puzzleList, saveHistory } from "./parts/data.js";
import { Screen } from "./parts/screen.js";
import { aside, figures, TICK } from "./parts/widgets.js";

/** @import { History, PuzzleInfo, PuzzleList } from "../sync/wire.js" */
/** @typedef {[PuzzleList, History, PuzzleInfo]} Fetched */

const A_MONDAY = "2024-01-01";

/** @type {Intl.DateTimeFormatOptions} */
const IN_FULL = { weekday: "long", day: "numeric", month: "long" };

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, "Daily puzzle", { wide: true });
  const player = session.view.role === "player";
  let today = dayAt(Date.now());
  let month = addMonths(today, 0);

  /** @returns {Promise<Fetched>} */
  const get = () =>
    Promise.all([puzzleList(session), saveHistory(session), api(`api/daily/${today}`)]);
  const refresh = () => screen.load(get, draw);
  screen.follow((view) => view.solves, refresh);
  screen.every(1000, () => {
    if (today === dayAt(Date.now())) return;
    today = dayAt(Date.now());
    month = addMonths(today, 0);
    refresh();
  });

  /** @param {Fetched} fetched */
  function draw(fetched) {
    const [, history, puzzle] = fetched;
    const { current, longest } = streaks(dailySolves(history.solves), today);
    const summary = h(
      "div",
      { class: "stack" },
      todaysCard(progressIn(history)(puzzle)),
      figures([
        ["Streak", current],
        ["Longest", longest],
        ["Solved", dailySolves(history.solves).size],
      ]),
    );
    const rule = aside(
      "Easy on Monday, hard by Sunday. A puzzle adds to the streak when it is solved on its day or the next.",
    );
    screen.show(h("div", { class: "halves" }, summary, calendar(fetched)), rule);
  }

  /** @param {import("./model/progress.js").Progress} progress */
  function todaysCard(progress) {
    const { puzzle, board, solve } = progress;
    const verb = isUnderway(progress) ? "Continue" : "Play";
    const label = board?.solved ? "See it" : `${verb} today's puzzle`;
    const select = () => play(context, puzzle, board);
    return h(
      "div",
      { class: "card today" },
      thumbnail(puzzle, board?.marks),
      h(
        "div",
        {},
        h("h2", {}, formatDay(today, IN_FULL)),
        h("p", { class: "muted" }, describePuzzle(puzzle)),
        h("p", { class: "standing" }, describeProgress(progress)),
      ),
      player &&
        h(
          "div",
          { class: "actions" },
          screen.button(label, select, solve ? "" : "primary"),
          solve && screen.button("Copy result", () => context.open("result", today), "primary"),
        ),
    );
  }

  /** @param {Fetched} fetched */
  function calendar(fetched) {
    const [{ firstDaily }, history] = fetched;
    const progressOf = progressIn(history);
    const solved = dailySolves(history.solves);
    const begun = new Map(
      history.boards.map(({ puzzle }) => [
        puzzle.origin.kind === "daily" && puzzle.origin.date,
        puzzle,
      ]),
    );

    /** @param {string | null} day */
    const cell = (day) => {
      if (!day) return h("td");
      const known = begun.get(day);
      const progress = known && progressOf(known);
      const state = solved.has(day) ? "solved" : progress && isUnderway(progress) && "started";
      const choose = async () => {
        if (player) play(context, known ?? (await api(`api/daily/${day}`)), progress?.board);
        else await context.open("replay", known?.id);
      };
      const attributes = {
        class: `day ${state || ""}`,
        "aria-label": [formatDay(day, IN_FULL), state].filter(Boolean).join(", "),
        "aria-current": day === today && "date",
        "data-key": day,
        disabled: player ? day > today || day < firstDaily : !progress?.board?.started,
        onclick: screen.action(choose),
      };
      return h(
        "td",
        {},
        h("button", attributes, String(Number(day.slice(8))), state === "solved" && icon(TICK)),
      );
    };

    /** @type {(label: string, shape: string, by: number, disabled: boolean) => HTMLElement} */
    const turn = (label, shape, by, disabled) => {
      const onclick = () => {
        month = addMonths(month, by);
        draw(fetched);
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

    const title = formatDay(month, { month: "long", year: "numeric" });
    const weekdays = Array.from({ length: 7 }, (_, offset) =>
      h("th", { scope: "col" }, formatDay(addDays(A_MONDAY, offset), { weekday: "short" })),
    );
    const weeks = weeksOf(month).map((week) => h("tr", {}, week.map(cell)));
    return h(
      "div",
      { class: "card calendar" },
      h(
        "div",
        { class: "spread" },
        turn("Previous month", ICONS.back, -1, month <= firstDaily),
        h("h2", {}, title),
        turn("Next month", ICONS.next, 1, addMonths(month, 1) > today),
      ),
      h(
        "table",
        { "aria-label": title },
        h("thead", {}, h("tr", {}, weekdays)),
        h("tbody", {}, weeks),
      ),
    );
  }
}
