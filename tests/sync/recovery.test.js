// Dead sockets, stores that roll back or forget, and cookies that change under a tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../web-client/sync/connection.js";
import { Device, mark, saved, startServer, until } from "../support/index.js";
import { codes, commandsSent, drawn, scene, shows, snapshot } from "./scene.js";

async function reconnected(tab) {
  tab.reconnect();
  await saved(tab);
}

test("a tab comes back by itself after the server is killed", async (t) => {
  const { tab, server, stored } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await server.kill();
  mark(tab, "cross", [0, 1]);
  await server.start();
  await saved(tab);
  assert.equal(drawn(await stored()), "xx");
});

test("a silent socket is noticed", async (t) => {
  const { tab, device, network } = await scene(t);
  network.freeze();
  device.skew += 26_000;
  await until(() => tab.view.status.kind === "offline", "Offline", 15_000);
  network.restore();
  await saved(tab);
});

test("an overdue ack ends the socket, and the edit sent again applies once", async (t) => {
  const { tab, device, network, pair } = await scene(t);
  const other = await pair();
  network.deafen();
  mark(tab, "cross", [0, 0]);
  await shows(other, "x");
  mark(other, "empty", [0, 0]);
  await saved(other);
  device.skew += 9000;
  await until(() => tab.sockets.length > 1, "a new socket", 12_000);
  await saved(tab);
  assert.deepEqual([drawn(tab), codes(tab)], ["", []]);
});

test("retries back off with full jitter, and only progress resets them", (t) => {
  const waits = [];
  t.mock.method(Math, "random", () => 0.5);
  t.mock.method(globalThis, "setTimeout", (_, wait) => void waits.push(wait));
  const socket = { close() {} };
  const ignore = () => {};
  const connection = new Connection(() => socket, Date.now, {
    received: ignore,
    refused: ignore,
    closed: ignore,
  });
  const fail = (code) => {
    connection.connect();
    socket.onmessage({ data: '{"type":"welcome"}' });
    socket.onclose({ code });
  };
  for (let attempt = 0; attempt < 7; attempt++) fail(1013);
  connection.progressed();
  for (const code of [1006, 4429, 4401]) fail(code);
  assert.deepEqual(waits, [250, 500, 1000, 2000, 4000, 5000, 5000, 250, 30_000]);
});

test("edits that the store rolls back are restored", async (t) => {
  const { tab, server, stored } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  const rollBack = await snapshot(server);
  mark(tab, "cat", [0, 0]);
  mark(tab, "cross", [0, 1]);
  await reconnected(tab);
  await rollBack();
  await reconnected(tab);
  assert.deepEqual([drawn(await stored()), codes(tab)], ["cx", []]);
});

test("an edit that one primary took and the surviving one refused is reported, once", async (t) => {
  const { tab, device, server, network, pair, stored, goOffline, goOnline } = await scene(t);
  mark(tab, "cross", [0, 0]);
  const other = await pair();
  await saved(tab);
  const turnToLoser = await snapshot(server);
  await reconnected(tab);
  await reconnected(other);

  // The survivor has a reset, and refuses the edit unheard.
  network.deafen();
  other.reset();
  await saved(other);
  other.close();
  mark(tab, "cross", [0, 1]);
  const { seq } = commandsSent(tab).at(-1);
  const survivor = Object.assign(new Device(t, server), { cookie: device.cookie });
  await until(async () => {
    const { tab: id, epoch } = tab.sent.findLast(({ commands }) => commands);
    const acks = [];
    const tap = (socket) =>
      socket.on("message", (text) => acks.push(...(JSON.parse(text).acks ?? [])));
    const probe = await survivor.connect({ tap, visible: false });
    probe.sockets[0].send(JSON.stringify({ type: "commands", tab: id, epoch, commands: [] }));
    const ack = await until(() => acks.find((ack) => ack.tab === id));
    probe.close();
    return ack.seq >= seq;
  });
  await goOffline();
  const turnToSurvivor = await snapshot(server);

  await turnToLoser();
  await goOnline();
  assert.deepEqual([drawn(tab), codes(tab)], ["xx", []]);
  await turnToSurvivor();
  await reconnected(tab);
  await reconnected(tab);
  assert.deepEqual([drawn(await stored()), codes(tab)], ["", ["wrong_run"]]);
});

