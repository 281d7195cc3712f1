// Decides which run this tab is timing, and when the server hears of that time.

import { Clock, isRunning, sameRun } from "./clock.js";
import { isMove } from "./outbox.js";

/** @import { Action } from "./wire.js" */
/** @import { Target, View } from "./types.js" */
/** @import { Replica } from "./replica.js" */

export class Timekeeper {
  clock;
  #replica;
  #now;

  /**
   * @param {Replica} replica
   * @param {() => number} now
   */
  constructor(replica, now) {
    this.clock = new Clock(now);
    this.#replica = replica;
    this.#now = now;
  }

  /**
   * Queues a command, with the time spent on its run since the last one.
   * @param {Target} target
   * @param {Action} action
   */
  enqueue(target, action) {
    const at = this.#now();
    const timed = action.type !== "select" && sameRun(this.clock.target, target);
    return this.#replica.add(target, action, at, () => (timed ? this.clock.take(at) : []));
  }

  /** @type {(view: View, inSight: boolean) => void} Times the run on show, having reported the last. */
  follow({ board, role, ended, presence }, inSight) {
    const { clock } = this;
    const running = board && isRunning(board) && !ended ? board : null;
    if (role === "spectator") {
      const shown = presence?.people.some(({ away, puzzle }) => !away && puzzle === board?.puzzle);
      return clock.watch(shown ? running : null);
    }
    const target = inSight ? running : null;
    if (sameRun(target, clock.target)) return;
    if (ended && ended !== "unsupported_protocol") clock.target = null;
    this.report();
    clock.target = target;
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
      else this.enqueue(board, { type: "time" });
    }
    clock.take(this.#now());
  }
}
