// The occasion of a finished chapter, and the way on to the next.

import { h, style } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { Screen } from "../parts/screen.js";
import { caption, link, scene } from "../parts/widgets.js";
import { levelProgress, titleOf, wordsOf } from "./level-data.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Chapter } from "../../sync/wire.js" */
/** @import { Levels } from "../../ui/levels.js" */

const CONFETTI = 28;

/**
 * @param {Context} context
 * @param {string} [key]
 */
export function show(context, key) {
  const screen = new Screen(context, t("learn.levels"));
  screen.load(
    () => levelProgress(context.session),
    (levels) => {
      const chapter = levels.chapterFor(key);
      // The address may have come from someone else, whose chapter it was.
      if (chapter && levels.isFinished(chapter)) screen.show(occasion(context, levels, chapter));
      else context.open("levels", chapter?.key, { replace: true });
    },
  );
}

/**
 * @param {Context} context
 * @param {Levels} levels
 * @param {Chapter} chapter
 */
function occasion(context, levels, chapter) {
  const next = levels.next(chapter.last);
  const coming = levels.chapterOf(next);
  const confetti = Array.from({ length: CONFETTI }, (_, at) =>
    style(h("i"), { "--at": at / CONFETTI, "--late": ((at * 11) % CONFETTI) / CONFETTI }),
  );
  const number = levels.numberOf(chapter);
  return [
    h(
      "div",
      { class: "card occasion" },
      h("div", { class: "shower", "aria-hidden": "true" }, confetti),
      scene(
        "happy",
        h("h2", {}, t(coming ? "learn.finished" : "learn.finished-all", { number })),
        h("p", {}, t("learn.finished.text", { name: wordsOf(chapter, "name") })),
      ),
    ),
    coming &&
      h(
        "div",
        { class: "card stack" },
        caption(titleOf(levels, coming), wordsOf(coming, "about")),
        h(
          "div",
          { class: "actions" },
          link(
            context,
            ["lesson", coming.key],
            { class: "button primary" },
            t("learn.take-lesson"),
          ),
          link(
            context,
            ["level", `${next}`],
            { class: "button" },
            t("learn.play", { number: next }),
          ),
        ),
      ),
    link(context, ["levels"], { class: "button quiet" }, t("learn.all-levels")),
  ];
}
