// Today's puzzle and the streak, on Home and beside the calendar.
// A daily puzzle is selected only by a press, so midnight never swaps an open board.

import { dayAt } from "../../sync/clock.js";
import { h } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { formatDay, IN_FULL } from "../model/days.js";
import { describeProgress, isSolved, isUnderway } from "../model/progress.js";
import { keep, play } from "./data.js";
import { feature } from "./feature.js";
import { PAGE_ICONS } from "./icons.js";
import { dailyProgress } from "./lookup.js";
import { dayPicture, puzzlePicture } from "./puzzle-picture.js";
import { link } from "./widgets.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Streak } from "../../sync/wire.js" */
/** @import { Progress } from "../model/progress.js" */
/** @import { Screen } from "./screen.js" */

/**
 * Selects a day's puzzle, and goes to the board unless the player has left meanwhile.
 * @param {Context} context
 * @param {Screen} screen
 * @param {string} day
 */
export async function playDaily(context, screen, day) {
  const { puzzle, board } = await dailyProgress(context.session, day);
  if (screen.isOpen) play(context, puzzle, board);
}

/**
 * Calls `turned` when the day changes, until the screen closes.
 * @param {Screen} screen
 * @param {() => void} turned
 */
export function atMidnight(screen, turned) {
  let day = dayAt(Date.now());
  screen.every(1000, () => {
    if (day === dayAt(Date.now())) return;
    day = dayAt(Date.now());
    turned();
  });
}

/** @param {number} days */
export function streakBadge(days) {
  return h("span", { class: "streak" }, icon(PAGE_ICONS.flame), t("pages.daily.streak", { days }));
}

/**
 * @param {Context} context
 * @param {Screen} screen
 * @param {{ title: import("../../ui/dom.js").Child, progress?: Progress, streak?: Streak }} known
 */
export function dailyCard(context, screen, { title, progress, streak }) {
  const today = dayAt(Date.now());
  const player = context.mayOpen("daily");
  if (player) keep("daily-seen", today);
  const solved = progress && isSolved(progress);
  const begun = progress && isUnderway(progress);
  const needs = streak?.current ? streak.needs : null;
  const owed = needs && needs < today && needs;
  const weekday = owed && formatDay(owed, { weekday: "long" });

  /** @type {(label: string, day: string, primary: unknown) => HTMLElement} */
  const opener = (label, day, primary) =>
    screen.button(label, () => playDaily(context, screen, day), primary ? "primary" : "");
  const label = solved ? "pages.daily.see" : begun ? "pages.daily.continue" : "pages.daily.play";
  const actions = [
    owed && opener(t("pages.daily.play-day", { weekday }), owed, true),
    opener(t(label), today, !solved && !owed),
    progress?.solve &&
      link(
        context,
        ["result", today],
        { class: owed ? "button" : "button primary" },
        t("pages.result.copy"),
      ),
  ];
  const fresh =
    progress && !solved && !begun && h("span", { class: "badge fresh" }, t("pages.daily.new"));
  return feature({
    tint: "yellow",
    picture:
      progress && solved ? puzzlePicture(progress.puzzle, progress.board, true) : dayPicture(today),
    title: [title, fresh],
    lines: [
      [formatDay(today, IN_FULL), progress && describePuzzle(progress.puzzle)]
        .filter(Boolean)
        .join("\n"),
      progress && describeProgress(progress),
      streak &&
        (streak.current
          ? streakBadge(streak.current)
          : player && !solved && t("pages.daily.no-streak")),
      needs && (owed ? t("pages.daily.needs-day", { weekday }) : t("pages.daily.needs-today")),
    ],
    actions: player ? actions : [],
  });
}
