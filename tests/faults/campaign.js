// Plays on one deployment through a series of faults, then has the history judged.

import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/index.js";
import { check } from "./check.js";
import { DEPLOYMENTS } from "./deployments.js";
import { FAULTS } from "./faults.js";
import { Table } from "./table.js";

const TABLES = 2;
/** Viewers must show what is stored after this much quiet. */
const QUIET_MS = 5000;
/** How long tabs may take to read Saved once a fault is mended. */
const RECOVERY_MS = 90_000;
const ROUNDS_PER_RARE_FAULT = 3;

/** Xorshift. The seed fixes the faults and the stream of choices, though not the timing. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const below = (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
  return { below, pick: (items) => items[below(items.length)] };
}

export const faultsOn = (deployment) => FAULTS.filter(({ on }) => on.includes(deployment));

/** `count` faults for a deployment, in shuffled rounds of every kind. */
export function schedule(deployment, count, seed) {
  const random = seeded(seed);
  const faults = [];
  for (let round = 0; faults.length < count; round++) {
    const left = faultsOn(deployment).filter(
      ({ rare }) => !rare || round % ROUNDS_PER_RARE_FAULT === 0,
    );
    while (left.length) faults.push(...left.splice(random.below(left.length), 1));
  }
  return faults.slice(0, count);
}

/** Keeps the people at the tables playing, at about `rate` actions a second in all. */
class Play {
  edits = 0;
  #timer;

  constructor(tables, rate) {
    this.tables = tables;
    this.rate = rate;
  }

  start() {
    for (const table of this.tables) table.setVisible(true);
    const burst = 2;
    const act = () => {
      for (const table of this.tables) {
        for (let count = 0; count < burst; count++) if (table.act()) this.edits++;
      }
    };
    this.#timer = setInterval(act, (1000 * burst * this.tables.length) / this.rate);
  }

  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    for (const table of this.tables) table.setVisible(false);
  }
}

/** Waits for every tab to read Saved, then gives viewers five seconds to match the store. */
async function settle(table, after) {
  const allSaved = () => table.tabs.every(({ view }) => view.status.kind === "saved");
  const describe = () =>
    `Saved after ${after}: ${JSON.stringify(table.tabs.map(({ view }) => view.ended ?? view.status))}`;
  const readStale = () => until(() => table.staleViewers(), "the witness", RECOVERY_MS);
  // A repair or a reconnect ends the quiet, and the five seconds start again.
  const lastStir = () =>
    table.history.findLast(({ kind, commands }) => kind === "welcome" || commands?.length).at;
  const mended = performance.now();
  for (;;) {
    await until(allSaved, describe, RECOVERY_MS);
    const asked = performance.now();
    const stale = await readStale();
    const quiet = asked - Math.max(mended, lastStir());
    if (allSaved() && (!stale.length || quiet > QUIET_MS)) {
      return table.record("quiet", { stale, after, ms: Math.max(0, quiet) });
    }
    await sleep(200);
  }
}

/**
 * Runs `faults` in turn, with at least `edits` edits spread among them. `t.after` collects what
 * must be stopped. `plant` is as for `Table.open`.
 */
export async function campaign(t, name, { faults, edits, seed, rate = 100, plant, log }) {
  const deployment = await DEPLOYMENTS[name](t);
  const tables = [];
  for (let index = 0; index < TABLES; index++) {
    tables.push(await Table.open(t, deployment, seeded(seed * 100 + index), plant));
  }
  // Set-up is not what is on trial, so replicas get all of it.
  for (const redis of deployment.servers?.length > 1 ? deployment.servers : []) {
    await redis.call("WAIT", 1, 5000);
  }

  const random = seeded(seed);
  const play = new Play(tables, rate);
  t.after(() => play.stop());
  for (const [index, fault] of faults.entries()) {
    const playsOn = random.below(2) === 0;
    const hold = async (ms) => {
      await sleep(ms * 0.8);
      if (!playsOn) play.stop();
      await sleep(ms * 0.2);
    };
    play.start();
    const due = Math.max(play.edits + 20, (edits * (index + 1)) / faults.length);
    await until(() => play.edits >= due, "play to go on", 300_000);
    await fault.inject({ ...deployment, tables, random, hold });
    if (playsOn) await sleep(300);
    play.stop();
    await Promise.all(tables.map((table) => settle(table, fault.name)));
    log?.(`${name}: ${index + 1} of ${faults.length}, ${play.edits} edits, ${fault.name}`);
  }

  const result = { edits: play.edits, violations: [], counts: {}, slowestMs: 0 };
  for (const table of tables) {
    // What a failover took from a closed tab is put back by the browser's next visit.
    for (const device of table.devices) table.reload(device, false);
    await until(() => table.tabs.every(({ view }) => !view.status.connecting));
    await until(() => performance.now() - table.history.at(-1).at > 1000, "silence", RECOVERY_MS);
    await settle(table, "the last visit");
    const { violations, counts } = check(table.history, await table.storedRuns(), deployment);
    result.violations.push(...violations);
    for (const [key, count] of Object.entries(counts)) {
      result.counts[key] = (result.counts[key] ?? 0) + count;
    }
    for (const { kind, ms } of table.history) {
      if (kind === "quiet") result.slowestMs = Math.max(result.slowestMs, Math.round(ms));
    }
  }
  return result;
}