test("a closed tab's rolled-back edits are restored by the next page", async (t) => {
  const { tab, device, server, stored } = await scene(t);
  await tab.request({ type: "share" });
  const rollBack = await snapshot(server);
  mark(tab, "cross", [0, 0]);
  await reconnected(tab);
  tab.close();
  await rollBack();
  device.skew += 86_400_000;
  const next = device.open();
  await until(() => commandsSent(next).length);
  await saved(next);
  assert.equal(drawn(await stored()), "x");
});

test("a rollback past the kept edits is reported, and does not jam the outbox", async (t) => {
  const { tab, server, stored } = await scene(t);
  await tab.request({ type: "share" });
  const rollBack = await snapshot(server);
  mark(tab, "cat", [1, 0]);
  for (let edit = 0; edit < 202; edit++) mark(tab, edit % 2 ? "empty" : "cross", [0, 0]);
  await reconnected(tab);
  await rollBack();
  mark(tab, "cross", [0, 1]);
  await reconnected(tab);
  assert.deepEqual([drawn(await stored()), codes(tab)[0]], [".x", "lost"]);
});

test("a forgotten tab does not bring back erased marks, and keeps its unsent edits", async (t) => {
  const { tab, network, pair, server, goOffline, goOnline, device } = await scene(t, {
    env: { MEOWDOKU_MAX_TABS: "4" },
  });
  const other = await pair();
  network.deafen();
  mark(tab, "cross", [0, 0]);
  await shows(other, "x");
  await goOffline();
  mark(tab, "cat", [1, 1]);
  mark(other, "empty", [0, 0]);
  await saved(other);
  for (let count = 0; count < 5; count++) {
    const crowd = Object.assign(new Device(t, server), { cookie: device.cookie });
    const page = await crowd.connect();
    page.setSettings({ autoCross: true });
    await saved(page);
  }
  await goOnline();
  await shows(other, "/.c");
  assert.deepEqual([drawn(tab), codes(tab)], ["/.c", ["lost"]]);
});

test("two first-ever tabs end up in one save, with the moves of both", async (t) => {
  const device = new Device(t, await startServer(t));
  const tabs = [device.open(), device.open()];
  for (const [column, tab] of tabs.entries()) {
    const stop = tab.on("view", ({ board }) => {
      if (!board) return;
      stop();
      mark(tab, "cross", [0, column]);
    });
  }
  for (const tab of tabs) await shows(tab, "xx");
  await saved(...tabs);
  device.close();
  device.storage.items.clear();
  assert.equal(drawn(await device.connect()), "xx");
});

test("after joining a save, every tab of the browser follows, and replays nothing", async (t) => {
  const { tab, server } = await scene(t);
  mark(tab, "cat", [0, 0]);
  await saved(tab);
  const phone = new Device(t, server);
  const [joining, idle] = [await phone.connect(), await phone.connect()];
  mark(joining, "cross", [1, 1]);
  await saved(joining);
  await phone.join(tab);
  joining.reconnect();
  await shows(idle, "c");
  await shows(joining, "c");
  assert.equal(joining.view.canUndo, false);
  mark(joining, "cross", [0, 1]);
  await shows(tab, "cx");
});

test("deleting the save ends the session and empties the browser's storage", async (t) => {
  const { tab, device } = await scene(t);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  await tab.request({ type: "delete" });
  await until(() => tab.view.ended === "save_deleted");
  assert.deepEqual([...device.storage.items.keys()], []);
  await tab.startAfresh();
  await saved(tab);
  assert.deepEqual([drawn(tab), tab.view.ended, codes(tab)], ["", null, []]);
});

test("a removed device is told that its waiting moves were not saved", async (t) => {
  const { tab, pair, goOffline, network } = await scene(t);
  const other = await pair();
  await goOffline();
  mark(tab, "cross", [0, 0]);
  const { id } = await until(() => other.view.access.devices.find(({ current }) => !current));
  await other.request({ type: "remove-device", device: id });
  network.restore();
  await until(() => tab.view.ended === "device_removed");
  assert.deepEqual([codes(tab), drawn(other)], [["lost"], ""]);
});
