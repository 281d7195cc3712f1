// Makes the README's picture from the real game: `cargo build`, `npm ci`, then `node docs/pictures.js`.

import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Play } from "../tests/browser/play.js";
import { launchBrowser, meowdoku, startServer } from "../tests/support/index.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, reducedMotion: "reduce" };

const server = await startServer(null);
const browser = await launchBrowser();

/** Plays a scene on a phone of its own, and returns a picture of it as a data URL. */
async function photograph(colorScheme, act) {
  const device = await browser.newContext({ ...PHONE, colorScheme });
  const play = await Play.open(device, server.url);
  await act(play);
  await play.settled();
  await play.page.evaluate(() => document.activeElement.blur());
  await play.page.mouse.move(0, 0);
  return `data:image/png;base64,${(await play.page.screenshot()).toString("base64")}`;
}

function generate(size, grade) {
  const options = ["--size", size, "--grade", grade, "--seed", "7", "--json"];
  return JSON.parse(meowdoku(["generate", ...options])).rows;
}

async function explain(play) {
  await play.openPuzzle(generate("8", "hard"));
  for (;;) {
    await play.explain();
    if (/A pair|A set/.test(await play.guide.innerText())) return;
    await play.press("Apply this step");
  }
}

async function win(play) {
  await play.openPuzzle(generate("7", "medium"));
  // Unhurried, since the server's clock is in the picture.
  for (const square of await play.solution()) {
    await sleep(7000);
    await play.cats(square);
  }
  await play.says(/Solved/);
}

try {
  const phones = [
    await photograph("light", (play) => play.cats([2, 0])),
    await photograph("light", explain),
    await photograph("dark", win),
  ];
  const page = await browser.newPage({ viewport: { width: 1266, height: 860 } });
  await page.setContent(`
    <style>
      body { display: flex; gap: 24px; justify-content: center; margin: 8px }
      img { border-radius: 28px; box-shadow: 0 0 0 2px #94816f }
    </style>
    ${phones.map((source) => `<img src="${source}">`).join("")}`);
  const path = fileURLToPath(new URL("meowdoku.png", import.meta.url));
  await page.screenshot({ path, omitBackground: true });
  console.log(`Wrote ${path}`);
} finally {
  await browser.close();
  await server.kill();
}
