// Waiting on conditions, with deadlines generous enough for a loaded machine.

import { setTimeout as sleep } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";

const TIMEOUT_MS = 30_000;

/**
 * Polls until `condition` gives something truthy, and returns that. A throw counts as "not yet".
 * `what` names the condition in the error, and may be a function.
 */
export async function until(condition, what = String(condition), timeout = TIMEOUT_MS) {
  const deadline = performance.now() + timeout;
  for (let pause = 2; ; pause = Math.min(pause * 2, 50)) {
    let cause;
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) {
      const name = typeof what === "function" ? what() : what;
      throw new Error(`Waited ${timeout} ms for ${name}`, { cause });
    }
    await sleep(pause);
  }
}

/** Polls until `read` gives a value deeply equal to `expected`. */
export async function untilEqual(read, expected, timeout = TIMEOUT_MS) {
  let last;
  const matches = async () => {
    last = await read();
    return isDeepStrictEqual(last, expected);
  };
  await until(matches, () => `${inspect(expected)}, but last saw ${inspect(last)}`, timeout);
}
