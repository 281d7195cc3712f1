// Makes the README's picture from the real game: `cargo build`, `npm ci`, then `node docs/pictures.js`.

import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Play } from "../tests/browser/play.js";
import { launchBrowser, meowdoku, press, shows, startServer } from "../tests/support/index.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, reducedMotion: "reduce" };

const server = await startServer(null);
const browser = await launchBrowser();

/** Opens the game on a phone of its own. */
async function arrive(colorScheme = "light") {
  return Play.open(await browser.newContext({ ...PHONE, colorScheme }), server.url);
}

/** What a phone shows, as a data URL. */
async function photograph({ page }) {
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  return `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
}

function generate(size, grade) {
  const options = ["--size", size, "--grade", grade, "--seed", "7", "--json"];
  return JSON.parse(meowdoku(["generate", ...options])).rows;
}

async function explain() {
  const play = await arrive();
  await play.openPuzzle(generate("8", "hard"));
  for (;;) {
    await play.explain();
    if (/A pair|A set/.test(await play.guide.innerText())) break;
    await play.press("Apply this step");
  }
  await play.settled();
  return photograph(play);
}

/** Returns the tabs of a new group's members, its maker first. */
async function gather() {
  const maker = await arrive();
  await maker.go("new-group");
  await maker.page.getByLabel("Group name").fill("Breakfast club");
  await maker.page.getByLabel("Your name").fill("Ada");
  await press(maker.page, "Make the group");
  const link = await maker.page.getByRole("textbox", { name: "Group link" }).inputValue();
  const members = [maker];
  for (const [name, colorScheme] of [["Ben", "dark"], ["Yui"], ["Omar"]]) {
    const member = await arrive(colorScheme);
    await member.page.goto(link);
    await member.page.getByLabel("Your name").fill(name);
    await press(member.page, "Join this group");
    await member.sheet("Group").waitFor();
    members.push(member);
  }
  return members;
}

/** Three solve the daily puzzle while the fourth is still at it. */
async function daily(members) {
  const [ada, ben, yui] = members;
  for (const { page, main } of members) {
    await press(page, "Play today's puzzle");
    await press(main, "Start");
  }
  // Unhurried, since the server's clock is in the picture.
  for (const member of [yui, ada, ben]) {
    await sleep(12_000);
    await member.solve();
    await press(member.main, "Group table");
  }
  await shows(ada.page, "Playing now");
  const table = await photograph(ada);
  await shows(await ada.open("Meowdoku"), "3 of 4 have solved it.");
  return [await photograph(ada), table];
}

/** A race under way, as one who has finished watches it. */
async function race(members) {
  const [ada, ben, ...rest] = members;
  await press(ben.page, "Start a race");
  await press(ben.page, "Open the lobby");
  for (const { page } of [ada, ...rest]) await press(page, "Join race");
  await shows(ben.page, "4 racers in the lobby");
  await press(ben.page, "Go");
  for (const member of members) await member.button("Give up").waitFor();
  const solution = await ben.solution();
  for (const [index, member] of [ada, ...rest].entries()) {
    const found = solution.slice(index, -2);
    await member.cats(...found);
    const [row, cat] = found[0];
    for (const column of solution.keys()) if (column !== cat) await member.cross(row, column);
  }
  await ben.cats(...solution);
  await press(ben.page, "Watch the race");
  await ben.page.getByRole("img", { name: /^The board of .Omar/ }).waitFor();
  return photograph(ben);
}

try {
  const hint = await explain();
  const members = await gather();
  const [home, table] = await daily(members);
  const phones = [home, hint, table, await race(members)];
  const page = await browser.newPage({ viewport: { width: 1680, height: 860 } });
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
