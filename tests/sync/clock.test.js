// The run's clock. Tests move the device's time on, and the real time that passes is allowed for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, mark, saved, solve, until } from "../support/index.js";
import { assertBetween, commandsSent, pass, scene } from "./scene.js";

/** Returns a check that a time is `seconds`, plus no more than has really passed since this call. */
function stopwatch() {
  const start = Date.now();
  return (ms, seconds) =>
    assertBetween(ms, seconds * 1000 - 500, seconds * 1000 + Date.now() - start + 500);
}

/** Waits for the tab's time to reach the store, and returns the stored clock. */
async function storedMs(tab) {
  tab.setVisible(false);
  tab.setSettings({});
  await saved(tab);
  return tab.view.board.clock.ms;
}

test("a page view neither runs the clock nor sends a command", async (t) => {
  const { tab, device } = await scene(t);
  pass(device, 20);
  tab.setVisible(false);
  assert.deepEqual([tab.clockMs(), commandsSent(tab)], [0, []]);
});

test("ten minutes offline are credited, though the tab is closed meanwhile", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  pass(device, 400);
  tab.close();
  pass(device, 3600);
  const next = device.open();
  assertTime(next.clockMs(), 400);
  pass(device, 200);
  assertTime(next.clockMs(), 600);
  await goOnline();
  assertTime(await storedMs(next), 600);
});

test("offline, the time between two moves waits as one command", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  mark(tab, "cross", [0, 0]);
  for (let glance = 0; glance < 10; glance++) {
    pass(device, 30);
    tab.setVisible(false);
    pass(device, 5);
    tab.setVisible(true);
  }
  assert.equal(tab.view.status.waiting, 1);
  await goOnline();
  const [, time] = await until(() => commandsSent(tab).length > 1 && commandsSent(tab));
  assert.deepEqual([time.action.type, time.spans.length >= 10], ["time", true]);
});

test("time asleep, hidden or paused is not counted", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  pass(device, 60);
  device.skew += 3_600_000;
  tab.clockMs();
  pass(device, 60);
  tab.setVisible(false);
  pass(device, 600);
  tab.setVisible(true);
  tab.pause(true);
  pass(device, 600);
  tab.pause(false);
  pass(device, 60);
  assertTime(tab.clockMs(), 180);
  await goOnline();
  assertTime(await storedMs(tab), 180);
});

test("two tabs do not double the clock", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  const second = device.open();
  pass(device, 300);
  await goOnline();
  await storedMs(second);
  assertTime(await storedMs(tab), 300);
  assertTime(tab.clockMs(), 300);
});

test("a solve's time stops at the winning edit, however late that arrives", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  const [first, ...rest] = solve(tab.view.puzzle.rows);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cat", first);
  pass(device, 90);
  mark(tab, "cat", ...rest);
  pass(device, 600);
  assertTime(tab.clockMs(), 90);
  await goOnline();
  assertTime(tab.clockMs(), 90);
});

test("the clock goes on when the device's time is set back", async (t) => {
  const { tab, device, goOffline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  pass(device, 60);
  device.skew -= 3_600_000;
  tab.clockMs();
  pass(device, 60);
  assertTime(tab.clockMs(), 120);
});

test("a spectator who arrives between reports brings the next one forward", async (t) => {
  const { tab, visit, server } = await scene(t);
  const { key } = await visit("share");
  mark(tab, "cross", [0, 0]);
  await until(() => tab.clockMs() > 1500);
  const late = await new Device(t, server).connect({ key });
  await until(() => late.view.board.clock.ms > 1400);
  assert.ok(late.view.board.clock.ms < 9900, "it came before it was due");
});

test("a spectator's clock runs between reports, and stops when the player is away", async (t) => {
  const { tab, visit } = await scene(t);
  const spectator = await visit("share");
  pass(spectator.device, 5);
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  await until(() => spectator.view.board.started && spectator.view.presence.people[0].puzzle);
  pass(spectator.device, 3);
  assertTime(spectator.clockMs(), 3);

  tab.setVisible(false);
  await until(() => spectator.view.presence.people.every(({ away }) => away));
  const away = spectator.clockMs();
  assert.ok(away >= 3000, "it never goes backwards");
  pass(spectator.device, 5);
  assert.equal(spectator.clockMs(), away);
});

test("a page that hides the board does not run its clock", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  pass(device, 30);
  tab.setShowing(false);
  pass(device, 600);
  tab.setShowing(true);
  pass(device, 30);
  await goOnline();
  assertTime(await storedMs(tab), 60);
});

