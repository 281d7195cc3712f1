// The faults. Each breaks something while people play, calls `hold` to leave it broken for a
// while, and mends it. Play may stop during `hold`, so that the last change is one made mid-fault.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startProxy, until } from "../support/index.js";
import { clusterReady, FAILOVER_MS, isPrimary, sentinelsReady } from "./deployments.js";

const ALL = ["embedded", "single", "sentinel", "cluster"];
const REDIS = ["single", "sentinel", "cluster"];

const onEach = (servers, ...words) => Promise.all(servers.map((redis) => redis.call(...words)));

async function find(servers, test) {
  for (const redis of servers) if (await test(redis)) return redis;
  assert.fail(`No Redis server passes ${test}`);
}

/** Cuts a replica off, lets its primary acknowledge more writes, and has it replaced. */
async function failOver(primary, replica, hold, depose = primary.kill) {
  await replica.call("CONFIG", "SET", "masterauth", "not-the-password");
  await primary.call("CLIENT", "KILL", "TYPE", "replica");
  await hold(1500);
  await depose();
  await until(() => isPrimary(replica), "the replica's promotion", FAILOVER_MS);
  await replica.call("CONFIG", "SET", "masterauth", "");
  await replica.call("CONFIG", "REWRITE");
}

/** The cluster slot of a save, and the primary that has it. */
async function shardOf(servers, save) {
  const slot = await servers[0].call("CLUSTER", "KEYSLOT", save);
  const holds = async (redis) =>
    (await isPrimary(redis)) && (await redis.call("CLUSTER", "COUNTKEYSINSLOT", slot)) !== "0";
  return { slot, primary: await find(servers, holds) };
}

/** Sends one device through a proxy for as long as `misbehave` takes. */
async function viaProxy({ tables, nodes, random }, misbehave) {
  const table = random.pick(tables);
  const device = random.pick(table.devices);
  const { route } = device;
  const proxy = await startProxy(null, random.pick(nodes).port);
  try {
    device.route = proxy;
    for (const tab of device.tabs) tab.reconnect();
    await until(() => [...device.tabs].every(({ view }) => !view.status.connecting));
    await misbehave(proxy, table, device);
  } finally {
    device.route = route;
    proxy.close();
  }
}

