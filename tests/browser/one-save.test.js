// What tabs and devices share, what they keep to themselves, and the one clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  openTab,
  press,
  shows,
  startProxy,
  startRedis,
  startServer,
  until,
  untilEqual,
} from "../support/index.js";
import { usePlay } from "./play.js";

const visit = usePlay();

async function twoTabs(t) {
  const one = await visit(t);
  await one.cross(0, 0);
  await one.saved();
  return { one, two: await one.anotherTab() };
}

/** Headless tabs are always visible, so this says otherwise the way that a browser would. */
function setHidden(tab, hidden) {
  return tab.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Lets real time go by, which is the thing under test here. */
const pass = (tab, seconds) => tab.page.waitForTimeout(seconds * 1000);

test("the cookie alone finds each puzzle's marks, the open hint and the selection", async (t) => {
  const { one } = await twoTabs(t);
  const name = await one.select(3);
  await press(one.page, "Explain a step");
  await shows(one.main, "Show why");

  const cookies = await one.page.context().cookies();
  assert.deepEqual(
    cookies.map(({ httpOnly }) => httpOnly),
    [true],
  );
  const bare = await visit(t, { storageState: { cookies, origins: [] } });
  await bare.showsPuzzle(name);
  await shows(bare.main, "Show why");
  await shows(bare.main, "Assisted");
  await bare.select(0);
  await bare.showsMarks("x");

  const stranger = await visit(t);
  await stranger.showsMarks("");
});

test("a stroke lands on the puzzle where it began, though another tab moves on", async (t) => {
  const { one, two } = await twoTabs(t);
  await one.square(0, 2).hover();
  await one.page.mouse.down();
  await one.square(0, 3).hover();
  await one.showsMarks("x.xx");
  await one.showsPuzzle(await two.select(3));
  await one.page.mouse.up();
  await one.saved();
  await one.showsMarks("");
  await two.select(0);
  await two.showsMarks("x.xx");
});

test("mode and focus belong to the tab", async (t) => {
  const { one, two } = await twoTabs(t);
  await two.square(4, 4).focus();
  await press(one.page, "Place cat");
  await one.square(0, 1).click();
  await two.showsMarks("xc");
  await two.page.keyboard.press("Enter");
  await one.showsMarks(`${"xc".padEnd(24, ".")}x`);
});

test("two tabs do not double the clock, and a reload does not set it back", async (t) => {
  const began = Date.now();
  const { one, two } = await twoTabs(t);
  await until(async () => (await two.seconds()) >= 5);
  await one.cross(0, 1);
  await two.cross(0, 2);
  await Promise.all([one.saved(), two.saved()]);
  const before = await one.seconds();
  await one.page.reload();
  await one.saved();
  await until(async () => (await one.seconds()) > 0);
  const after = await one.seconds();
  assert.ok(after >= before, `${after} s after ${before} s`);
  assert.ok(after <= (Date.now() - began) / 1000, `${after} s is more than has passed`);
});

test("hidden tabs and spectators do not run the clock", async (t) => {
  const { one, two } = await twoTabs(t);
  const spectator = await visit(t, { url: await one.watchLink() });
  await two.page.close();
  const before = await one.seconds();
  const began = Date.now();
  await setHidden(one, true);
  await shows(spectator.main, "The player is away");
  await pass(one, 4);
  await setHidden(one, false);
  await shows(spectator.main, "You are watching live");
  await one.cross(0, 1);
  await one.saved();
  const gained = (await one.seconds()) - before;
  // The clock shows whole seconds, so it may round up by one.
  assert.ok(gained <= (Date.now() - began) / 1000 - 4 + 1.5, `it gained ${gained} s`);
});

test("pausing stops the clock in every tab, and hiding it does not", async (t) => {
  const { one, two } = await twoTabs(t);
  await press(one.page, "Pause");
  await shows(two.main, "The clock is stopped.");
  await pass(two, 0.5);
  const paused = await two.seconds();
  await pass(two, 2);
  assert.equal(await two.seconds(), paused);
  await press(two.page, "Resume");

  const setting = (await one.open("Settings")).getByLabel("Hide the clock");
  await setting.check();
  await two.main.getByRole("timer").waitFor({ state: "hidden" });
  await pass(two, 2);
  await setting.uncheck();
  assert.ok((await two.seconds()) > paused);
});

test("the status line says Saved only once the store has the edit", async (t) => {
  const network = await startProxy(t, (await visit.server()).port);
  const tab = await visit(t, { url: network.url });
  network.freeze();
  await tab.cross(0, 0);
  await shows(tab.status, /^(Saving|Offline) · 1 edit waiting$/);
  network.cut();
  await tab.cross(0, 1);
  await untilEqual(() => tab.status.textContent(), "Offline · 2 edits waiting");
  network.restore();
  await tab.saved();
});

test("a store outage looks like being offline, and hands out no empty save", async (t) => {
  const redis = await startRedis(t, { config: ["appendonly yes"] });
  const server = await startServer(t, { redisUrl: redis.url });
  const device = await visit.newDevice(t);
  const tab = await openTab(device, server.url);
  await tab.cross(0, 0);
  await tab.saved();
  const cookies = await device.cookies();

  await redis.stop();
  await tab.cross(0, 1);
  await shows(tab.status, "Offline · 1 edit waiting");
  const bare = await visit.newDevice(t, { storageState: { cookies, origins: [] } });
  const page = await bare.newPage();
  await page.goto(server.url);
  await shows(page, /^Offline/);
  assert.equal(await page.getByRole("gridcell").count(), 0);
  assert.equal((await bare.cookies())[0].value, cookies[0].value);

  await redis.start();
  await tab.saved();
  await page.getByRole("gridcell", { name: /^Row 1, column 2, .*cross$/ }).waitFor();
});
