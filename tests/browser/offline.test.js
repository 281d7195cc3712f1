// Playing without a connection, without storage, and without a secure origin.

import assert from "node:assert/strict";
import { appendFile, cp } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import {
  LAN_HOST,
  openTab,
  press,
  ROOT,
  shows,
  startProxy,
  startServer,
  tempDir,
  until,
  untilEqual,
  useBrowser,
} from "../support/index.js";

const newDevice = useBrowser();

async function begin(t, options) {
  const server = await startServer(t, options);
  return { server, network: await startProxy(t, server.port), device: await newDevice(t) };
}

const installed = ({ page }) =>
  until(() => page.evaluate(() => navigator.serviceWorker.controller !== null), "a service worker");

/** What the store holds, seen by a browser with the same cookie and nothing cached. */
async function stored(t, device, url) {
  const storageState = { cookies: await device.cookies(), origins: [] };
  return openTab(await newDevice(t, { storageState }), url);
}

/** Lets minutes pass in jumps too short to be taken for sleep, which is quicker than running every timer. */
async function playFor({ clock }, minutes) {
  for (let ms = 0; ms < minutes * 60_000; ms += 4000) await clock.fastForward(4000);
}

/** Each leaves a cross on the first square and the network cut, and gives the edits that wait. */
const STARTS = {
  async offline(tab, network) {
    network.cut();
    await tab.offline();
    await tab.cross(0, 0);
    return 1;
  },
  // The server credits no time from before a run's first move, and only the browser's clock can be
  // hurried. So that move reaches it late, after a sleep that the clock must not count.
  async online(tab, network) {
    await STARTS.offline(tab, network);
    await tab.page.clock.fastForward("20:00");
    network.restore();
    await tab.page.reload();
    await tab.saved();
    assert.ok((await tab.seconds()) < 120);
    network.cut();
    await tab.offline();
    return 0;
  },
};

for (const [state, start] of Object.entries(STARTS)) {
  test(`a run started ${state} loses nothing to ten minutes offline and a closed tab, and counts them`, async (t) => {
    const { server, network, device } = await begin(t);
    await device.clock.install();
    const before = await openTab(device, network.url);
    await installed(before);
    const waiting = await start(before, network);
    await playFor(device, 5);
    await before.cross(0, 1);
    await before.page.close();

    const after = await openTab(device, network.url);
    await after.showsMarks("xx");
    await shows(after.status, `Offline · ${waiting + 1} edit`);
    await playFor(device, 5);
    await after.cross(0, 2);
    network.restore();
    await after.saved();

    const witness = await stored(t, device, server.url);
    await witness.showsMarks("xxx");
    const seconds = await until(() => witness.seconds(), "the clock");
    assert.ok(seconds >= 600 && seconds < 780, `${seconds} s`);
  });
}

test("offline, conflicts and the win still show, and what needs a connection says so", async (t) => {
  const { server, network, device } = await begin(t);
  const tab = await openTab(device, network.url);
  const visited = await tab.select(1);
  await tab.select(0);
  await tab.saved();
  await installed(tab);
  network.cut();
  await tab.offline();

  await press(tab.page, "Explain a step");
  await shows(tab.page, "Hints need a connection.");
  for (const screen of ["Daily puzzle", "Statistics", "Replay", "Add a device", "Devices"]) {
    await shows(await tab.open(screen), /needs a connection/);
    await tab.back();
  }
  const list = await tab.open("Puzzles");
  await list.getByRole("button", { name: "Needs a connection" }).first().click();
  await shows(list, "That puzzle needs a connection.");
  await list.getByRole("button", { name: visited }).click();
  await tab.showsPuzzle(visited);

  await tab.cat(0, 0);
  await tab.cat(1, 1);
  await shows(tab.main, "Two cats are touching.");
  await press(tab.page, "Undo");
  await press(tab.page, "Undo");
  await tab.solve();

  const statistics = await tab.open("Statistics");
  await shows(statistics, /needs a connection/);
  network.restore();
  await shows(statistics, "Without help");
  await (await stored(t, device, server.url)).showsMarks(await tab.marks());
});

test("a socket that dies in silence is noticed, and replaced", async (t) => {
  const { server, network, device } = await begin(t);
  await device.clock.install();
  const tab = await openTab(device, network.url);
  await tab.cross(0, 0);
  await tab.saved();
  const other = await stored(t, device, server.url);
  network.freeze();
  await other.cross(0, 1);
  await other.saved();
  await device.clock.runFor(27_000);
  await tab.offline();
  await tab.showsMarks("x");
  network.restore();
  await tab.showsMarks("xx");
  await tab.saved();
});

