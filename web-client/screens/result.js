// A daily puzzle's result, to send to friends. It says nothing about the board.

import { dayAt } from "../sync/clock.js";
import { ApiError } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";
import { addDays, formatDay } from "./model/days.js";
import { labelsOf } from "./model/progress.js";
import { streakBadge } from "./parts/daily-card.js";
import { copy, copyAndShare } from "./parts/links.js";
import { dailyProgress, dayOf, summaryOf } from "./parts/lookup.js";
import { Screen } from "./parts/screen.js";
import { aside } from "./parts/widgets.js";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [wanted] A day. By default the selected puzzle's, or else today.
 */
export function show(context, wanted) {
  const { session } = context;
  const { puzzle } = session.view;
  const day = wanted ?? (puzzle && dayOf(puzzle)) ?? dayAt(Date.now());
  const screen = new Screen(context, t("pages.result.title"));
  context.rewrite("result", day);
  // Only the press that asked for it may take the clipboard, and not a reload or Back.
  let asked = context.pressed();

  const get = async () => {
    const [{ solve, board }, { streak }] = await Promise.all([
      dailyProgress(session, day),
      summaryOf(session),
    ]);
    if (!solve && board?.solved) throw new Error(t("pages.result.unsaved"));
    if (!solve) throw new ApiError("not_found", t("pages.result.unsolved"));
    // The streak of today says nothing about an older puzzle.
    const recent = day >= addDays(dayAt(Date.now()), -1);
    return { solve, days: recent ? streak.current : 0 };
  };

  /** @param {Awaited<ReturnType<typeof get>>} found */
  const draw = ({ solve, days }) => {
    const date = formatDay(day, { day: "numeric", month: "long", year: "numeric" });
    const labels = [!solve.assisted && t("pages.result.no-hints"), ...labelsOf(solve)].filter(
      (label) => label !== false,
    );
    const lines = [
      t("pages.result.heading", { date }),
      `🐈 ${describePuzzle(solve)}`,
      `⏱️ ${[formatTime(solve.ms), ...labels].join(" · ")}`,
      days > 1 && `🔥 ${t("pages.result.streak", { days })}`,
      new URL("#daily", location.href).href,
    ].filter(Boolean);
    const text = lines.join("\n");
    const attributes = { class: "field letter small", readonly: true, rows: lines.length };
    const field = h("textarea", { ...attributes, "aria-label": t("pages.result.text") }, text);
    const status = h("p", { class: "result-status", role: "status" });
    screen.show(
      h(
        "div",
        { class: "card result", "data-tint": "yellow" },
        h("span", { class: "portrait", "data-mood": "happy" }, piece()),
        h("p", { class: "result-time digits" }, formatTime(solve.ms)),
        h("p", {}, h("strong", {}, date), h("br"), describePuzzle(solve)),
        h(
          "p",
          { class: "result-badges" },
          labels.map((label) => h("span", { class: "streak" }, label)),
          days > 0 && streakBadge(days),
        ),
      ),
      h("div", { class: "actions" }, copyAndShare(field, { text }, status)),
      status,
      field,
      aside(t("pages.result.safe")),
    );
    if (asked) copy(field).then((said) => status.replaceChildren(said));
    asked = false;
  };
  screen.follow(
    (view) => view.solves,
    () => screen.load(get, draw),
  );
}
