// The play screen for spectators and guests, and what the player sees of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until, untilEqual } from "../support/index.js";
import { PLAIN, Play, usePlay } from "./play.js";

const visit = usePlay();

/** Waits for someone's cursor to sit on a square, and returns its name and colour. */
async function cursorOn(play, square) {
  const { x, y } = await play.point(square);
  const find = (cursors, point) =>
    cursors
      .filter((cursor) => {
        const box = cursor.getBoundingClientRect();
        return Math.hypot(box.x + box.width / 2 - point.x, box.y + box.height / 2 - point.y) < 2;
      })
      .map((cursor) => ({
        name: cursor.dataset.name,
        colour: getComputedStyle(cursor).borderColor,
      }))[0];
  return until(
    () => play.page.locator(".cursor").evaluateAll(find, { x, y }),
    `a cursor on ${square}`,
  );
}

test("a spectator sees the board, the hint and the focused square, and can change nothing", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  await play.cats([0, 1]);
  await play.explain();
  const watcher = await visit(t, { url: await play.watchLink() });
  assert.equal(await watcher.drawing(), ".c... ..... ..... ..... .....");
  await watcher.says(/rules out/);
  assert.deepEqual(await watcher.described("suggested"), await play.described("suggested"));
  await play.key([3, 3], "ArrowLeft");
  await cursorOn(watcher, [3, 2]);

  for (const name of ["Apply this step", "Explain a step", "Undo", "Reset", "Place cat", "Pause"]) {
    assert.equal(await watcher.button(name).count(), 0, name);
  }
  await watcher.key([4, 4], "c");
  await (await watcher.pointer("mouse")).stroke([4, 0], [4, 3]);
  await play.key([0, 0], "x");
  await watcher.shows("xc... ..... ..... ..... .....");
});

test("the player sees how many watch, and they see when the player is away", async (t) => {
  const play = await visit(t);
  const url = await play.watchLink();
  const [first, second] = [await visit(t, { url }), await visit(t, { url })];
  await play.page.getByText("2 watching").waitFor();
  await second.page.close();
  await play.page.getByText("1 watching").waitFor();
  await first.page.getByText("You are watching live").waitFor();
  await play.page.close();
  await first.page.getByText("The player is away").waitFor();
});

test("a spectator can replay a live run, and review it once it is solved", async (t) => {
  const play = await visit(t);
  const [first, ...rest] = await play.solution();
  await play.cats(first);
  const watcher = await visit(t, { url: await play.watchLink() });
  const scrubber = watcher.page.getByRole("slider");
  await watcher.press("Replay");
  await scrubber.waitFor();
  await watcher.back();
  await play.cats(...rest);
  await watcher.press("Review");
  await scrubber.waitFor();
  assert.equal(await watcher.button("Next puzzle").count(), 0);
});

test("a guest has a name, a coloured cursor and their own Undo, until the host ends it", async (t) => {
  const host = await visit(t, { rows: PLAIN });
  const guest = await visit(t, { url: await host.invitationLink() });
  const heard = await host.listen();
  await guest.key([4, 0], "x");
  await host.key([0, 0], "x");
  const [theirs, hosts] = [await cursorOn(host, [4, 0]), await cursorOn(guest, [0, 0])];
  assert.notEqual(theirs.colour, hosts.colour);
  await guest.page.getByText(`You are ${theirs.name}`).waitFor();
  await host.says(new RegExp(`Playing with .${theirs.name}`));
  await untilEqual(heard, [`${theirs.name} crossed out row 5, column 1.`]);

  await guest.shows("x.... ..... ..... ..... x....");
  await guest.press("Undo");
  await host.shows("x.... ..... ..... ..... .....");
  for (const name of ["Reset", "Try a line", "Explain a step", "Pause"]) {
    assert.equal(await guest.button(name).count(), 0, name);
  }

  await host.press("End invitation");
  await guest.page.getByRole("dialog", { name: "This link has ended" }).waitFor();
  await untilEqual(() => host.page.locator(".cursor").count(), 0);
});

test("guests go by their own names, are credited, and follow the host all evening", async (t) => {
  const host = await visit(t, { rows: PLAIN });
  const url = await host.invitationLink();
  const [ann, bo] = [await visit(t, { url }), await visit(t, { url, prefs: { name: "<b>Bo" } })];
  const annAgain = await Play.open(ann.page.context(), url);
  await annAgain.button("Choose your name").waitFor();
  await ann.press("Choose your name");
  const box = ann.page.getByRole("textbox", { name: "Your name" });
  await box.fill("A".repeat(25));
  await box.press("Enter");
  await ann.notice(/24/);
  await box.fill("Ann");
  await box.press("Enter");
  await ann.button("You are Ann").waitFor();
  await annAgain.button("You are Ann").waitFor();
  await annAgain.page.close();
  await ann.page.reload();
  await ann.button("You are Ann").waitFor();

  const [first, second, third, ...rest] = await host.solution();
  await ann.cats(first, second);
  await bo.cats(third);
  await host.says(/3 of 5/);
  await host.cats(...rest);
  await host.says(/Solved together.*Ann. placed 2 cats.*You placed 2 cats/s);
  await ann.says(/<b>Bo. placed 1 cat.*The host placed 2 cats/s);
  assert.equal(await ann.button("Next puzzle").count(), 0);
  const sheet = await host.invite("Play together");
  await sheet.getByRole("textbox", { name: "Invitation link" }).waitFor();
  assert.equal(await sheet.getByLabel("This puzzle only").count(), 0);
  await host.back();

  await host.press("Next puzzle");
  await until(async () => String(await host.rows()) !== String(PLAIN), "the next puzzle");
  await untilEqual(() => ann.rows(), await host.rows());
  await ann.cross(0, 0);
  await host.showsMarks("x");
  assert.equal(await host.invitationLink(), url);
});

test("two guests of one name are two people, and play on when a host who paused has gone", async (t) => {
  const host = await visit(t, { rows: PLAIN });
  const url = await host.invitationLink("This puzzle only");
  const prefs = { name: "Bo" };
  const [one, other] = [await visit(t, { url, prefs }), await visit(t, { url, prefs })];
  await one.cross(0, 0);
  await other.cross(4, 4);
  await host.says(/Playing with .Bo. and .Bo/);
  assert.notEqual((await cursorOn(host, [0, 0])).colour, (await cursorOn(host, [4, 4])).colour);

  await host.press("Pause");
  await one.says(/The clock is stopped/);
  await host.select(5);
  await one.says(/You can play on/);
  await one.cross(0, 1);
  await other.shows("xx... ..... ..... ..... ....x");
});

test("a solved puzzle is not offered for solving", async (t) => {
  const host = await visit(t, { rows: PLAIN });
  await host.solve();
  const sheet = await host.invite("Play together");
  await sheet.getByText("This puzzle is solved.").waitFor();
  assert.equal(await sheet.getByRole("textbox").count(), 0);
});
