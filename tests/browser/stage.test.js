// The stage, as a streaming program and another site meet it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { marksIn, press, shows, until, untilEqual } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();

async function stageLink(player, ...switches) {
  const sheet = await player.invite("Stage view");
  for (const name of switches) await sheet.getByRole("checkbox", { name }).check();
  const link = await sheet.getByRole("textbox", { name: "Stage link" }).inputValue();
  await player.back();
  return link;
}

/** The parts of the stage that leave the window, or whose words are cut off. */
const misfits = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(".stage-card, .board, .axis, .qr, .stage-room")]
      .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const cut = part.matches(".stage-room") && part.scrollHeight > part.clientHeight + 1;
        return cut || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      })
      .map((part) => part.getAttribute("class")),
  );

test("the stage follows the player in a window of any shape, and keeps nothing in the browser", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  const link = await stageLink(player, "QR code to join");
  const device = await visit.newDevice(t);
  const stage = await device.newPage();
  await stage.goto(link);
  await player.cats([0, 1]);
  await player.explain();
  await untilEqual(() => marksIn(stage), await player.marks());
  await shows(stage, await player.guide.getByRole("paragraph").textContent());
  await stage.getByRole("img", { name: /QR code/ }).waitFor();
  assert.equal(await stage.locator("button, a, input").count(), 0);

  for (const [width, height] of [
    [1920, 1080],
    [480, 270],
    [500, 500],
    [300, 560],
  ]) {
    await stage.setViewportSize({ width, height });
    await untilEqual(() => misfits(stage), []);
    const board = await stage.getByRole("grid").boundingBox();
    assert.ok(board.width > Math.min(width, height) * 0.55, `${board.width} in ${width}×${height}`);
    assert.ok(await stage.locator(".axis.rows").isVisible());
  }

  await player.press("Pause");
  await shows(stage, "Paused");
  assert.equal(await stage.getByRole("gridcell", { includeHidden: true }).count(), 0);
  assert.deepEqual(await device.storageState(), { cookies: [], origins: [] });
  assert.deepEqual(device.serviceWorkers(), []);
  await press(await player.invite("Stage view"), "Stop sharing");
  await shows(stage, "This link has ended.");
});

test("the stage alone can be framed by another site, and restyled", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  const [stageUrl, watchUrl] = [await stageLink(player, "Transparent"), await player.watchLink()];
  const site = createServer((_, response) => {
    response.setHeader("content-type", "text/html");
    response.end(
      `<iframe id="stage" src="${stageUrl}"></iframe><iframe src="${watchUrl}"></iframe>`,
    );
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const device = await visit.newDevice(t);
  const page = await device.newPage();
  await page.goto(`http://localhost:${site.address().port}/`);

  const stage = page.frameLocator("#stage");
  await player.cross(0, 0);
  await untilEqual(() => marksIn(stage), await player.marks());
  const styleOf = (locator, name) =>
    locator.evaluate((it, name) => getComputedStyle(it)[name], name);
  const inject = (locator, css) =>
    locator.evaluate((_, textContent) => {
      document.head.append(Object.assign(document.createElement("style"), { textContent }));
    }, css);
  for (const part of ["html", "body", ".stage-view"]) {
    assert.equal(await styleOf(stage.locator(part), "backgroundColor"), "rgba(0, 0, 0, 0)");
  }
  const clock = stage.getByRole("timer");
  await inject(clock, ":root { --stage-text: rgb(1, 2, 3) } .stage-clock { font-size: 31px }");
  assert.equal(await styleOf(clock, "color"), "rgb(1, 2, 3)");
  assert.equal(await styleOf(clock, "fontSize"), "31px");

  await until(() => device.problems.some((it) => /frame-ancestors/.test(it)), "a refused frame");
  assert.equal(await page.frameLocator("iframe:not(#stage)").locator("main.play").count(), 0);
  await page.goto(watchUrl);
  await inject(page.getByRole("timer"), "[role=timer] { color: rgb(1, 2, 3) !important }");
  assert.notEqual(await styleOf(page.getByRole("timer"), "color"), "rgb(1, 2, 3)");
  await until(() => device.problems.some((it) => /inline style/.test(it)), "a refused style");
  device.problems.length = 0;
});
