// What an open hint says and highlights: where to look, then why, or what is wrong.

import { markAt } from "../../sync/rules.js";
import { inUnit, squaresOf } from "../../ui/regions.js";
import { highlightOf, nameTechnique, whereToLook } from "../../ui/steps.js";
import { t } from "../../ui/text.js";
import { sentence } from "../words.js";

/** @import { OpenHint, PuzzleInfo, Square } from "../../sync/wire.js" */

/**
 * @param {PuzzleInfo} puzzle
 * @param {string} marks
 * @param {OpenHint} hint
 * @param {boolean} canUndo It advises Undo only where there is something to undo.
 * @returns {import("../cards.js").Card}
 */
export function hintWords(puzzle, marks, hint, canUndo) {
  if (hint.kind === "none") return { kind: "hint", title: t("play.hint.none"), text: [hint] };
  if (hint.kind === "mistake") {
    const { units, squares, wrong } = hint;
    /** @type {(mark: string) => Square[]} */
    const holding = (mark) => squares.filter((square) => markAt(marks, square) === mark);
    // A dot means a square that is left, and a unit with a mistake in it has none.
    const highlight = wrong
      ? { wrong: [wrong] }
      : {
          targets: units,
          squares: holding("cat"),
          supposedCrosses: holding("empty"),
          dim: units.length > 0,
        };
    const undo = { choice: canUndo ? "yes" : "no" };
    const phrase = hint.phrase && { ...hint.phrase, args: { ...hint.phrase.args, undo } };
    return {
      kind: "alarm",
      title: t("play.hint.mistake"),
      text: [wrong ? sentence("play.hint.wrong", { square: wrong }) : { ...hint, phrase }],
      highlight,
    };
  }

  const { step, link } = hint;
  const { units, chain } = step.reason;
  if (hint.look) {
    const where = whereToLook(step);
    return {
      kind: "hint",
      title: t("play.hint.look"),
      text: [where],
      highlight: where.highlight,
      look: squaresOf(puzzle.size).filter((square) => units[0] && inUnit(puzzle, units[0], square)),
    };
  }
  const title = nameTechnique(step.technique);
  if (!chain[link]) return { kind: "hint", title, text: [step], highlight: highlightOf(step) };
  return {
    kind: "hint",
    title: t("play.hint.link", { title, link: link + 1, links: chain.length }),
    text: [chain[link]],
    highlight: highlightOf(step, link),
  };
}
