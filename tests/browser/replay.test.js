// Playing a run back, rewinding a live one, and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { marksIn, press, shows, startServer, untilEqual } from "../support/index.js";
import { usePlay } from "./play.js";

const visit = usePlay();

const replays = (sheet, marks) =>
  untilEqual(async () => (await marksIn(sheet)).replace(/\.+$/, ""), marks);

test("a run can be scrubbed, stepped and played, and gives nothing away before the solve", async (t) => {
  const tab = await visit(t);
  await tab.cross(0, 0);
  await tab.cat(0, 1);
  await press(tab.page, "Undo");
  await tab.cross(0, 2);
  const sheet = await tab.open("Replay");
  await replays(sheet, "x.x");
  assert.doesNotMatch(await sheet.textContent(), /guess|mistake|deduced/i);

  await sheet.getByRole("slider").fill("2");
  await replays(sheet, "xc");
  await press(sheet, "Step forward");
  await shows(sheet, "Undo: cleared row 1, column 2");
  await sheet.getByRole("slider").press("Home");
  await replays(sheet, "");
  await sheet.getByRole("radio", { name: "8×" }).check();
  await press(sheet, "Play");
  await replays(sheet, "x.x");
  await sheet.getByRole("button", { name: "Play", exact: true }).waitFor();
  await tab.showsMarks("x.x");
});

test("a spectator rewinds a live game while it goes on, and jumps back to now", async (t) => {
  const player = await visit(t);
  await player.cross(0, 0);
  const spectator = await visit(t, { url: await player.watchLink() });
  await press(spectator.main, "Replay");
  const sheet = spectator.sheet("Replay");
  await replays(sheet, "x");
  await player.cross(0, 1);
  await replays(sheet, "xx");

  await press(sheet, "Step back");
  await player.cross(0, 2);
  await untilEqual(() => sheet.getByRole("slider").getAttribute("max"), "3");
  await replays(sheet, "x");
  await press(sheet, "Back to now");
  await sheet.waitFor({ state: "detached" });
  await spectator.showsMarks("xxx");
});

test("the review names techniques, guesses and mistakes, and where the time went", async (t) => {
  const tab = await visit(t);
  await tab.select(8);
  const cats = await tab.solution();
  const wrong = (cats[0][1] + 1) % cats.length;
  await tab.cat(0, wrong);
  await tab.cat(0, wrong);
  await untilEqual(async () => (await tab.seconds()) >= 3, true);
  await tab.cat(5, 0);
  await tab.solve();
  await press(tab.main, "Review");

  const sheet = tab.sheet("Replay");
  await shows(sheet, /^[1-9]\d* deduced · [1-9]\d* guess(es)? · 1 mistake$/);
  const rows = sheet.getByRole("listitem");
  const lines = await rows.allTextContents();
  assert.equal(lines.length, cats.length + 1);
  assert.match(lines[0], new RegExp(`^Mistake Row 1, column ${wrong + 1}`));
  assert.match(lines[1], /^Guess Row 6, column 1/);
  assert.doesNotMatch(lines[1], /0:0[01]$/);
  assert.match(lines.at(-1), /^Only one square left/);
  await rows.first().getByRole("button").click();
  await replays(sheet, "c".padStart(wrong + 1, "."));
  await shows(sheet, `No cat belongs in row 1, column ${wrong + 1}.`);
});

/** Solves Toe Beans, starting with a cat that takes a confinement and a pair to see. */
async function solveToeBeans(tab) {
  await tab.cat(7, 5);
  await tab.solve();
  await press(tab.main, "Review");
  return tab.sheet("Replay");
}

test("choosing a cat shows its steps on the board as it was", async (t) => {
  const tab = await visit(t);
  await tab.select(8);
  const sheet = await solveToeBeans(tab);
  const row = sheet.getByRole("button", { name: /^A pair Row 8, column 6/ });
  await row.click();
  const steps = sheet.getByRole("region", { name: "Steps" });
  await shows(steps, "Every square left in the red region is in row 9.");
  await sheet.locator('.rows > [data-number="9"]').waitFor();
  await replays(sheet, "");
  await press(steps, "Next");
  await shows(steps, "the purple and blue regions is in columns 8 and 9");
  await replays(sheet, "xx...xxxx".padStart(81, "."));
  await press(steps, "Next");
  await shows(steps, "its cat must go in row 8, column 6");
  await press(steps, "Done");
  await replays(sheet, "c".padStart(7 * 9 + 6, "."));
  assert.ok(await row.evaluate((button) => button === document.activeElement));
});

test("the longest stall shows what could have been seen, and leads to its chapter", async (t) => {
  const tab = await visit(t);
  await tab.select(8);
  await tab.cross(3, 0);
  await untilEqual(async () => (await tab.seconds()) >= 6, true);
  const sheet = await solveToeBeans(tab);
  await shows(sheet, /^Longest stall: 0:\d\d$/);
  await shows(sheet, "was in row 6, column 1. What it took: “Confined”.");
  await press(sheet, "Show me");
  await shows(sheet, "The board stood like this");
  await replays(sheet, "x".padStart(3 * 9 + 1, "."));
  await press(sheet, "Chapter 2: Claim a line");
  await shows(tab.sheet("Lesson"), "row before you know its square");
});

test("an unsolved board is replayed only on the clock", async (t) => {
  const tab = await visit(t);
  await tab.cross(0, 0);
  const spectator = await visit(t, { url: await tab.watchLink() });
  const sheet = await tab.open("Replay");
  await replays(sheet, "x");
  const before = await tab.seconds();
  await untilEqual(async () => (await tab.seconds()) >= before + 2, true);

  const watched = await spectator.open("Replay");
  await replays(watched, "x");
  await tab.back();
  await press(tab.main, "Pause");
  for (const page of [watched, await tab.open("Replay")]) {
    await shows(page, "The clock is paused");
    assert.equal(await page.getByRole("gridcell", { includeHidden: true }).count(), 0);
  }

  const { puzzles } = await (
    await tab.page.request.get(new URL("api/puzzles", tab.page.url()).href)
  ).json();
  await tab.select(1);
  await tab.go(`replay=${puzzles[0].id}`);
  await shows(sheet, "shown only while it is the one being played");
  await press(sheet, "Go to the puzzle");
  await tab.showsPuzzle(puzzles[0].name);
});

test("a run that was reset can still be replayed", async (t) => {
  const tab = await visit(t);
  await tab.cross(0, 1);
  await tab.reset();
  await shows(await tab.open("Replay"), "There is nothing to replay yet.");
  await tab.go("solves=reset");
  await press(tab.sheet("Past solves"), `Replay ${await tab.name()}`);
  await replays(tab.sheet("Replay"), ".x");
});

test("a log that reached its limit says so", async (t) => {
  const { url } = await startServer(t, { args: ["--max-run-log-bytes", "400"] });
  const tab = await visit(t, { url });
  await tab.square(0, 0).focus();
  for (let edits = 1; edits <= 60; edits++) {
    await tab.page.keyboard.press("x");
    if (edits % 10 === 0) await tab.saved();
  }
  const sheet = await tab.open("Replay");
  await shows(sheet, "too long to record in full");
  assert.ok(Number(await sheet.getByRole("slider").getAttribute("max")) < 60);
});
