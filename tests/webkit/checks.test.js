// What Safari's and Firefox's engines may do differently from Chromium: input, offline loading and layout.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer, until } from "../support/index.js";
import { openFirefox } from "./firefox.js";
import { Page } from "./page.js";
import { openWebKit } from "./webkit.js";

/** Addresses, each with words that its page shows once it has loaded. */
const PAGES = [
  ["home", "Find a puzzle"],
  ["puzzles", "Practice"],
  ["calendar", "Longest"],
  ["levels", "Nothing is locked"],
  ["lesson=pair", "Two for two"],
  ["new", "Start"],
  ["own", "Paste a puzzle"],
  ["editor", "Paint 6 regions"],
  ["screenshot", "Stuck in another app?"],
  ["stats", "after the first solve"],
  ["replay", "Back to now"],
  ["invite", "Let them watch"],
  ["send", "Puzzle link"],
  ["add-device", "Pairing link"],
  ["devices", "This device"],
  ["settings", "Theme"],
  ["how-to-play", "The rules"],
  ["privacy", "For how long"],
  ["feedback", "Your message"],
  ["race-friends", "Open the lobby"],
  ["new-group", "Make the group"],
];

/** From New group to a race's podium: what to press, and the words that then show. */
const GROUP_WALK = [
  ["Make the group", "Only this computer can open this link."],
  ["Members and links", "Leave group"],
  ["Back", "Only this computer can open this link."],
  ["Start a race", "Open the lobby"],
  ["Open the lobby", "1 racer in the lobby"],
  ["Go", "Give up"],
  ["Give up", "Give up this race?"],
  ["Give up", "Nobody finished"],
];

/** Runs in the page: its words that a picture covers, and whether it is too wide. */
function layoutFaults() {
  const page = [...document.querySelectorAll("body, .page, dialog[open]")].at(-1);
  const overlap = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > 1;
  };
  const pictures = [...page.querySelectorAll("svg")];
  const covered = [...page.querySelectorAll("p, h3, strong")].filter((words) =>
    pictures.some((picture) => !words.contains(picture) && overlap(words, picture)),
  );
  const faults = covered.map((words) => `a picture covers "${words.textContent}"`);
  return page.scrollWidth > page.clientWidth ? [...faults, "too wide"] : faults;
}

for (const [name, open] of Object.entries({ WebKit: openWebKit, Firefox: openFirefox })) {
  test(`${name}: clicks, a drag and keys mark the board, and an offline reload loses none of it`, async (t) => {
    const server = await startServer(t);
    const page = await Page.open(await open(t), server.url);
    await page.stroke([0, 0], [0, 4]);
    await page.showsMarks("xxxxx");
    await page.press("Place cat");
    await page.stroke([1, 0]);
    await page.showsMarks("xxxxxc");
    for (const key of ["ArrowRight", "c"]) await page.browser.key(key);
    await page.shows("A rule is broken");
    await page.shows("Saved");

    await until(() => page.run(() => navigator.serviceWorker.controller !== null));
    await server.kill();
    await page.shows("Offline");
    await page.press("Undo");
    await page.shows("1 edit waiting");
    await page.browser.reload();
    await page.showsMarks("xxxxxc");
    await page.shows("1 edit waiting");
    await server.start();
    await page.shows("Saved");
    await page.showsMarks("xxxxxc");
  });

  test(`${name}: no page is too wide, or draws a picture over its words`, async (t) => {
    const page = await Page.open(await open(t), (await startServer(t)).url);
    await page.stroke([0, 0]);
    await page.showsMarks("x");
    const faults = [];
    const look = async (place, text) => {
      await page.shows(text);
      faults.push(...(await page.run(layoutFaults)).map((fault) => `${place}: ${fault}`));
    };
    for (const [address, text] of PAGES) {
      await page.run((hash) => location.assign(`#${hash}`), address);
      await look(address, text);
    }
    await page.type("Your name", "ada");
    for (const [button, text] of GROUP_WALK) {
      await page.press(button);
      await look(button, text);
    }
    assert.deepEqual(faults, []);
  });
}
