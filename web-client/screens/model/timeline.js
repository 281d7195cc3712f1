// A replay as a row of positions: position 0 is the empty board, position n follows entry n - 1.

import { squareWords } from "../../ui/phrase.js";
import { t } from "../../ui/text.js";

/** @import { View } from "../../sync/types.js" */
/** @import { BoardState, Replay } from "../../sync/wire.js" */

/**
 * What a replay's controls move through.
 * @typedef {object} Timeline
 * @property {number} end The last position.
 * @property {number} whole Its length on the clock.
 * @property {(position: number) => number} timeAt
 * @property {(position: number, speed: number) => number} waitAt
 * @property {(position: number) => string} describe
 */

const CHARACTER = { empty: ".", cat: "c", cross: "x" };

/** The longest that playback waits for the next edit, however long the player thought. */
const LONGEST_WAIT_MS = 2500;

/**
 * The board at a position. Only stored effects are applied, so no rule of the game is involved.
 * @param {Replay} replay
 * @param {number} position
 */
export function boardAt({ puzzle, entries }, position) {
  const marks = Array(puzzle.size * puzzle.size).fill(CHARACTER.empty);
  const played = entries.slice(0, position);
  for (const entry of played) {
    for (const [[row, column], mark] of entry.marks)
      marks[row * puzzle.size + column] = CHARACTER[mark];
  }
  return { marks: marks.join(""), misses: played.flatMap((entry) => entry.misses) };
}

/**
 * The squares that the edit before a position changed.
 * @param {Replay} replay
 * @param {number} position
 */
export function touchedAt({ entries }, position) {
  return entries[position - 1]?.marks.map(([square]) => square) ?? [];
}

/**
 * The run's clock at a position.
 * @param {Replay} replay
 * @param {number} position
 */
export function timeAt({ entries }, position) {
  return entries[position - 1]?.ms ?? 0;
}

/**
 * How long playback stays on a position.
 * @param {Replay} replay
 * @param {number} position
 * @param {number} speed
 */
export function waitAt(replay, position, speed) {
  return Math.min(timeAt(replay, position + 1) - timeAt(replay, position), LONGEST_WAIT_MS) / speed;
}

/**
 * What the edit before a position did, in words.
 * @param {Replay} replay
 * @param {number} position
 */
export function describe({ entries }, position) {
  const entry = entries[position - 1];
  if (!entry) return t("learn.edit.none");
  const { marks, misses, cause, guest } = entry;
  const main = marks.length === 1 ? marks[0] : marks.find(([, mark]) => mark === "cat");
  const crossed = marks.every(([, mark]) => mark === "cross");
  const [square, kind] = misses[0]
    ? [misses[0], "miss"]
    : (main ?? [null, crossed ? "crosses" : "many"]);
  const values = { square: square && squareWords(square), count: marks.length };
  const edit = t("learn.edit.by", { cause, edit: t(`learn.edit.${kind}`, values) });
  return guest ? t("learn.edit.guest", { edit }) : edit;
}

/**
 * @param {Replay} replay
 * @returns {Timeline}
 */
export function timelineOf(replay) {
  const end = replay.entries.length;
  return {
    end,
    whole: replay.solved ? replay.ms : timeAt(replay, end),
    timeAt: (position) => timeAt(replay, position),
    waitAt: (position, speed) => waitAt(replay, position, speed),
    describe: (position) => describe(replay, position),
  };
}

/**
 * Why a replay is not to be shown, if it is not. An unsolved run shows its puzzle, which is to be
 * seen only while the puzzle's clock can run, or once there is no time left to record.
 * @param {Replay} replay
 * @param {View} view
 * @param {BoardState | null} present The puzzle's present board, if it is not the selected one.
 */
export function coverOver({ puzzle, solved }, view, present) {
  const selected = view.puzzle?.id === puzzle.id;
  const board = selected ? view.board : present;
  if (solved || board?.solved) return null;
  if (selected) return view.cover ?? (board?.clock.paused ? "pause" : null);
  return board?.rank === "repeat" && !board.clock.paused ? null : "elsewhere";
}
