// Steps as a row of slides: each is a board, what to highlight on it, and what to say.

import { highlightOf, nameTechnique, whereToLook } from "../../ui/steps.js";
import { t } from "../../ui/text.js";

/** @import { Square, Step } from "../../sync/wire.js" */

/**
 * @typedef {object} Slide
 * @property {string} marks
 * @property {string} title
 * @property {{ phrase?: import("../../ui/phrase.js").Phrase, text?: string }[]} text
 * @property {import("../../ui/board-view.js").Highlight} [highlight]
 * @property {Square[]} [answers] It asks a question, which pressing one of these answers.
 */

/**
 * A slide for each step, or for each link of a what-if, and the marks that they end with.
 * @param {{ marks: string, steps: Step[] }} way
 * @param {{ asking?: boolean }} [options] Whether each step that can be tried is first a question.
 */
export function slidesOf({ marks, steps }, { asking } = {}) {
  /** @type {Slide[]} */
  const slides = [];
  for (const step of steps) {
    const title = nameTechnique(step.technique);
    const { chain } = step.reason;
    if (asking) slides.push({ marks, title: t("learn.your-turn"), ...question(step) });
    if (!chain.length) slides.push({ marks, title, text: [step], highlight: highlightOf(step) });
    chain.forEach((link, at) => {
      slides.push({ marks, title, text: [link], highlight: highlightOf(step, at) });
    });
    marks = marked(marked(marks, step.crosses, "x"), step.cats, "c");
  }
  return { slides, marks };
}

/** @param {Step} step */
function question(step) {
  const bite = whereToLook(step);
  const { chain } = step.reason;
  // A what-if's first bite names the square that it crosses, so ask what that square would force.
  const [task, answers] = chain.length
    ? ["forced", chain[1].cats]
    : step.cats.length
      ? ["cat", step.cats]
      : ["cross", step.crosses];
  const highlight = chain.length
    ? { ...highlightOf(step, 0), units: chain[1].units }
    : bite.highlight;
  return { text: [bite, { text: t(`learn.task.${task}`) }], highlight, answers };
}

/**
 * @param {string} marks
 * @param {Square[]} squares
 * @param {string} mark
 */
function marked(marks, squares, mark) {
  const [all, size] = [[...marks], Math.sqrt(marks.length)];
  for (const [row, column] of squares) all[row * size + column] = mark;
  return all.join("");
}
