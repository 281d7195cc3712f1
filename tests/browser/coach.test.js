// The teaching boards, played by doing only what the coach points at.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlay } from "./play.js";

const visit = usePlay();

/** Follows the coach to the win, and returns everything that it said. */
async function follow(play) {
  const solution = await play.solution();
  const said = [];
  while ((await play.drawing()).split("c").length <= solution.length) {
    said.push(await play.guide.innerText());
    const crosses = await play.described("suggested cross");
    for (const square of crosses) {
      assert.ok(!solution.map(String).includes(String(square)), "the coach crosses out a cat");
      await play.key(square, "x");
    }
    if (crosses.length > 0) continue;
    // The one square inside the outline that is neither marked nor shown as ruled out.
    const free = await play.page.evaluate(() => {
      const outline = document.querySelector(".outlines .unit");
      const rows = [...document.querySelectorAll("[role=row]")];
      return rows.flatMap((cells, row) =>
        [...cells.children].flatMap((cell, column) => {
          const open = cell.ariaLabel.endsWith("empty") && !/cross/.test(cell.ariaDescription);
          const inside = outline.isPointInFill({ x: column + 0.5, y: row + 0.5 });
          return open && inside ? [[row, column]] : [];
        }),
      );
    });
    assert.equal(free.length, 1, said.at(-1));
    await play.cats(free[0]);
  }
  await play.says(/Solved/);
  return said.join("\n");
}

test("a first visit opens a teaching board, and each of the three coaches its idea", async (t) => {
  const play = await visit(t);
  assert.equal(await play.page.getByRole("dialog").count(), 0);
  const lessons = [
    [/One cat each/, /every row, column and colour/],
    [/No touching/, /never touch, even at a corner/],
    [/Claim a line/, /Wherever the cat of the \w+ region sits, it is in (row|column) \d/],
  ];
  for (const [title, idea] of lessons) {
    await play.says(title);
    assert.match(await follow(play), idea);
    assert.equal(await play.page.getByText("Assisted", { exact: true }).count(), 0);
    await play.press("Next puzzle");
  }
  await play.says(/^0 of \d+ cats/m);
});

test("the coach points at a wrong cat rather than building on it", async (t) => {
  const play = await visit(t);
  await play.cats([4, 0]);
  await play.page.reload();
  // Undo is gone after a reload, so the way out must not rest on it.
  await play.says(/leaves no room for all the others\. Double-click it to take it off\.$/);
  await play.cell([4, 0]).focus();
  const ringed = await play.page
    .locator("[data-stamp=wrong]")
    .evaluate((ring) => ring.isPointInFill({ x: 0.5, y: 4.5 }));
  assert.equal(ringed, true, "the wrong square keeps its ring under the focus");
  assert.deepEqual(await play.described("mistake"), [[4, 0]]);
  assert.deepEqual(await play.described("suggested"), []);
});

test("the coach names the gesture that works in this tab", async (t) => {
  const play = await visit(t);
  await play.says(/Double-click it/);
  await play.press("Place cat");
  await play.says(/\. Click it/);
  await play.select(2);
  await play.says(/choose Mark × and click to cross it off/);
});

test("the coach notices a cross on the square that it asks about", async (t) => {
  const play = await visit(t);
  const [asked] = await play.described("suggested cat");
  await play.cell(asked).click();
  await play.says(/That cross covers the only square left in the \w+ region\. Double-click it/);
  assert.deepEqual(await play.described("mistake"), [asked]);
  await play.cell(asked).dblclick();
  await play.says(/A cat also keeps its row/);
});
