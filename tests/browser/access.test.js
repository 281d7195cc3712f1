// The play screen by keyboard, by screen reader and without colour.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { untilEqual } from "../support/index.js";
import { HUGE, PLAIN, SIZES, usePlay } from "./play.js";

const visit = usePlay();

const focused = (play) =>
  play.page.evaluate(
    () => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim(),
  );

async function tabTo(play, pattern) {
  for (let tabs = 0; !pattern.test(await focused(play)); tabs++) {
    assert.ok(tabs < 30, `Tab never reaches ${pattern}`);
    await play.page.keyboard.press("Tab");
  }
}

test("the board is one tab stop, where arrows move and keys mark", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const type = async (...keys) => {
    for (const key of keys) await play.page.keyboard.press(key);
  };
  await tabTo(play, /^Row 1, column 1,/);
  await type("ArrowUp", "ArrowLeft", "Enter", "ArrowRight", "Space", "ArrowRight", "x", "x");
  await type("ArrowDown", "c", "End", "C", "c", "PageDown", "X", "Control+c", "Control+x");
  assert.equal(await play.drawing(), "xx... ..c.. ..... ..... ....x");
  const ring = await play.cell([4, 4]).evaluate((cell) => getComputedStyle(cell).outlineStyle);
  assert.equal(ring, "solid");

  await type("Tab");
  assert.doesNotMatch(await focused(play), /^Row/);
  await type("c");
  await tabTo(play, /^Place cat$/);
  await type("Enter");
  await tabTo(play, /^Row/);
  assert.match(await focused(play), /^Row 5, column 5, \w+ region, cross$/);
  await type("Enter");
  assert.equal(await play.drawing(), "xx... ..c.. ..... ..... ....c");
});

test("keys work under a Russian layout by their place, and under Dvorak by their letter", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const cdp = await play.page.context().newCDPSession(play.page);
  const type = (key, code, modifiers = 0) =>
    cdp.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers });
  const CONTROL = 2;
  await play.cell([0, 0]).focus();
  for (const [key, code, modifiers, mark] of [
    ["ч", "KeyX", 0, "x"],
    ["с", "KeyC", 0, "c"],
    ["я", "KeyZ", CONTROL, "x"],
    ["Backspace", "Backspace", 0, "."],
    ["j", "KeyC", 0, "."],
    ["c", "KeyI", 0, "c"],
    ["Delete", "Delete", 0, "."],
  ]) {
    await type(key, code, modifiers);
    assert.equal((await play.drawing())[0], mark, key);
  }
  await type("р", "KeyH");
  await play.says(/Where to look/);
  await type("Escape", "Escape");
  await play.says(/0 of 5 cats/);
  await type("?", "Digit7");
  await play.sheet("Keys").getByText("Explain a step").waitFor();
});

test("the focus stays in the game when a hint closes or another tab pauses", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const other = await play.anotherTab();
  await play.key([2, 2], "x");
  await play.page.keyboard.press("h");
  await play.button("Show why").press("Enter");
  await untilEqual(() => focused(play), "Apply this step");
  await other.press("Close hint");
  await untilEqual(async () => (await focused(play)).slice(0, 15), "Row 3, column 3");
  await other.press("Pause");
  await untilEqual(() => focused(play), "Play on");
  await play.page.keyboard.press("Enter");
  await untilEqual(async () => (await focused(play)).slice(0, 15), "Row 3, column 3");
});

test("a browser's forced dark mode changes nothing in either theme", async (t) => {
  for (const theme of ["light", "system"]) {
    const play = await visit(t, { colorScheme: "dark", prefs: { theme } });
    await play.page.getByText("One per colour").waitFor();
    const before = await play.page.screenshot();
    const cdp = await play.page.context().newCDPSession(play.page);
    await cdp.send("Emulation.setAutoDarkModeOverride", { enabled: true });
    assert.ok(before.equals(await play.page.screenshot()), theme);
  }
});

test("the chosen mode shows in forced colours, and crosses keep their ink in print", async (t) => {
  const play = await visit(t, { forcedColors: "active" });
  const fillOf = (name) =>
    play.button(name).evaluate((button) => getComputedStyle(button).backgroundColor);
  assert.notEqual(await fillOf("Mark ×"), await fillOf("Place cat"));
  await play.key([0, 0], "x");
  await play.page.emulateMedia({ forcedColors: "none", media: "print" });
  const ink = await play.page.locator("[data-stamp=cross]").evaluate((crosses) => ({
    drawn: crosses.isPointInStroke({ x: 0.5, y: 0.5 }),
    colour: getComputedStyle(crosses).stroke,
  }));
  assert.deepEqual(ink, { drawn: true, colour: "rgb(56, 45, 54)" });
  await play.button("Undo").waitFor({ state: "hidden" });
});

test("the keys carry on from a square that was clicked", async (t) => {
  const play = await visit(t);
  await play.cell([3, 3]).click();
  await play.page.keyboard.press("ArrowLeft");
  await play.page.keyboard.press("c");
  await play.shows("..... ..... ..... ..cx. .....");
});

