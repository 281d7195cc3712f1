// Conflicts, the win, Undo, Reset, auto-cross and the pieces, as the play screen shows them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy, until, untilEqual } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();
const EMPTY = "..... ..... ..... ..... .....";

test("cats that break a rule are flagged by shape, with the rule named", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const cases = [
    [[0, 0], [0, 4], /Row 1 has 2 cats\.$/],
    [[0, 0], [4, 0], /Column 1 has 2 cats\.$/],
    [[0, 0], [1, 2], /The \w+ region has 2 cats\.$/],
    [[1, 1], [2, 2], /\nTwo cats are touching\.$/],
  ];
  for (const [first, second, rule] of cases) {
    await play.cats(first, second);
    await play.says(rule);
    assert.deepEqual(await play.described("breaks a rule"), [first, second]);
    const badge = await play
      .cell(first)
      .evaluate((cell) => getComputedStyle(cell, "::after").clipPath);
    assert.match(badge, /^polygon/);
    assert.equal(await play.cell(first).locator(".upset").first().isVisible(), true);
    await play.cats(first, second);
  }
  await play.cats([1, 1], [3, 3]);
  await play.says(/2 of 5 cats/);
  assert.deepEqual(await play.described("breaks a rule"), []);
  assert.equal(await play.cell([1, 1]).locator(".upset").first().isVisible(), false);
});

test("removing a surplus cat wins, whatever the crosses, and the board is then frozen", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.key([0, 0], "x");
  await play.cats([4, 0], ...(await play.solution()));
  await play.says(/has 2 cats/);
  await play.cats([4, 0]);
  await play.says(/Solved in \d+:\d\d/);
  await play.settled();
  const [marks, time] = [await play.drawing(), await play.page.getByRole("timer").textContent()];
  assert.equal(await play.cell([0, 1]).locator(".happy").first().isVisible(), true);

  await play.key([0, 1], "c");
  await (await play.pointer("mouse")).stroke([4, 0], [4, 3]);
  await play.page.keyboard.press("Control+z");
  assert.equal(await play.drawing(), marks);
  await play.page.reload();
  await play.says(new RegExp(`Solved in ${time}`));
  assert.equal(await play.drawing(), marks);
});

test("the win panel waits for the last cat, leaves the board clear and offers the next puzzle", async (t) => {
  const play = await visit(t, { stopped: true });
  const [last, ...rest] = await play.solution();
  await play.cats(...rest);
  await play.press("Place cat");
  await (await play.pointer("mouse")).stroke(last);
  assert.match(await play.cell(last).getAttribute("aria-label"), /cat$/);
  assert.equal(await play.button("Next puzzle").count(), 0);
  await play.page.clock.runFor(1000);

  const [board, panel] = [await play.grid.boundingBox(), await play.guide.boundingBox()];
  assert.ok(panel.x >= board.x + board.width || panel.y >= board.y + board.height);
  assert.equal(await play.page.getByRole("dialog").count(), 0);
  assert.equal(await play.button("Copy result").count(), 0);
  await play.press("Next puzzle");
  await play.says(/No touching/);
  await play.shows(EMPTY);
});

test("the win panel leads to the review, and a daily's to its result", async (t) => {
  const play = await visit(t);
  await play.go("daily");
  await play.press("Start");
  await play.cats(...(await play.solution()));
  await play.says(/Purrfect\..*Streak begun/s);
  await play.press("Review");
  await play.page.getByRole("slider").waitFor();
  await play.back();
  await play.press("Copy result");
  assert.match(await play.page.getByRole("textbox").inputValue(), /Meowdoku/);
});

test("a win says when it is a personal best, or faster than usual", async (t) => {
  const play = await visit(t);
  const mirrored = PLAIN.map((row) => [...row].reverse().join(""));
  // Turned over, a puzzle is another of the same size and grade.
  const solveIn = async (seconds, rows) => {
    await play.page.goto(new URL(`#puzzle=${rows.join("-")}`, play.page.url()).href);
    await play.says(/0 of 5/);
    const [last, ...rest] = await play.solution();
    await play.cats(...rest);
    await until(async () => (await play.seconds()) >= seconds);
    await play.cats(last);
  };
  await solveIn(9, PLAIN);
  await play.says(/First ranked 5×5 · Medium/);
  await solveIn(0, mirrored);
  await play.says(/Personal best/);
  await solveIn((await play.seconds()) + 2, PLAIN.toReversed());
  await play.says(/0:0\d faster than usual/);
});

test("a drag, a cat, a conflict, a lost heart and the win each sound and vibrate, until turned off", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const felt = await play.page.evaluateHandle(() => {
    const felt = { tones: 0, pulses: [] };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
      felt.tones++;
      start.call(this, at);
    };
    navigator.vibrate = (pulse) => felt.pulses.push(String(pulse));
    return felt;
  });
  const pulses = new Set();
  const feels = async (act) => {
    const before = await felt.jsonValue();
    await act();
    await until(async () => (await felt.jsonValue()).tones > before.tones, "a sound");
    await play.settled();
    pulses.add((await felt.jsonValue()).pulses.at(-1));
  };
  await until(async () => {
    await play.key([4, 0], "x");
    return (await felt.jsonValue()).tones > 0;
  }, "the sounds to load");
  await feels(async () => (await play.pointer("mouse")).stroke([3, 3], [3, 4]));
  await feels(() => play.cats([0, 1]));
  await feels(() => play.cats([0, 2]));
  await play.reset();
  await play.press("Play with hearts");
  await feels(() => play.cats([0, 0]).then(() => play.notice(/2 hearts/)));
  await feels(async () => play.cats(...(await play.solution())).then(() => play.says(/Solved/)));
  assert.equal(pulses.size, 5);

  await play.reset();
  await play.press("Menu");
  await play.sheet("Menu").getByLabel("Sound").uncheck();
  await play.back();
  const before = await felt.jsonValue();
  await play.key([4, 0], "x");
  await play.settled();
  const after = await felt.jsonValue();
  assert.deepEqual([after.tones, after.pulses.length], [before.tones, before.pulses.length + 1]);
});

