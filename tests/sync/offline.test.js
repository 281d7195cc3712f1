// Play without a connection, and what happens when it returns.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, mark, saved, solve, until } from "../support/index.js";
import { codes, drawn, scene, shows } from "./scene.js";

test("offline edits are counted, show conflicts, and arrive in order", async (t) => {
  const { tab, goOffline, goOnline, stored } = await scene(t);
  await goOffline();
  mark(tab, "cat", [0, 0], [0, 2]);
  assert.equal(tab.view.conflicts[0].rule, "row");
  mark(tab, "cross", [0, 2]);
  assert.deepEqual([tab.view.status.kind, tab.view.status.waiting], ["offline", 2]);
  await goOnline();
  assert.equal(drawn(await stored()), "c.x");
  tab.undo();
  assert.equal(drawn(tab), "c.c", "the history survives a reconnect");
});

test("a page reloads offline with its waiting edits, and later sends them", async (t) => {
  const { tab, device, goOffline, goOnline, stored } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  await goOffline();
  mark(tab, "cross", [0, 1]);
  tab.close();
  const reloaded = device.open();
  assert.deepEqual([drawn(reloaded), reloaded.view.status.waiting], ["xx", 1]);
  assert.equal(reloaded.view.canUndo, false);
  mark(reloaded, "cat", [0, 1]);
  await goOnline();
  assert.deepEqual([drawn(await stored()), codes(reloaded)], ["xc", []]);
});

test("two offline tabs' edits arrive in the order they were made", async (t) => {
  const { tab, device, goOffline, goOnline, stored } = await scene(t);
  const second = await device.connect();
  await goOffline();
  for (const [author, to] of [
    [tab, "cat"],
    [second, "empty"],
    [tab, "cross"],
    [second, "cat"],
  ]) {
    device.skew += 5;
    author.setVisible(true);
    assert.ok(mark(author, to, [0, 0]));
    author.setVisible(false);
  }
  tab.setVisible(true);
  await goOnline();
  assert.deepEqual([drawn(await stored()), codes(tab), codes(second)], ["c", [], []]);
});

test("an open tab sends what a closing one leaves", async (t) => {
  const { tab, device, stored } = await scene(t);
  const leaving = await device.connect();
  leaving.sockets[0].terminate();
  mark(leaving, "cross", [0, 0]);
  leaving.close();
  await shows(tab, "x");
  await saved(tab);
  assert.equal(drawn(await stored()), "x");
});

test("an edit made while joining lands on the board that is on show", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  await goOffline();
  let shown;
  const playWhileJoining = (data) => {
    if (JSON.parse(data).type !== "puzzle") return;
    mark(joining, "cat", [0, 0]);
    shown = drawn(joining);
  };
  const tap = (socket) => socket.on("message", playWhileJoining);
  const joining = device.open({ channel: null, tap });
  mark(tab, "cross", [0, 0]);
  tab.close();
  await goOnline();
  assert.deepEqual([shown, drawn(joining), codes(joining)], ["c", "x", ["squares_changed"]]);
});

test("play after an offline Reset is kept", async (t) => {
  const { tab, goOffline, goOnline, stored } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await goOffline();
  tab.reset();
  mark(tab, "cat", [1, 1]);
  await goOnline();
  const fresh = await stored();
  assert.deepEqual([drawn(fresh), fresh.view.board.run], ["/.c", tab.view.board.run]);
});

test("a stale Reset spares another device's work, and its author is told", async (t) => {
  const { tab, pair, goOffline, goOnline } = await scene(t);
  const other = await pair();
  await goOffline();
  mark(other, "cat", [0, 0]);
  await saved(other);
  tab.reset();
  mark(tab, "cross", [1, 1]);
  await goOnline();
  assert.deepEqual([drawn(tab), codes(tab)], ["c", ["board_changed", "wrong_run"]]);
});

test("a square taken meanwhile is reported once, and Undo spares it", async (t) => {
  const { tab, pair, goOffline, goOnline } = await scene(t);
  const other = await pair();
  await goOffline();
  mark(other, "cross", [0, 1]);
  await saved(other);
  mark(tab, "cross", [0, 0], [0, 1]);
  await goOnline();
  await goOffline();
  await goOnline();
  assert.deepEqual([codes(tab), tab.notices[0].squares], [["squares_changed"], [[0, 1]]]);
  tab.undo();
  assert.equal(drawn(tab), ".x");
});

