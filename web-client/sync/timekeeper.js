// Decides which run this tab is timing, and when the server hears of that time.

import { Clock, dayAt, isRunning, sameRun } from "./clock.js";
import { isMove } from "./outbox.js";

/** @import { BoardState } from "./wire.js" */
/** @import { Queued, Target, View } from "./types.js" */
/** @import { Replica } from "./replica.js" */

export class Timekeeper {
  clock;
  /** @type {Target | null} the run that this tab last marked */
  #marked = null;
  /** @type {BoardState | undefined} */
  #stored;
  #replica;
  #now;
  #date;

  /**
   * @param {Replica} replica
   * @param {() => number} now which never goes back
   * @param {() => number} date the device's own, which may
   */
  constructor(replica, now, date) {
    this.clock = new Clock(now);
    this.#replica = replica;
    this.#now = now;
    this.#date = date;
  }

  /**
   * Queues a command, with the time spent on its run since the last one.
   * @type {(target: Target, what: Pick<Queued, "action" | "newer">) => Queued | null} Null if too many wait.
   */
  enqueue({ puzzle, run }, what) {
    if (this.#replica.full) return null;
    const { type } = what.action;
    const at = this.#now();
    const timed = type !== "select" && sameRun(this.clock.target, { puzzle, run });
    const day = type === "edit" || type === "reveal" ? { day: dayAt(this.#date()) } : {};
    if (type === "edit") this.#marked = { puzzle, run };
    return this.#replica.add({
      puzzle,
      run,
      at,
      spans: timed ? this.clock.take(at) : [],
      ...day,
      ...what,
    });
  }

  /**
   * Times the run on show, having reported the time of the one before.
   * @type {(view: View, inSight: boolean, live: boolean) => void}
   */
  follow({ board, role, ended, presence, seat }, inSight, live) {
    const { clock } = this;
    const running = board && isRunning(board) && !ended ? board : null;
    // Only those who have marked a board run its clock, besides its owner. The rest watch it.
    const times = role === "player" || sameRun(this.#marked, board);
    const timedElsewhere = presence?.people.some(
      (one) =>
        one.seat !== seat &&
        !one.away &&
        one.puzzle === board?.puzzle &&
        (!one.guest || one.square),
    );
    clock.watch(!times && timedElsewhere ? running : null);
    const target = times && inSight ? running : null;
    if (!sameRun(target, clock.target)) {
      this.report();
      clock.target = target;
      this.#stored = undefined;
    }
    this.#meet(live && target ? this.#replica.stored(target.puzzle)?.board : undefined);
  }

  /**
   * Brings two devices' clocks together at once. One that arrives at a running clock reports a
   * moment, and the other, seeing the gap that this leaves, reports what it has.
   * @param {BoardState | undefined} stored the server's board, while this tab is timing it
   */
  #meet(stored) {
    const [before, { clock }] = [this.#stored, this];
    this.#stored = stored;
    if (!stored || !isRunning(stored) || !sameRun(stored, clock.target)) return;
    if (before && !clock.overtaken(before.clock, stored.clock, this.#replica.known.skew)) return;
    clock.touch();
    this.report();
  }

  report() {
    const { clock } = this;
    const { outbox } = this.#replica;
    const board = clock.target && this.#replica.foreseen(clock.target.puzzle)?.board;
    // Time on a run that has since been paused, solved or reset would not count.
    if (board && isRunning(board) && sameRun(board, clock.target)) {
      // Offline, one command gathers all the time until the next move.
      const last = outbox.unsent;
      if (last && !isMove(last) && clock.topUp(last)) outbox.store();
      else this.enqueue(board, { action: { type: "time" } });
    }
    clock.take(this.#now());
  }
}