test("a whole puzzle is solved by keyboard and names alone", async (t) => {
  const play = await visit(t);
  const { keyboard } = play.page;
  const solution = await play.solution();
  await tabTo(play, /^Row 1, column 1,/);
  for (const [row, column] of solution) {
    await keyboard.press("Home");
    for (let moves = 0; moves < column; moves++) await keyboard.press("ArrowRight");
    await keyboard.press("c");
    assert.match(
      await focused(play),
      new RegExp(`^Row ${row + 1}, column ${column + 1}, \\w+ region, cat$`),
    );
    await keyboard.press("ArrowDown");
  }
  await play.says(/Solved/);
  await tabTo(play, /^Next puzzle$/);
  await keyboard.press("Enter");
  await play.says(/No touching/);
  assert.match(await focused(play), /^Row \d/);
});

test("a screen reader's click, which has no press, applies the mode", async (t) => {
  const play = await visit(t);
  await play.press("Place cat");
  for (const [row, column] of await play.solution()) {
    const name = new RegExp(`^Row ${row + 1}, column ${column + 1}, \\w+ region, empty$`);
    await play.page.getByRole("gridcell", { name }).evaluate((cell) => cell.click());
  }
  await play.says(/Solved/);
});

test("conflicts, hints, other tabs' edits and the win are announced, once per edit", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const other = await play.anotherTab();
  const heard = await play.listen();
  const expected = [];
  const hears = async (pattern) => {
    expected.push(pattern);
    await untilEqual(async () => (await heard()).length, expected.length);
    assert.match((await heard()).at(-1), pattern);
  };
  await (await other.pointer("mouse")).stroke([4, 0], [4, 3]);
  await hears(/^Another device crossed out 4 squares\.$/);
  await play.cats([0, 1]);
  await other.cats([0, 4]);
  await hears(/^Another device placed a cat at row 1, column 5\. Conflict\. Row 1 has 2 cats\.$/);
  await play.cats([0, 4]);
  await hears(/^No conflicts\.$/);
  await play.press("Explain a step");
  await hears(/^Where to look\. Look at the cat in row 1, column 2/);
  await play.press("Show why");
  await hears(/The cat in row 1, column 2 rules out/);
  await play.press("Apply this step");
  await hears(/^The step crossed out \d+ squares\.$/);
  await play.cats(...(await play.solution()).slice(1));
  await hears(/^Solved in \d+:\d\d\./);
});

test("borders are always drawn, and letters or patterns stay visible under marks", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.cats([0, 1]);
  await play.key([0, 2], "x");
  assert.equal(await play.page.locator(".pane .walls").isVisible(), true);
  const cue = (square, property) =>
    play.cell(square).evaluate((cell, name) => getComputedStyle(cell, "::before")[name], property);
  assert.equal(await cue([0, 1], "content"), "none");

  await play.choose("Letters");
  assert.deepEqual([await cue([0, 1], "content"), await cue([0, 2], "content")], ['"A"', '"B"']);
  await play.choose("Patterns");
  await play.openPuzzle(HUGE);
  const patterns = await play.grid
    .getByRole("gridcell")
    .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell, "::before").background));
  assert.equal(new Set(patterns).size, 26);
});

test("cats move, unless the player asks for reduced motion", async (t) => {
  const play = await visit(t, { reducedMotion: "no-preference" });
  await play.cats([2, 0]);
  const animation = () =>
    play
      .cell([2, 0])
      .locator("svg")
      .evaluate((cat) => getComputedStyle(cat).animationName);
  assert.notEqual(await animation(), "none");
  await play.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});

test("the theme follows the system until one is chosen", async (t) => {
  const play = await visit(t, { colorScheme: "dark" });
  const isDark = () =>
    play.page.evaluate(
      () => getComputedStyle(document.body).backgroundColor.match(/[\d.]+/)[0] < 0.5,
    );
  assert.equal(await isDark(), true);
  await play.choose("Light");
  await play.page.reload();
  await play.settled();
  assert.equal(await isDark(), false);
});

for (const [colorScheme, viewport] of [
  ["light", SIZES[0]],
  ["dark", SIZES[3]],
]) {
  test(`axe-core finds nothing in the ${colorScheme} theme at ${viewport.width} wide`, async (t) => {
    const check = async ({ page }, state) => {
      await page.evaluate(axe.source);
      // Preloading copies stylesheets into inline ones, which the content security policy forbids.
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
      assert.deepEqual(found, [], state);
    };
    const options = { colorScheme, viewport, prefs: { cues: "letters" } };
    const play = await visit(t, options);
    await check(play, "teaching");
    await play.cats([0, 0], [1, 1]);
    await check(play, "conflict");
    await play.press("Reset");
    await check(play, "reset");
    await play.back();
    await play.press("Menu");
    await play.page.getByRole("dialog").waitFor();
    await check(play, "menu");
    await play.page.getByRole("button", { name: "Keys" }).click();
    await play.sheet("Keys").waitFor();
    await check(play, "keys");
    await play.back();
    await play.press("Try a line");
    await check(play, "trying a line");

    await play.openPuzzle(PLAIN);
    await play.press("Play with hearts");
    await play.cats([0, 0]);
    await play.notice(/2 hearts left/);
    await play.explain();
    await check(play, "hint, hearts and a notice");
    await check(await visit(t, { ...options, url: await play.watchLink() }), "spectator");
    await check(await visit(t, { ...options, url: await play.invitationLink() }), "guest");
    await play.press("Pause");
    await check(play, "paused");
    await play.press("Resume");
    await play.cats(...(await play.solution()));
    await play.says(/Solved/);
    await check(play, "solved");
  });
}
