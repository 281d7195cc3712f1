// The clock and the status line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy, until, untilEqual } from "../support/index.js";
import { Play, usePlay } from "./play.js";

const visit = usePlay();

test("the clock starts with the first move, and a pause stops it and covers every tab's board", async (t) => {
  const play = await visit(t, { stopped: true });
  const wait = (ms) => play.page.clock.runFor(ms);
  await wait(3000);
  assert.equal(await play.seconds(), 0);
  await play.key([0, 0], "x");
  await play.settled();
  await wait(3200);
  assert.ok((await play.seconds()) >= 3);

  const other = await play.anotherTab();
  await play.press("Pause");
  await other.grid.waitFor({ state: "hidden" });
  await play.settled();
  await wait(200);
  const paused = await play.seconds();
  await wait(5000);
  assert.equal(await play.seconds(), paused);
  await other.press("Resume");
  await play.grid.waitFor();
  await wait(8000);
  assert.ok((await play.seconds()) > paused);
});

test("a daily is in nobody's page until Start, and a pause covers it for all", async (t) => {
  const play = await visit(t);
  await play.go("daily");
  await play.button("Start").waitFor();
  const others = [
    await visit(t, { url: await play.watchLink() }),
    await visit(t, { url: await play.invitationLink() }),
  ];
  const covered = async (words) => {
    for (const each of others) await each.says(words);
    for (const { page } of [play, ...others])
      assert.equal(await page.locator(".board, .map *, [data-letter]").count(), 0);
  };
  await covered(/Not started yet/);
  assert.equal(await others[1].button("Start").count(), 0);
  await play.press("Start");
  for (const each of [play, ...others]) await each.grid.waitFor();
  await until(async () => (await play.seconds()) > 0, "the clock to run with no mark");
  await play.press("Pause");
  await covered(/The clock is stopped/);
});

test("a pause hides the open hint, and asking for one ends the pause", async (t) => {
  const play = await visit(t);
  await play.key([0, 0], "x");
  await play.explain();
  await play.press("Pause");
  await play.says(/The clock is stopped/);
  assert.doesNotMatch(await play.guide.textContent(), /must go in|Apply this step/);
  await play.press("Resume");
  await play.says(/must go in/);

  await play.press("Close hint");
  await play.press("Pause");
  await play.grid.waitFor({ state: "hidden" });
  await play.press("Explain a step");
  await play.says(/Where to look/);
  await play.grid.waitFor();
});

test("the clock can be hidden, and the time still shows at the end", async (t) => {
  const play = await visit(t);
  await play.choose("Hide the clock");
  assert.equal(await play.page.getByRole("timer").count(), 0);
  await play.cats(...(await play.solution()));
  await play.says(/Solved in \d+:\d\d/);
});

test("offline, the status counts the edits, and conflicts, the clock and the win go on", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const play = await visit(t, { url: proxy.url });
  const solution = await play.solution();
  const status = (text) => untilEqual(() => play.status.textContent(), text);
  await play.key([4, 4], "x");
  await status("Saved");
  proxy.cut();
  await status("Offline");
  await play.cats([0, 0]);
  await status("Offline · 1 edit waiting");
  await play.cats([1, 1]);
  await play.says(/touching/);
  const before = await play.seconds();
  await until(async () => (await play.seconds()) > before, "the clock to run");
  await play.cats([0, 0], [1, 1], ...solution);
  await play.says(/Solved in/);
  await status("Offline · 9 edits waiting");
  proxy.restore();
  await status("Saved");
  await (await play.anotherTab()).says(/Solved in/);
});

test("with browser storage blocked, play goes on and the status says what is at risk", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const device = await visit.newDevice(t);
  await device.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  const play = await Play.open(device, proxy.url);
  await play.choose("Dark");
  proxy.cut();
  await play.cats([2, 0]);
  await play.status.getByText(/^Offline · 1 edit waiting · lost if this tab closes/).waitFor();
  proxy.restore();
  await play.settled();
});
