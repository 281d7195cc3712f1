// How the play screen fits each size of window, and what it costs to load.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { LANGUAGES } from "../../web-client/screens/parts/language.js";
import { LAN_HOST, meowdoku, until } from "../support/index.js";
import { HUGE, PHONE, PLAIN, SIZES, stopTime, usePlay } from "./play.js";

const visit = usePlay();

const CONTROLS = ["Place cat", "Mark ×", "Undo", "Redo", "Reset", "Home", "Menu"];

for (const viewport of SIZES) {
  test(`at ${viewport.width}×${viewport.height} all fits, and no control ever moves`, async (t) => {
    const play = await visit(t, { viewport });
    const measure = () =>
      Promise.all(
        [play.grid, ...CONTROLS.map((name) => play.button(name))].map((part) => part.boundingBox()),
      );
    const boxes = await measure();
    const split = viewport.width < 560 && viewport.height < 500;
    for (const { x, y, width, height } of boxes) {
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
      assert.ok(width >= 36 && height >= 36);
    }
    const [board, mode] = boxes;
    const guide = await play.guide.boundingBox();
    assert.ok(board.width >= (split ? 0.48 : 0.75) * Math.min(viewport.width, viewport.height));
    if (!split) {
      assert.ok(board.width * board.height > guide.width * guide.height);
      assert.ok(mode.y > viewport.height * 0.65, "the modes are under the thumb");
    }

    const check = async (state) => {
      assert.deepEqual(await measure(), boxes, state);
      const overflowing = await play.page.evaluate(() =>
        [
          ...document.querySelectorAll(
            "html, .words, .offers, .facts, .help .button, .tools .button",
          ),
        ]
          .filter(
            (box) =>
              box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
          )
          .map((box) => box.className || box.tagName),
      );
      assert.deepEqual(overflowing, [], state);
    };
    await check("teaching");
    await play.openPuzzle(PLAIN);
    await play.explain();
    await check("hint");
    await play.press("Try a line");
    await play.cats([0, 0], [1, 1]);
    await check("conflict");
    await play.press("Explain a step");
    await play.button("Show the wrong square").waitFor();
    await check("mistake");
    await play.cats([0, 0], [1, 1], ...(await play.solution()));
    await play.says(/Solved/);
    await check("solved");
    await play.reset();
    await play.press("Play with hearts");
    await play.cats([0, 0]);
    await play.notice(/2 hearts left/);
    await check("hearts and a notice");
  });
}

test("text at 200% runs off no edge of a phone, and the desktop's type grows with its window", async (t) => {
  const play = await visit(t, { viewport: SIZES[1], rows: PLAIN });
  await play.explain();
  const typeAt = async (width, height) => {
    await play.page.setViewportSize({ width, height });
    return play.guide
      .locator("p")
      .evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
  };
  assert.ok((await typeAt(1280, 800)) >= 16 && (await typeAt(1920, 1080)) >= 22);
  const normal = await typeAt(390, 844);
  await play.page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  assert.ok((await typeAt(390, 844)) >= 1.8 * normal);
  const clipped = await play.main.evaluate((main) =>
    [...main.querySelectorAll("button, h1, .words, .status")]
      .filter(
        (box) =>
          box.getBoundingClientRect().right > innerWidth ||
          box.scrollWidth > box.clientWidth + 1 ||
          box.scrollHeight > box.clientHeight + 4,
      )
      .map((box) => box.ariaLabel ?? box.textContent),
  );
  assert.deepEqual(clipped, []);
});

test("13×13 at 360 px offers Zoom, where numbers of two digits fit, and numbers can be left on", async (t) => {
  const { rows } = JSON.parse(
    meowdoku(["generate", "--size", "13", "--grade", "easy", "--seed", "1", "--json"]),
  );
  const play = await visit(t, {
    viewport: { width: 360, height: 740 },
    rows,
    prefs: { coordinates: true },
  });
  const number = play.page.locator(".rows i").last();
  assert.equal(await number.isVisible(), true);
  await play.press("Zoom");
  assert.equal(await number.evaluate((box) => box.scrollWidth <= box.clientWidth), true);
});

