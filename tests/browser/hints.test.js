// Hints, what-if chains and reveals on the play screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { meowdoku, startProxy, until, untilEqual } from "../support/index.js";
import { PLAIN, Play, usePlay } from "./play.js";

const visit = usePlay();
const EMPTY = "..... ..... ..... ..... .....";
const REVEAL = "Reveal one cat (assisted)";

const stepsOf = (rows) =>
  JSON.parse(meowdoku(["solve", "-", "--steps", "--json"], rows.join("\n"))).steps;
const assisted = (play) => play.page.getByText("Assisted", { exact: true });
const shows = (play, text) => play.guide.getByText(text, { exact: true }).waitFor();

test("a step shows where to look, then its sentence, reason and result, and changes nothing until applied", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const [step] = stepsOf(PLAIN);
  await play.press("Explain a step");
  await play.says(/Where to look\s+Look at the \w+ region/);
  await assisted(play).waitFor();
  assert.deepEqual(await play.described("suggested"), []);
  assert.deepEqual(await play.described("part of the reason"), []);
  await play.press("Show why");
  await shows(play, step.text);
  assert.deepEqual(await play.described("suggested cross"), step.crosses);
  assert.deepEqual(await play.described("part of the reason"), step.reason.squares);
  assert.equal(await play.page.locator(".outlines .unit").isVisible(), true);
  assert.equal(await play.drawing(), EMPTY);

  await play.press("Apply this step");
  for (const square of step.crosses) {
    assert.match(await play.cell(square).getAttribute("aria-label"), /cross$/);
  }
  assert.deepEqual(await play.described("suggested"), []);
  await play.press("Undo");
  await play.shows(EMPTY);
  await play.settled();
  assert.equal(await assisted(play).count(), 1);
});

test("the open hint is in every tab and survives a refresh, until the board changes", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const other = await play.anotherTab();
  const [step] = stepsOf(PLAIN);
  await play.explain();
  await shows(other, step.text);
  await assisted(other).waitFor();
  await play.page.reload();
  await shows(play, step.text);
  await other.key([4, 0], "x");
  await play.says(/0 of 5 cats/);

  await play.press("Explain a step");
  await other.press("Close hint");
  await play.says(/0 of 5 cats/);
});

test("a hint stays open while its marks are made by hand, over squares that keep their colours", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.cats([0, 1]);
  await play.explain();
  const [last, first, ...rest] = await play.described("suggested cross");
  const veiled = (x, y) =>
    play.page.locator(".pane .veil").evaluate((veil, point) => veil.isPointInFill(point), { x, y });
  assert.deepEqual([await veiled(4.1, 4.1), await veiled(4.5, 4.5)], [true, false]);

  await play.key(first, "x");
  await play.settled();
  assert.deepEqual(await play.described("suggested cross"), [last, ...rest]);
  for (const square of rest) await play.key(square, "x");
  await play.settled();
  await play.says(/rules out/);
  await play.key(last, "x");
  await play.says(/1 of 5 cats/);
});

test("a line's marks are tentative for everyone, until Keep or Go back", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.key([0, 0], "x");
  const watcher = await visit(t, { url: await play.watchLink() });
  await play.press("Try a line");
  await play.cats([4, 0]);
  await play.key([4, 1], "x");
  await untilEqual(
    () => watcher.described("tentative"),
    [
      [4, 0],
      [4, 1],
    ],
  );
  await watcher.says(/Trying a line/);
  await play.page.reload();
  await play.press("Go back");
  await watcher.shows("x.... ..... ..... ..... .....");

  await play.page.keyboard.press("t");
  await play.cats([0, 1]);
  assert.deepEqual(await play.described("tentative"), [[0, 1]]);
  await play.press("Keep");
  await watcher.shows("xc... ..... ..... ..... .....");
  await untilEqual(() => watcher.described("tentative"), []);
  await play.reset();
  await play.press("Play with hearts");
  await play.button("Try a line").waitFor({ state: "hidden" });
});

