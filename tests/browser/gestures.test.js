// Taps, double taps and drags, by mouse and by finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy, until, untilEqual } from "../support/index.js";
import { PHONE, PLAIN, usePlay } from "./play.js";

const visit = usePlay();
const EMPTY = "..... ..... ..... ..... .....";

for (const kind of ["mouse", "touch"]) {
  const start = async (t, options) => {
    const play = await visit(t, { ...(kind === "touch" && PHONE), stopped: true, ...options });
    const wait = (ms) => play.page.clock.runFor(ms);
    const isPressed = (square) =>
      play.cell(square).evaluate((cell) => getComputedStyle(cell).boxShadow.includes("100px"));
    return { play, wait, isPressed, ...(await play.pointer(kind)) };
  };

  test(`${kind}: a press shows at once, and its cross lands after 250 ms`, async (t) => {
    const { play, wait, isPressed, down, up } = await start(t);
    assert.equal(await play.button("Mark ×").getAttribute("aria-pressed"), "true");
    assert.equal(await isPressed([0, 0]), false);
    await down([0, 0]);
    assert.equal(await isPressed([0, 0]), true);
    await up();
    await wait(249);
    assert.equal(await play.drawing(), EMPTY);
    assert.equal(await isPressed([0, 0]), true);
    await wait(1);
    assert.equal(await play.drawing(), "x.... ..... ..... ..... .....");
    assert.equal(await isPressed([0, 0]), false);
  });

  test(`${kind}: a double tap places a cat as one edit, and no cross flashes first`, async (t) => {
    const { play, wait, stroke, down, up } = await start(t);
    const names = await play.cell([2, 0]).evaluateHandle((cell) => {
      const seen = [];
      const note = () => seen.push(cell.ariaLabel.split(", ").at(-1));
      new MutationObserver(note).observe(cell, { attributeFilter: ["aria-label"] });
      return seen;
    });
    await stroke([2, 0]);
    await wait(200);
    await down([2, 0]);
    await wait(200);
    await up();
    await wait(500);
    assert.deepEqual(await names.jsonValue(), ["cat"]);
    await play.press("Undo");
    await play.shows(EMPTY);
    assert.equal(await play.button("Undo").isDisabled(), true);
  });

  test(`${kind}: quick taps on different squares are crosses, the first landing early`, async (t) => {
    const { play, wait, stroke, down, up } = await start(t);
    await stroke([0, 0]);
    await down([0, 1]);
    assert.equal(await play.drawing(), "x.... ..... ..... ..... .....");
    await up();
    await wait(250);
    assert.equal(await play.drawing(), "xx... ..... ..... ..... .....");
  });

  test(`${kind}: a mode replaces the other mark, and clears its own`, async (t) => {
    const { play, wait, stroke } = await start(t);
    const tap = async (expected) => {
      await stroke([0, 0]);
      await wait(250);
      assert.equal((await play.drawing())[0], expected);
    };
    await tap("x");
    await tap(".");
    await tap("x");
    await play.press("Place cat");
    await tap("c");
    await tap(".");
    await tap("c");
    await play.press("Mark ×");
    await tap("x");
  });

  test(`${kind}: in Place cat a tap acts at once, and the second of a double is ignored`, async (t) => {
    const { play, wait, stroke } = await start(t);
    await play.press("Place cat");
    await stroke([2, 0]);
    assert.equal(await play.drawing(), "..... ..... c.... ..... .....");
    await wait(100);
    await stroke([2, 0]);
    await wait(500);
    assert.equal(await play.drawing(), "..... ..... c.... ..... .....");
  });

  test(`${kind}: with double tap off, a cross does not wait`, async (t) => {
    const { play, stroke } = await start(t, { prefs: { doubleTap: false } });
    await stroke([0, 0]);
    assert.equal(await play.drawing(), "x.... ..... ..... ..... .....");
    await stroke([0, 0]);
    assert.equal(await play.drawing(), EMPTY);
  });

  for (const mode of ["Mark ×", "Place cat"]) {
    test(`${kind}: a drag in ${mode} decides once, skips cats and leaves no gaps`, async (t) => {
      const { play, stroke, down, move, up } = await start(t);
      await play.press(mode);
      await play.key([0, 2], "c");
      await play.key([0, 3], "x");
      await down([0, 0]);
      await move([0, 4]);
      await play.shows("xxcxx ..... ..... ..... .....");
      await move([4, 4]);
      await up();
      await play.shows("xxcxx ....x ....x ....x ....x");

      await stroke([0, 1], [0, 4], [1, 4], [1, 0]);
      await play.shows("x.c.. ..... ....x ....x ....x");
      await stroke([0, 2], [2, 2]);
      await play.shows("x.c.. ..x.. ..x.x ....x ....x");

      await play.press("Undo");
      await play.press("Undo");
      await play.shows("xxcxx ....x ....x ....x ....x");
    });
  }

  test(`${kind}: a drag ends on release outside the board`, async (t) => {
    const { play, stroke } = await start(t);
    await stroke([3, 1], [5.5, 1]);
    await play.settled();
    await (await play.anotherTab()).shows("..... ..... ..... .x... .x...");
  });

  test(`${kind}: a wobble, even over the square's edge, is still a tap`, async (t) => {
    const { play, stroke } = await start(t);
    await play.press("Place cat");
    await stroke([2, 0.47], [2, 0.53]);
    await stroke([0, 3], [0.3, 3.3]);
    assert.equal(await play.drawing(), "...c. ..... c.... ..... .....");
  });

  test(`${kind}: a waiting cross lands before a button acts`, async (t) => {
    const { play, stroke } = await start(t);
    await play.key([4, 4], "x");
    await stroke([0, 0]);
    await play.press("Undo");
    assert.equal(await play.drawing(), "..... ..... ..... ..... ....x");
  });
}

