// Several solves of one puzzle on one timeline. Its positions are even steps of the runs' clocks.

import { boardAt } from "./timeline.js";

/** @import { Replay } from "../../sync/wire.js" */

const STEP_MS = 500;

/**
 * A solve as it stood when its clock showed `ms`.
 * @param {Replay} replay
 * @param {number} ms
 */
export function solveAt(replay, ms) {
  const finished = ms >= replay.ms;
  const next = finished ? -1 : replay.entries.findIndex((entry) => entry.ms > ms);
  // A first mark can start the clock, and the timeline still begins with an empty board.
  const position = ms === 0 && !finished ? 0 : next < 0 ? replay.entries.length : next;
  return { ...boardAt(replay, position), position, finished };
}

/**
 * When each cat that stayed was put down for the last time.
 * @param {Replay} replay
 */
export function catTimes({ entries }) {
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const { marks, ms } of entries) {
    for (const [square, mark] of marks) {
      if (mark === "cat") times.set(String(square), ms);
      else times.delete(String(square));
    }
  }
  return [...times.values()];
}

/**
 * @param {Replay[]} replays
 * @param {(ms: number) => string} describe
 * @returns {import("./timeline.js").Timeline}
 */
export function sharedTimeline(replays, describe) {
  const whole = Math.max(...replays.map(({ ms }) => ms));
  /** @param {number} position */
  const timeAt = (position) => Math.min(position * STEP_MS, whole);
  return {
    end: Math.ceil(whole / STEP_MS),
    whole,
    timeAt,
    waitAt: (_, speed) => STEP_MS / speed,
    describe: (position) => describe(timeAt(position)),
  };
}
