// From a screenshot: each way in, mending what was read, and playing on from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { marksIn, meowdoku, press, shows, until, untilEqual } from "../support/index.js";
import { HUGE, PHONE, PLAIN, usePlay } from "./play.js";

const visit = usePlay();

const TITLE = "From a screenshot";
const FILLS = { A: "#2a8c52", B: "#8878d8", C: "#f8d98a", D: "#d46d90", E: "#fa9c5c", Z: "#0ff" };
const EMPTY = ".".repeat(25);
/** The cat is right, and the cross in row 2 lies on the answer. */
const WRONG = "xc......x".padEnd(25, ".");

/** A screenshot of another app, which draws tiles with white crosses. */
async function otherApp(tab, rows = PLAIN, marks = EMPTY) {
  const bytes = await tab.page.evaluate(
    async ([rows, marks, fills]) => {
      const canvas = new OffscreenCanvas(800, 1400);
      const pen = canvas.getContext("2d");
      Object.assign(pen, { fillStyle: "#f7f2ee", strokeStyle: "#fff", lineWidth: 14 });
      pen.fillRect(0, 0, 800, 1400);
      for (const [at, letter] of [...rows.join("")].entries()) {
        pen.setTransform(1, 0, 0, 1, 120 + (at % 5) * 140, 450 + Math.floor(at / 5) * 140);
        pen.fillStyle = fills[letter];
        pen.fillRect(-64, -64, 128, 128);
        pen.fillStyle = "#111";
        if (marks[at] === "x") pen.stroke(new Path2D("M-30-30L30 30M30-30L-30 30"));
        if (marks[at] === "c") pen.fill(new Path2D("M-40-40L0-20L40-40V10A40 30 0 0 1-40 10z"));
      }
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [rows, marks, FILLS],
  );
  return Buffer.from(bytes);
}

const choose = (page, buffer, name = "shot.png") =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });

/** Drops or pastes a file, which no input of Playwright's can do. */
function handOver(target, type, buffer) {
  return target.evaluate(
    (element, [type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "shot"));
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
    },
    [type, [...buffer]],
  );
}

const lettersIn = (page) =>
  page.getByRole("gridcell").evaluateAll((all) => all.map((cell) => cell.dataset.letter).join(""));

async function begin(t, rows, marks, options) {
  const tab = await visit(t, options);
  const page = await tab.open(TITLE);
  await choose(page, await otherApp(tab, rows, marks));
  return { tab, page };
}

test("play goes on from the picture, in its colours, and the first hint finds the mistake", async (t) => {
  const { tab, page } = await begin(t, PLAIN, WRONG, PHONE);
  await press(page, "Play it");
  await tab.showsMarks(WRONG);
  await tab.saved();
  await tab.page.reload();
  await tab.showsMarks(WRONG);
  assert.match(await tab.square(0, 0).getAttribute("aria-label"), /green region/);
  assert.match(await tab.square(0, 4).getAttribute("aria-label"), /purple region/);

  await tab.press("Explain a step");
  await tab.says(/holds a mistake/);
  await tab.square(1, 3).press("x");
  await tab.solve();
  await shows(tab.main, "From a picture");
  await shows(await tab.open(TITLE), "Stuck in another app?");
});

test("a picture comes by drop or paste, on this page or on the paste box", async (t) => {
  const tab = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  let crosses = "";
  const next = () => {
    crosses += "x";
    return otherApp(tab, PLAIN, crosses);
  };
  const isRead = () => untilEqual(() => marksIn(tab.sheet(TITLE)), crosses.padEnd(25, "."));

  const page = await tab.open(TITLE);
  await tab.page.evaluate(() => navigator.clipboard.writeText("words"));
  await press(page, "Paste");
  await shows(page, "There is no picture on the clipboard.");
  const copy = (bytes) =>
    navigator.clipboard.write([
      new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
    ]);
  await tab.page.evaluate(copy, [...(await next())]);
  await press(page, "Paste");
  await isRead();

  for (const type of ["drop", "paste"]) {
    await handOver(page, type, await next());
    await isRead();
    const box = (await tab.open("Your own puzzle")).getByRole("textbox");
    await handOver(box, type, await next());
    await isRead();
  }
});

test("the share sheet's picture is read, and none of it stays in the browser", async (t) => {
  const tab = await visit(t);
  const file = await otherApp(tab, PLAIN, WRONG);
  await until(() => tab.page.evaluate(() => !!navigator.serviceWorker.controller), "the worker");
  const href = await tab.page.locator("link[rel=manifest]").evaluate((link) => link.href);
  const { share_target: target } = await (await tab.page.request.get(href)).json();

  // The system posts a form from outside the page, where the page's policy does not forbid one.
  const sheet = await tab.page.context().newPage();
  await sheet.setContent(`
    <form action="${new URL(target.action, href)}" method="${target.method}" enctype="${target.enctype}">
      <input type="file" name="${target.params.files[0].name}"><button>Share</button>
    </form>`);
  await choose(sheet, file);
  await press(sheet, "Share");
  await untilEqual(() => marksIn(sheet.getByRole("main", { name: TITLE })), WRONG);
  const names = await sheet.evaluate(() => caches.keys());
  assert.deepEqual(
    names.filter((name) => name.includes("shared")),
    [],
  );
});

