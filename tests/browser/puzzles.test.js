// The puzzle list, new puzzles, times, settings and feedback.

import assert from "node:assert/strict";
import { test } from "node:test";
import { meowdoku, press, shows, startServer, until, untilEqual } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();

test("the list shows each puzzle's progress, and a solve outlasts a reset", async (t) => {
  const tab = await visit(t);
  const solved = await tab.name();
  await tab.solve();
  await tab.reset();
  await tab.showsMarks("");
  const started = await tab.select(3);
  await tab.cat(0, 0);
  await tab.cross(2, 2);

  const list = await tab.open("Puzzles");
  await shows(list, "1 of 3 solved");
  await shows(list, "0 of 9 solved");
  await shows(list.getByRole("button", { name: solved }), /^Solved in \d:\d\d$/);
  const tile = list.getByRole("button", { name: started });
  await shows(tile, /^1 of \d+ placed$/);
  assert.equal(await tile.getAttribute("aria-current"), "true");
  assert.equal(await list.locator(".thumbnail").count(), 12);

  await press(list, "Past solves");
  await press(tab.sheet("Past solves"), `Replay ${solved}`);
  await tab.sheet("Replay").getByRole("heading", { name: "Review" }).waitFor();
});

test("Next puzzle skips what is solved", async (t) => {
  const tab = await visit(t);
  const third = await tab.select(2);
  await tab.select(1);
  await tab.solve();
  await tab.select(0);
  await tab.solve();
  await press(tab.page, "Next puzzle");
  await tab.showsPuzzle(third);
});

test("New puzzle makes the size and grade asked for, and Next puzzle makes another like it", async (t) => {
  const tab = await visit(t);
  const sheet = await tab.open("New puzzle");
  await sheet.getByRole("radio", { name: "Hard" }).check();
  await sheet.getByRole("radio", { name: "8×8" }).check();
  await press(sheet, "Start");
  await sheet.waitFor({ state: "detached" });
  const judged = async () => {
    const { size, grade, solutions } = JSON.parse(
      meowdoku(["check", "-", "--json"], (await tab.rows()).join("\n")),
    );
    return { size, grade, solutions };
  };
  await untilEqual(judged, { size: 8, grade: "hard", solutions: 1 });
  const first = await tab.rows();

  await tab.solve();
  await press(tab.page, "Next puzzle");
  await tab.showsMarks("");
  assert.notDeepEqual(await tab.rows(), first);
  assert.deepEqual(await judged(), { size: 8, grade: "hard", solutions: 1 });
  await press(await tab.open("Puzzles"), "Show them");
  await tab.page.locator("section", { hasText: "Also solved" }).getByRole("button").click();
  await untilEqual(() => tab.rows(), first);
  assert.ok(await (await tab.open("New puzzle")).getByRole("radio", { name: "Hard" }).isChecked());
});

test("times are ranked by size and grade, with assisted solves apart and repeats left out", async (t) => {
  const tab = await visit(t);
  await tab.solve();
  await tab.saved();
  const time = await tab.main.getByRole("timer").textContent();
  await tab.reset();
  await tab.showsMarks("");
  await tab.solve();
  await tab.select(4);
  await tab.reveal();
  await until(async () => (await tab.marks()).includes("c"));
  await tab.solve();
  const size = (await tab.rows()).length;

  const sheet = await tab.open("Statistics");
  const table = (name) =>
    sheet.getByRole("table", { name }).locator("tbody :is(th, td)").allTextContents();
  await untilEqual(() => table("Without help"), ["5×5 · Easy", "1", time, time]);
  const [kind, count, ...times] = await table("Assisted");
  assert.deepEqual([kind.split(" ")[0], count, times.length], [`${size}×${size}`, "1", 2]);
});

test("help before a reset makes the first solve assisted, and not the next", async (t) => {
  const tab = await visit(t);
  await press(tab.page, "Explain a step");
  await shows(tab.main, "Assisted");
  await tab.cross(0, 0);
  for (let run = 0; run < 2; run++) {
    await tab.reset();
    await tab.showsMarks("");
    await tab.solve();
    await tab.saved();
  }

  await press(await tab.open("Puzzles"), "Past solves");
  const labels = async () => {
    const solves = await tab.sheet("Past solves").getByRole("listitem").allTextContents();
    return solves.map((text) => text.match(/Assisted|Repeat/g));
  };
  await untilEqual(labels, [["Repeat"], ["Assisted"]]);
});

test("pieces and auto-cross follow the save, and the theme stays in the browser", async (t) => {
  const tab = await visit(t);
  await tab.cat(2, 2);
  const other = await tab.pair(await visit.newDevice(t));
  const [here, there] = [await tab.open("Settings"), await other.open("Settings")];
  await here.getByRole("radio", { name: "Dark" }).check();
  await here.getByRole("radio", { name: "Crowns" }).check();
  await here.getByLabel("Auto-cross").check();
  await there.getByRole("checkbox", { name: "Auto-cross", checked: true }).waitFor();
  await other.main.locator('[role=gridcell] [data-pieces="crowns"]').waitFor({ state: "attached" });

  await tab.page.reload();
  const scheme = ({ page }) =>
    page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  await untilEqual(() => scheme(tab), "dark only");
  assert.equal(await scheme(other), "light only");
});

test("an untouched puzzle from a link stays in the list", async (t) => {
  const tab = await visit(t, { rows: PLAIN });
  const name = await tab.name();
  await tab.select(1);
  await tab.saved();
  await (await tab.open("Puzzles")).getByRole("button", { name }).click();
  await untilEqual(() => tab.rows(), PLAIN);
});

test("feedback reaches the host with the board, and survives a failed attempt", async (t) => {
  const server = await startServer(t);
  const tab = await visit(t, { url: server.url });
  await tab.cat(0, 0);
  await tab.saved();
  const sheet = await tab.open("Send feedback");
  await sheet.getByLabel("Your message").fill("The <b>cat</b> winked");
  await server.kill();
  await press(sheet, "Send");
  await shows(sheet, /needs a connection/);
  await server.start();
  await press(sheet, "Send");
  await shows(sheet, "Thank you");
  const read = meowdoku(["feedback", "--data-dir", server.dataDir, "--json"]);
  assert.match(read, /The <b>cat<\/b> winked/);
  assert.ok(read.includes("c".padEnd(25, ".")), read);
});

test("no puzzle's name breaks inside a word, where the tiles are narrowest", async (t) => {
  const tab = await visit(t);
  const list = await tab.open("Puzzles");
  await shows(list, "Sweetheart");
  for (const width of [320, 360, 500, 600]) {
    await tab.page.setViewportSize({ width, height: 800 });
    const broken = await list.locator(".tile strong").evaluateAll((names) =>
      names.flatMap(({ firstChild: text }) =>
        [...text.data.matchAll(/\w+/g)].flatMap(({ index, 0: word }) => {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          return range.getClientRects().length > 1 ? word : [];
        }),
      ),
    );
    assert.deepEqual(broken, [], `at ${width} px`);
  }
});
