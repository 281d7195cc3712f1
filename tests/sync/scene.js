// The set-up that the sync tests share, and boards as text.

import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import {
  Device,
  saved,
  startProxy,
  startServer,
  tempDir,
  until,
  untilEqual,
} from "../support/index.js";

/** A server, and a `tab` on a `device` that reaches it through a `network` that can fail. */
export async function scene(t, options) {
  const server = await startServer(t, options);
  const network = await startProxy(t, server.port);
  const device = new Device(t, network);
  const tab = await device.connect();
  return {
    server,
    network,
    device,
    tab,
    /** A tab on another device of the same save, whose network never fails. */
    pair: async () => (await new Device(t, server).join(tab)).connect(),
    /** A stranger's tab on the link that a "share" or an "invite" makes. */
    async visit(type, route = server) {
      const { key } = await tab.request({ type });
      const visitor = new Device(t, route);
      return Object.assign(await visitor.connect({ key }), { device: visitor, key });
    },
    async goOffline() {
      network.cut();
      await until(() => [...device.tabs].every(({ view }) => view.status.kind === "offline"));
    },
    async goOnline() {
      network.restore();
      for (const each of device.tabs) each.wake();
      await saved(...device.tabs);
    },
    /** A listed puzzle that is not the one on show. */
    async otherPuzzle(skip = 0) {
      const { puzzles } = await new Device(t, server).api("api/puzzles");
      return puzzles.filter(({ id }) => id !== tab.view.puzzle.id)[skip];
    },
    /** What the store holds, as a browser with nothing but the cookie is shown it. */
    async stored() {
      const fresh = Object.assign(new Device(t, server), { cookie: device.cookie });
      const { view } = await fresh.connect({ visible: false });
      fresh.close();
      return { view };
    },
  };
}

/** Copies the store. The function returned puts the copy back, as a failover may. */
export async function snapshot(server) {
  const copy = tempDir();
  await server.stop();
  cpSync(server.dataDir, copy, { recursive: true });
  await server.start();
  return async () => {
    await server.kill();
    rmSync(server.dataDir, { recursive: true });
    cpSync(copy, server.dataDir, { recursive: true });
    await server.start();
  };
}

/** The board's rows joined by "/", without the empty squares and rows at their ends. */
export function drawn({ view }) {
  const rows = view.board.marks.match(new RegExp(`.{${view.puzzle.size}}`, "g"));
  return rows
    .map((row) => row.replace(/\.+$/, ""))
    .join("/")
    .replace(/\/+$/, "");
}

export const shows = (tab, picture) => untilEqual(() => drawn(tab), picture);

export const codes = (tab) => tab.notices.map(({ code }) => code);

export const commandsSent = (tab) => tab.sent.flatMap((message) => message.commands ?? []);

/** Moves the device's clock on by whole seconds, as a tab that is awake would see them pass. */
export function pass(device, seconds) {
  for (let second = 0; second < seconds; second++) {
    device.skew += 1000;
    for (const tab of device.tabs) tab.clockMs();
  }
}

export function assertBetween(value, low, high) {
  assert.ok(low <= value && value <= high, `${value} is not between ${low} and ${high}`);
}