const BROKEN_STORAGE = {
  blocked: () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
  full: () => {
    for (let size = 2 ** 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, play goes on and the status line says what is at risk`, async (t) => {
    const { server, network, device } = await begin(t);
    await device.addInitScript(`if (location.host) (${breakStorage})()`);
    const tab = await openTab(device, network.url);
    await tab.select(3);
    await tab.cross(0, 0);
    await tab.saved();
    network.cut();
    await tab.cross(0, 1);
    await shows(tab.status, /1 edit waiting.*lost if this tab closes/);
    network.restore();
    await tab.saved();
    await (await stored(t, device, server.url)).showsMarks("xx");
  });
}

test("the site can be installed", async (t) => {
  const { server, device } = await begin(t);
  const tab = await openTab(device, server.url);
  await installed(tab);
  const devtools = await device.newCDPSession(tab.page);
  const { errors, data, url } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { display, icons } = JSON.parse(data);
  assert.equal(display, "standalone");
  for (const { src, sizes } of icons) {
    const png = await (await device.request.get(new URL(src, url).href)).body();
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test("the open puzzle reloads when the network is silent", async (t) => {
  const { network, device } = await begin(t);
  const tab = await openTab(device, network.url);
  const name = await tab.select(4);
  await tab.cross(0, 1);
  await tab.saved();
  await installed(tab);
  network.freeze();
  await tab.page.reload();
  await tab.showsPuzzle(name);
  await tab.showsMarks(".x");
  await shows(await tab.open("How to play"), "One cat each");
});

test("a second visit opens the cached page, and a reload asks the server", async (t) => {
  const { server, device } = await begin(t);
  await installed(await openTab(device, server.url));
  let asked = 0;
  device.on("request", (request) => {
    if (request.serviceWorker() && request.url().split("#")[0] === server.url) asked++;
  });
  const tab = await openTab(device, server.url);
  assert.equal(asked, 0);
  await tab.page.reload();
  await untilEqual(() => asked, 1);
});

test("a new release replaces the cached one, and an old page keeps its screens", async (t) => {
  const files = tempDir();
  await cp(join(ROOT, "web-client"), files, { recursive: true });
  const { server, device } = await begin(t, { env: { MEOWDOKU_WEB_CLIENT: files } });
  const tab = await openTab(device, server.url);
  await tab.cross(0, 0);
  await tab.saved();
  await installed(tab);
  const cached = () => tab.page.evaluate(() => caches.keys());
  const settled = () =>
    tab.page.evaluate(async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      return !installing && !waiting && active.state === "activated";
    });
  const upgrade = async (release) => {
    const newest = (await cached()).at(-1);
    await appendFile(join(files, "main.js"), `window.release = ${release};\n`);
    await server.restart();
    await until(
      async () => (await cached()).at(-1) !== newest && (await settled()),
      "the new worker",
    );
  };
  const [original] = await cached();

  await upgrade(2);
  await shows(await tab.open("Privacy"), "What the server stores");
  await upgrade(3);
  await untilEqual(async () => (await cached()).includes(original), false);
  await server.kill();
  await tab.page.reload();
  await tab.showsMarks("x");
  assert.equal(await tab.page.evaluate(() => window.release), 3);
});

test("on a plain-HTTP address, saving, pairing and copying work without the secure features", async (t) => {
  const { server, device } = await begin(t);
  const site = `http://${LAN_HOST}:${server.port}/`;
  const origins = new Set();
  device.on("request", (request) => origins.add(new URL(request.url()).origin));
  const tab = await openTab(device, site);
  assert.equal(await tab.page.evaluate(() => isSecureContext), false);
  await tab.cross(0, 0);
  await tab.saved();

  const sheet = await tab.open("Add a device");
  await press(sheet, "Copy");
  await shows(sheet, "Copied.");
  assert.equal(await sheet.getByText("Only this computer").count(), 0);
  const field = sheet.getByLabel("Have a code?");
  await field.press("ControlOrMeta+v");
  const link = await field.inputValue();
  assert.ok(link.startsWith(`${site}#pair=`), link);

  const other = await openTab(await newDevice(t), link);
  await other.join();
  await other.cross(0, 1);
  await tab.page.reload();
  await tab.showsMarks("xx");
  assert.deepEqual([...origins], [new URL(site).origin]);
});
