// Decides what the panel beside the board says and offers, and what that highlights on the board.

import { cats, isOutOfHearts } from "../sync/rules.js";
import { formatTime } from "../ui/format.js";
import { t } from "../ui/text.js";
import { coach } from "./coach.js";
import { heartsAreDue, heartsOffer } from "./hearts.js";
import { describeConflicts, sentence } from "./words.js";

/** @import { BoardState, PuzzleInfo, Square } from "../sync/wire.js" */

/**
 * @typedef {object} Offer A button.
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] Whether it is meant to be pressed several times in quick succession.
 * @property {string} [icon] Shown in place of the label.
 */

/**
 * @typedef {object} Card
 * @property {"rest" | "start" | "pause" | "coach" | "line" | "hint" | "conflict" | "alarm" | "win"} kind
 * @property {string} title
 * @property {import("./words.js").Sentence[]} text
 * @property {[words: string, icon: string][]} [feats]
 * @property {(Offer | false)[]} [offers]
 * @property {import("../ui/board-view.js").Highlight} [highlight]
 * @property {Square[]} [look] Where a zoomed board goes if the highlight names no square.
 */

/**
 * @typedef {object} Situation
 * @property {import("../shell/router.js").Context} context
 * @property {PuzzleInfo} puzzle
 * @property {BoardState} board
 * @property {string} gesture What places a cat in this tab.
 * @property {import("./moves.js").Moves} moves
 * @property {import("./extras/index.js").Extras} [extras] Absent until they have loaded.
 * @property {boolean} celebrating The last cat has only just landed, so the win's card waits.
 */

const LESSONS = ["one-each", "no-touching", "confinement"];

/**
 * @param {Situation} situation
 * @returns {Card}
 */
export function cardFor(situation) {
  const { context, puzzle, board, extras, celebrating } = situation;
  const { session } = context;
  const { role, conflicts, cover } = session.view;
  const playing = role === "player";
  if (cover) {
    const state = cover === "start" && !playing ? "wait" : cover;
    const [title, text] = [t(`play.cover.${state}.title`), [sentence(`play.cover.${state}.text`)]];
    return { kind: cover, title, text, offers: [state === "start" && heartsOffer(context)] };
  }
  if (board.solved) {
    if (celebrating) return { kind: "rest", title: tally(situation), text: [] };
    const title = t("play.win.title", { time: formatTime(session.clockMs()) });
    return { kind: "win", title, text: [], ...extras?.winCard(situation) };
  }
  const card = isOutOfHearts(board)
    ? extras?.heartsCard(session)
    : board.hint && extras?.hintCard(situation, board.hint);
  if (card) return playing ? card : { ...card, offers: [] };
  if (conflicts.length > 0) {
    return {
      kind: "conflict",
      title: t("play.conflict.title"),
      text: describeConflicts(puzzle, conflicts),
    };
  }
  if (!board.bookmark) return restCard(situation);
  const text = [sentence(playing ? "play.line.text" : "play.line.watched")];
  return { kind: "line", title: t("play.line.title"), text };
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
function restCard(situation) {
  const { context, puzzle, board, gesture } = situation;
  const { role } = context.session.view;
  const lesson = puzzle.origin.kind === "teaching" ? puzzle.origin.lesson : "";
  if (LESSONS.includes(lesson) && role === "player" && !board.hearts) {
    const advice = coach(puzzle, lesson, board.marks, gesture);
    if (advice) return { kind: "coach", title: t(`play.coach.title.${lesson}`), ...advice };
  }

  let key = "play.rest.rules";
  if (board.hearts?.unranked) key = "play.rest.unranked";
  else if (board.hearts || heartsAreDue(context)) key = "play.rest.hearts";
  else if (!board.marks.includes("c") && role !== "spectator") key = "play.rest.begin";
  const text = [sentence(key, { gesture })];
  return { kind: "rest", title: tally(situation), text, offers: [heartsOffer(context)] };
}

/**
 * `2 of 8 cats`.
 * @param {Situation} situation
 */
function tally({ puzzle, board }) {
  return t("play.rest.tally", { count: cats(board.marks).length, size: puzzle.size });
}
