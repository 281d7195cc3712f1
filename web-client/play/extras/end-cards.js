// The cards at the end of a run: a win, and the last heart lost.

import { hasTable } from "../../groups/tables.js";
import { dayAt } from "../../sync/clock.js";
import { t } from "../../ui/text.js";
import { sentence } from "../words.js";

/** @import { Card, Situation } from "../cards.js" */

/**
 * @param {import("../../sync/session.js").Session} session
 * @returns {Card}
 */
export function heartsCard(session) {
  return {
    kind: "alarm",
    title: t("play.hearts.out.title"),
    text: [sentence("play.hearts.out.text", { role: session.view.role ?? "" })],
    offers: [
      { label: t("play.hearts.carry-on"), run: () => session.carryOn() },
      { label: t("play.hearts.retry"), run: () => session.reset(), primary: true },
    ],
  };
}

/**
 * What a win's card has under its title. The rank is the server's.
 * @param {Situation} situation
 * @returns {Pick<Card, "text" | "feats" | "offers">}
 */
export function winCard({ context, puzzle, board, extras }) {
  const { session, open, mayOpen } = context;
  const { rank, hearts } = board;
  const count = hearts?.left ?? 0;
  const lost = String(Boolean(hearts && count < 3));
  const next = mayOpen("next");
  const day = puzzle.origin.kind === "daily" && puzzle.origin.date;
  const table = day && session.view.access?.groups && hasTable(day, dayAt(Date.now()));
  return {
    text: [
      ...(rank ? [sentence("play.win.rank", { rank: rank.replaceAll("-", ""), lost })] : []),
      ...(count ? [sentence("play.win.hearts", { count })] : []),
    ],
    feats: extras?.feats.of(puzzle, board),
    offers: [
      mayOpen("replay") && { label: t("play.win.review"), run: () => open("replay") },
      next &&
        day !== false && {
          label: t("play.win.result"),
          run: () => open("result"),
        },
      table
        ? { label: t("play.win.table"), run: () => open("table", `.${day}`), primary: true }
        : next && { label: t("play.win.next"), run: () => open("next"), primary: true },
    ],
  };
}