test("an offline win stands, whatever another device did to the cats", async (t) => {
  const { tab, pair, goOffline, goOnline } = await scene(t);
  const other = await pair();
  const [first, ...rest] = solve(tab.view.puzzle.rows);
  mark(tab, "cat", first);
  await until(() => drawn(other).includes("c"));
  await goOffline();
  mark(other, "empty", first);
  await saved(other);
  mark(tab, "cat", ...rest);
  assert.equal(tab.view.solved, true);
  await goOnline();
  await until(() => other.view.solved && other.view.solves === 1);
  assert.deepEqual([tab.view.solved, codes(tab)], [true, []]);
});

test("offline, a loaded puzzle opens; others and hints need a connection", async (t) => {
  const { tab, otherPuzzle, goOffline, goOnline, stored } = await scene(t);
  const [first, second, third] = [tab.view.puzzle, await otherPuzzle(), await otherPuzzle(1)];
  mark(tab, "cross", [0, 0]);
  tab.select(second);
  await saved(tab);
  await goOffline();
  assert.deepEqual([tab.select(third), tab.hint(), tab.reveal()], [false, false, false]);
  assert.deepEqual(codes(tab), ["offline", "offline", "offline"]);
  assert.ok(tab.select(first));
  mark(tab, "cross", [0, 1]);
  await goOnline();
  const fresh = await stored();
  assert.deepEqual([fresh.view.puzzle.id, drawn(fresh)], [first.id, "xx"]);
});

test("a device that comes back does not pull the others to its puzzle", async (t) => {
  const { tab, device, pair, otherPuzzle, goOffline, goOnline } = await scene(t);
  const [other, first, second] = [await pair(), tab.view.puzzle, await otherPuzzle()];
  tab.select(second);
  await until(() => other.view.puzzle.id === second.id);
  await goOffline();
  tab.select(first);
  device.skew += 3000;
  mark(other, "cross", [0, 0]);
  await saved(other);
  await goOnline();
  assert.deepEqual([tab.view.puzzle.id, codes(tab)], [second.id, ["stale_selection"]]);
});

test("an edit whose ack was lost stays on its board, though another is selected", async (t) => {
  const { tab, pair, network, otherPuzzle, goOffline, goOnline } = await scene(t);
  const [other, first, second] = [await pair(), tab.view.puzzle, await otherPuzzle()];
  network.deafen();
  mark(tab, "cross", [0, 0]);
  tab.select(second);
  await until(() => other.view.puzzle.id === second.id);
  await goOffline();
  await goOnline();
  await goOffline();
  tab.select(first);
  assert.equal(drawn(tab), "x");
});

test("a long queue of large edits goes in small messages, and none is dropped", async (t) => {
  const { tab, device, goOffline, goOnline } = await scene(t);
  tab.select(await device.api("api/puzzles/new", { size: 12, grade: "easy" }));
  await goOffline();
  const squares = Array.from({ length: 144 }, (_, index) => [Math.floor(index / 12), index % 12]);
  for (let edit = 0; edit < 40; edit++) mark(tab, edit % 2 ? "empty" : "cross", ...squares);
  await goOnline();
  const { entries } = await tab.request({ type: "replay", puzzle: tab.view.puzzle.id });
  assert.equal(entries.length, 40);
  assert.ok(tab.sent.every((message) => JSON.stringify(message).length < 65_536));
});

test("a queue gets through a host's lower limit on messages", async (t) => {
  const { tab, goOffline, goOnline, stored } = await scene(t, {
    env: { MEOWDOKU_MAX_MESSAGE_BYTES: "1024" },
  });
  await goOffline();
  for (let edit = 0; edit < 21; edit++) mark(tab, edit % 2 ? "empty" : "cross", [0, 0], [0, 1]);
  await goOnline();
  assert.equal(drawn(await stored()), "xx");
});

test("with storage full, play goes on and the risk shows until there is room", async (t) => {
  const { tab, device, goOffline, goOnline, stored } = await scene(t);
  await goOffline();
  device.storage.quota = 0;
  mark(tab, "cross", [0, 0]);
  assert.deepEqual([drawn(tab), tab.view.status.storageAtRisk], ["x", true]);
  device.storage.quota = Infinity;
  mark(tab, "cross", [0, 1]);
  assert.equal(tab.view.status.storageAtRisk, false);
  await goOnline();
  assert.equal(drawn(await stored()), "xx");
});

test("with storage blocked, edits still reach the server", async (t) => {
  const { server } = await scene(t);
  const storage = new Proxy({}, { get: () => assert.fail("SecurityError") });
  const tab = await new Device(t, server).connect({ storage });
  mark(tab, "cross", [0, 0]);
  assert.equal(tab.view.status.storageAtRisk, true);
  await saved(tab);
  assert.equal(drawn(tab), "x");
});

