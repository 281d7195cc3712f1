// A race and a daily through each fault of a node or a store. Someone finishes during every fault,
// and afterwards every node must show each result once, in one order, with the time on its board.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { groupsOf } from "../../web-client/groups/groups.js";
import { dayAt } from "../../web-client/sync/clock.js";
import {
  Device,
  mark,
  saved,
  solve,
  startRedis,
  startServer,
  until,
  untilEqual,
} from "../support/index.js";
import { faultsOn, seeded } from "./campaign.js";
import { DEPLOYMENTS, FAILOVER_MS } from "./deployments.js";

const seed = Number(process.env.MEOWDOKU_SEED ?? 1);
/** These do nothing to a group that they would not do to any other request. */
const OF_CLIENTS = ["frozen client", "lost acks", "tabs closed while offline"];
const ROLLS_BACK = /lagging replica|not flushed/;

/** A member's tab, which reaches a node by `route`. */
async function enter(t, route, request) {
  const device = new Device(t, route);
  const tab = await device.connect();
  const groups = groupsOf(tab);
  t.after(() => groups.close());
  const { group } = await tab.request(request);
  const { me } = await until(() => groups.get(group));
  const ask = (type, fields) => groups.ask(group, { type, ...fields });
  return { device, tab, group, me, ask, shown: () => groups.get(group) };
}

/** The group's own id in the store, so that a Cluster's faults strike its shard. */
async function documentOfGroup(servers = []) {
  for (const redis of servers) {
    for (const key of (await redis.call("KEYS", "meowdoku:save:*")).split("\n")) {
      if ((await redis.call("HEXISTS", key, "group")) === "1") return key.slice(-33, -1);
    }
  }
}

const win = ({ tab }) => mark(tab, "cat", ...solve(tab.view.puzzle.rows));

/** The results that the players' own boards give, in order of time. */
const onBoards = (players) =>
  players
    .map(({ me, tab }) => ({ member: me, ms: tab.view.board.clock.ms }))
    .sort((a, b) => a.ms - b.ms);

function resultsIn({ view, current }) {
  const timed = (rows) =>
    rows.flatMap(({ member, ms }) => (ms === undefined ? [] : { member, ms }));
  return { current, race: timed(view.race.racers), daily: timed(view.table.rows) };
}

async function playThroughFaults(t, name) {
  const [world, random] = [await DEPLOYMENTS[name](t), seeded(seed)];
  const faults = faultsOn(name).filter((it) => !it.rare && !OF_CLIENTS.includes(it.name));
  const founding = { type: "new-group", nonce: "n", name: "Family", yourName: "Witness" };
  const witness = await enter(t, world.witness, founding);
  const { key } = (await witness.ask("links")).join;
  const join = () =>
    enter(t, () => random.pick(world.nodes), { type: "join-group", key, yourName: "Player" });
  const racers = await Promise.all(faults.map(join));
  const solvers = await Promise.all(faults.map(join));

  const daily = await witness.device.api(`api/daily/${dayAt(Date.now())}`);
  for (const { tab } of solvers) assert.ok(tab.select(daily) && tab.start());
  for (const racer of racers) {
    await racer.ask("start-race", { size: 6, grade: "easy", limit: 3_600_000 });
  }
  await racers[0].ask("go", { race: 1 });
  for (const { tab, group } of racers) await tab.request({ type: "open-race", group, race: 1 });
  await until(() => racers.every(({ tab }) => tab.view.puzzle.origin.kind === "race"));
  await saved(...solvers.map(({ tab }) => tab));
  await until(() => witness.shown().view.table.rows[solvers.length - 1].state !== "waiting");
  const tables = [{ save: await documentOfGroup(world.servers) }];

  for (const [index, fault] of faults.entries()) {
    const finishers = [racers[index], solvers[index]];
    const hold = async (ms) => {
      finishers.forEach(win);
      await sleep(ms);
      if (!ROLLS_BACK.test(fault.name)) return;
      // So that there is a result to lose.
      const counted = ({ race, daily }) => race.length > index && daily.length > index;
      await until(() => counted(resultsIn(witness.shown())), "the results that will be undone");
    };
    await fault.inject({ ...world, tables, random, hold });

    const everyone = [witness, ...racers, ...solvers];
    const expected = () => ({
      current: true,
      race: onBoards(racers.slice(0, index + 1)),
      daily: onBoards(solvers.slice(0, index + 1)),
    });
    const differences = () =>
      everyone.flatMap(({ tab, shown }) => {
        const [seen, wanted] = [resultsIn(shown()), expected()].map((it) => JSON.stringify(it));
        const { kind } = tab.view.status;
        return seen === wanted && kind === "saved" ? [] : { after: fault.name, kind, seen, wanted };
      });
    await untilEqual(differences, [], FAILOVER_MS);
  }
  assert.equal(witness.shown().view.race.state, "over");
  t.diagnostic(`${faults.length} faults, ${2 * faults.length} results`);
}

describe("faults lose and double no result of a group", { concurrency: true }, () => {
  for (const name of Object.keys(DEPLOYMENTS)) test(name, (t) => playThroughFaults(t, name));
});

test("a group and its boards stay current on a node that hears no signals", async (t) => {
  const redis = await startRedis(t);
  const [here, there] = await Promise.all(
    [0, 1].map(() => startServer(t, { redisUrl: redis.url })),
  );
  const racer = await enter(t, here, { type: "new-group", nonce: "n", name: "Old", yourName: "A" });
  const { key } = (await racer.ask("links")).join;
  const rival = await enter(t, there, { type: "join-group", key, yourName: "B" });
  groupsOf(rival.tab).watch(rival.group);
  for (const { ask } of [racer, rival]) await ask("start-race", { size: 6, grade: "easy" });
  await racer.ask("go", { race: 1 });
  await racer.tab.request({ type: "open-race", group: racer.group, race: 1 });
  await until(() => racer.tab.view.puzzle.origin.kind === "race");
  const seen = () => [rival.shown().view.name, rival.shown().live.race?.boards[0].cats];
  await untilEqual(seen, ["Old", 0]);

  // Commits are still stored, and subscriptions still look well.
  await redis.call("ACL", "SETUSER", "default", "-spublish");
  mark(racer.tab, "cat", [0, 0]);
  await untilEqual(seen, ["Old", 1]);
  await racer.ask("rename", { name: "New" });
  await untilEqual(seen, ["New", 1]);
});
