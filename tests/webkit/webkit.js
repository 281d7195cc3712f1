// WebKitGTK, which shares its layout engine with Safari, on a display of its own.

import { Builder, Origin } from "selenium-webdriver";
import { findProgram, freePort, launch, marksNamed, until, untilEqual } from "../support/index.js";

/** Opens `url` in a window as narrow as the browser allows, until the test `t` ends. */
export async function openWebKit(t, url) {
  const [xvfb, webDriver] = [findProgram("Xvfb"), findProgram("WebKitWebDriver")];
  if (!xvfb || !webDriver) throw new Error("Install Xvfb and WebKitWebDriver: see tests/run");
  const display = launch(xvfb, ["-displayfd", "1", "-nolisten", "tcp"]);
  const env = { ...process.env, DISPLAY: `:${await until(() => display.stdout.trim())}` };
  const port = await freePort();
  const service = launch(webDriver, [`--port=${port}`], { env });
  let driver;
  t.after(async () => {
    await driver?.quit();
    await Promise.all([service.stop("SIGTERM"), display.stop("SIGTERM")]);
  });
  const address = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${address}/status`), "WebKitWebDriver");
  driver = await new Builder()
    .usingServer(address)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  await driver.manage().window().setRect({ width: 450, height: 900 });
  await driver.get(url);
  const page = new Page(driver);
  await page.shows("Saved");
  return page;
}

class Page {
  constructor(driver) {
    this.driver = driver;
  }

  run = (script, ...args) => this.driver.executeScript(script, ...args);

  async marks() {
    const names = await this.run(() =>
      [...document.querySelectorAll("main [role=gridcell]")].map((cell) => cell.ariaLabel),
    );
    return marksNamed(names);
  }

  /** Waits until the board starts with these marks, and is empty after them. */
  showsMarks(marks) {
    return untilEqual(async () => (await this.marks()).replace(/\.+$/, ""), marks);
  }

  shows(text) {
    const body = this.driver.findElement({ css: "body" });
    return until(async () => (await body.getText()).includes(text), text);
  }

  /** Presses on the first of these squares, and lets go on the last. */
  async stroke(first, last = first) {
    const centre = (square) =>
      this.run(([row, column]) => {
        const cell = document.querySelectorAll("main [role=row]")[row].children[column];
        const { x, y, width } = cell.getBoundingClientRect();
        return { x: Math.round(x + width / 2), y: Math.round(y + width / 2) };
      }, square);
    const [from, to] = [await centre(first), await centre(last)];
    const jump = { origin: Origin.VIEWPORT, duration: 0 };
    await this.driver
      .actions()
      .move({ ...from, ...jump })
      .press()
      .move({ ...to, ...jump })
      .release()
      .perform();
  }

  /** Presses the button with this name in the top dialog, or the page, once that has stopped moving. */
  async press(name) {
    const find = (label) => {
      const top = [...document.querySelectorAll("main, dialog[open]")].at(-1);
      if (top.getAnimations().length > 0) return null;
      const buttons = [...top.querySelectorAll("button")];
      return buttons.find((button) => (button.ariaLabel ?? button.textContent.trim()) === label);
    };
    await (await until(() => this.run(find, name), `the button ${name}`)).click();
  }
}