test("a double click as slow as the system allows makes a cat, as one step of Undo", async (t) => {
  const play = await visit(t, { stopped: true });
  const { mouse, clock } = play.page;
  const { x, y } = await play.point([2, 0]);
  const clicks = async (...counts) => {
    await mouse.move(x, y);
    for (const clickCount of counts) {
      await mouse.down({ clickCount });
      await mouse.up({ clickCount });
      await clock.runFor(400);
    }
    return (await play.marks())[10];
  };
  assert.equal(await clicks(1, 1), ".");
  assert.equal(await clicks(1, 2), "c");
  assert.equal(await clicks(1, 2), ".");
  await play.press("Undo");
  assert.equal((await play.marks())[10], "c");
  await play.press("Undo");
  await play.shows(EMPTY);
  await play.press("Place cat");
  assert.equal(await clicks(1, 2), "c");
});

test("a square under the mouse lights up, and a right click places a cat or takes it off", async (t) => {
  const play = await visit(t);
  const shadow = () => play.cell([2, 0]).evaluate((cell) => getComputedStyle(cell).boxShadow);
  assert.equal(await shadow(), "none");
  await play.cell([2, 0]).hover();
  assert.notEqual(await shadow(), "none");
  await play.cell([2, 0]).click({ button: "right" });
  await play.cell([0, 0]).click({ button: "right" });
  await play.cell([2, 0]).click({ button: "right" });
  await play.shows("c.... ..... ..... ..... .....");
});

test("a double tap on Reset, Try a line, Reveal or Start acts once", async (t) => {
  const play = await visit(t, { ...PHONE, rows: PLAIN });
  await play.cats([0, 1]);
  await play.doubleTap(play.button("Reset"));
  await play.page.getByRole("button", { name: "Cancel" }).click();
  await play.shows(".c... ..... ..... ..... .....");

  await play.doubleTap(play.button("Try a line"));
  await play.press("Keep");
  await play.press("Menu");
  await play.doubleTap(play.page.getByRole("button", { name: /^Reveal/ }));
  await play.says(/2 of 5 cats/);
  await play.settled();
  assert.equal((await play.marks()).replaceAll(".", ""), "cc");

  await play.go("daily");
  await play.doubleTap(play.button("Start"));
  await play.grid.waitFor();
  // A press elsewhere would land any cross that was waiting.
  await play.press("Place cat");
  assert.match(await play.marks(), /^\.+$/);
});

