// The review of a solved run: the longest stall, and the verdict on each cat with the time it took.

import { fill, h, set, style } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { Levels } from "../../ui/levels.js";
import { squareWords } from "../../ui/phrase.js";
import { nameTechnique } from "../../ui/steps.js";
import { t } from "../../ui/text.js";
import { aside, caption, link, section } from "../parts/widgets.js";
import { chapterList, titleOf } from "./level-data.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Replay, ReviewedCat } from "../../sync/wire.js" */
/** @import { Subject } from "./coach.js" */
/** @import { Screen } from "../parts/screen.js" */

/**
 * @param {Context} context
 * @param {Screen} screen
 * @param {Replay} replay
 * @param {(subject: Subject, opener: HTMLElement) => Promise<void>} coach
 */
export function review(context, screen, { review: reviewed, entries, stall }, coach) {
  const cats = reviewed ?? [];
  const longest = Math.max(1, ...cats.map(({ ms }) => ms));
  /** A cat that help put on the board is not the player's deduction or guess. */
  const kindOf = (/** @type {ReviewedCat} */ { entry, verdict }) => {
    const cause = entries[entry]?.cause;
    return cause === "hint" || cause === "reveal" ? "helped" : verdict;
  };
  const tally = ["deduced", "guess", "mistake", "tried", "helped"].flatMap((kind, at) => {
    const count = cats.filter((cat) => kindOf(cat) === kind).length;
    return count || at < 3 ? t(`learn.tally.${kind}`, { count }) : [];
  });
  /** @type {(button: HTMLElement, subject: Subject) => HTMLElement} */
  const opening = (button, subject) =>
    set(button, { onclick: screen.action(() => coach(subject, button)) });

  const rows = cats.map((cat) => {
    const { entry, square, verdict, technique, ms } = cat;
    const cause = entries[entry]?.cause;
    const name = technique ? nameTechnique(technique) : t(`learn.verdict.${verdict}`);
    const badge = cause === "hint" && [" ", h("span", { class: "badge" }, t("learn.hinted"))];
    const title = cause === "reveal" ? t("learn.revealed") : [name, ...(badge || [])];
    const row = h(
      "button",
      { class: "row", "data-verdict": kindOf(cat), "data-key": `cat ${entry}` },
      caption(title, t("learn.place", { row: square[0] + 1, column: square[1] + 1 })),
      style(h("span", { class: "bar" }), { "--share": ms / longest }),
      " ",
      h("span", { class: "digits" }, formatTime(ms)),
      icon(ICONS.next),
    );
    return opening(row, cat);
  });
  const see = h("button", { class: "button primary" }, t("learn.show-me"));
  const element = section(
    t("learn.review"),
    h("p", {}, tally.join(" · ")),
    stall && stallCard(context, stall, opening(see, { ...stall, verdict: "stall" })),
    h(
      "ol",
      { class: "list review" },
      rows.map((row) => h("li", {}, row)),
    ),
    aside(t("learn.review.key")),
  );

  /** @param {number} position */
  const follow = (position) => {
    for (const [at, row] of rows.entries()) {
      set(row, { "aria-current": cats[at]?.entry === position - 1 && "step" });
    }
  };
  return { element, follow };
}

/**
 * @param {Context} context
 * @param {NonNullable<Replay["stall"]>} stall
 * @param {HTMLElement} see
 */
function stallCard(context, { ms, square, technique }, see) {
  const actions = h("div", { class: "actions" }, see);
  // The review stands without its link, so it neither waits for the chapters nor fails with them.
  chapterList(context.session).then(
    (chapters) => {
      const levels = new Levels(chapters);
      const chapter = levels.chapterFor(technique);
      if (!chapter) return;
      const lesson = link(context, ["lesson", chapter.key], { class: "button" });
      actions.append(fill(lesson, titleOf(levels, chapter)));
    },
    () => {},
  );
  const values = { square: squareWords(square), technique: nameTechnique(technique) };
  return h(
    "div",
    { class: "card stack stall", "data-tint": "yellow" },
    h("h3", {}, t("learn.stall", { time: formatTime(ms) })),
    h("p", {}, t("learn.stall.text", values)),
    actions,
  );
}
