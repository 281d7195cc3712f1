// How far the save has got with each puzzle, and which one to play next.

import { cats, hasBegun } from "../../sync/rules.js";
import { formatTime, nameRank } from "../../ui/format.js";
import { t } from "../../ui/text.js";

/** @import { BoardState, History, PuzzleInfo, SolveInfo } from "../../sync/wire.js" */

/**
 * @typedef {object} Progress
 * @property {PuzzleInfo} puzzle
 * @property {BoardState | null} board The current run, if there is one.
 * @property {SolveInfo | null} solve The first solve, which outlasts a reset.
 */

/**
 * Returns a look-up of any puzzle's progress.
 * @param {History} history
 * @returns {(puzzle: PuzzleInfo) => Progress}
 */
export function progressIn(history) {
  const boards = new Map(history.boards.map(({ puzzle, board }) => [puzzle.id, board]));
  const solves = new Map(history.solves.map((solve) => [solve.puzzle, solve]));
  return (puzzle) => ({
    puzzle,
    board: boards.get(puzzle.id) ?? null,
    solve: solves.get(puzzle.id) ?? null,
  });
}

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

/**
 * The first unsolved puzzle after `current`, going round to the start, or null if there is none.
 * @param {PuzzleInfo[]} puzzles
 * @param {string} current
 * @param {(puzzle: PuzzleInfo) => boolean} solved
 */
export function nextUnsolved(puzzles, current, solved) {
  const after = puzzles.findIndex(({ id }) => id === current) + 1;
  const round = [...puzzles.slice(after), ...puzzles.slice(0, after)];
  return round.find((puzzle) => puzzle.id !== current && !solved(puzzle)) ?? null;
}
