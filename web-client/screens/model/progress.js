// How far the save has got with each puzzle.

import { cats, hasBegun } from "../../sync/rules.js";
import { formatTime, nameRank } from "../../ui/format.js";
import { t } from "../../ui/text.js";

/** @import { BoardState, PuzzleInfo, SolveInfo } from "../../sync/wire.js" */

/**
 * @typedef {object} Progress
 * @property {PuzzleInfo} puzzle
 * @property {BoardState | null} board The current run, if there is one.
 * @property {SolveInfo | null} solve The first solve, which outlasts a reset.
 */

/** @param {Pick<Progress, "board" | "solve">} progress */
export const isSolved = ({ board, solve }) => solve !== null || board?.solved === true;

/** @param {Pick<Progress, "board">} progress */
export const isUnderway = ({ board }) => board !== null && !board.solved && hasBegun(board);

/**
 * A few words on a puzzle's progress, or null if there is none. The time of a solved puzzle is that
 * of its first solve, which is the one that counts.
 * @param {Progress} progress
 */
export function describeProgress(progress) {
  const { puzzle, board, solve } = progress;
  if (board && isUnderway(progress)) {
    return t("pages.progress.placed", { placed: cats(board.marks).length, size: puzzle.size });
  }
  const ms = solve?.ms ?? (board?.solved ? board.clock.ms : null);
  return ms === null ? null : t("pages.progress.solved", { time: formatTime(ms) });
}

/**
 * What sets a solve apart from a plain ranked one. The verdict is the server's.
 * @param {SolveInfo} solve
 */
export function labelsOf({ rank, assisted, hearts }) {
  const labels = [
    rank !== "ranked" && nameRank(rank),
    assisted && rank !== "assisted" && nameRank("assisted"),
    Boolean(hearts) && t("pages.progress.hearts", { hearts }),
  ];
  return labels.filter((label) => label !== false);
}
