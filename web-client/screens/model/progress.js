// How far the save has got with each puzzle, and which one to play next.

import { formatTime } from "../../ui/format.js";

/** @import { BoardState, History, PuzzleInfo, SolveInfo } from "../../sync/wire.js" */

/**
 * @typedef {object} Progress
 * @property {PuzzleInfo} puzzle
 * @property {BoardState | null} board The current run, if there is one.
 * @property {SolveInfo | null} solve The latest solve, which outlasts a reset.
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

/** @param {Progress} progress */
export const isSolved = ({ board, solve }) => solve !== null || board?.solved === true;

/** @param {Progress} progress */
export const isUnderway = ({ board }) =>
  board !== null && !board.solved && /[cx]/.test(board.marks);

/**
 * A few words on a puzzle's progress, or null if there is none.
 * @param {Progress} progress
 */
export function describeProgress(progress) {
  const { puzzle, board, solve } = progress;
  if (board && isUnderway(progress)) {
    return `${board.marks.replaceAll(/[^c]/g, "").length} of ${puzzle.size} placed`;
  }
  const ms = board?.solved ? board.clock.ms : solve?.ms;
  return ms === undefined ? null : `Solved in ${formatTime(ms)}`;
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
