// Addresses, Back and Forward, and the guard against a second tap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, shows, Tab, until, untilEqual } from "../support/index.js";
import { PHONE, PLAIN, usePlay } from "./play.js";

const visit = usePlay();

const fragment = ({ page }) => new URL(page.url()).hash;

/** Opens the bare address, as someone who comes back does. */
async function comeBack({ page }) {
  const tab = new Tab(await page.context().newPage());
  await tab.page.goto(new URL(".", page.url()).href);
  return tab;
}

test("pages have addresses, which Back, Forward and reload follow", async (t) => {
  const tab = await visit(t);
  const { page } = tab;
  const name = await tab.name();
  await tab.cross(0, 0);
  await press(await tab.open("Meowdoku"), "How to play");
  await tab.sheet("How to play").waitFor();
  assert.deepEqual([fragment(tab), await page.title()], ["#how-to-play", "How to play · Meowdoku"]);

  await press(tab.sheet("How to play"), "Choose in Settings");
  await tab.sheet("Settings").waitFor();
  await page.goBack();
  await tab.sheet("How to play").waitFor();
  assert.ok((await page.evaluate(() => scrollY)) > 0, "Back returns to the place on the page");
  await page.reload();
  await press(tab.sheet("How to play"), "Back");
  await tab.sheet("Meowdoku").waitFor();
  await page.goBack();
  await tab.main.waitFor();
  assert.deepEqual([fragment(tab), await page.title()], ["", `${name} · Meowdoku`]);
  await tab.showsMarks("x");
  await page.goForward();
  await tab.sheet("Meowdoku").waitFor();
  await page.goBack();
  await tab.go("no-such-page");
  await untilEqual(() => fragment(tab), "");
  await tab.main.waitFor();
});

test("Back closes a dialog, and one that was answered costs no press of Back", async (t) => {
  const tab = await visit(t);
  await tab.cross(0, 0);
  await press((await tab.open("Settings")).page(), "Back to the board");
  await tab.press("Reset");
  await tab.page.getByRole("dialog").waitFor();
  await tab.page.goBack();
  await tab.page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(await tab.main.isVisible());

  await tab.press("Reset");
  await press(tab.page, "Cancel");
  await tab.page.goBack();
  await tab.sheet("Settings").waitFor();
  await tab.showsMarks("x");
});

test("coming back opens the board that is under way, and otherwise Home", async (t) => {
  const tab = await visit(t);
  const first = await comeBack(tab);
  await first.cross(0, 0);
  await first.saved();
  await (await comeBack(tab)).square(0, 0).waitFor();

  await tab.solve();
  await tab.saved();
  await (await comeBack(tab)).sheet("Meowdoku").waitFor();
  await tab.page.reload();
  await shows(tab.main, /^Solved/);
});

test("a puzzle's link costs no press of Back, and a spectator keeps their key", async (t) => {
  const player = await visit(t);
  await press((await player.open("Settings")).page(), "Back to the board");
  await player.openPuzzle(PLAIN);
  await player.cross(0, 0);
  await player.page.goBack();
  await player.sheet("Settings").waitFor();
  await player.page.goForward();
  await player.showsMarks("x");

  const link = await player.watchLink();
  const spectator = await visit(t, { url: link });
  await press(await spectator.open("Meowdoku"), "Settings");
  await untilEqual(() => spectator.page.url(), `${link}&settings`);
  await spectator.page.reload();
  await spectator.sheet("Settings").waitFor();
  await spectator.go("devices");
  await shows(spectator.page, "Only the player can open that.");
  await untilEqual(() => spectator.page.url(), link);
  await spectator.showsMarks("x");
});

test("a page that hides the board stops its clock", async (t) => {
  const tab = await visit(t, { stopped: true });
  await tab.cross(0, 0);
  await tab.page.clock.runFor(2000);
  await tab.open("Settings");
  await tab.page.clock.runFor(4000);
  await tab.back();
  await tab.page.clock.runFor(300);
  assert.ok((await tab.seconds()) <= 2, `${await tab.seconds()} s`);
  await tab.page.clock.runFor(2000);
  await until(async () => (await tab.seconds()) >= 2);
});

test("a double tap on any button acts once, and reaches nothing that the first tap opened", async (t) => {
  for (const options of [PHONE, {}]) {
    const tab = await visit(t, options);
    const { page } = tab;
    await tab.cross(0, 0);
    // Holds the guard's time still, so that two taps are quick however busy the machine is.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    const centre = async (name) => {
      const { x, y, width, height } = await tab.button(name).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    const tap = (point) =>
      options.hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point);

    const [undo, redo] = [await centre("Undo"), await centre("Redo")];
    await tab.cross(0, 1);
    for (const point of [undo, undo]) await tap(point);
    await tab.showsMarks("");
    await tap(redo);

    const reset = await centre("Reset");
    await tap(reset);
    await page.getByRole("dialog").waitFor();
    await tap(reset);
    assert.ok(await page.getByRole("dialog").isVisible());
    await tab.showsMarks("x");
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });
    await press(page, "Reset puzzle");
    await tab.showsMarks("");
  }
});
