// Pasting, opening and painting a puzzle, and sending one to a friend.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, press, shows, untilEqual } from "../support/index.js";
import { HUGE, usePlay } from "./play.js";

const visit = usePlay();

const UNIQUE = ["ABCC", "AACC", "AADC", "DDDD"];
const TWO_SOLUTIONS = ["AAAA", "BBBB", "CCCC", "DDDD"];
const NO_SOLUTION = ["ABCC", "CCCC", "CCCC", "DDDD"];

async function begin(t, options) {
  const tab = await visit(t, options);
  return { tab, sheet: await tab.open("Your own puzzle") };
}

async function beginPainting(t, options) {
  const { tab, sheet } = await begin(t, options);
  await press(sheet, "Paint a puzzle");
  const editor = tab.sheet("Paint a puzzle");
  await editor.getByLabel("Size").selectOption("4");
  const cells = editor.getByRole("gridcell");
  const letters = () => cells.evaluateAll((all) => all.map((cell) => cell.dataset.letter).join(""));
  const centre = async (index) => {
    await cells.nth(index).hover();
    const { x, y, width, height } = await cells.nth(index).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const painted = (rows) => untilEqual(letters, rows.replaceAll(" ", ""));
  const brush = (letter) =>
    editor.getByRole("radio", { name: new RegExp(`^${letter}\\b`) }).check();
  return { tab, editor, cells, centre, painted, brush };
}

test("a pasted puzzle is judged as it is typed, and only one with one solution can be played", async (t) => {
  const { tab, sheet } = await begin(t);
  const field = sheet.getByLabel("Paste a puzzle");
  for (const [text, verdict] of [
    ["ABCC\nAACC\nAAD\nDDDD", /row 3/i],
    [NO_SOLUTION.join("\n"), "No solution"],
    [JSON.stringify({ rows: TWO_SOLUTIONS }), "More than one solution"],
  ]) {
    await field.fill(text);
    await shows(sheet.getByRole("status"), verdict);
    assert.equal(await sheet.getByRole("button", { name: "Play it" }).count(), 0);
  }
  const rivals = await sheet
    .getByRole("img")
    .evaluateAll((all) => all.map((each) => each.ariaLabel));
  assert.deepEqual(rivals.map((label) => label.slice(-10)).sort(), ["2, 4, 1, 3", "3, 1, 4, 2"]);

  await field.fill("🟥🟦🟩🟩\n🟥🟥🟩🟩\n🟥🟥🟨🟩\n🟨🟨🟨🟨");
  await shows(sheet, "One solution. 4×4 · Easy.");
  await press(sheet, "Play it");
  await untilEqual(() => tab.rows(), UNIQUE);
  await tab.solve();
  await tab.saved();
});

test("a file is read in any encoding, with its title, and one that is too large is refused by name", async (t) => {
  const { tab, sheet } = await begin(t);
  const choose = async (name, buffer) => {
    const [chooser] = await Promise.all([
      tab.page.waitForEvent("filechooser"),
      press(sheet, "Open a file"),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  };
  await choose("holiday.txt", Buffer.alloc(70_000, "A"));
  await shows(sheet, "holiday.txt is larger than a puzzle can be");
  await choose("notepad.txt", Buffer.from(`\ufeff${UNIQUE.join("\r\n")}`, "utf16le"));
  await shows(sheet, "One solution");

  const two = `Café noir\n${UNIQUE.join("\n")}\n\n${TWO_SOLUTIONS.join("\n")}`;
  await choose("latin.txt", Buffer.from(two, "latin1"));
  await shows(sheet, "There is a second puzzle");
  await shows(sheet.getByRole("figure"), "Café noir");
  assert.equal(await sheet.getByRole("textbox").inputValue(), `Café noir\n\n${UNIQUE.join("\n")}`);
});

test("the editor takes the largest puzzle, and asks before it replaces a painting", async (t) => {
  const { tab, editor, cells, painted } = await beginPainting(t);
  await cells.first().press("b");
  const sheet = await tab.open("Your own puzzle");
  await sheet.getByLabel("Paste a puzzle").fill(HUGE.join("\n"));
  await press(sheet, "Change it in the editor");
  await press(tab.sheet("Replace your painting?"), "Cancel");
  await press(sheet, "Paint a puzzle");
  await painted("B... .... .... ....");

  await tab.page.goBack();
  await press(sheet, "Change it in the editor");
  await press(tab.sheet("Replace your painting?"), "Replace it");
  await painted(HUGE.join(""));
  await shows(editor, "One solution. 26×26");
  await press(editor, "Undo");
  await painted("B... .... .... ....");
});

test("a puzzle's link opens it in the friend's own save, and a bad one says why", async (t) => {
  const { tab, sheet } = await begin(t);
  const server = await visit.server();
  await sheet.getByLabel("Paste a puzzle").fill(UNIQUE.join("\n"));
  await press(sheet, "Get a link");
  const link = await tab.page.getByRole("textbox", { name: "Puzzle link" }).inputValue();

  const friend = await visit(t, { url: link });
  await untilEqual(() => friend.rows(), UNIQUE);
  await friend.cross(0, 0);
  await friend.saved();
  await friend.page.reload();
  await friend.showsMarks("x");
  assert.equal((await tab.rows()).length, 5);

  const unlucky = await openTab(
    await visit.newDevice(t),
    `${server.url}#puzzle=${TWO_SOLUTIONS.join("-")}`,
  );
  await shows(unlucky.page, "More than one solution");
  assert.equal((await unlucky.rows()).length, 5);
});

test("painting with a mouse leaves no gaps, and the verdict follows each stroke", async (t) => {
  const { tab, editor, cells, painted, brush } = await beginPainting(t);
  for (const [row, letter] of [..."ABCD"].entries()) {
    await brush(letter);
    await cells.nth(row * 4).dragTo(cells.nth(row * 4 + 3));
    if (row === 0) await shows(editor, "12 squares left to paint. Not used yet: B, C, D.");
  }
  await painted("AAAA BBBB CCCC DDDD");
  await shows(editor, "More than one solution");
  assert.equal(await editor.getByRole("img", { name: "A solution" }).count(), 2);

  await press(editor, "Undo");
  await painted("AAAA BBBB CCCC ....");
  await press(editor, "Fill gaps");
  await painted("AAAA BBBB CCCC CCCC");
  await tab.page.reload();
  await press(await tab.open("Your own puzzle"), "Paint a puzzle");
  await painted("AAAA BBBB CCCC CCCC");
});

test("a finger paints, and a second finger takes the stroke back", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const { tab, centre, painted } = await beginPainting(t, phone);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [top, bottom, right, corner] = [
    await centre(0),
    await centre(12),
    await centre(3),
    await centre(15),
  ];
  await touch("touchStart", top);
  await touch("touchMove", bottom);
  await touch("touchEnd");
  await painted("A... A... A... A...");

  await touch("touchStart", right);
  await painted("A..A A... A... A...");
  await touch("touchStart", right, corner);
  await touch("touchEnd");
  await painted("A... A... A... A...");
});

test("a puzzle can be painted and played by keyboard alone", async (t) => {
  const { tab, editor, cells, painted } = await beginPainting(t);
  const type = async (keys) => {
    for (const key of keys.split(" "))
      await tab.page.keyboard.press(key.replace(/Up|Down|Left|Right/, "Arrow$&"));
  };
  await cells.first().focus();
  await type(
    "a Shift+Down Shift+Down Shift+Right Shift+Up Up b Right c Shift+Down Shift+Right Up Space",
  );
  await type("Down Down Enter Left d Shift+Down Shift+Right Left Left Space Shift+Left Delete");
  await painted("ABCC AACC AADC .DDD");
  await type("Control+z");
  await shows(editor, "One solution");
  await editor.getByRole("button", { name: "Play it" }).press("Enter");
  await untilEqual(() => tab.rows(), UNIQUE);
});