test("damaged storage is ignored", async (t) => {
  const { tab, device } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  tab.close();
  const keys = [...device.storage.items.keys()];
  for (const junk of ["{", "null", "[]", '{"commands":[{}],"sheets":[{}]}']) {
    for (const key of keys) device.storage.setItem(key, junk);
    const reloaded = await device.connect();
    assert.equal(drawn(reloaded), "x");
    reloaded.close();
  }
});

test("storage stays bounded over many visits and puzzles", async (t) => {
  const { tab, device } = await scene(t);
  tab.close();
  for (let visit = 0; visit < 30; visit++) {
    const page = await device.connect();
    page.select(await device.api("api/puzzles/new", { size: 7, grade: "easy" }));
    await saved(page);
    page.close();
  }
  const { items } = device.storage;
  assert.equal(JSON.parse(items.get("meowdoku/1/known")).boards.length, 24);
  assert.equal([...items.keys()].filter((key) => key.includes("outbox")).length, 9);
});

test("a full outbox declines a move and says so", async (t) => {
  const { tab, device, goOffline } = await scene(t);
  await goOffline();
  tab.setSettings({ autoCross: true });
  tab.close();
  const [key, text] = [...device.storage.items].find(([name]) => name.includes("outbox"));
  const outbox = JSON.parse(text);
  const [first] = outbox.commands;
  outbox.commands = Array.from({ length: 4999 }, (_, index) => ({ ...first, seq: index + 1 }));
  device.storage.setItem(key, JSON.stringify(outbox));
  const next = device.open({ visible: false });
  assert.deepEqual([mark(next, "cross", [0, 0]), mark(next, "cross", [0, 1])], [true, false]);
  assert.deepEqual([drawn(next), codes(next)], ["x", ["outbox_full"]]);
});

test("offline, a second window counts and shows the first one's waiting edits", async (t) => {
  const { tab, device, goOffline, goOnline, stored } = await scene(t);
  const second = await device.connect();
  await goOffline();
  for (const column of [0, 1, 2, 3]) mark(tab, "cross", [0, column]);
  await shows(second, "xxxx");
  assert.equal(second.view.status.waiting, 4);
  mark(second, "cat", [0, 3]);
  await shows(tab, "xxxc");
  await goOnline();
  assert.deepEqual([drawn(await stored()), codes(tab), codes(second)], ["xxxc", [], []]);
});

test("a guest who reloads offline gets their board, until the invitation ends", async (t) => {
  const { tab, visit, network, goOnline } = await scene(t);
  const guest = await visit("invite", network);
  const { device, key } = guest;
  mark(guest, "cross", [0, 0]);
  await saved(guest);
  network.cut();
  mark(guest, "cross", [0, 1]);
  guest.close();
  const reloaded = device.open({ key });
  assert.deepEqual([reloaded.view.role, drawn(reloaded)], ["guest", "xx"]);
  mark(reloaded, "cross", [0, 2]);
  for (const stranger of [device.open({ key: `${key}x` }), device.open()]) {
    assert.equal(stranger.view.board, null);
    stranger.close();
  }
  await goOnline();
  await shows(tab, "xxx");
  await tab.request({ type: "end-invitation" });
  await until(() => reloaded.view.ended);
  assert.equal(device.open({ key }).view.board, null);
});

test("offline, a daily under way is found and reopened after a reload", async (t) => {
  const { tab, device, otherPuzzle, goOffline, goOnline, stored } = await scene(t);
  tab.select(await device.api("api/daily/2026-12-01"));
  tab.start();
  mark(tab, "cross", [0, 0]);
  tab.select(await otherPuzzle());
  await saved(tab);
  await goOffline();
  tab.close();
  const next = device.open();
  const { puzzle } = next.remembered().find(({ puzzle }) => puzzle.origin.date === "2026-12-01");
  assert.ok(next.select(puzzle));
  assert.deepEqual([next.view.cover, drawn(next)], [null, "x"]);
  mark(next, "cross", [0, 1]);
  await goOnline();
  assert.equal(drawn(await stored()), "xx");
});

test("an offline solve is recorded though another device has reset the puzzle", async (t) => {
  const { tab, pair, goOffline, goOnline } = await scene(t);
  const other = await pair();
  const [first, ...rest] = solve(tab.view.puzzle.rows);
  mark(other, "cat", first);
  await until(() => drawn(tab).includes("c"));
  await goOffline();
  other.reset();
  await saved(other);
  // More than go in one message.
  for (let edit = 0; edit < 20; edit++) mark(tab, edit % 2 ? "empty" : "cross", rest[0]);
  for (const square of rest) mark(tab, "cat", square);
  await goOnline();
  const { solves } = await tab.request({ type: "history" });
  const keys = tab.notices.map(({ phrase }) => phrase.key);
  assert.deepEqual([solves.length, keys], [1, ["refusal.solved-late"]]);
});
