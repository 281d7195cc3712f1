// The run's clock: the stretches for which this tab showed it, and the time to display.

import { carries, hasBegun } from "./rules.js";

/** @import { BoardState, ClockState } from "./wire.js" */
/** @import { Queued, Span, Target } from "./types.js" */

/** Looks come every second. After a longer gap than this, the device was asleep. */
const ASLEEP_MS = 5000;
/** How often a tab reports its time. */
const REPORT_MS = 10_000;
/** How far another tab's silence is bridged. */
const GUESS_MS = 15_000;
/** A gap in the stored clock that a player would notice. */
const GAP_MS = 500;
/** The most spans that one command may carry. */
const MAX_SPANS = 16;

/** @type {(a: Target | null, b: Target | null) => boolean} */
export const sameRun = (a, b) => a?.puzzle === b?.puzzle && a?.run === b?.run;

/** @type {(board: BoardState) => boolean} */
export const isRunning = (board) => hasBegun(board) && !board.solved && !board.clock.paused;

/** @type {(time: number) => string} The day on this device's calendar, written `2026-12-25`. */
export const dayAt = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/**
 * Makes a clock that ignores the device's being set back.
 * @param {() => number} read
 */
export function steady(read) {
  let last = 0;
  let lead = 0;
  return () => {
    const now = Math.round(read());
    lead = Math.max(lead, last - now);
    last = now + lead;
    return last;
  };
}

/**
 * Appends a span, joining it to the last one if they meet.
 * @param {Span[]} spans
 * @param {Span} span
 */
function extend(spans, span) {
  const last = spans.at(-1);
  if (last?.[1] === span[0]) last[1] = span[1];
  else if (span[1] > span[0]) spans.push(span);
}

export class Clock {
  /**
   * The run that this tab is timing.
   * @type {Target | null}
   */
  target = null;
  /**
   * Its spans that no command carries yet.
   * @type {Span[]}
   */
  #spans = [];
  #looked = 0;
  /**
   * The highest time displayed, and for which run.
   * @type {{ target: Target | null, ms: number }}
   */
  #shown = { target: null, ms: 0 };
  /**
   * For a spectator: the run that someone else is timing, and since when that is known.
   * @type {{ target: Target | null, since: number }}
   */
  #watched = { target: null, since: 0 };
  #now;

  /** @param {() => number} now */
  constructor(now) {
    this.#now = now;
  }

  /** Counts the time since the last look. */
  look(now = this.#now()) {
    if (this.target && now - this.#looked <= ASLEEP_MS) extend(this.#spans, [this.#looked, now]);
    this.#looked = now;
  }

  /** Whether the spans should be reported without waiting for a command. */
  get due() {
    return this.#looked - (this.#spans[0]?.[0] ?? Infinity) >= REPORT_MS;
  }

  /** Counts this very moment, so that there is something to report. */
  touch() {
    this.look();
    if (!this.#spans.length) this.#spans.push([this.#looked - 1, this.#looked]);
  }

  /**
   * Whether another tab's report has jumped over time that this one has yet to report.
   * @type {(before: ClockState, after: ClockState, skew: number) => boolean}
   */
  overtaken(before, after, skew) {
    const from = Math.max(before.until, (this.#spans[0]?.[0] ?? Infinity) + skew);
    return after.until - from - (after.ms - before.ms) > GAP_MS;
  }

  /**
   * Hands over the spans up to `now`.
   * @param {number} now
   */
  take(now) {
    this.look(now);
    return this.#spans.splice(0).slice(-MAX_SPANS);
  }

  /**
   * Hands the spans to a `time` command that is still unsent, if it is on this run and has room.
   * @param {Queued} command
   */
  topUp(command) {
    this.look();
    const room = command.spans.length + this.#spans.length <= MAX_SPANS;
    if (!room || !sameRun(command, this.target)) return false;
    for (const span of this.#spans.splice(0)) extend(command.spans, span);
    command.at = this.#looked;
    return true;
  }

  /** Drops the time of a save that the tab has left. */
  clear() {
    this.#spans = [];
    this.target = this.#shown.target = null;
  }

  /** @param {Target | null} target */
  watch(target) {
    if (!sameRun(target, this.#watched.target)) this.#watched = { target, since: this.#now() };
  }

  /**
   * The stored time, plus what the server has yet to hear of.
   * @param {BoardState} board
   * @param {Span[]} queued the spans of its waiting commands
   * @param {number} skew the server's clock minus this device's
   */
  read(board, queued, skew) {
    this.look();
    const now = this.#looked;
    let { ms } = board.clock;
    let until = board.clock.until - skew;
    const spans = [...queued];
    if (sameRun(this.target, board)) spans.push(...this.#spans);
    if (sameRun(this.#watched.target, board)) {
      const start = Math.max(until, this.#watched.since);
      spans.push([start, Math.min(now, start + GUESS_MS)]);
    }
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
      ms += Math.max(0, end - Math.max(start, until));
      until = Math.max(until, end);
    }
    // A solve shows its true time. Otherwise an estimate that ran ahead waits to be caught up.
    const { target } = this.#shown;
    const goesOn = sameRun(target, board) || (target?.puzzle === board.puzzle && carries(board));
    if (goesOn && !board.solved) ms = Math.max(ms, this.#shown.ms);
    this.#shown = { target: board, ms };
    return ms;
  }
}
