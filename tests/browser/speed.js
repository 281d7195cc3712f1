// Measures the page on a slow phone, and asserts nothing: `node tests/browser/speed.js`.
// The link is slowed by a relay, since Chromium's own throttle misses the service worker.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { launchBrowser, meowdoku, startServer, until } from "../support/index.js";
import { PHONE, Play } from "./play.js";

const BITS_PER_MS = 1600;
const ROUND_TRIP_MS = 150;
const CPU_SLOWDOWN = 4;
const LOADS = 7;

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
  window.playable = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[data-editable] [role=gridcell]")) return;
      observer.disconnect();
      painted(resolve);
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  window.delays = { pointerdown: [], pointerup: [] };
  for (const [type, delays] of Object.entries(window.delays)) {
    addEventListener(type, ({ timeStamp }) => painted((now) => delays.push(now - timeStamp)), true);
  }
}

async function slowPage(device) {
  const page = await device.newPage();
  const cdp = await device.newCDPSession(page);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.addInitScript(instrument);
  return page;
}

async function timeToBoard(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(() => window.playable);
}

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = (share) => Math.round(times[Math.floor((times.length - 1) * share)]);
  console.log(`${what}: median ${at(0.5)} ms, ${at(0)} to ${at(1)} in ${times.length} tries`);
}

async function measureLoads(browser, url) {
  const [cold, warm] = [[], []];
  for (let load = 0; load < LOADS; load++) {
    const device = await browser.newContext(PHONE);
    const first = await slowPage(device);
    cold.push(await timeToBoard(first, url));
    await first.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await first.close();
    warm.push(await timeToBoard(await slowPage(device), url));
    await device.close();
  }
  report("Playable board, cold", cold);
  report("Playable board, warm", warm);
}

async function measurePresses(browser, url) {
  const made = meowdoku(["generate", "--size", "15", "--grade", "easy", "--seed", "1", "--json"]);
  const play = new Play(await slowPage(await browser.newContext(PHONE)));
  const { page } = play;
  await page.goto(url);
  await play.openPuzzle(JSON.parse(made).rows);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const { stroke, down, up } = await play.pointer("touch");
  for (let row = 0; row < 15; row += 2) await stroke([row, 0], [row, 14]);
  await play.press("Place cat");
  await play.settled();
  const counts = () =>
    page.evaluate(() => Object.values(window.delays).map(({ length }) => length));
  const [skipped] = await counts();
  // Fourteen cats go down and come off again, twice, at the pace of a quick player.
  const squares = (await play.solution()).slice(1);
  for (const square of [squares, squares, squares, squares].flat()) {
    await down(square);
    await page.waitForTimeout(80);
    await up();
    await page.waitForTimeout(400);
  }
  await until(async () => (await counts())[1] === skipped + 4 * squares.length);
  const delays = await page.evaluate(() => window.delays);
  report("15×15, from press to painted square", delays.pointerdown.slice(skipped));
  report("15×15, from release to painted cat", delays.pointerup.slice(skipped));
}

const server = await startServer(null);
const [relay, browser] = await Promise.all([slowLink(server.port), launchBrowser()]);
try {
  const url = `http://127.0.0.1:${relay.address().port}/`;
  if (!process.argv.includes("--presses")) await measureLoads(browser, url);
  await measurePresses(browser, url);
} finally {
  await browser.close();
  await server.kill();
  relay.close();
}
