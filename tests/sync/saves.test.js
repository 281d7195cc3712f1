// Whether this browser will get its save back: blocked and lost cookies, and a store that lacks it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Device,
  mark,
  saved,
  solve,
  startProxy,
  startServer,
  until,
  untilEqual,
} from "../support/index.js";
import { codes, drawn, scene, shows, snapshot } from "./scene.js";

const reads = (tab, kind, waiting = 0) =>
  untilEqual(() => [tab.view.status.kind, tab.view.status.waiting], [kind, waiting]);

async function withoutCookies(t, options) {
  const network = await startProxy(t, (await startServer(t)).port);
  const device = Object.assign(new Device(t, network), { blocksCookies: true });
  const tab = device.open(options);
  const kinds = new Set();
  tab.subscribe(({ status }) => kinds.add(status.kind));
  await reads(tab, "unkept");
  return { network, device, tab, kinds };
}

test("with cookies blocked nothing reads Saved, and a reconnect loses no board or solve", async (t) => {
  const { network, device, tab, kinds } = await withoutCookies(t, { storage: null });
  const first = tab.view.puzzle;
  mark(tab, "cat", ...solve(first.rows));
  tab.select(await device.api("api/puzzles/new", { size: 7, grade: "easy" }));
  mark(tab, "cross", [1, 0]);
  // More than a tab keeps for repairs.
  for (let edit = 0; edit < 211; edit++) mark(tab, edit % 2 ? "empty" : "cross", [0, 0]);
  await reads(tab, "unkept");
  network.cut();
  await reads(tab, "offline");
  mark(tab, "cross", [0, 1]);
  const pictures = new Set();
  tab.subscribe(() => pictures.add(drawn(tab)));
  network.restore();
  await reads(tab, "unkept");
  assert.deepEqual([[...pictures], tab.view.solves, codes(tab)], [["xx/x"], 1, []]);
  const { boards } = await tab.request({ type: "history" });
  assert.equal(boards.find(({ puzzle }) => puzzle.id === first.id).board.solved, true);
  assert.deepEqual([tab.undo(), drawn(tab), kinds.has("saved")], [true, "x/x", false]);

  device.blocksCookies = false;
  tab.reconnect();
  await saved(tab);
  tab.close();
  assert.equal(drawn(await device.connect()), "x/x", "allowing them keeps the game");
});

test("with cookies blocked but storage not, a reload loses nothing either", async (t) => {
  let { device, tab } = await withoutCookies(t);
  for (const column of [0, 1]) {
    mark(tab, "cross", [0, column]);
    await reads(tab, "unkept");
    tab.close();
    tab = device.open();
    await reads(tab, "unkept");
  }
  const { entries } = await tab.request({ type: "replay", puzzle: tab.view.puzzle.id });
  assert.deepEqual([drawn(tab), entries.length, codes(tab)], ["xx", 2, []]);
});

test("a browser that has lost its cookie says why the board is empty", async (t) => {
  const { tab, device } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  tab.close();
  device.cookie = null;
  const next = await device.connect();
  const keys = next.notices.map(({ phrase }) => phrase.key);
  assert.deepEqual([drawn(next), keys], ["", ["sync.cookie-gone"]]);
});

/** A laptop's `tab` and a paired `phone`, whose save the store has lost until `restore`. */
async function emptied(t) {
  const found = await scene(t);
  const { tab, server, pair } = found;
  const empty = await snapshot(server);
  tab.wake();
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  const phone = await pair();
  const restore = await snapshot(server);
  await empty();
  for (const each of [tab, phone]) each.reconnect();
  for (const each of [tab, phone]) await reads(each, "missing");
  return { ...found, phone, restore };
}

test("a missing save keeps every device's moves, over a reload, until it is restored", async (t) => {
  const { tab, phone, device, restore, stored } = await emptied(t);
  mark(tab, "cross", [0, 1]);
  mark(phone, "cat", [1, 0]);
  tab.close();
  const reloaded = device.open();
  await reads(reloaded, "missing", 1);
  assert.deepEqual([drawn(reloaded), phone.view.ended], ["xx", null]);
  await restore();
  for (const each of [reloaded, phone]) each.wake();
  await saved(reloaded, phone);
  assert.deepEqual([drawn(await stored()), codes(reloaded), codes(phone)], ["xx/c", [], []]);
});

test("a guest and a spectator are told of a missing save, and the guest's moves wait for it", async (t) => {
  const { tab, server, stored } = await scene(t);
  const empty = await snapshot(server);
  tab.wake();
  await saved(tab);
  const follow = async (request) => {
    const { key } = await tab.request(request);
    return new Device(t, server).connect({ key });
  };
  const guest = await follow({ type: "invite", puzzle: tab.view.puzzle.id });
  const spectator = await follow({ type: "share" });
  const restore = await snapshot(server);
  await empty();
  for (const each of [guest, spectator]) each.reconnect();
  for (const each of [guest, spectator]) await reads(each, "missing");
  mark(guest, "cross", [0, 1]);
  await restore();
  for (const each of [guest, spectator]) each.wake();
  await shows(spectator, ".x");
  assert.deepEqual([drawn(await stored()), guest.view.ended], [".x", null]);
});

test("starting afresh opens a new save in every tab, with nothing of the missing one", async (t) => {
  const { tab, device, stored } = await emptied(t);
  const second = device.open();
  await reads(second, "missing");
  mark(tab, "cross", [0, 1]);
  await tab.startAfresh();
  await saved(tab, second);
  assert.deepEqual([drawn(tab), tab.view.canUndo, codes(tab)], ["", false, []]);
  mark(tab, "cat", [0, 0]);
  await shows(second, "c");
  assert.equal(drawn(await stored()), "c");
});

test("a save that was never stored is not missed", async (t) => {
  const { tab, server } = await scene(t);
  await server.restart();
  await until(() => tab.sockets.length > 1);
  await saved(tab);
});

test("a page at the wrong address is told the right one", async (t) => {
  const server = await startServer(t, { args: ["--public-url", "https://cats.example/"] });
  const tab = Object.assign(new Device(t, server), { origin: "http://wrong.example" }).open();
  const { text } = await until(() => tab.view.status.problem);
  assert.match(text, /https:\/\/cats\.example\//);
});

test("a socket that is blocked is told from an outage", async (t) => {
  const { device, network } = await scene(t);
  let blocking = true;
  const tap = (socket) => blocking && queueMicrotask(() => socket.terminate());
  const tab = device.open({ tap });
  const cause = () => tab.view.status.problem?.code;
  await untilEqual(cause, "no_socket");
  network.cut();
  await untilEqual(cause, undefined);
  blocking = false;
  network.restore();
  tab.wake();
  await saved(tab);
});
