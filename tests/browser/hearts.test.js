// Playing with hearts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startProxy, untilEqual } from "../support/index.js";
import { PHONE, PLAIN, stopTime, usePlay } from "./play.js";

const visit = usePlay();

const EMPTY = "..... ..... ..... ..... .....";

const hearts = (play, name) => play.page.getByRole("img", { name }).waitFor();

async function start(t, options) {
  const play = await visit(t, { rows: PLAIN, ...options });
  await play.press("Play with hearts");
  await hearts(play, "3 hearts left");
  return play;
}

async function loseAll(play) {
  await play.cats([0, 0], [0, 2], [0, 3]);
  await play.says(/Out of hearts/);
  await hearts(play, "0 hearts left");
}

test("hearts can be chosen, and dropped, only before the first mark", async (t) => {
  const play = await start(t);
  await play.press("Play without hearts");
  await play.button("Play with hearts").waitFor();
  await play.key([0, 0], "x");
  assert.equal(await play.button("Play with hearts").count(), 0);
});

test("clearing the board does not offer hearts again, even after a refresh, and Reset does", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const offer = play.button("Play with hearts");
  await play.key([0, 0], "x");
  await play.key([0, 0], "x");
  await play.shows(EMPTY);
  assert.equal(await offer.count(), 0);
  await play.settled();
  await play.page.reload();
  await play.settled();
  await play.shows(EMPTY);
  assert.equal(await offer.count(), 0);

  await play.reset();
  await offer.click();
  await play.settled();
  await hearts(play, "3 hearts left");
});

test("a right cat stays, and a wrong one leaves its own mark and costs a heart for good", async (t) => {
  const play = await start(t);
  await play.cats([0, 1], [4, 0]);
  await play.notice(/row 5, column 1\. 2 hearts left/);
  await untilEqual(() => play.described("cost a heart"), [[4, 0]]);
  await play.key([4, 1], "x");
  const background = (square) =>
    play.cell(square).evaluate((cell) => getComputedStyle(cell).backgroundImage);
  assert.notEqual(await background([4, 0]), await background([4, 1]));

  await play.key([0, 1], "c");
  await play.notice(/stays as it is/);
  await (await play.pointer("mouse")).stroke([4, 1], [4, 0]);
  for (let times = 0; times < 4; times++) await play.page.keyboard.press("Control+z");
  await play.settled();
  const other = await play.anotherTab();
  await other.shows(".c... ..... ..... ..... x....");
  await hearts(other, "2 hearts left");
});

test("Undo passes over a checked cat, and blames nobody", async (t) => {
  const play = await start(t);
  await play.key([4, 0], "x");
  await play.key([0, 1], "x");
  await play.cats([0, 1]);
  await play.settled();
  await play.press("Undo");
  await play.shows(".c... ..... ..... ..... .....");
  assert.equal(await play.page.getByRole("alert").count(), 0);
});

test("hearts stay on for the next puzzle, until they are turned off", async (t) => {
  const play = await start(t);
  await play.select(4);
  await hearts(play, "3 hearts left");
  const [[row, column]] = await play.solution();
  await play.cats([row, column ? 0 : 1]);
  await hearts(play, "2 hearts left");
  await play.select(5);
  await play.press("Play without hearts");
  await play.select(6);
  await play.button("Play with hearts").waitFor();
});

test("Retry clears the board and its notice, and wins no heart back, even tapped twice", async (t) => {
  // With the timers stopped, only its ceasing to be true can remove the notice.
  const play = await start(t, PHONE);
  await stopTime(play.page);
  await loseAll(play);
  await play.cats([0, 1]);
  await play.notice(/out of hearts/);
  const [notice, top] = await Promise.all(
    [play.page.getByRole("alert"), play.main.locator("header")].map((part) => part.boundingBox()),
  );
  assert.ok(notice.y >= top.y + top.height, "the notice is clear of the header");
  await play.doubleTap(play.button("Retry"));
  await play.shows(EMPTY);
  await play.settled();
  assert.equal(await play.page.getByRole("alert").count(), 0);
  await hearts(play, "0 hearts left");
  await play.says(/Playing on unranked/);
});

test("out of hearts, the puzzle can be finished unranked", async (t) => {
  const play = await start(t);
  await loseAll(play);
  await play.press("Carry on unranked");
  await play.cats(...(await play.solution()));
  await play.says(/Solved in [\d:]+\s+The hearts ran out, so not ranked/);
});

test("hearts say that they need a connection", async (t) => {
  const proxy = await startProxy(t, (await visit.server()).port);
  const play = await start(t, { url: proxy.url });
  await play.settled();
  proxy.cut();
  await play.status.getByText("Offline").waitFor();
  await play.cats([0, 1]);
  await play.notice(/needs a connection/);
  assert.doesNotMatch(await play.drawing(), /c/);
});

test("out of hearts, a spectator and a guest are told whose choice it is", async (t) => {
  const play = await start(t);
  const spectator = await visit(t, { url: await play.watchLink() });
  await loseAll(play);
  await play.says(/Finish this board or Retry/);
  await spectator.says(/The player can finish this board or start again/);
  const guest = await visit(t, { url: await play.invitationLink() });
  await guest.says(/The player can finish this board or start again/);
  await guest.key([4, 4], "x");
  await guest.notice(/^This board is out of hearts.$/);
  assert.equal(await guest.guide.getByRole("button").count(), 0);
});
