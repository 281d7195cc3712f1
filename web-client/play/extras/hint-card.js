// The card for an open hint: where to look, then why, or what is wrong.

import { markAt } from "../../sync/rules.js";
import { ICONS } from "../../ui/icons.js";
import { inUnit, squaresOf } from "../../ui/regions.js";
import { highlightOf, nameTechnique, whereToLook } from "../../ui/steps.js";
import { t } from "../../ui/text.js";
import { takeHearts } from "../hearts.js";
import { sentence } from "../words.js";

/** @import { OpenHint, Square } from "../../sync/wire.js" */
/** @import { Card, Offer, Situation } from "../cards.js" */

/**
 * @param {import("../../shell/router.js").Context} context
 * @returns {Offer}
 */
export function revealOffer(context) {
  const run = () => {
    takeHearts(context);
    context.session.reveal();
  };
  return { label: t("play.reveal"), run };
}

/**
 * @param {Situation} situation
 * @param {OpenHint} hint
 * @returns {Card}
 */
export function hintCard({ context, puzzle, board, moves }, hint) {
  const { session } = context;
  const close = { label: t("play.hint.close"), icon: ICONS.close, run: () => session.dismiss() };
  const more = () => session.hint();
  /** @type {(squares: Square[], mark: string) => Square[]} */
  const holding = (squares, mark) =>
    squares.filter((square) => markAt(board.marks, square) === mark);
  if (hint.kind === "none") {
    const offers = [{ ...revealOffer(context), primary: true }, close];
    return { kind: "hint", title: t("play.hint.none"), text: [hint], offers };
  }
  if (hint.kind === "mistake") {
    const { units, squares, wrong } = hint;
    // A dot means a square that is left, and a unit with a mistake in it has none.
    const highlight = wrong
      ? { wrong: [wrong] }
      : {
          targets: units,
          squares: holding(squares, "cat"),
          supposedCrosses: holding(squares, "empty"),
          dim: units.length > 0,
        };
    // It advises Undo only where there is something to undo.
    const undo = { choice: session.view.canUndo ? "yes" : "no" };
    const phrase = hint.phrase && { ...hint.phrase, args: { ...hint.phrase.args, undo } };
    return {
      kind: "alarm",
      title: t("play.hint.mistake"),
      text: [wrong ? sentence("play.hint.wrong", { square: wrong }) : { ...hint, phrase }],
      highlight,
      offers: [!wrong && { label: t("play.hint.show-wrong"), run: more }, close],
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
      offers: [{ label: t("play.hint.why"), run: more, primary: true }, close],
    };
  }
  const apply = { label: t("play.hint.apply"), run: moves.applyHint, primary: true };
  const title = nameTechnique(step.technique);
  if (!chain[link]) {
    const highlight = highlightOf(step);
    return { kind: "hint", title, text: [step], highlight, offers: [apply, close] };
  }
  /** @type {(label: string, icon: string, to: number) => Offer} */
  const walk = (label, icon, to) => ({
    label,
    icon,
    run: () => session.walk(to),
    disabled: !chain[to],
    repeats: true,
  });
  return {
    kind: "hint",
    title: t("play.hint.link", { title, link: link + 1, links: chain.length }),
    text: [chain[link]],
    highlight: highlightOf(step, link),
    offers: [
      walk(t("play.hint.previous"), ICONS.back, link - 1),
      walk(t("play.hint.next"), ICONS.next, link + 1),
      apply,
      close,
    ],
  };
}
