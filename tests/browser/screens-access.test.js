// Every screen but the play screen: axe-core finds nothing, and nothing spills off a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { openTab, startServer, useBrowser } from "../support/index.js";
import { tour } from "../support/tour.js";

const newDevice = useBrowser();

/** Runs in the page: sets the size of its text, and says by how much that is too wide. */
function spillWith(fontSize) {
  document.documentElement.style.fontSize = fontSize;
  const boxes = [...document.querySelectorAll("html, .dialog-body")];
  return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
}

test("every screen passes axe-core in both themes, and fits a small phone and large text", async (t) => {
  const server = await startServer(t);
  const options = { viewport: { width: 320, height: 568 }, reducedMotion: "reduce" };
  const faults = [];
  await tour(
    server,
    () => newDevice(t, options),
    async (name, page) => {
      if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(() =>
          // Preloading copies stylesheets into the page, which the content security policy refuses.
          window.axe.run({ resultTypes: ["violations"], preload: false }),
        );
        for (const { id, nodes } of violations) {
          faults.push(
            `${name}, ${colorScheme}: ${id} at ${nodes.map(({ target }) => target).join(", ")}`,
          );
        }
      }
      for (const [width, text] of [
        [390, "200%"],
        [320, ""],
      ]) {
        await page.setViewportSize({ width, height: 568 });
        const spill = await page.evaluate(spillWith, text);
        if (spill > 0) faults.push(`${name} is ${spill} px too wide at ${width} px ${text}`);
      }
    },
  );
  assert.deepEqual(faults, []);
});

test("keys pressed in a screen do not reach the board, and closing it gives the focus back", async (t) => {
  const tab = await openTab(await newDevice(t), (await startServer(t)).url);
  await tab.cross(0, 0);
  const opener = tab.main.getByRole("button", { name: "Home" });
  await opener.press("Enter");
  await tab.sheet("Meowdoku").waitFor();
  await tab.page.keyboard.press("ControlOrMeta+z");
  await tab.page.goBack();
  await tab.main.waitFor();
  await tab.showsMarks("x");
  assert.ok(await opener.evaluate((element) => element === document.activeElement));
});