test("a second finger cancels the stroke", async (t) => {
  const play = await visit(t, PHONE);
  const { down, move, up, touch, stroke } = await play.pointer("touch");
  await down([0, 0]);
  await move([0, 2]);
  await play.shows("xxx.. ..... ..... ..... .....");
  await touch("touchStart", [0, 2], [3, 3]);
  await play.shows(EMPTY);
  await up();
  await stroke([4, 0], [4, 1]);
  await play.shows("..... ..... ..... ..... xx...");
});

test("a pinch on the board zooms the page and marks nothing", async (t) => {
  const play = await visit(t, PHONE);
  const { touch, up } = await play.pointer("touch");
  await touch("touchStart", [2, 1.7], [2, 2.3]);
  for (let spread = 0.5; spread < 2; spread += 0.2) {
    await touch("touchMove", [2, 2 - spread], [2, 2 + spread]);
  }
  await up();
  await until(() => play.page.evaluate(() => visualViewport.scale > 1), "the page to zoom");
  assert.equal(await play.drawing(), EMPTY);
});

test("a drag on the board never scrolls the page, and one outside does", async (t) => {
  const play = await visit(t, PHONE);
  // With large text, the screen is taller than the window.
  await play.page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  const { stroke } = await play.pointer("touch");
  const scrolled = () => play.page.evaluate(() => scrollY);
  await stroke([4, 0], [3, 0], [2, 0], [0, 0]);
  await play.shows("x.... x.... x.... x.... x....");
  assert.equal(await scrolled(), 0);
  await stroke([5.5, 2], [4.5, 2], [3, 2], [1, 2]);
  await until(scrolled, "the page to scroll");
});

test("the tap after a flick presses its button, and quick taps do not zoom", async (t) => {
  const play = await visit(t, PHONE);
  const { stroke } = await play.pointer("touch");
  await stroke([0, 0], [0, 1]);
  await stroke([4, 4], [3, 4], [2, 4], [0, 4]);
  const { x, y } = await play.button("Undo").boundingBox();
  await play.page.touchscreen.tap(x + 20, y + 20);
  await play.page.touchscreen.tap(x + 20, y + 20);
  await play.shows(EMPTY);
  assert.equal(await play.page.evaluate(() => visualViewport.scale), 1);
});

test("a stroke lands on the puzzle where it began", async (t) => {
  const play = await visit(t);
  const first = await play.rows();
  await play.key([4, 4], "x");
  await play.settled();
  const other = await play.anotherTab();
  const { down, move, up } = await play.pointer("mouse");
  await down([0, 0]);
  await move([0, 1]);
  await other.openPuzzle(PLAIN);
  await untilEqual(() => play.rows(), PLAIN);
  await move([0, 3]);
  await up();
  await play.settled();
  assert.equal(await play.drawing(), EMPTY);
  await other.openPuzzle(first);
  await play.shows("xxxx. ..... ..... ..... ....x");
});

test("with the network frozen, a move is on the board by the next frame", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const play = await visit(t, { url: proxy.url });
  await play.press("Place cat");
  proxy.freeze();
  const frames = await play.cell([2, 0]).evaluateHandle((cell) => {
    const seen = [];
    const note = () => seen.push(["pressed" in cell.dataset, cell.ariaLabel.endsWith("cat")]);
    for (const type of ["pointerdown", "pointerup"]) {
      addEventListener(type, () => requestAnimationFrame(note));
    }
    return seen;
  });
  const { down, up } = await play.pointer("mouse");
  await down([2, 0]);
  await untilEqual(() => frames.jsonValue(), [[true, false]]);
  await up();
  await untilEqual(async () => (await frames.jsonValue())[1], [false, true]);
  assert.match(await play.status.textContent(), /^(Saving|Offline) · 1 edit waiting$/);
  proxy.restore();
  await play.settled();
});
