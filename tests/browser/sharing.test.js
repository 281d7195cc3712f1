// Watch links and playing together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, press, shows, solve, untilEqual } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();

async function begin(t) {
  const player = await visit(t);
  await player.cross(0, 0);
  await player.saved();
  return player;
}

/** A device that has a save of its own, with one cat on it. */
async function visitor(t) {
  const own = await visit(t);
  await own.cat(0, 4);
  await own.saved();
  await own.page.close();
  return own.page.context();
}

async function menuOf(tab) {
  await press(tab.main, "Menu");
  await tab.sheet("Menu").waitFor();
  const labels = await tab.sheet("Menu").getByRole("button").allTextContents();
  await tab.back();
  return labels.filter(Boolean);
}

test("a spectator sees the board, the hint and the focused square from the first frame", async (t) => {
  const player = await begin(t);
  await press(player.page, "Explain a step");
  await shows(player.main, "Assisted");
  const guide = (tab) =>
    tab.main.getByRole("region", { name: "Guide" }).getByRole("paragraph").textContent();
  const link = await player.watchLink();
  await player.square(2, 3).focus();

  const device = await visit.newDevice(t);
  const spectator = await openTab(device, link);
  assert.equal(await spectator.marks(), await player.marks());
  await untilEqual(() => guide(spectator), await guide(player));
  const centre = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2].map((pixels) => Math.round(pixels / 10));
  };
  await untilEqual(
    () => centre(spectator.main.locator(".cursor")),
    await centre(spectator.square(2, 3)),
  );
  assert.deepEqual(await device.cookies(), []);
});

test("spectators are counted, change nothing, keep their own save, and are all stopped at once", async (t) => {
  const player = await begin(t);
  const link = await player.watchLink();
  assert.equal(await player.watchLink(), link);
  const one = await openTab(await visitor(t), link);
  const two = await visit(t, { url: link });
  await shows(player.main, "2 watching");

  await one.square(0, 1).dblclick();
  await one.cross(0, 2);
  await player.cross(0, 3);
  for (const tab of [one, two, player]) await tab.showsMarks("x..x");

  const sheet = await player.invite("Let them watch");
  await shows(sheet, "2 watching");
  assert.equal(await sheet.getByRole("textbox", { name: "Watch link" }).isEditable(), false);
  await press(sheet, "Stop sharing");
  await two.sheet("This link has ended").waitFor();
  await press(one.sheet("This link has ended"), "Play your own game");
  await one.showsMarks("....c");

  assert.notEqual(await player.watchLink(), link);
  await two.page.reload();
  await two.sheet("This link has ended").waitFor();
});

test("a spectator can look through puzzles, the calendar and times, but not choose", async (t) => {
  const player = await begin(t);
  await player.cross(0, 0);
  await player.solve();
  const solved = await player.name();
  const current = await player.select(3);
  const spectator = await visit(t, { url: await player.fullWatchLink() });
  for (const label of await menuOf(spectator))
    assert.doesNotMatch(label, /device|Invite|New|together/i);

  await (await spectator.open("Puzzles")).getByRole("button", { name: solved }).click();
  await spectator.sheet("Replay").getByRole("heading", { name: "Review" }).waitFor();
  await spectator.back();
  await shows(await spectator.open("Statistics"), "Without help");
  await spectator.back();
  const daily = await spectator.open("Daily puzzle");
  await daily.getByRole("table").waitFor();
  assert.equal(await daily.getByRole("button", { name: /day/, disabled: false }).count(), 0);
  assert.equal(await player.name(), current);
});

