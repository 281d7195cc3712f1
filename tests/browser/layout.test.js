// How the play screen fits each size of window, and what it costs to load.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { LAN_HOST, until } from "../support/index.js";
import { HUGE, PHONE, PLAIN, SIZES, stopTime, usePlay } from "./play.js";

const visit = usePlay();

const CONTROLS = [
  "Place cat",
  "Mark ×",
  "Undo",
  "Redo",
  "Reset",
  "Explain a step",
  "Reveal one cat (assisted)",
  "Menu",
];

for (const viewport of SIZES) {
  test(`at ${viewport.width}×${viewport.height} all fits, and no control ever moves`, async (t) => {
    const play = await visit(t, { viewport });
    const measure = () =>
      Promise.all(
        [play.grid, ...CONTROLS.map((name) => play.button(name))].map((part) => part.boundingBox()),
      );
    const boxes = await measure();
    for (const { x, y, width, height } of boxes) {
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
      assert.ok(width >= 36 && height >= 36);
    }
    const [board, mode] = boxes;
    const guide = await play.guide.boundingBox();
    assert.ok(board.width >= 0.8 * Math.min(viewport.width, viewport.height));
    assert.ok(board.width * board.height > guide.width * guide.height);
    assert.ok(mode.y > viewport.height * 0.7, "the modes are under the thumb");

    const check = async (state) => {
      assert.deepEqual(await measure(), boxes, state);
      const overflowing = await play.page.evaluate(() =>
        [...document.querySelectorAll("html, .words, .offers, .facts, .controls .button")]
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
    await play.press("Explain a step");
    await play.button("Apply this step").waitFor();
    await check("hint");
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

  const reveal = play.button("Reveal one cat (assisted)");
  assert.ok(await reveal.evaluate((box) => box.scrollHeight <= box.clientHeight), "Reveal fits");
  await play.press("Pause");
  await play.page.locator(".map").waitFor({ state: "hidden" });
});

test("the first board is playable within 50 kB on a plain-HTTP address, all from this site", async (t) => {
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

  const device = await visit.newDevice(t);
  const requests = [];
  device.on("request", (request) => requests.push(request.url()));
  // With its timers stopped the page loads nothing for later, so every byte counted was needed.
  await stopTime(device);
  const page = await device.newPage();
  await page.goto(url);
  await page.getByRole("gridcell").first().press("c");
  await page.getByText("Saved", { exact: true }).waitFor();
  t.diagnostic(`${bytes} bytes in ${requests.length} requests`);
  assert.ok(bytes <= 50_000, `${bytes} bytes`);
  assert.deepEqual(
    requests.filter((request) => !request.startsWith(url)),
    [],
  );
});
