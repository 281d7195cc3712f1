// The levels: their addresses, the map, lessons, and where Next puzzle leads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { marksIn, press, shows, untilEqual } from "../support/index.js";
import { PHONE, usePlay } from "./play.js";

const visit = usePlay();

async function solveLevel(tab, number) {
  await tab.go(`level=${number}`);
  await tab.showsPuzzle(`Level ${number}`);
  await tab.solve();
}

async function openMap(tab) {
  await tab.go("levels");
  return tab.sheet("Levels");
}

const tile = (map, name) => map.getByRole("link", { name, exact: true });

test("an address opens a level for a first visitor, and one past the end says so", async (t) => {
  const { url } = await visit.server();
  const tab = await visit(t, { url: `${url}#level=1000` });
  await tab.showsPuzzle("Level 1000");
  await tab.cross(0, 0);
  await tab.saved();
  await tab.page.reload();
  await tab.showsMarks("x");
  for (const number of ["1001", "0", "two"]) {
    await tab.go(`level=${number}`);
    await shows(tab.page, "There is no such level. They go from 1 to 1000.");
    await tab.back();
  }
  await tab.showsPuzzle("Level 1000");
});

test("Next puzzle skips solved levels, and the map shows them with only one chapter drawn", async (t) => {
  const tab = await visit(t);
  await solveLevel(tab, 2);
  await solveLevel(tab, 1);
  await press(tab.main, "Next puzzle");
  await tab.showsPuzzle("Level 3");

  const map = await openMap(tab);
  await shows(map, "2 of 1,000 solved");
  await tile(map, "Level 2, solved").waitFor();
  assert.equal(await tile(map, "Level 3").getAttribute("aria-current"), "step");
  assert.equal(await map.locator("li").count(), 10);
  await map.getByText("Chapter 8: Follow the thread").click();
  await tile(map, "Level 990, a hard one").click();
  await tab.showsPuzzle("Level 990");
});

test("finishing a chapter is an occasion, and leads through a lesson to the next", async (t) => {
  const tab = await visit(t);
  await tab.go("chapter=single");
  await shows(tab.sheet("Levels"), "0 of 1,000 solved");
  for (let number = 10; number >= 1; number--) await solveLevel(tab, number);
  await shows(tab.main, "Chapter 1 complete!");
  await press(tab.main, "Next puzzle");
  await shows(tab.sheet("Levels"), "Chapter 1 complete!");
  await press(tab.page, "Take the lesson");

  const lesson = tab.sheet("Lesson");
  const square = (row, column) =>
    lesson.getByRole("gridcell", { name: new RegExp(`^Row ${row}, column ${column},`) });
  await shows(lesson, "Chapter 2: Claim a line");
  await press(lesson, "Next");
  await shows(lesson, "Press a square that can be crossed out.");
  await square(1, 1).click();
  await shows(lesson, "That square is not part of this step.");
  await square(1, 5).click();
  await shows(lesson, /^Right! Every square left in/);
  for (const label of ["Next", "Show me", "Next"]) await press(lesson, label);
  await untilEqual(async () => (await marksIn(lesson)).includes("c"), true);
  assert.equal(await lesson.getByRole("link", { name: /^Skip/ }).count(), 0);
  await press(lesson, "Play level 11");
  await tab.showsPuzzle("Level 11");
});

test("a double tap on a lesson's Next does not give the answer away", async (t) => {
  const tab = await visit(t, PHONE);
  await tab.go("lesson=confinement");
  const lesson = tab.sheet("Lesson");
  await tab.doubleTap(lesson.getByRole("button", { name: "Next" }));
  await press(lesson, "Show me");
  await shows(lesson, "3 of 6");
});

test("the last built-in puzzle leads on to the levels", async (t) => {
  const tab = await visit(t);
  for (let place = 0; place < 12; place++) {
    const name = await tab.name();
    await tab.solve();
    await tab.saved();
    await press(tab.main, "Next puzzle");
    await untilEqual(async () => (await tab.name()) === name, false);
  }
  await tab.showsPuzzle("Level 1");
});

test("a level under way opens without a connection, and a spectator sees the map but plays none", async (t) => {
  const tab = await visit(t);
  await solveLevel(tab, 1);
  await tab.go("level=5");
  await tab.showsPuzzle("Level 5");
  await tab.cross(0, 1);
  const spectator = await visit(t, { url: await tab.fullWatchLink() });
  const map = await openMap(spectator);
  await map.getByRole("img", { name: "Level 1, solved" }).waitFor();
  assert.equal(await map.getByRole("link", { name: /level \d/i }).count(), 0);

  await tab.go("level=6");
  await tab.showsPuzzle("Level 6");
  await tab.saved();
  await tab.page.context().setOffline(true);
  await tab.offline();
  await tab.go("level=5");
  await tab.showsPuzzle("Level 5");
  await tab.showsMarks(".x");
});

test("a generated puzzle has a number after its name", async (t) => {
  const tab = await visit(t);
  const address = new URL("api/puzzles/new", tab.page.url());
  const made = await tab.page.request.post(address.href, {
    data: { size: 5, grade: "easy" },
    headers: { origin: address.origin },
  });
  assert.match((await made.json()).name, /^\w+ \w+ \d{3}$/);
});
