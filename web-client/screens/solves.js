// Past solves, and the runs that were reset, newest first. Those that still have a log can be replayed.

import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { labelsOf } from "./model/times.js";
import { saveHistory } from "./parts/data.js";
import { Screen } from "./parts/screen.js";
import { caption, formatMoment, scene } from "./parts/widgets.js";

/** @import { History } from "../sync/wire.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} at
 * @property {number} ms
 * @property {number | null} past
 * @property {string} [kind]
 * @property {string[]} labels
 */

const PAGE = 40;

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, "Past solves");
  let limit = PAGE;
  screen.follow(
    ({ solves, board }) => [solves, board?.run],
    () => screen.load(() => saveHistory(context.session), draw),
  );

  /** @param {History} history */
  function draw(history) {
    /** @type {Line[]} */
    const lines = [
      ...history.solves.map((solve) => ({
        ...solve,
        kind: describePuzzle(solve),
        labels: labelsOf(solve),
      })),
      ...history.past.filter(({ solved }) => !solved).map((run) => ({ ...run, labels: ["Reset"] })),
    ].sort((a, b) => b.at - a.at);
    if (!lines.length)
      return screen.show(scene("calm", h("p", {}, "No puzzle has been solved yet.")));
    const more = () => {
      limit += PAGE;
      draw(history);
    };
    screen.show(
      h("ul", { class: "list" }, lines.slice(0, limit).map(item)),
      lines.length > limit && screen.button("Show more", more),
    );
  }

  /** @param {Line} line */
  function item({ name, at, ms, past, kind, labels }) {
    const badges = labels.flatMap((label) => [" ", h("span", { class: "badge" }, label)]);
    const replay = {
      class: "button round",
      "aria-label": `Replay ${name}`,
      "data-key": past,
      disabled: past === null,
      onclick: () => context.open("replay", `past-${past}`),
    };
    return h(
      "li",
      { class: "row" },
      caption([name, ...badges], [kind, formatMoment(at)].filter(Boolean).join(" · ")),
      h("strong", { class: "digits" }, formatTime(ms)),
      h("button", replay, icon(ICONS.play)),
    );
  }
}
