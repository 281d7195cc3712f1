// Measures the page on a slow phone, and asserts nothing:
// `node tests/browser/speed.js [cold] [warm] [presses] [--tries N] [--slowdown N] [--trace FOLDER]`.
// The link is slowed by a relay, since Chromium's own throttle misses the service worker.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launchBrowser, meowdoku, startServer, until } from "../support/index.js";
import { PHONE, Play } from "./play.js";

const BITS_PER_MS = 1600;
const ROUND_TRIP_MS = 150;

const { values: options, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    tries: { type: "string" },
    slowdown: { type: "string", default: "4" },
    trace: { type: "string" },
  },
});

/** Relays to a port. All connections share each direction's bandwidth. */
async function slowLink(port) {
  const direction = () => {
    let free = 0;
    return (from, to) => {
      let sent = Promise.resolve();
      const later = (bytes, act) => {
        free = Math.max(free, performance.now()) + (bytes * 8) / BITS_PER_MS;
        const delay = free - performance.now() + ROUND_TRIP_MS / 2;
        const due = new Promise((resolve) => setTimeout(resolve, delay));
        sent = sent.then(() => due).then(act);
      };
      from.setNoDelay();
      from.on("data", (chunk) => later(chunk.length, () => to.write(chunk)));
      from.on("close", () => later(0, () => to.end()));
      from.on("error", () => {});
    };
  };
  const [up, down] = [direction(), direction()];
  const relay = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    up(client, upstream);
    down(upstream, client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return relay;
}

/** Runs in the page. A message posted from an animation frame arrives once that frame is painted. */
function instrument() {
  const painted = (then) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => then(performance.now());
      port2.postMessage(null);
    });
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[data-editable] [role=gridcell]")) return;
    observer.disconnect();
    // Asking the page instead would put Playwright's own script on the thread being measured.
    painted((now) => console.log("playable", now));
  });
  observer.observe(document, { childList: true, subtree: true });
  window.delays = { pointerdown: [], pointerup: [] };
  for (const [type, delays] of Object.entries(window.delays)) {
    addEventListener(type, ({ timeStamp }) => painted((now) => delays.push(now - timeStamp)), true);
  }
}

async function slowPage(device) {
  const page = await device.newPage();
  const cdp = await device.newCDPSession(page);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: Number(options.slowdown) });
  await page.addInitScript(instrument);
  return page;
}

async function timeToBoard(page, url) {
  const said = page.waitForEvent("console", (message) => message.text().startsWith("playable"));
  await page.goto(url, { waitUntil: "commit" });
  return Number((await said).text().split(" ")[1]);
}

/** Does `work`. With `--trace`, it leaves a file for the Performance panel of Chromium's tools. */
async function traced(page, name, work) {
  if (!options.trace) return work();
  const browser = page.context().browser();
  await browser.startTracing(page, { path: join(options.trace, `${name}.json`) });
  return work().finally(() => browser.stopTracing());
}

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = (share) => Math.round(times[Math.floor((times.length - 1) * share)]);
  console.log(`${what}: median ${at(0.5)} ms, ${at(0)} to ${at(1)} in ${times.length} tries`);
}

async function measureLoads(url, name, nextDevice) {
  const times = [];
  for (let load = 0; load < Number(options.tries ?? 7); load++) {
    const page = await slowPage(await nextDevice());
    // A phone's browser is at rest when a link is tapped, and not still making the tab.
    await sleep(500);
    times.push(await traced(page, name, () => timeToBoard(page, url)));
    await page.close();
  }
  report(`Playable board, ${name}`, times);
}

function measureCold(browser, url) {
  return measureLoads(url, "cold", () => browser.newContext(PHONE));
}

/** Each visit finds the service worker stopped, as it is after half a minute away. */
async function measureWarm(browser, url) {
  const device = await browser.newContext(PHONE);
  const first = await device.newPage();
  await first.goto(url);
  await first.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await first.close();
  const cdp = await device.newCDPSession(await device.newPage());
  await cdp.send("ServiceWorker.enable");
  const returning = () => cdp.send("ServiceWorker.stopAllWorkers").then(() => device);
  await measureLoads(url, "warm", returning);
}

async function measurePresses(browser, url) {
  const made = meowdoku(["generate", "--size", "15", "--grade", "easy", "--seed", "1", "--json"]);
  const play = new Play(await slowPage(await browser.newContext(PHONE)));
  const { page } = play;
  await page.goto(url);
  await play.openPuzzle(JSON.parse(made).rows);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const { stroke } = await play.pointer("touch");
  for (let row = 0; row < 15; row += 2) await stroke([row, 0], [row, 14]);
  await play.press("Place cat");
  await play.settled();
  const counts = () =>
    page.evaluate(() => Object.values(window.delays).map(({ length }) => length));
  const [skipped] = await counts();
  // Fourteen cats go down and come off again, twice, at the pace of a quick player.
  const squares = (await play.solution()).slice(1);
  const taps = Array(Number(options.tries ?? 4))
    .fill(squares)
    .flat();
  const points = await Promise.all(taps.map((square) => play.point(square)));
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  await traced(page, "presses", async () => {
    for (const point of points) {
      await sleep(400);
      await touch("touchStart", point);
      await sleep(80);
      await touch("touchEnd");
    }
    await sleep(400);
  });
  await until(async () => (await counts())[1] === skipped + taps.length);
  const delays = await page.evaluate(() => window.delays);
  report("15×15, from press to painted square", delays.pointerdown.slice(skipped));
  report("15×15, from release to painted cat", delays.pointerup.slice(skipped));
}

const MEASURES = { cold: measureCold, warm: measureWarm, presses: measurePresses };

const server = await startServer(null);
const [relay, browser] = await Promise.all([slowLink(server.port), launchBrowser()]);
try {
  const url = `http://127.0.0.1:${relay.address().port}/`;
  for (const name of asked.length ? asked : Object.keys(MEASURES))
    await MEASURES[name](browser, url);
} finally {
  await browser.close();
  await server.kill();
  relay.close();
}