test("a what-if is walked on the board one link at a time", async (t) => {
  const made = meowdoku(["generate", "--size", "6", "--grade", "expert", "--seed", "1", "--json"]);
  const { rows } = JSON.parse(made);
  const steps = stepsOf(rows);
  const at = steps.findIndex((step) => step.reason.chain.length > 0);
  const play = await visit(t, { rows });
  for (const step of steps.slice(0, at)) {
    for (const square of step.crosses) await play.key(square, "x");
    await play.cats(...step.cats);
  }
  const other = await play.anotherTab();
  const before = await play.drawing();
  const { chain } = steps[at].reason;
  await play.explain();
  assert.equal(await play.button("Previous link").isDisabled(), true);
  for (const [index, link] of chain.slice(0, -1).entries()) {
    await shows(other, link.text);
    await play.says(new RegExp(`${index + 1} of ${chain.length}`));
    assert.deepEqual(await play.described("suggested cat"), link.cats);
    assert.deepEqual(await play.described("suggested cross"), link.crosses);
    const earlier = chain.slice(0, index).flatMap(({ cats }) => cats);
    assert.deepEqual(await play.described("supposed cat"), earlier.sort());
    await play.press("Next link");
  }
  await shows(play, chain.at(-1).text);
  assert.deepEqual(await play.described("suggested cross"), steps[at].crosses);
  assert.equal(await play.button("Next link").isDisabled(), true);
  await play.press("Previous link");
  await shows(other, chain.at(-2).text);
  assert.equal(await play.drawing(), before);
  await play.press("Apply this step");
  assert.match(await play.cell(steps[at].crosses[0]).getAttribute("aria-label"), /cross$/);
});

test("a hint on a wrong board shows the contradiction, and a further press the square", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await (await play.pointer("mouse")).stroke([3, 1], [3, 2]);
  await play.press("Explain a step");
  await play.says(/holds a mistake.*region has no square left.*Use Undo/);
  await play.settled();
  await play.page.reload();
  await play.says(/no square left for its cat\.\s+Show the wrong square/);
  assert.deepEqual(await play.described("part of the reason"), [], "a dot is a square left");
  assert.equal(await play.page.locator(".outlines .target").isVisible(), true);
  assert.equal(await play.button("Apply this step").count(), 0);
  assert.deepEqual(await play.described("mistake"), []);
  await play.settled();
  await play.press("Explain a step");
  await untilEqual(() => play.described("mistake"), [[3, 2]]);
  await play.says(/row 4, column 3 is wrong/);
});

test("a reveal clears what contradicts it, is one edit, and claims no deduction", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const { stroke } = await play.pointer("mouse");
  for (const row of [0, 1, 2, 3, 4]) await stroke([row, 0], [row, 4]);
  await play.reveal();
  await play.says(/1 of 5 cats/);
  await assisted(play).waitFor();
  const at = (await play.drawing()).indexOf("c");
  assert.deepEqual([Math.floor(at / 6), at % 6], (await play.solution())[Math.floor(at / 6)]);
  await play.press("Undo");
  await play.shows("xxxxx xxxxx xxxxx xxxxx xxxxx");
  assert.equal(await assisted(play).count(), 1);
});

test("finding no step is said plainly, and the reveal is offered", async (t) => {
  // No small puzzle defeats the techniques, so this hint is written into the server's frames.
  const hint = { kind: "none", text: "No step can be found here." };
  const device = await visit.newDevice(t);
  await device.routeWebSocket(/ws$/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      if (message.board) message.board.hint = hint;
      socket.send(JSON.stringify(message));
    });
  });
  const play = await Play.open(device, (await visit.server()).url);
  await shows(play, hint.text);
  assert.match(await play.button(REVEAL).getAttribute("class"), /primary/);
  assert.equal(await play.button("Apply this step").count(), 0);
});

test("offline, hints say that they need a connection", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const play = await visit(t, { url: proxy.url });
  await play.press("Menu");
  await play.sheet("Menu").waitFor();
  await play.back();
  proxy.cut();
  await until(async () => /^Offline/.test(await play.status.textContent()), "Offline");
  for (const ask of [() => play.press("Explain a step"), () => play.reveal()]) {
    await ask();
    await play.notice(/need a connection/);
  }
  assert.equal(await assisted(play).count(), 0);
});
