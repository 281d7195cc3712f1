// Headless Chromium. A page error or a breach of the content security policy fails the test.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { findProgram } from "./process.js";

/** A name for 127.0.0.1 that is not a secure context, like an address on a LAN. */
export const LAN_HOST = "lan.test";

/** The first is Chromium without its windows and toolbars, which runs these tests in half the time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** Launches the Chromium that MEOWDOKU_CHROMIUM names, or else the one on PATH. */
export function launchBrowser() {
  const executablePath = process.env.MEOWDOKU_CHROMIUM ?? findProgram(...NAMES);
  if (!executablePath) throw new Error("Install Chromium, or set MEOWDOKU_CHROMIUM to it");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Call once at the top of a test file, whose tests then share one Chromium. Returns
 * `newDevice(t, options)`: a Playwright context with its own cookies and storage, closed when the
 * test `t` ends. Its `problems` lists the errors seen so far, and must be empty by then.
 */
export function useBrowser() {
  let browser;
  after(async () => (await browser)?.close());
  return async (t, options = {}) => {
    browser ??= launchBrowser();
    const context = await (await browser).newContext({ locale: "en-US", ...options });
    const problems = [];
    context.on("weberror", (event) => problems.push(event.error().stack ?? String(event.error())));
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) problems.push(message.text());
    });
    t.after(() => context.close());
    // A hook that throws skips those after it, so the check is added once they are all in place.
    t.after(() => t.after(() => assert.deepEqual(problems, [], "the page reported errors")));
    return Object.assign(context, { problems });
  };
}
