// The daily puzzle, its calendar, the streak and the result.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, press, shows, startServer, untilEqual, useBrowser } from "../support/index.js";

const newDevice = useBrowser();

const MONDAY = "2030-03-04";
const TUESDAY = "2030-03-05";

async function visit(t, server, time, options) {
  const device = await newDevice(t, { timezoneId: "UTC", ...options });
  await device.clock.install({ time: new Date(time) });
  return openTab(device, server.url);
}

async function showsDaily(tab, server, day) {
  const { rows } = await (await fetch(`${server.url}api/daily/${day}`)).json();
  await untilEqual(() => tab.rows(), rows);
}

const figure = (sheet, name) =>
  sheet.locator("dl > div", { hasText: name }).getByRole("definition").textContent();

test("the day is the player's own", async (t) => {
  const server = await startServer(t);
  for (const [timezoneId, day] of [
    ["America/Los_Angeles", MONDAY],
    ["Asia/Tokyo", TUESDAY],
  ]) {
    const tab = await visit(t, server, `${MONDAY}T20:00Z`, { timezoneId });
    await press(await tab.open("Daily puzzle"), "Play today's puzzle");
    await showsDaily(tab, server, day);
  }
});

test("midnight turns the calendar, and leaves the open board alone", async (t) => {
  const server = await startServer(t);
  const tab = await visit(t, server, `${MONDAY}T23:50Z`);
  await press(await tab.open("Daily puzzle"), "Play today's puzzle");
  await showsDaily(tab, server, MONDAY);
  await tab.cross(0, 0);
  await tab.saved();
  const sheet = await tab.open("Daily puzzle");
  assert.ok(await sheet.getByRole("button", { name: /Tuesday,? 5 March/ }).isDisabled());

  await tab.page.clock.fastForward("15:00");
  await sheet.getByRole("heading", { name: /Tuesday,? 5 March/ }).waitFor();
  await sheet.getByRole("button", { name: /Monday,? 4 March, started/ }).waitFor();
  await tab.page.reload();
  await tab.saved();
  await showsDaily(tab, server, MONDAY);
  await tab.showsMarks("x");
});

test("solves fill the calendar and the streak, and the result gives nothing away", async (t) => {
  const server = await startServer(t);
  const permissions = ["clipboard-read", "clipboard-write"];
  const tab = await visit(t, server, `${TUESDAY}T12:00Z`, { permissions });
  await (await tab.open("Daily puzzle")).getByRole("button", { name: /Monday,? 4 March/ }).click();
  await showsDaily(tab, server, MONDAY);
  await tab.solve();
  await press(await tab.open("Daily puzzle"), "Play today's puzzle");
  await showsDaily(tab, server, TUESDAY);
  await tab.solve();
  await tab.saved();

  await press(tab.main, "Copy result");
  await shows(tab.sheet("Your result"), "Copied.");
  const lines = (await tab.page.evaluate(() => navigator.clipboard.readText())).split("\n");
  const size = (await tab.rows()).length;
  const time = await tab.main.locator("[role=timer]").textContent();
  assert.deepEqual(lines, [
    "Meowdoku, 5 March 2030",
    `🐈 ${size}×${size} · Easy`,
    `⏱️ ${time} · No hints`,
    "🔥 2 days in a row",
    server.url,
  ]);
  await tab.back();

  const sheet = await tab.open("Daily puzzle");
  await untilEqual(() => figure(sheet, "Streak"), "2");
  assert.equal(await sheet.getByRole("button", { name: /, solved$/ }).count(), 2);
  await tab.page.clock.fastForward(48 * 3_600_000);
  await untilEqual(() => figure(sheet, "Streak"), "0");
  assert.equal(await figure(sheet, "Longest"), "2");
});

test("the calendar runs from the first daily puzzle to this month", async (t) => {
  const server = await startServer(t);
  const tab = await visit(t, server, "2026-12-10T12:00Z");
  const sheet = await tab.open("Daily puzzle");
  const disabled = (name) => sheet.getByRole("button", { name }).isDisabled();
  assert.ok(await disabled("Next month"));
  await press(sheet, "Previous month");
  await shows(sheet, "November 2026");
  assert.ok(await disabled("Previous month"));
  assert.ok(await disabled(/Sunday,? 1 November/));
  await sheet.getByRole("button", { name: /Monday,? 2 November/ }).click();
  await showsDaily(tab, server, "2026-11-02");
});