test("a friend solves the puzzle with the player, each with a name and their own Undo", async (t) => {
  const player = await begin(t);
  const guest = await openTab(await visitor(t), await player.invitationLink());
  const name = await guest.main
    .getByRole("button", { name: /^You are/ })
    .locator("bdi")
    .textContent();
  await shows(await player.open("Invite"), new RegExp(`Here now: .${name}`));
  await player.back();

  await guest.cross(0, 1);
  await player.main.locator(`.cursor[data-name="${name}"]`).waitFor();
  await player.cross(0, 2);
  await guest.showsMarks("xxx");
  await press(guest.page, "Undo");
  await player.showsMarks("x.x");
  await press(player.page, "Undo");
  await guest.showsMarks("x");

  const [[row, column]] = solve(await player.rows());
  await guest.cat(row, column);
  await player.showsMarks(await guest.marks());
  await player.solve();
  await shows(guest.main, "Solved together, so not ranked.");

  const statistics = await player.open("Statistics");
  await shows(statistics, "Total time");
  assert.equal(await statistics.getByRole("table").count(), 0);
  await press(statistics, "Past solves");
  await shows(player.sheet("Past solves"), "Shared");
  await press(guest.main, "Play your own");
  await guest.showsMarks("....c");
});

test("a guest sees only the invited board, keeps their own save, and can be sent away", async (t) => {
  const player = await begin(t);
  const invited = await player.name();
  const guest = await openTab(await visitor(t), await player.invitationLink("This puzzle only"));
  assert.deepEqual(await menuOf(guest), ["Settings", "How to play", "Keys"]);
  assert.equal(await guest.page.getByRole("button", { name: /Reset|Puzzles/ }).count(), 0);

  await player.select(3);
  await player.saved();
  const sheet = await player.invite("Play together");
  await shows(sheet, "invited to another puzzle");
  await guest.cross(0, 1);
  await guest.saved();
  assert.equal(await guest.name(), invited);

  await press(sheet, "End invitation");
  await press(guest.sheet("This link has ended"), "Play your own game");
  await guest.showsMarks("....c");
  await player.select(0);
  await player.showsMarks("xx");
});

test("Invite makes no link until a way is chosen, and sends a puzzle alone", async (t) => {
  const player = await visit(t, { rows: PLAIN });
  await player.cross(0, 0);
  const page = await player.invite("Send only the puzzle");
  await page.getByRole("img", { name: "QR code" }).waitFor();
  const url = await page.getByRole("textbox", { name: "Puzzle link" }).inputValue();
  assert.equal(await page.getByText("Your link is live").count(), 0);

  const friend = await visit(t, { url });
  await untilEqual(() => friend.rows(), PLAIN);
  await friend.showsMarks("");
});

test("a covered daily is sent by its date, and not spelt out", async (t) => {
  const player = await visit(t);
  await player.go("daily=2026-12-01");
  await player.button("Start").waitFor();
  const page = await player.invite("Send only the puzzle");
  const url = await page.getByRole("textbox", { name: "Puzzle link" }).inputValue();
  assert.equal(new URL(url).hash, "#daily=2026-12-01");
});

test("a node of the first release is asked for nothing new, and its links are shown as what they are", async (t) => {
  const player = await begin(t);
  await player.page.routeWebSocket(/ws$/, (socket) =>
    socket.connectToServer().onMessage((text) => {
      socket.send(JSON.stringify({ ...JSON.parse(text), understands: undefined }));
    }),
  );
  await player.page.reload();
  await player.saved();
  const links = [await player.watchLink(), await player.invitationLink()];
  const old = await player.invite("Let them watch");
  await shows(old, "always show your past solves");
  assert.equal(
    await old
      .getByText(/Stage view|Show past solves/)
      .filter({ visible: true })
      .count(),
    0,
  );

  const upgraded = await player.anotherTab();
  assert.deepEqual([await upgraded.watchLink(), await upgraded.invitationLink()], links);
  assert.ok(
    await (await upgraded.invite("Play together")).getByLabel("This puzzle only").isChecked(),
  );
  const sheet = await upgraded.invite("Let them watch");
  assert.ok(await sheet.getByLabel("Show past solves").isChecked());

  const spectator = await visit(t, { url: links[0] });
  await sheet.getByLabel("Show past solves").click();
  await press(sheet, "Stop the other link");
  await spectator.sheet("This link has ended").waitFor();
  await shows(sheet, "sees whichever board you have open");
});