test("the rules' pictures retire after five solves", async (t) => {
  const play = await visit(t, { viewport: SIZES[3] });
  const pictures = play.page.getByRole("list", { name: "Rules" });
  for (let solves = 0; solves < 5; solves++) {
    if (solves > 0) await play.select(solves);
    await pictures.waitFor();
    await play.cats(...(await play.solution()));
  }
  await pictures.waitFor({ state: "hidden" });
});

test("a 26×26 board zooms on a phone, and moves by its map, two fingers or the keys", async (t) => {
  const play = await visit(t, { ...PHONE, viewport: SIZES[0], rows: HUGE });
  const viewport = play.page.locator(".viewport");
  const frame = await viewport.boundingBox();
  const isInView = async (square) => {
    const { x, y, width } = await play.cell(square).boundingBox();
    const [left, top] = [x - frame.x, y - frame.y];
    return Math.min(left, top) >= 0 && Math.max(left, top) + width <= frame.width;
  };
  assert.ok((await isInView([0, 0])) && (await isInView([25, 25])));
  await play.button("Zoom").tap();
  assert.ok((await play.cell([0, 0]).boundingBox()).width >= 32);
  assert.equal(await isInView([25, 25]), false);

  const { stroke } = await play.pointer("touch");
  await stroke([1, 0], [1, 2]);
  await until(async () => (await play.drawing()).split(" ")[1].startsWith("xxx."), "three crosses");

  const cdp = await play.page.context().newCDPSession(play.page);
  const fingers = (type, y) => {
    const touchPoints = y ? [100, 180].map((x, id) => ({ id, x, y: frame.y + y })) : [];
    return cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await fingers("touchStart", 240);
  for (const y of [200, 160, 120, 80]) await fingers("touchMove", y);
  await fingers("touchEnd");
  await until(async () => !(await isInView([0, 0])), "two fingers to move the board");

  await play.key([1, 0], "PageDown");
  await play.page.keyboard.press("End");
  await until(() => isInView([25, 25]), "the focused square to be in view");

  const map = await play.page.locator(".map").boundingBox();
  await play.page.touchscreen.tap(map.x + map.width - 3, map.y + 3);
  await until(() => isInView([0, 25]), "the map to move the board");
  assert.equal((await play.drawing()).replace(/[. ]/g, ""), "xxx");

  await play.press("Pause");
  await play.button("Play on").waitFor();
  assert.equal(await play.page.locator(".map *, .board").count(), 0);
});

test("the first board is playable within 50 kB in each language on a plain-HTTP address, all from this site", async (t) => {
  const { port } = await visit.server();
  let bytes = 0;
  const meter = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    upstream.on("data", ({ length }) => {
      bytes += length;
    });
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.pipe(upstream).pipe(client);
  });
  await once(meter.listen(0, "127.0.0.1"), "listening");
  t.after(() => meter.close());
  const url = `http://${LAN_HOST}:${meter.address().port}/`;

  const sizes = {};
  for (const locale of Object.keys(LANGUAGES)) {
    const device = await visit.newDevice(t, { locale });
    const requests = [];
    device.on("request", (request) => requests.push(request.url()));
    // With its timers stopped the page loads nothing for later, so every byte counted was needed.
    await stopTime(device);
    const page = await device.newPage();
    bytes = 0;
    await page.goto(url);
    await page.getByRole("gridcell").first().press("c");
    await page.locator(".board .cat").waitFor();
    await page.locator("[role=status][data-kind=saved]").waitFor();
    sizes[locale] = bytes;
    assert.equal(await page.locator("html").getAttribute("lang"), locale);
    assert.deepEqual(
      requests.filter((request) => !request.startsWith(url)),
      [],
    );
    await device.close();
  }
  t.diagnostic(JSON.stringify(sizes));
  assert.ok(Math.max(...Object.values(sizes)) <= 50_000, JSON.stringify(sizes));
});