test("a second device that arrives between reports shows the first one's time", async (t) => {
  const { tab, pair } = await scene(t);
  const other = await pair();
  other.setShowing(false);
  // The server's own clock places each span, so this time has really to pass.
  mark(tab, "cross", [0, 0]);
  await until(() => tab.clockMs() > 2000);
  other.setShowing(true);
  await until(() => other.view.board.clock.ms > 1900);
  const spans = commandsSent(tab).flatMap((command) => command.spans);
  assert.equal(spans.length, 1, "one report was enough");
  assert.ok(spans[0][0] < 10_000, "it came before it was due");
});

test("a guest times a board only after marking it", async (t) => {
  const { tab, visit } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await storedMs(tab);
  const guest = await visit("invite");
  const before = guest.clockMs();
  pass(guest.device, 60);
  assert.equal(guest.clockMs(), before);
  mark(guest, "cross", [0, 1]);
  assert.deepEqual(commandsSent(guest)[0].spans, []);
  pass(guest.device, 5);
  assert.ok(guest.clockMs() >= before + 4500);
});

test("only a mark starts the clock, and only Start a daily's, which is covered until then", async (t) => {
  const { tab, device } = await scene(t);
  tab.setHearts(true);
  tab.pause(true);
  assert.equal(tab.view.cover, "pause");
  tab.start();
  pass(device, 20);
  assert.deepEqual([tab.clockMs(), await storedMs(tab), tab.view.cover], [0, 0, null]);

  tab.setVisible(true);
  tab.select(await device.api("api/daily/2026-12-01"));
  await saved(tab);
  pass(device, 20);
  assert.deepEqual([tab.view.cover, tab.clockMs()], ["start", 0]);
  tab.start();
  pass(device, 5);
  assert.deepEqual([tab.view.cover, tab.clockMs() >= 5000], [null, true]);
});

test("a Reset keeps the time until the first solve, offline too, and then starts from zero", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  const assertTime = stopwatch();
  mark(tab, "cross", [0, 0]);
  pass(device, 60);
  tab.reset();
  pass(device, 30);
  tab.close();
  const next = device.open();
  assertTime(next.clockMs(), 90);
  mark(next, "cat", ...solve(next.view.puzzle.rows));
  await goOnline();
  assertTime(next.clockMs(), 90);
  assert.equal(next.view.board.rank, "ranked");
  next.reset();
  pass(device, 30);
  assert.deepEqual([next.clockMs(), next.view.board.rank], [0, "repeat"]);
});

test("an edit carries the day on which it was made, on its author's calendar", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  const zone = process.env.TZ;
  t.after(() => (zone ? Object.assign(process.env, { TZ: zone }) : delete process.env.TZ));
  await goOffline();
  device.skew = Date.UTC(2040, 11, 26, 3) - Date.now();
  for (const [column, TZ] of ["America/Los_Angeles", "Asia/Tokyo"].entries()) {
    process.env.TZ = TZ;
    mark(tab, "cross", [0, column]);
  }
  device.skew += 86_400_000;
  await goOnline();
  assert.deepEqual(
    commandsSent(tab).flatMap(({ day }) => day ?? []),
    ["2040-12-25", "2040-12-26"],
  );
});
