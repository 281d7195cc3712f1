// Pages of a save with a long past: what they show of it, and how little they fetch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, mark, press, saved, shows, solve, untilEqual } from "../support/index.js";
import { Play, usePlay } from "./play.js";

const visit = usePlay();

const DAYS = Array.from({ length: 25 }, (_, at) => `2026-12-${String(at + 1).padStart(2, "0")}`);
const BEGUN = 8;

/** Solves the site's puzzles and most of a month's dailies, and leaves some new puzzles open. */
async function veteran(t, server) {
  const device = new Device(t, server);
  const tab = await device.connect();
  const dailies = await Promise.all(DAYS.map((day) => device.api(`api/daily/${day}`)));
  for (const puzzle of [...(await device.api("api/puzzles")).puzzles, ...dailies]) {
    tab.select(puzzle);
    tab.start();
    mark(tab, "cat", ...solve(puzzle.rows));
  }
  for (let made = 0; made < BEGUN; made++) {
    tab.select(await device.api("api/puzzles/new", { size: 6, grade: "easy" }));
    if (made % 2) mark(tab, "cross", [0, 0]);
    await saved(tab);
  }
  device.close();
  const [name, value] = device.cookie.split("=");
  return { name, value, url: server.url };
}

test("no page asks for the whole history, or needs 20 kB of the save", async (t) => {
  const server = await visit.server();
  const device = await visit.newDevice(t, { timezoneId: "UTC" });
  await device.addCookies([await veteran(t, server)]);
  await device.clock.install({ time: new Date("2026-12-25T12:00Z") });
  const tab = new Play(await device.newPage());
  const traffic = { asked: [], bytes: 0 };
  tab.page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => traffic.asked.push(JSON.parse(payload).request?.type));
    socket.on("framereceived", ({ payload }) => {
      traffic.bytes += payload.length;
    });
  });
  await tab.page.goto(`${server.url}#board`);
  await tab.settled();

  const open = async (title, text) => {
    traffic.bytes = 0;
    const page = await tab.open(title);
    await shows(page, text);
    assert.ok(traffic.bytes > 0 && traffic.bytes < 20_000, `${title}: ${traffic.bytes} bytes`);
    t.diagnostic(`${title}: ${traffic.bytes} bytes`);
    return page;
  };
  await open("Meowdoku", "Copy result");
  const calendar = await open("Daily puzzle", "December 2026");
  assert.equal(await calendar.getByRole("button", { name: /, solved/ }).count(), DAYS.length);

  const puzzles = await open("Puzzles", "9 of 9 solved");
  await press(puzzles, "Show more");
  // Those that have no mark yet are among them.
  await untilEqual(
    () => puzzles.locator("section", { hasText: "On the go" }).getByRole("button").count(),
    BEGUN,
  );

  const statistics = await open("Statistics", "Week by week");
  await shows(statistics.locator("dl > div", { hasText: "Solved" }), `${12 + DAYS.length}`);
  const kind = statistics.getByRole("radio", { name: "5×5 · Easy" });
  await kind.check();
  const row = statistics.getByRole("row", { name: "5×5 · Easy" });
  const count = await row.getByRole("cell").first().textContent();
  const week = statistics.getByRole("list", { name: "Week by week" }).getByRole("listitem").first();
  assert.match(await week.textContent(), new RegExp(`from ${count} solves`));

  const solves = await open("Past solves", "Show more");
  await press(solves, "Show more");
  await untilEqual(() => solves.getByRole("listitem").count(), 12 + DAYS.length);
  assert.ok(traffic.asked.includes("summary") && !traffic.asked.includes("history"));
});
