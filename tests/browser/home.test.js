// Home, and what pages still do when the server or the save is out of reach.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { press, shows, startProxy, startServer, until } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();

test("Home continues the board under way, and offers the next level", async (t) => {
  const tab = await visit(t, { rows: PLAIN });
  const name = await tab.name();
  await tab.cat(0, 1);
  await tab.press("Pause");
  await press(tab.main, "Home");
  const home = tab.sheet("Meowdoku");
  const going = home.locator("section", { hasText: name });
  await shows(going, "1 of 5 placed");
  assert.equal(await going.locator(".thumbnail").count(), 0, "a paused board is not pictured");
  await press(going, "Continue");
  await tab.main.waitFor();

  await press(await tab.open("Meowdoku"), "Play level 1");
  await tab.main.waitFor();
  await tab.showsPuzzle("Level 1");
  await shows(await tab.open("Meowdoku"), "Each chapter teaches one trick.");
  assert.equal(await home.getByRole("heading", { name: "Level 1" }).count(), 1, "offered once");
  await press(home, "Continue");
  await tab.solve();
  await shows(await tab.open("Meowdoku"), "Play level 2");
  await shows(home, "1 level solved");
  await press(home, "Continue");
  await tab.showsPuzzle(name);
});

test("offline, Home and the calendar reopen a daily that is under way", async (t) => {
  const network = await startProxy(t, (await visit.server()).port);
  const tab = await visit(t, { url: `${network.url}#daily` });
  await tab.press("Start");
  await tab.cross(0, 0);
  await tab.select(1);
  await tab.saved();
  await until(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
  network.cut();
  await tab.page.reload();
  await tab.offline();

  const calendar = await tab.open("Daily puzzle");
  await calendar.getByRole("button", { name: /, started$/ }).waitFor();
  const home = await tab.open("Meowdoku");
  await shows(home, "You are offline.");
  await press(home, "Continue today's puzzle");
  await tab.showsMarks("x");
  await tab.open("Meowdoku");
  network.restore();
  await shows(home, "Play level 1");
  assert.equal(await home.getByText("You are offline.").count(), 0);
});

test("a save that has gone missing is given up only when the player asks", async (t) => {
  const server = await startServer(t);
  const tab = await visit(t, { url: server.url });
  await tab.cross(0, 0);
  await tab.saved();
  await server.kill();
  rmSync(server.dataDir, { recursive: true });
  await server.start();

  await press(tab.sheet("Your save is missing"), "Keep waiting");
  await tab.cross(0, 1);
  await tab.showsMarks("xx");
  await press(await tab.open("Meowdoku"), "What now?");
  await press(tab.page, "Start afresh");
  await shows(tab.page, /that (is|are) waiting will be lost/);
  await press(tab.page, "Start a new save");
  await tab.sheet("Your save is missing").waitFor({ state: "detached" });
  await tab.saved();
  await tab.showsMarks("");
});
