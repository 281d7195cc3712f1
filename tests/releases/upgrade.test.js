// The first release's own binary and page, across an upgrade. `tests/run releases` builds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  binary,
  openTab,
  press,
  ROOT,
  shows,
  startRedis,
  startServer,
  tempDir,
  useBrowser,
} from "../support/index.js";
import { assertLoadsWhole, behindNginx, SELF_SIGNED } from "../support/nginx.js";

const FIRST = join(ROOT, "target/release-1");
const program = join(FIRST, "target/debug/meowdoku");
const { openTab: openOldTab } = await import(join(FIRST, "tests/support/tab.js"));
const newDevice = useBrowser();

const STORES = {
  "the embedded store": async () => ({ dataDir: tempDir() }),
  Redis: async (t) => ({ redisUrl: (await startRedis(t)).url }),
};

function run(program, { dataDir, redisUrl }, ...words) {
  const store = redisUrl ? ["--redis-url", redisUrl] : ["--data-dir", dataDir];
  execFileSync(program, [...words, ...store], { stdio: "pipe" });
}

function exported(program, store) {
  const file = join(tempDir(), "export.jsonl");
  run(program, store, "export", file);
  return file;
}

/** Every save and group in a store, without its expiry, which each export works out afresh. */
function documents(store) {
  const lines = readFileSync(exported(binary(), store), "utf8").trim().split("\n");
  const saves = lines.flatMap((line) => JSON.parse(line).save ?? []);
  return new Map(saves.map(({ id, revision, parts }) => [id, { revision, parts }]));
}

/** On the first release's page: a solve, a mark on the next puzzle, and a spectator. */
async function begin(t, url, options) {
  const laptop = await newDevice(t, options);
  const player = await openOldTab(laptop, url);
  await player.solve();
  await press(player.page, "Next puzzle");
  await player.showsMarks("");
  await player.cross(0, 0);
  await player.saved();
  const spectator = await openOldTab(await newDevice(t, options), await player.watchLink());
  await spectator.showsMarks("x");
  return { laptop, player, spectator };
}

/** On today's page: the save has its solve and these marks, makes a group, and is paired. */
async function carryOn(t, laptop, url, marks) {
  const player = await openTab(laptop, url);
  await player.showsMarks(marks);
  await player.open("Meowdoku");
  await press(player.page, "New group");
  await player.page.getByLabel("Group name", { exact: true }).fill("Old friends");
  await press(player.page, "Make the group");
  await player.page.getByRole("textbox", { name: "Group link" }).waitFor();
  await player.back();

  const device = await newDevice(t);
  const phone = await player.pair(device);
  await phone.back();
  await phone.cross(0, marks.length);
  await player.showsMarks(`${marks}x`);
  await shows(await phone.open("Meowdoku"), "Old friends");
  const { history } = await (await device.request.get(`${url}api/save`)).json();
  assert.equal(history.solves.length, 1);
}

for (const [name, open] of Object.entries(STORES)) {
  test(`on ${name}, its open pages play on, and it then refuses the raised save`, async (t) => {
    const store = await open(t);
    const server = await startServer(t, { ...store, program });
    const { laptop, player, spectator } = await begin(t, server.url);

    await server.stop();
    await player.offline();
    await player.cross(0, 1);
    server.program = binary();
    await server.start();
    await spectator.showsMarks("xx");
    await carryOn(t, laptop, server.url, "xx");
    for (const tab of [player, spectator]) await tab.showsMarks("xxx");
    await player.cross(0, 3);
    await spectator.showsMarks("xxxx");
    await player.saved();

    await server.stop();
    const before = documents(store);
    server.program = program;
    await server.start();
    await player.cross(1, 0);
    await shows(player.page, /newer release/);
    await server.stop();
    assert.deepEqual(documents(store), before);

    server.program = binary();
    await server.start();
    await player.page.reload();
    await (await openTab(laptop, server.url)).showsMarks(
      `${"xxxx".padEnd((await spectator.rows()).length, ".")}x`,
    );
  });

  test(`its export opens on ${name}`, async (t) => {
    const old = await startServer(t, { program });
    const { laptop, player } = await begin(t, old.url);
    await player.page.close();
    await old.stop();
    const store = await open(t);
    run(binary(), store, "import", exported(program, old));
    // A cookie is for a host, whatever the port.
    await carryOn(t, laptop, (await startServer(t, store)).url, "x");
  });
}

test("its page plays and watches when given by --web-client", async (t) => {
  const { url } = await startServer(t, { args: ["--web-client", join(FIRST, "web-client")] });
  const { player, spectator } = await begin(t, url);
  const phone = await player.pair(await newDevice(t));
  await phone.cross(0, 1);
  for (const tab of [player, spectator]) await tab.showsMarks("xx");
});

test("a rolling upgrade through nginx serves whole pages, and open ones play on", async (t) => {
  const { url, nodes } = await behindNginx(t, { program });
  const { player, spectator } = await begin(t, url, SELF_SIGNED);
  for (const [index, node] of nodes.entries()) {
    await node.stop();
    node.program = binary();
    await node.start();
    await assertLoadsWhole(await newDevice(t, SELF_SIGNED), url, openOldTab);
    await player.cross(0, index + 1);
    await spectator.showsMarks("x".repeat(index + 2));
  }
});
