// The system's Firefox, headless. It is driven by WebDriver BiDi, which needs no geckodriver.

import { launch } from "puppeteer-core";
import { findProgram } from "../support/index.js";

/** A window the size of a phone, until the test `t` ends. See `Page` for its methods. */
export async function openFirefox(t) {
  const executablePath = findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("Install Firefox: see tests/run");
  // Playwright sends commands that only its own patched build knows.
  const defaultViewport = { width: 390, height: 844 };
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport });
  t.after(() => browser.close());
  const page = await browser.newPage();
  return {
    go: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, argument) => page.evaluate(script, argument),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    key: (name) => page.keyboard.press(name),
  };
}
