// This page and earlier releases: their nodes, and what their pages left in the browser's storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Device, mark, meowdoku, ROOT, saved, startServer, tempDir } from "../support/index.js";
import { codes, drawn, scene } from "./scene.js";

const ACTIONS =
  /^(edit|time|select|reset|hint|walk|dismiss|reveal|pause|hearts|carry-on|settings)$/;
const REQUESTS =
  /^(share|stop-sharing|invite|end-invitation|pair|remove-device|recovery|delete|history|replay)$/;
const UNREAD = ["understands", "stored", "carry", "bites", "day"];
const UNSAID = ["understands", "cookie", "begun", "rank", "phrase"];

const without = (names, text) =>
  JSON.stringify(JSON.parse(text), (name, value) => (names.includes(name) ? undefined : value));

/** Makes a socket's node speak as the first release does, which takes nothing of a message that is news to it. */
function firstRelease(socket) {
  const [send, emit] = [socket.send.bind(socket), socket.emit.bind(socket)];
  socket.emit = (event, data, ...rest) =>
    emit(event, event === "message" ? without(UNSAID, data) : data, ...rest);
  socket.send = (text) => {
    const { commands = [], request } = JSON.parse(text);
    const known = commands.every(({ action }) => ACTIONS.test(action.type));
    if (known && (!request || REQUESTS.test(request.type))) return send(without(UNREAD, text));
    emit("message", '{"type":"error","code":"malformed","message":"Unknown variant."}', false);
  };
}

test("a first-release node is asked nothing that it would leave unanswered", async (t) => {
  const { device } = await scene(t);
  const tab = await device.connect({ tap: firstRelease });
  assert.deepEqual([tab.can("history"), tab.can("summary")], [true, false]);
  await assert.rejects(tab.request({ type: "summary", today: "2026-12-25" }), {
    code: "unsupported",
  });
  assert.equal((await tab.request({ type: "history" })).type, "history");
});

test("the board and the waiting moves that the first release's page stored are found", async (t) => {
  const { tab, device, goOffline, goOnline, stored } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  await goOffline();
  tab.close();
  const { puzzle, board, settings } = tab.view;
  const { save } = JSON.parse(device.storage.getItem("meowdoku/1/known"));
  const sheets = [{ puzzle, board: JSON.parse(without(UNSAID, JSON.stringify(board))) }];
  const action = {
    type: "edit",
    changes: [{ square: [0, 1], from: "empty", to: "cat" }],
    cause: "play",
  };
  const commands = [{ seq: 1, puzzle: puzzle.id, run: "first", at: Date.now(), spans: [], action }];
  const left = {
    known: { save, selected: puzzle.id, settings, solves: 0, skew: 0, sheets },
    [`outbox/${save}/old-tab`]: { tab: "old-tab", epoch: 1, acked: 0, sent: 0, commands },
  };
  device.storage.items.clear();
  for (const [name, value] of Object.entries(left)) {
    device.storage.setItem(`meowdoku/1/${name}`, JSON.stringify(value));
  }
  const next = device.open();
  assert.deepEqual([drawn(next), next.view.status.waiting], ["xc", 1]);
  await goOnline();
  assert.deepEqual([drawn(await stored()), codes(next)], ["xc", []]);
});

test("the board, the line and the position that 1.1's page left waiting are found and stored", async (t) => {
  const fixture = (name) => join(ROOT, "tests/fixtures/save-2", name);
  const { cookie, storage, pictured } = JSON.parse(readFileSync(fixture("browser.json")));
  const dataDir = tempDir();
  meowdoku(["import", fixture("export.jsonl"), "--data-dir", dataDir]);
  const server = await startServer(t, { dataDir });
  const device = Object.assign(new Device(t, server), { cookie });
  device.storage.items = new Map(Object.entries(storage));
  const tab = device.open();
  const line = (tab) => [drawn(tab), tab.view.board.bookmark.replace(/\.+$/, "")];
  assert.deepEqual([line(tab), tab.view.status.kind === "saved"], [["x.c", "x"], false]);
  await saved(tab);

  const fresh = await Object.assign(new Device(t, server), { cookie }).connect();
  assert.deepEqual([line(fresh), codes(tab)], [["x.c", "x"], []]);
  const [{ board }] = (await fresh.request({ type: "progress", puzzles: [pictured] })).puzzles;
  assert.deepEqual([board.marks.slice(0, 3), board.rank], ["xx.", "brought"]);
});

test("what waits for a newer node reaches a first-release one as plain moves", async (t) => {
  const { tab, device, goOffline, goOnline, otherPuzzle, stored } = await scene(t);
  const [daily, pictured] = [await device.api("api/daily/2026-12-01"), await otherPuzzle()];
  for (const puzzle of [pictured, daily]) tab.select(puzzle);
  await saved(tab);
  await goOffline();
  tab.position(pictured, "xx".padEnd(pictured.size ** 2, "."));
  tab.select(daily);
  tab.start();
  mark(tab, "cross", [0, 0]);
  tab.tryLine();
  mark(tab, "cat", [0, 1]);
  tab.goBack();
  tab.tryLine();
  mark(tab, "cat", [0, 2]);
  tab.close();
  const [, outbox] = [...device.storage.items].find(([name]) => name.includes("outbox"));
  const readable = JSON.parse(outbox).commands.every(({ action }) => ACTIONS.test(action.type));
  assert.ok(readable, "the first release's page could send these too");

  const next = device.open({ tap: firstRelease });
  await goOnline();
  const { canTry, board, cover } = next.view;
  assert.deepEqual(
    [canTry, board.bookmark, cover, codes(next)],
    [false, undefined, null, ["unsupported"]],
  );
  assert.equal(drawn(await stored()), "x.c");
  next.select(pictured);
  await saved(next);
  assert.equal(drawn(next), "xx");
});
