// A walk through the game's screens in any language, on the narrowest phone.
// `node tests/browser/tour.js de FOLDER` takes a picture of each, and prints what overflows.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { t } from "../../web-client/ui/text.js";
import { launchBrowser, press, shows, solve, startServer, Tab, until } from "../support/index.js";
import { speak } from "../support/text.js";

export const NARROW = { viewport: { width: 320, height: 568 }, reducedMotion: "reduce" };

/** What the tour types as a name, in no alphabet. */
const NAME = "123";

const PAGES = `home puzzles new calendar stats solves replay levels lesson=single chapter=single send
  settings how-to-play feedback screenshot editor devices add-device privacy race-friends`;

/** Runs in the page: the texts that leave the window or their button, and those that are cut short. */
export function overflowing() {
  const found = { outside: [], cut: [] };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const parent = text.parentElement;
    const unseen = parent.closest(".visually-hidden, option, textarea, .board");
    if (!text.data.trim() || unseen || !parent.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    const leaves = (box) => left < box.left - 1 || right > box.right + 1;
    for (let holder = parent; holder !== document.body; holder = holder.parentElement) {
      const [box, { overflowX }] = [holder.getBoundingClientRect(), getComputedStyle(holder)];
      if (box.width <= 1 && overflowX !== "visible") break;
      const bounds = overflowX !== "visible" || holder.matches("main, .button, .card, label");
      if (!bounds || !leaves(box)) continue;
      const isMeant = getComputedStyle(holder).textOverflow === "ellipsis";
      found[isMeant ? "cut" : "outside"].push(text.data);
      break;
    }
  }
  return found;
}

/**
 * Calls `look(name, page)` at each stop. Controls are found by the words that `t` gives, so the
 * caller sets its language.
 */
export async function tour(newDevice, url, look) {
  const open = async (address) => {
    const tab = new Tab(await (await newDevice()).newPage());
    await tab.page.goto(address);
    await tab.page.getByRole("gridcell").first().waitFor();
    return tab;
  };
  const tab = await open(url);
  const { page, main } = tab;
  const key = async (square, letter) => main.getByRole("gridcell").nth(square).press(letter);
  const stop = async (name, sign, at = page) => {
    if (sign) await shows(at, t(sign));
    const loading = at.getByText(t("pages.loading")).filter({ visible: true });
    await until(async () => !(await loading.count()), `${name} to load`);
    await look(name, at);
  };
  const visit = async (address) => {
    await tab.go("board");
    await main.waitFor();
    await tab.go(address);
    await page.locator("main:not(.play) h1").waitFor({ state: "attached" });
  };
  const linkOf = (label) => page.getByRole("textbox", { name: t(label) }).inputValue();

  await stop("coach", "play.coach.title.one-each");
  await key(0, "c");
  await key(1, "c");
  await stop("conflict", "play.conflict.title");
  await key(1, "h");
  await stop("mistake", "play.hint.mistake");
  for (const [name, sign] of [
    ["play.menu", "menu.keys"],
    ["play.reset", "play.reset.confirm"],
  ]) {
    await press(main, t(name));
    await stop(name.slice(5), sign);
    await page.keyboard.press("Escape");
  }

  await tab.go("level=40");
  await shows(main, t("name.level", { number: 40 }));
  await stop("board");
  await key(0, "h");
  await stop("look", "play.hint.why");
  await press(main, t("play.hint.why"));
  await stop("hint", "play.hint.apply");

  await visit("invite");
  await stop("invite");
  await press(page, t("invite.together"));
  const invitation = await linkOf("invite.together.link");
  await stop("invitation");
  const guest = await open(invitation);
  await stop("guest", null, guest.page);
  await guest.page.close();

  await visit("new-group");
  await stop("new-group");
  await page.getByRole("textbox", { name: t("pages.name.label") }).fill(NAME);
  await press(page, t("groups.new.make"));
  await stop("table", "groups.alone");
  const group = page.url().split("table=")[1];

  await tab.go("daily");
  await stop("daily", "play.cover.start.title");
  await press(main, t("play.cover.start"));
  await main.getByRole("gridcell").first().waitFor();
  const rows = await tab.rows();
  for (const [row, column] of solve(rows)) await key(row * rows.length + column, "c");
  await stop("win", "play.win.result");
  await press(main, t("play.win.result"));
  await stop("result", "pages.result.safe");

  for (const address of [...PAGES.split(/\s+/), `table=${group}`, `members=${group}`]) {
    await visit(address);
    await stop(address.replace(`=${group}`, "-page").split("=")[0]);
  }
  await visit("own");
  await page.getByRole("textbox").fill("1122\n1122\n334\n3344");
  await shows(page, t("format.ragged", { row: 3, found: 3, usual: 4 }));
  await stop("own");

  await visit(`table=${group}`);
  await press(page, t("race.start"));
  await press(page, t("race.open-lobby"));
  await stop("lobby", "race.caller");
  await press(page, t("race.go"));
  await stop("race", "race.give-up");
  await press(page, t("race.give-up"));
  await press(page.getByRole("dialog"), t("race.give-up"));
  await stop("podium", "race.no-winner");
}

if (process.argv[1] === import.meta.filename) {
  const [language, folder] = process.argv.slice(2);
  speak(language);
  mkdirSync(folder, { recursive: true });
  const [server, browser] = await Promise.all([startServer(null), launchBrowser()]);
  const newDevice = () => browser.newContext({ ...NARROW, locale: language });
  try {
    await tour(newDevice, server.url, async (name, page) => {
      const path = join(folder, `${language}-${name}.png`);
      await page.screenshot({ path, fullPage: true });
      if (name === "board" && (await page.locator(".tools").boundingBox()).height > 80) {
        console.log("board: the tools take two rows, which shrinks the board");
      }
      for (const [how, texts] of Object.entries(await page.evaluate(overflowing))) {
        for (const text of texts) console.log(`${name}, ${how}: ${text}`);
      }
    });
  } finally {
    await browser.close();
    await server.kill();
  }
}
