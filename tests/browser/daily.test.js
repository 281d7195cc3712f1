// The daily puzzle: its link, its calendar, the streak, the result and the next morning's note.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, shows, Tab, untilEqual } from "../support/index.js";
import { Play, usePlay } from "./play.js";

const visit = usePlay();

const DAY_MS = 86_400_000;
/** Days are counted from the server's, since it judges the streak. */
const NOON = Math.floor(Date.now() / DAY_MS) * DAY_MS + DAY_MS / 2;
const dayAt = (offset) => new Date(NOON + offset * DAY_MS).toISOString().slice(0, 10);
const written = (offset, parts) =>
  new Date(dayAt(offset)).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
const inFull = (offset) => written(offset, { weekday: "long", day: "numeric", month: "long" });

/** Opens an address on a new device whose clock starts at `time`. */
async function visitAt(t, time, { address = "", ...options } = {}) {
  const device = await visit.newDevice(t, {
    timezoneId: "UTC",
    reducedMotion: "reduce",
    ...options,
  });
  await device.clock.install({ time });
  return Play.open(device, (await visit.server()).url + address);
}

async function showsDaily(tab, day) {
  const { url } = await visit.server();
  const { name } = await (await fetch(`${url}api/daily/${day}`)).json();
  await tab.showsPuzzle(name);
  await tab.main.waitFor();
}

/** Opens the calendar at the month of a day, and returns that day's button. */
async function dayButton(tab, offset) {
  await tab.go(`calendar=${dayAt(offset).slice(0, 7)}`);
  return tab.sheet("Daily puzzle").getByRole("button", { name: new RegExp(`^${inFull(offset)}`) });
}

async function solveDaily(tab, offset) {
  await showsDaily(tab, dayAt(offset));
  await tab.press("Start");
  await tab.solve();
  await tab.saved();
}

const figure = (page, name) =>
  page.locator("dl > div", { hasText: name }).getByRole("definition").textContent();

test("#daily opens the puzzle of the player's own day, covered", async (t) => {
  for (const [timezoneId, offset] of [
    ["America/Los_Angeles", 0],
    ["Asia/Tokyo", 1],
  ]) {
    const tab = await visitAt(t, new Date(`${dayAt(0)}T20:00Z`), { timezoneId, address: "#daily" });
    await showsDaily(tab, dayAt(offset));
    await tab.button("Start").waitFor();
  }
});

test("no page pictures a daily that is unsolved, and midnight leaves its board alone", async (t) => {
  const tab = await visitAt(t, new Date(`${dayAt(0)}T23:50Z`), { address: "#daily" });
  await tab.press("Start");
  await tab.cross(0, 0);
  await tab.saved();
  const name = await tab.name();
  const pictures = (scope) => scope.locator(".thumbnail").count();
  const tile = (await tab.open("Puzzles")).getByRole("button", { name });
  await shows(tile, /0 of \d+ placed/);
  assert.equal(await pictures(tile), 0);
  assert.equal(await pictures(await tab.open("Send feedback")), 0);
  const home = await tab.open("Meowdoku");
  await shows(home, "Continue today's puzzle");
  assert.equal(await pictures(home.locator("section", { hasText: /Continue/ })), 0);

  const page = await tab.open("Daily puzzle");
  await page.getByRole("button", { name: `${inFull(0)}, started` }).waitFor();
  assert.equal(await pictures(page), 0);
  await tab.page.clock.fastForward("15:00");
  await shows(page, inFull(1));
  await shows(page, "Play today's puzzle");
  await tab.back();
  await tab.page.reload();
  await showsDaily(tab, dayAt(0));
  await tab.showsMarks("x");
});

test("solves fill the calendar and the streak, and the result gives nothing away", async (t) => {
  const tab = await visitAt(t, new Date(NOON), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const { page } = tab;
  await page.evaluate(() => {
    navigator.share = async (shared) => Object.assign(window, { shared });
  });
  await (await dayButton(tab, -1)).click();
  await solveDaily(tab, -1);
  const home = await tab.open("Meowdoku");
  await shows(home, "Today's puzzle keeps it going.");
  await press(home, "Play today's puzzle");
  await solveDaily(tab, 0);
  const time = await tab.main.getByRole("timer").textContent();
  const { url } = await visit.server();
  const { size, grade } = await (await fetch(`${url}api/daily/${dayAt(0)}`)).json();

  await press(tab.main, "Copy result");
  await shows(tab.sheet("Your result"), "Copied.");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual((await copied()).split("\n"), [
    `Meowdoku, ${written(0, { day: "numeric", month: "long", year: "numeric" })}`,
    `🐈 ${size}×${size} · ${grade[0].toUpperCase()}${grade.slice(1)}`,
    `⏱️ ${time} · No hints`,
    "🔥 2 days in a row",
    `${url}#daily`,
  ]);
  await press(page, "Share");
  assert.deepEqual(await page.evaluate(() => window.shared), { text: await copied() });
  await page.evaluate(() => navigator.clipboard.writeText("Something else"));
  await page.reload();
  await shows(tab.sheet("Your result"), "2-day streak");
  assert.equal(await copied(), "Something else");

  assert.match(await (await dayButton(tab, 0)).getAttribute("aria-label"), /, solved$/);
  const calendar = tab.sheet("Daily puzzle");
  await page.clock.fastForward(2 * DAY_MS);
  const weekday = written(1, { weekday: "long" });
  await shows(calendar, `Solve ${weekday}'s puzzle today to keep it.`);
  await calendar.getByRole("button", { name: `Play ${weekday}'s puzzle` }).waitFor();
  assert.equal(await figure(calendar, "Streak"), "2");
  await page.clock.fastForward(DAY_MS);
  await untilEqual(() => figure(calendar, "Streak"), "0");
  assert.equal(await figure(calendar, "Longest"), "2");
});

test("the calendar runs from the first daily puzzle to this month, which a reload keeps", async (t) => {
  const tab = await visitAt(t, new Date("2026-12-10T12:00Z"));
  const page = await tab.open("Daily puzzle");
  const disabled = (name) => page.getByRole("button", { name }).isDisabled();
  assert.ok(await disabled("Next month"));
  assert.ok(await disabled(/Friday,? 11 December/));
  await press(page, "Previous month");
  await shows(page, "November 2026");
  await tab.page.reload();
  assert.ok(await disabled(/Sunday,? 1 November/));
  assert.ok(await disabled("Previous month"));
  await page.getByRole("button", { name: /Monday,? 2 November/ }).click();
  await showsDaily(tab, "2026-11-02");
});

test("the next morning, a player who returns to a board is told of the new daily", async (t) => {
  const evening = await visitAt(t, new Date(NOON));
  await evening.cross(0, 0);
  await shows(await evening.open("Meowdoku"), "Play today's puzzle");
  await evening.saved();
  const device = evening.page.context();
  await evening.page.close();

  await device.clock.fastForward(DAY_MS);
  const morning = new Tab(await device.newPage());
  await morning.page.goto((await visit.server()).url);
  await shows(morning.main, "There is a new daily puzzle.");
  await press(morning.page, "Play it");
  await showsDaily(morning, dayAt(1));
});