test("a double tap on a square that was read opens it once, and changes nothing", async (t) => {
  const { tab, page } = await begin(t, PLAIN, WRONG, PHONE);
  await tab.doubleTap(page.getByRole("gridcell").first());
  await press(tab.sheet("Row 1, column 1"), "It matches");
  assert.equal(await marksIn(page), WRONG);
});

test("a doubtful square is pointed at and mended, with the editor one press away", async (t) => {
  const { tab, page } = await begin(t, PLAIN.with(0, "AABBZ"), WRONG);
  await shows(page, "hard to read");
  await press(page, "Change it in the editor");
  await untilEqual(() => marksIn(tab.sheet("Paint a puzzle")), WRONG);
  await tab.page.goBack();

  while (await page.getByText("hard to read").isVisible()) {
    await press(page, "Take a closer look");
    await press(tab.page.getByRole("dialog"), "It matches");
    await tab.page.getByRole("dialog").waitFor({ state: "detached" });
  }
  await page.getByRole("gridcell").first().press("ArrowRight");
  await tab.page.keyboard.press("Enter");
  const dialog = tab.sheet("Row 1, column 2");
  await dialog.getByRole("radio", { name: "Empty" }).check();
  await dialog.getByRole("radio", { name: /^B/ }).check();
  await press(dialog, "It matches");
  assert.equal((await lettersIn(page)).slice(0, 3), "ABB");
  assert.equal((await marksIn(page)).slice(0, 3), "x..");
});

test("what is not a playable board is said, and a lost connection is tried again", async (t) => {
  const { tab, page } = await begin(t, ["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"]);
  await shows(page, "More than one solution");
  assert.equal(await page.getByRole("button", { name: "Play it" }).count(), 0);
  await choose(page, await otherApp(tab, []));
  await shows(page, "No board was found in the picture.");
  await choose(page, Buffer.from("not a picture"));
  await shows(page, "cannot open that file as a picture");

  await tab.page.route("**/api/pictures", (route) => route.abort(), { times: 1 });
  await choose(page, await otherApp(tab));
  await shows(page, "That needs a connection.");
  await press(page, "Try again");
  await shows(page, "One solution");
});

test("a position asks before it replaces marks of the player's own", async (t) => {
  const tab = await visit(t, { rows: PLAIN });
  await tab.cross(4, 0);
  await tab.saved();
  const page = await tab.open(TITLE);
  await choose(page, await otherApp(tab, PLAIN, WRONG));
  await press(page, "Play it");
  await press(tab.sheet("Replace your marks?"), "Cancel");
  await tab.showsMarks("....................x");
  await press(page, "Play it");
  await press(tab.sheet("Replace your marks?"), "Replace my marks");
  await tab.showsMarks(WRONG);
});

test("this game's own screens are read in every theme and piece", async (t) => {
  const reader = await visit(t);
  const page = await reader.open(TITLE);
  const isRead = async (file, rows, marks) => {
    await choose(page, file);
    await untilEqual(() => lettersIn(page), rows.join(""));
    await shows(page, "One solution");
    assert.equal(await marksIn(page), marks);
    assert.equal(await page.getByText("hard to read").isVisible(), false);
  };
  const screens = [
    { ...PHONE, deviceScaleFactor: 3 },
    { viewport: { width: 1280, height: 800 } },
    { ...PHONE, deviceScaleFactor: 2 },
  ];
  let turn = 0;
  for (const theme of ["light", "dark"]) {
    for (const pieces of ["Cats", "Bombs", "Crowns"]) {
      const size = 6 + turn;
      const { rows } = JSON.parse(meowdoku(["generate", `--size=${size}`, "--seed=1", "--json"]));
      const prefs = { theme, cues: ["none", "letters"][turn % 2] };
      const tab = await visit(t, { rows, prefs, ...screens[(turn + (turn > 2)) % 3] });
      await tab.choose(pieces);
      await tab.cats(...(await tab.solution()).slice(0, 2));
      for (let column = 0; column < 4; column++) await tab.cross(size - 1, column);
      await tab.cell([size - 1, 3]).blur();
      await isRead(await tab.page.screenshot(), rows, await tab.marks());
      await tab.page.context().close();
      turn += 1;
    }
  }
  const huge = await visit(t, { rows: HUGE, viewport: { width: 1920, height: 1080 } });
  await isRead(await huge.page.screenshot(), HUGE, ".".repeat(26 * 26));
});

test("patterns that pass for marks are doubted", async (t) => {
  const { rows } = JSON.parse(meowdoku(["generate", "--size=10", "--seed=1", "--json"]));
  const prefs = { theme: "dark", cues: "patterns" };
  const tab = await visit(t, { rows, prefs, ...PHONE, deviceScaleFactor: 2 });
  const file = await tab.page.screenshot();
  const page = await tab.open(TITLE);
  await choose(page, file);
  await untilEqual(() => lettersIn(page), rows.join(""));
  const isRight = !/[cx]/.test(await marksIn(page));
  assert.ok(isRight || (await page.getByText("hard to read").isVisible()));
});
