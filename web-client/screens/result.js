// A daily puzzle's result as text to send to friends. It says nothing about the board.

import { fill, h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { dailySolves, dayAt, formatDay, streaks } from "./model/days.js";
import { labelsOf } from "./model/times.js";
import { saveHistory } from "./parts/data.js";
import { copy } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { scene } from "./parts/widgets.js";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [day] By default, the selected puzzle's.
 */
export function show(context, day) {
  const { session } = context;
  const origin = session.view.puzzle?.origin;
  const date = day ?? (origin?.kind === "daily" ? origin.date : "");
  const screen = new Screen(context, "Your result");

  const get = async () => {
    const solved = dailySolves((await saveHistory(session)).solves);
    const solve = solved.get(date);
    if (!solve) throw new Error("This solve has not been saved yet.");
    const { current } = streaks(solved, dayAt(Date.now()));
    const labels = labelsOf(solve);
    const lines = [
      `Meowdoku, ${formatDay(date, { day: "numeric", month: "long", year: "numeric" })}`,
      `🐈 ${describePuzzle(solve)}`,
      `⏱️ ${[formatTime(solve.ms), !solve.assisted && "No hints", ...labels].filter(Boolean).join(" · ")}`,
      current > 1 && `🔥 ${current} days in a row`,
      new URL(".", location.href).href,
    ];
    return lines.filter((line) => line !== false);
  };

  /** @param {string[]} lines */
  const draw = (lines) => {
    const attributes = {
      class: "field",
      readonly: true,
      rows: lines.length,
      "aria-label": "Result",
    };
    const field = h("textarea", attributes, lines.join("\n"));
    const status = h("p", { role: "status" });
    const copyResult = async () => fill(status, await copy(field));
    screen.show(scene("happy", status), field, screen.button("Copy", copyResult, "primary"));
    copyResult();
  };
  screen.follow(
    (view) => view.solves,
    () => screen.load(get, draw),
  );
}
