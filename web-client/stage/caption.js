// The words beside the stage's board. Nobody can scroll a stream, so they shrink until they fit.

import { creditLines } from "../play/company/credits.js";
import { tallyCard, votesOf } from "../play/company/tally.js";
import { hintWords } from "../play/extras/hint-words.js";
import { describeConflicts, sentence } from "../play/words.js";
import { cats, isOutOfHearts } from "../sync/rules.js";
import { fill, h, set, style } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { piece } from "../ui/pieces.js";
import { withSwatches } from "../ui/step-view.js";
import { t } from "../ui/text.js";

/** @import { Card } from "../play/cards.js" */
/** @import { View } from "../sync/types.js" */
/** @import { BoardState, PuzzleInfo } from "../sync/wire.js" */

/** @type {Record<string, string>} */
const MOODS = { conflict: "upset", alarm: "upset", win: "happy", pause: "asleep" };
const SMALLEST = 0.4;

/**
 * @param {View} view
 * @param {PuzzleInfo} puzzle
 * @param {BoardState} board
 * @returns {Card}
 */
export function captionFor(view, puzzle, board) {
  const { cover, conflicts } = view;
  if (cover) {
    const state = cover === "start" ? "wait" : cover;
    const text = [sentence(`play.cover.${state}.text`)];
    return { kind: cover, title: t(`play.cover.${state}.title`), text };
  }
  if (board.solved) {
    const title = t("play.win.title", { time: formatTime(board.clock.ms) });
    return { kind: "win", title, text: [], feats: creditLines(view) };
  }
  if (isOutOfHearts(board)) {
    const text = [sentence("play.hearts.out.text", { role: "spectator" })];
    return { kind: "alarm", title: t("play.hearts.out.title"), text };
  }
  if (board.hint) return hintWords(puzzle, board.marks, board.hint, false);
  const votes = votesOf(view);
  if (votes) return tallyCard(votes);
  if (conflicts.length > 0) {
    const text = describeConflicts(puzzle, conflicts);
    return { kind: "conflict", title: t("play.conflict.title"), text };
  }
  if (board.bookmark) {
    return { kind: "line", title: t("play.line.title"), text: [sentence("play.line.watched")] };
  }
  const title = t("play.rest.tally", { count: cats(board.marks).length, size: puzzle.size });
  return { kind: "rest", title, text: [sentence("play.rest.rules")] };
}

export class Caption {
  #mascot = h("div", { class: "stage-mascot" });
  #words = h("div", { class: "stage-words", "aria-live": "polite" });
  #room = h("div", { class: "stage-room" }, this.#mascot, this.#words);
  element = h("section", { class: "stage-card stage-caption" }, this.#room);
  #drawn = "";

  constructor() {
    set(this.element, { "aria-label": t("play.guide") });
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * @param {Card} card
   * @param {import("../ui/board-view.js").Scene} scene
   */
  draw({ kind, title, text, feats = [] }, { puzzle, pieces }) {
    const drawn = JSON.stringify([title, text, feats, pieces, puzzle.colours]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    set(this.element, { "data-kind": kind });
    fill(set(this.#mascot, { "data-mood": MOODS[kind] }), piece(pieces));
    fill(
      this.#words,
      h("h2", {}, title),
      text.length > 0 && h("p", {}, withSwatches(text, puzzle)),
      feats.map(([words]) => h("p", {}, words)),
    );
    this.#fit();
  }

  /** The cat makes room first, and then the type shrinks. */
  #fit() {
    const room = this.#room;
    const spills = () =>
      room.scrollHeight > room.clientHeight + 1 || room.scrollWidth > room.clientWidth + 1;
    this.#mascot.hidden = false;
    style(this.#words, { "--fit": 1 });
    this.#mascot.hidden = spills();
    for (let fit = 0.94; fit > SMALLEST && spills(); fit *= 0.94) {
      style(this.#words, { "--fit": fit });
    }
  }
}
