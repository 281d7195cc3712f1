// Shows slides on a board, with a card that says each one and steps through them.

import { fill, h, set } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { withSwatches } from "../../ui/step-view.js";
import { t } from "../../ui/text.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { BoardView } from "../../ui/board-view.js" */
/** @import { Layout, Square } from "../../ui/regions.js" */
/** @import { Slide } from "./slides.js" */

/**
 * @typedef {object} Show
 * @property {Layout} puzzle
 * @property {Slide[]} slides
 * @property {{ label: string, run: () => unknown }} end What the last slide's button does.
 * @property {() => unknown} [close]
 * @property {HTMLElement | false} [skip] Does what the last slide's button does, so that slide hides it.
 */

/**
 * @param {Context} context
 * @param {BoardView} board
 * @param {Show} show
 */
export function slideShow({ session, prefs }, board, { puzzle, slides, end, close, skip }) {
  let at = 0;
  const [title, place] = [h("h2", { class: "grow" }), h("span", { class: "muted small digits" })];
  const text = h("p", { class: "slide-text", "aria-live": "polite" });
  const round = (/** @type {string} */ label) => ({ class: "button round", "aria-label": label });
  const back = h(
    "button",
    { ...round(t("learn.previous")), "data-repeats": true, onclick: () => go(at - 1) },
    icon(ICONS.back),
  );
  const onward = h("button", {
    class: "button primary",
    onclick: () => (at < slides.length - 1 ? go(at + 1) : end.run()),
  });
  const element = h(
    "section",
    { class: "card slide", "aria-label": t("learn.slides") },
    h("div", { class: "spread" }, title, place),
    text,
    h(
      "div",
      { class: "actions" },
      back,
      onward,
      close && h("button", { ...round(t("common.close")), onclick: close }, icon(ICONS.close)),
    ),
  );

  /**
   * @param {number} to
   * @param {string} [remark] On the player's answer to a question.
   */
  function go(to, remark) {
    at = Math.max(0, to);
    const { marks, highlight, answers, ...slide } = slides[at];
    const { cues } = prefs.values;
    board.draw({ puzzle, marks, highlight, cues, pieces: session.view.settings.pieces });
    set(board.element, { "data-asking": Boolean(answers) });
    set(element, { "data-cues": cues });
    fill(title, slide.title);
    fill(place, t("learn.slide", { number: at + 1, count: slides.length }));
    fill(text, remark && [h("strong", {}, remark), " "], withSwatches(slide.text, puzzle));
    set(back, { "aria-disabled": at === 0 && "true" });
    const left = slides.length - 1 - at;
    if (skip) skip.hidden = !left;
    fill(onward, left ? t(answers ? "learn.show-me" : "learn.next") : end.label);
  }

  /** @param {Square | null} square */
  function answer(square) {
    const { answers } = slides[at];
    if (!square || !answers) return;
    const right = answers.some((each) => String(each) === String(square));
    go(right ? at + 1 : at, t(right ? "learn.right" : "learn.not-this"));
  }

  go(0);
  return { element, answer, focus: () => onward.focus({ preventScroll: true }) };
}