/** `on` names the deployments. A `rare` fault is slow, and comes once in every few rounds. */
export const FAULTS = [
  {
    name: "SIGKILL of a node",
    on: ALL,
    async inject({ nodes, random, hold }) {
      const node = random.pick(nodes);
      await node.kill();
      await hold(500);
      await node.start();
    },
  },
  {
    name: "rolling restart",
    on: ALL,
    async inject({ nodes, hold }) {
      for (const node of nodes) {
        assert.equal(await node.stop(), 0, node.output);
        await node.start();
        await hold(300);
      }
    },
  },
  {
    name: "Redis restart",
    on: ["single"],
    async inject({ servers: [redis], hold }) {
      await redis.stop();
      await hold(500);
      await redis.start();
    },
  },
  {
    name: "30 s Redis outage",
    on: ["single"],
    rare: true,
    async inject({ servers: [redis], hold }) {
      // First it hangs with commits in doubt, then it refuses connections.
      redis.signal("SIGSTOP");
      await sleep(10_000);
      redis.signal("SIGCONT");
      await redis.stop();
      await hold(20_000);
      await redis.start();
    },
  },
  {
    name: "flushed scripts",
    on: REDIS,
    async inject({ servers, hold }) {
      await onEach(servers, "SCRIPT", "FLUSH");
      await hold(300);
    },
  },
  {
    name: "cut pub/sub connection",
    on: REDIS,
    async inject({ servers, hold }) {
      let [cuts, holding] = [0, true];
      const held = hold(800).then(() => {
        holding = false;
      });
      while (holding) {
        const counts = await onEach(servers, "CLIENT", "KILL", "TYPE", "pubsub");
        cuts += counts.reduce((sum, count) => sum + Number(count), 0);
        await sleep(50);
      }
      await held;
      assert.ok(cuts > 0, "there was no subscriber to cut");
    },
  },
  {
    name: "Sentinel failover with a lagging replica",
    on: ["sentinel"],
    async inject({ servers, sentinels, hold }) {
      const primary = await find(servers, isPrimary);
      const replica = servers.find((redis) => redis !== primary);
      await failOver(primary, replica, hold);
      await primary.start();
      await primary.call("REPLICAOF", "127.0.0.1", replica.port);
      await sentinelsReady({ servers, sentinels });
    },
  },
  {
    name: "old primary that goes on taking writes",
    on: ["sentinel"],
    async inject({ servers, sentinels, hold }) {
      const primary = await find(servers, isPrimary);
      const replica = servers.find((redis) => redis !== primary);
      const ordered = async () =>
        (await sentinels[0].call("SENTINEL", "FAILOVER", "saves")) === "OK";
      await failOver(primary, replica, sleep, () => until(ordered, "a failover", FAILOVER_MS));
      assert.ok(await isPrimary(primary), "there were never two primaries");
      await hold(1500);
      await primary.call("REPLICAOF", "127.0.0.1", replica.port);
      await sentinelsReady({ servers, sentinels });
    },
  },
  {
    name: "crash that loses what was not flushed",
    on: ["unflushed"],
    async inject({ servers: [redis], hold }) {
      const folder = join(
        (await redis.call("CONFIG", "GET", "dir")).split("\n")[1],
        "appendonlydir",
      );
      const log = join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".incr.aof")),
      );
      const flushed = statSync(log).size;
      await hold(1500);
      await redis.kill();
      // Killing a process leaves its writes with the kernel. A power cut would not.
      truncateSync(log, flushed);
      await redis.start();
    },
  },
  {
    name: "Cluster failover with a lagging replica",
    on: ["cluster"],
    async inject({ servers, tables, random, hold }) {
      const { primary } = await shardOf(servers, random.pick(tables).save);
      const follows = async (redis) =>
        (await redis.call("INFO", "replication")).includes(`master_port:${primary.port}`);
      await failOver(primary, await find(servers, follows), hold);
      await primary.start();
      await clusterReady({ servers });
    },
  },
  {
    name: "Cluster slot migration",
    on: ["cluster"],
    async inject({ servers, tables, random, hold }) {
      const { slot, primary: from } = await shardOf(servers, random.pick(tables).save);
      const to = await find(servers, (redis) => redis !== from && isPrimary(redis));
      const order = async (redis, ...words) => assert.equal(await redis.call(...words), "OK");
      await order(to, "CLUSTER", "SETSLOT", slot, "IMPORTING", from.id);
      await order(from, "CLUSTER", "SETSLOT", slot, "MIGRATING", to.id);
      await sleep(300);
      const keys = (await from.call("CLUSTER", "GETKEYSINSLOT", slot, 100)).split("\n");
      await order(from, "MIGRATE", "127.0.0.1", to.port, "", 0, 10_000, "KEYS", ...keys);
      await hold(600);
      for (const redis of [to, from]) await order(redis, "CLUSTER", "SETSLOT", slot, "NODE", to.id);
    },
  },
  {
    name: "full Redis",
    on: REDIS,
    async inject({ servers, hold }) {
      await onEach(servers, "CONFIG", "SET", "maxmemory", 1);
      await hold(1000);
      await onEach(servers, "CONFIG", "SET", "maxmemory", 0);
    },
  },
  {
    name: "full disk",
    // Only Linux can change the limits of a running process.
    on: process.platform === "linux" ? ["embedded"] : [],
    async inject({ nodes: [node], hold }) {
      const limit = (bytes) => execFileSync("prlimit", [`--pid=${node.pid}`, `--fsize=${bytes}:`]);
      limit(0);
      await hold(1000);
      limit("unlimited");
    },
  },
  {
    name: "frozen client",
    on: ALL,
    inject: (world) =>
      viaProxy(world, async (proxy) => {
        proxy.freeze();
        await world.hold(2000);
        proxy.restore();
        await sleep(300);
      }),
  },
  {
    name: "lost acks",
    on: ALL,
    inject: (world) =>
      viaProxy(world, async (proxy) => {
        proxy.deafen();
        await world.hold(1000);
      }),
  },
  {
    name: "tabs closed while offline",
    on: ALL,
    inject: (world) =>
      viaProxy(world, async (proxy, table, device) => {
        proxy.cut();
        await sleep(500);
        table.reload(device);
        await world.hold(500);
      }),
  },
];
