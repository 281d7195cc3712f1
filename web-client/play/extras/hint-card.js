// The card for an open hint: its words, and what the player can do next.

import { ICONS } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { takeHearts } from "../hearts.js";
import { hintWords } from "./hint-words.js";

/** @import { OpenHint } from "../../sync/wire.js" */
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
export function hintCard(situation, hint) {
  const { context, puzzle, board } = situation;
  const { session } = context;
  const close = { label: t("play.hint.close"), icon: ICONS.close, run: () => session.dismiss() };
  const words = hintWords(puzzle, board.marks, hint, session.view.canUndo);
  return { ...words, offers: [...offersFor(situation, hint), close] };
}

/** @type {(situation: Situation, hint: OpenHint) => Offer[]} */
function offersFor({ context, moves }, hint) {
  const { session } = context;
  const more = () => session.hint();
  if (hint.kind === "none") return [{ ...revealOffer(context), primary: true }];
  if (hint.kind === "mistake") {
    return hint.wrong ? [] : [{ label: t("play.hint.show-wrong"), run: more }];
  }
  if (hint.look) return [{ label: t("play.hint.why"), run: more, primary: true }];
  const { link } = hint;
  const { chain } = hint.step.reason;
  const apply = { label: t("play.hint.apply"), run: moves.applyHint, primary: true };
  if (!chain[link]) return [apply];
  /** @type {(label: string, icon: string, to: number) => Offer} */
  const walk = (label, icon, to) => ({
    label,
    icon,
    run: () => session.walk(to),
    disabled: !chain[to],
    repeats: true,
  });
  return [
    walk(t("play.hint.previous"), ICONS.back, link - 1),
    walk(t("play.hint.next"), ICONS.next, link + 1),
    apply,
  ];
}