test("Undo and Redo work by button and by key, survive a reconnect and not a refresh", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const play = await visit(t, { url: proxy.url });
  const { keyboard } = play.page;
  await play.key([0, 0], "x");
  await play.key([0, 0], "c");
  await play.settled();
  proxy.cut();
  await play.status.getByText("Offline").waitFor();
  proxy.restore();
  await play.settled();

  const steps = [
    [() => play.press("Undo"), "x"],
    [() => keyboard.press("Control+z"), "."],
    [() => keyboard.press("Control+Shift+Z"), "x"],
    [() => play.press("Redo"), "c"],
    [() => keyboard.press("Meta+z"), "x"],
  ];
  for (const [act, mark] of steps) {
    await act();
    assert.equal((await play.drawing())[0], mark);
  }
  await play.settled();
  await play.page.reload();
  await play.shows("x.... ..... ..... ..... .....");
  assert.equal(await play.button("Undo").isDisabled(), true);
  assert.equal(await play.button("Redo").isDisabled(), true);
});

test("Undo leaves alone a square that another tab has changed, and says so", async (t) => {
  const play = await visit(t);
  await (await play.pointer("mouse")).stroke([2, 0], [2, 2]);
  await play.settled();
  const other = await play.anotherTab();
  await other.cats([2, 0]);
  await play.shows("..... ..... cxx.. ..... .....");
  await play.press("Undo");
  await play.notice(/left as they are/);
  await other.shows("..... ..... c.... ..... .....");
});

test("Reset says that the time and Assisted carry on, and clears the marks of this puzzle only", async (t) => {
  const play = await visit(t, { stopped: true });
  const choose = async (name) => {
    await (await play.open("Puzzles")).getByRole("button", { name }).click();
    await play.page.getByRole("heading", { level: 1, name }).waitFor();
  };
  await play.key([0, 0], "x");
  await choose("Personal Space");
  await play.reveal();
  const assisted = play.page.getByText("Assisted", { exact: true });
  await assisted.waitFor();
  const timer = play.page.getByRole("timer");
  // The page's stopped time first has to catch up with the server's.
  await until(async () => {
    await play.page.clock.runFor(1000);
    return (await timer.textContent()) !== "0:00";
  }, "the clock to move");

  await play.press("Reset");
  await play.page
    .getByText(/Your time of 0:0\d carries on, and the solve stays Assisted/)
    .waitFor();
  await play.page.getByRole("button", { name: "Cancel" }).click();
  assert.match(await play.drawing(), /c/);
  await play.reset();
  await play.shows(EMPTY);
  await play.settled();
  await play.cats(...(await play.solution()));
  await play.page.clock.runFor(1000);
  await play.says(/With a helping paw, so not ranked/);
  await play.press("Reset");
  await play.page.getByText(/starts from zero\. Your first solve stays/).waitFor();
  await play.page.getByRole("button", { name: "Reset puzzle" }).click();
  await play.page.clock.runFor(200);
  await untilEqual(() => timer.textContent(), "0:00");
  assert.equal(await assisted.count(), 0);
  await choose("First Steps");
  await play.shows("x.... ..... ..... ..... .....");
});

test("auto-cross is drawn from the cats, and never takes the player's crosses", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.choose("Auto-cross");
  await play.key([0, 4], "x");
  await play.cats([0, 1]);
  const ruledOut = [
    [0, 0],
    [0, 2],
    [0, 3],
    [1, 0],
    [1, 1],
    [1, 2],
    [2, 1],
    [3, 1],
    [4, 1],
  ];
  assert.deepEqual(await play.described("ruled out"), ruledOut);
  assert.equal(await play.drawing(), ".c..x ..... ..... ..... .....");

  await play.explain();
  const suggested = (await play.described("suggested")).map(String);
  assert.ok(
    suggested.length > 0 && ruledOut.every((square) => !suggested.includes(String(square))),
  );

  await play.cats([0, 1]);
  assert.deepEqual(await play.described("ruled out"), []);
  assert.equal(await play.drawing(), "....x ..... ..... ..... .....");
});

test("the pieces are drawn and named as cats, bombs or crowns, in every tab", async (t) => {
  const play = await visit(t);
  await play.cats([2, 0]);
  await play.settled();
  const other = await play.anotherTab();
  const drawings = new Set();
  for (const label of ["Bombs", "Crowns", "Cats"]) {
    await play.choose(label);
    const one = label.toLowerCase().slice(0, -1);
    const drawing = other.cell([2, 0]).locator(`svg[data-pieces=${label.toLowerCase()}]`);
    drawings.add(await drawing.innerHTML());
    assert.match(await other.cell([2, 0]).getAttribute("aria-label"), new RegExp(`${one}$`));
    await other.button(`Place ${one}`).waitFor();
    const guide = await play.open("How to play");
    await guide.getByRole("heading", { name: `One ${one} each` }).waitFor();
    await guide.locator(`.board [data-pieces=${one}s]`).first().waitFor();
  }
  assert.equal(drawings.size, 3);
});
