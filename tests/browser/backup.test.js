// A played save, moved by `export` and `import` from a running server to Redis and back to disk.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  meowdoku,
  openTab,
  startRedis,
  startServer,
  tempDir,
  useBrowser,
} from "../support/index.js";

const newDevice = useBrowser();

function move(from, to) {
  meowdoku(["import", "-", ...to], meowdoku(["export", "-", ...from]));
}

test("a cookie and a watch link open their save in each store that it is moved to", async (t) => {
  const first = await startServer(t);
  const laptop = await newDevice(t);
  const before = await openTab(laptop, first.url);
  await before.cross(0, 0);
  const { hash } = new URL(await before.watchLink());
  await before.saved();
  await before.page.close();

  // A cookie does not depend on the port, and the page's own storage does.
  const { url: redisUrl } = await startRedis(t);
  move(["--data-dir", first.dataDir], ["--redis-url", redisUrl]);
  const after = await openTab(laptop, (await startServer(t, { redisUrl })).url);
  await after.showsMarks("x");
  await after.cross(0, 1);
  await after.showsMarks("xx");
  await after.saved();

  const dataDir = tempDir();
  move(["--redis-url", redisUrl], ["--data-dir", dataDir]);
  const last = await startServer(t, { dataDir });
  const spectator = await openTab(await newDevice(t), last.url + hash);
  await spectator.showsMarks("xx");
});

test("feedback sent to a running server is read with its board", async (t) => {
  const server = await startServer(t);
  const board = { rows: ["ABCC", "AACC", "AADC", "DDDD"], marks: "xcxx............" };
  const response = await fetch(`${server.url}api/feedback`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text: "More cats", board }),
  });
  assert.equal(response.status, 204);
  const shown = meowdoku(["feedback", "--data-dir", server.dataDir]);
  assert.match(shown, /UTC\n {2}\| More cats\n {4}ABCC {3}xcxx\n/);
});
