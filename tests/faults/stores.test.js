// Real nodes whose machine has the wrong time, or whose store is damaged or forbids what play needs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Device, mark, saved, startRedis, startServer, tempDir, until } from "../support/index.js";
import { binary } from "../support/server.js";

const withFaketime = { skip: process.platform !== "linux" && "needs LD_PRELOAD" };

/** A system clock for a node that is given `env`. `set("+2d")` moves it; the monotonic one is real. */
function fakeClock(offset) {
  const file = join(tempDir(), "time");
  const set = (to) => {
    writeFileSync(`${file}.next`, to);
    renameSync(`${file}.next`, file);
  };
  set(offset);
  const library = execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"]);
  const env = {
    LD_PRELOAD: String(library).trim(),
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  return { env, set };
}

/** A device that has one cross stored, and no tab open. */
async function played(t, server) {
  const device = new Device(t, server);
  const tab = await device.connect();
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  tab.close();
  return device;
}

async function assertKept(t, server, { cookie }) {
  const tab = await Object.assign(new Device(t, server), { cookie }).connect({ visible: false });
  assert.match(tab.view.board.marks, /^x\.+$/);
  tab.close();
}

async function assertUnhealthy(server, cause) {
  const response = await fetch(`${server.url}healthz`);
  assert.equal(response.status, 503);
  assert.match(await response.text(), cause);
}

const run = (args, input) => spawnSync(binary(), args, { input, encoding: "utf8" });

test("a clock 401 days ahead, running or at start, deletes nothing", withFaketime, async (t) => {
  const clock = fakeClock("+0");
  const server = await startServer(t, { env: clock.env });
  const device = await played(t, server);
  for (const restart of [false, true]) {
    clock.set("+401d");
    if (restart) await server.restart();
    await until(() => server.output.includes("clock has moved by 40"));
    // The sweep runs every second, and leaves no sign when it finds nothing.
    await sleep(3000);
    assert.match(run(["export", "-", "--data-dir", server.dataDir]).stderr, /exported 1 save /);
  }
  await assertKept(t, server, device);
});

test("two nodes 30 s apart count the same seconds once", withFaketime, async (t) => {
  const { url: redisUrl } = await startRedis(t);
  const right = await startServer(t, { redisUrl });
  const fast = await startServer(t, { redisUrl, env: fakeClock("+30").env });
  const laptop = await new Device(t, right).connect();
  const phone = await (await new Device(t, fast).join(laptop)).connect();

  const started = Date.now();
  mark(laptop, "cross", [0, 0]);
  await until(() => phone.view.board.marks.startsWith("x") && phone.clockMs() > 3000);
  for (const tab of [laptop, phone]) {
    tab.setVisible(false);
    tab.setSettings({});
  }
  await saved(laptop, phone);
  const elapsed = Date.now() - started;
  const { ms } = (await new Device(t, right).join(laptop).then((it) => it.connect())).view.board
    .clock;
  assert.ok(ms > 2000 && ms < elapsed + 500, `${ms} ms were counted in ${elapsed}`);
});

test("a zeroed page gives 503 with the cause, and the log says what to do", async (t) => {
  const server = await startServer(t);
  await played(t, server);
  await server.kill();
  const path = join(server.dataDir, "meowdoku.redb");
  const file = readFileSync(path);
  for (let at = 4096; at < file.length; at += 4096) {
    const page = file.subarray(at, at + 4096);
    if (page.includes("head")) page.fill(0);
  }
  writeFileSync(path, file);

  await server.start();
  await assertUnhealthy(server, /data file is damaged/);
  assert.match(server.output, /meowdoku\.redb is damaged.*meowdoku export/);
  assert.doesNotMatch(server.output, /panic|disk/);
});

test("a Redis that forbids channels gives 503 with the cause", async (t) => {
  const redis = await startRedis(t, { config: ["user default on nopass ~* resetchannels +@all"] });
  const server = await startServer(t, { redisUrl: redis.url });
  await assertUnhealthy(server, /does not allow what the game needs/);
  assert.match(server.output, /permissions.*channel/);
});

test("export and import name a save whose revision is unreadable, and go on", async (t) => {
  const [from, to] = [await startRedis(t), await startRedis(t)];
  const source = await startServer(t, { redisUrl: from.url });
  await Promise.all([played(t, source), played(t, source)]);
  const spoilt = (await from.call("KEYS", "meowdoku:save:*")).split("\n");
  const device = await played(t, source);
  const backup = run(["export", "-", "--redis-url", from.url]).stdout;
  await from.call("HSET", spoilt[0], "@", "junk");
  await from.call("HDEL", spoilt[1], "@");

  const rescue = run(["export", "-", "--redis-url", from.url]);
  const restore = run(["import", "-", "--redis-url", from.url], backup);
  for (const { status, stderr } of [rescue, restore]) {
    assert.equal(status, 2);
    for (const key of spoilt) assert.ok(stderr.includes(key.slice(-33, -1)), stderr);
  }
  assert.match(restore.stderr, /1 already there/);
  assert.equal(run(["import", "-", "--redis-url", to.url], rescue.stdout).status, 0);
  await assertKept(t, await startServer(t, { redisUrl: to.url }), device);
});
