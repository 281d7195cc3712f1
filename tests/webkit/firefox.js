// The system's Firefox, headless. It is driven by WebDriver BiDi, which needs no geckodriver.

import { firefox } from "playwright-core";
import { findProgram } from "../support/index.js";

/** A window the size of a phone, until the test `t` ends. See `Page` for its methods. */
export async function openFirefox(t) {
  const executablePath = findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("Install Firefox: see tests/run");
  // Without this channel, Playwright expects its own patched build.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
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
