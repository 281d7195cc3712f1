// One save followed from a first visit, over tabs, devices and a spectator, through a crash.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, press, shows, startRedis, startServer, useBrowser } from "../support/index.js";

const newDevice = useBrowser();

/** The laptop talks to `near`, the phone to `far`, and they may be the same node. */
async function story(t, near, far) {
  const laptop = await newDevice(t);
  const first = await openTab(laptop, near.url);
  await press(first.page, "Explain a step");
  await press(first.page, "Show why");
  await press(first.page, "Apply this step");
  await shows(first.main, "Assisted");
  await first.solve();
  await first.saved();
  const [teaching, solved] = [await first.name(), await first.marks()];

  const second = await openTab(laptop, near.url);
  await second.showsMarks(solved);
  await shows(second.main, "Assisted");

  const touchScreen = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const phone = await second.pair(await newDevice(t, touchScreen), far.url);
  await phone.showsMarks(solved);
  const { hash } = new URL(await first.watchLink());
  const spectator = await openTab(await newDevice(t), far.url + hash);
  await spectator.showsMarks(solved);

  const everyone = [first, second, phone, spectator];
  const allShow = (marks) => Promise.all(everyone.map((tab) => tab.showsMarks(marks)));
  await press(phone.page, "Next puzzle");
  await allShow("");
  const next = await phone.name();
  assert.notEqual(next, teaching);
  await Promise.all(everyone.map((tab) => tab.showsPuzzle(next)));
  await phone.square(0, 0).tap();
  await allShow("x");
  await first.square(0, 1).click();
  await allShow("xx");
  await second.cat(0, 2);
  await allShow("xxc");

  const nodes = [...new Set([near, far])];
  await Promise.all(nodes.map((node) => node.kill()));
  await Promise.all(everyone.map((tab) => tab.offline()));
  await phone.cross(0, 3);
  await shows(phone.status, "1 edit waiting");
  await Promise.all(nodes.map((node) => node.start()));
  await allShow("xxcx");
  await Promise.all([first, second, phone].map((tab) => tab.saved()));

  // A browser that has cached nothing sees only what the store kept.
  const newcomer = await openTab(await newDevice(t), near.url + hash);
  await newcomer.showsMarks("xxcx");
  await first.select(0);
  await newcomer.showsMarks(solved);
  await shows(newcomer.main, "Assisted");
}

test("a save lives through a crash on the embedded store", async (t) => {
  const server = await startServer(t);
  await story(t, server, server);
});

test("a save lives through a crash on Redis, with the browsers spread over two nodes", async (t) => {
  const { url: redisUrl } = await startRedis(t);
  await story(t, await startServer(t, { redisUrl }), await startServer(t, { redisUrl }));
});
