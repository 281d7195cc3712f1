// Spectators who take part: cheers, pointing, and playing the puzzle themselves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, shows, untilEqual } from "../support/index.js";
import { PHONE, PLAIN, usePlay } from "./play.js";

const visit = usePlay();

const votes = (play) =>
  play.page
    .getByRole("list", { name: "Where the audience points" })
    .locator(".visually-hidden")
    .allTextContents();

test("spectators point by finger, mouse and key, which the player sees only as help", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  const url = await player.watchLink();
  const [phone, desk] = [await visit(t, { url, ...PHONE }), await visit(t, { url })];
  for (const spectator of [phone, desk]) await spectator.says(/Pick the square/);
  await phone.doubleTap(phone.cell([0, 1]));
  await desk.cell([3, 3]).click();
  await phone.says(/pointing at row 1, column 2/);
  await desk.says(/pointing at row 4, column 4/);
  assert.deepEqual(await votes(player), []);
  assert.equal(await player.main.getByText("Assisted").count(), 0);

  await player.press("Ask the audience");
  await player.says(/tied/);
  await shows(player.main, "Assisted");
  await desk.key([0, 1], "Enter");
  for (const play of [player, desk]) {
    await untilEqual(() => votes(play), ["Row 1, column 2: 2 spectators"]);
  }
  await player.says(/The favourite is row 1, column 2/);

  // A new socket is a new spectator to the server, so the page points again.
  await phone.page.evaluate(() => dispatchEvent(new Event("offline")));
  await desk.key([0, 1], "Backspace");
  await phone.settled();
  await desk.key([4, 4], "c");
  await untilEqual(
    async () => (await votes(player)).sort(),
    ["Row 1, column 2: 1 spectator", "Row 5, column 5: 1 spectator"],
  );

  await player.cats([0, 1]);
  await untilEqual(() => votes(player), []);
  await phone.says(/Pick the square/);
  await desk.says(/pointing at row 5, column 5/);

  await player.press("Ask the audience");
  await untilEqual(() => votes(player), ["Row 5, column 5: 1 spectator"]);
  await press(await player.invite("Let them watch"), "Stop sharing");
  await player.back();
  await untilEqual(() => votes(player), []);
});

test("the player sees and hears of cheers, until they are turned off", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  const spectator = await visit(t, { url: await player.watchLink() });
  const heard = await player.listen();
  await spectator.press("Applause");
  await player.page.locator(".cheer[data-cheer=clap]").waitFor();
  await untilEqual(heard, ["The audience cheers: Applause."]);

  await player.press("Menu");
  await player.sheet("Menu").getByRole("checkbox", { name: "Show cheers" }).uncheck();
  await player.back();
  const other = await player.page.context().newPage();
  const arrived = new Promise((resolve) =>
    other.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => payload.includes('"wow"') && resolve()),
    ),
  );
  await other.goto(player.page.url());
  await other.locator(".cheers").waitFor({ state: "attached" });
  await spectator.press("Wow");
  await arrived;
  for (const page of [player.page, other]) assert.equal(await page.locator(".cheer").count(), 0);
});

test("a link to the board alone offers nothing else, and its puzzle opens in the spectator's own save", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  await player.cross(0, 0);
  const url = await player.watchLink();
  const spectator = await visit(t, { url });
  const home = await spectator.open("Meowdoku");
  assert.equal(await home.getByRole("link", { name: /Puzzles|Statistics|Daily/ }).count(), 0);
  await spectator.go("stats");
  await spectator.notice(/Only the player/);

  await press(spectator.main, "Play this puzzle");
  await spectator.main.filter({ hasText: "Undo" }).getByRole("grid").waitFor();
  assert.deepEqual(await spectator.rows(), PLAIN);
  await spectator.cross(4, 4);
  await spectator.shows("..... ..... ..... ..... ....x");
  await player.shows("x.... ..... ..... ..... .....");

  await player.go("daily");
  await player.press("Start");
  await spectator.page.goBack();
  await spectator.page.locator("a[href*='#daily=']").waitFor();
  await press(spectator.main, "Play this puzzle");
  await spectator.button("Start").waitFor();
  assert.equal(await spectator.name(), await player.name());
});
