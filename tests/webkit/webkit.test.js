// What an iPhone's engine may do differently from Chromium: input, offline loading and layout.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Key } from "selenium-webdriver";
import { startServer, until } from "../support/index.js";
import { openWebKit } from "./webkit.js";

test("clicks, a drag and keys mark the board, and an offline reload loses none of it", async (t) => {
  const server = await startServer(t);
  const page = await openWebKit(t, server.url);
  await page.stroke([0, 0], [0, 4]);
  await page.showsMarks("xxxxx");
  await page.press("Place cat");
  await page.stroke([1, 0]);
  await page.showsMarks("xxxxxc");
  await page.driver.actions().sendKeys(Key.ARROW_RIGHT, "c").perform();
  await page.shows("A rule is broken");
  await page.shows("Saved");

  await until(() => page.run(() => navigator.serviceWorker.controller !== null));
  await server.kill();
  await page.shows("Offline");
  await page.press("Undo");
  await page.shows("1 edit waiting");
  await page.driver.navigate().refresh();
  await page.showsMarks("xxxxxc");
  await page.shows("1 edit waiting");
  await server.start();
  await page.shows("Saved");
  await page.showsMarks("xxxxxc");
});

/** Runs in the page: its words that a picture covers, and whether it is too wide. */
function layoutFaults() {
  const page = document.querySelector(".page");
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

test("no page is too wide, or draws a picture over its words", async (t) => {
  const page = await openWebKit(t, (await startServer(t)).url);
  await page.stroke([0, 0]);
  await page.showsMarks("x");
  const faults = [];
  for (const [address, text] of [
    ["home", "Find a puzzle"],
    ["puzzles", "Practice"],
    ["calendar", "Longest"],
    ["new", "Start"],
    ["own", "Paste a puzzle"],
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
  ]) {
    await page.run((hash) => location.assign(`#${hash}`), address);
    await page.shows(text);
    faults.push(...(await page.run(layoutFaults)).map((fault) => `${address}: ${fault}`));
  }
  assert.deepEqual(faults, []);
});
