// WebKitGTK, which shares its layout engine with Safari, on a display of its own.

import { Builder, Key, Origin } from "selenium-webdriver";
import { findProgram, freePort, launch, until } from "../support/index.js";

/** A window as narrow as the browser allows, until the test `t` ends. See `Page` for its methods. */
export async function openWebKit(t) {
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
  const jump = (point) => ({ ...point, origin: Origin.VIEWPORT, duration: 0 });
  const keyNamed = (name) => (name === "ArrowRight" ? Key.ARROW_RIGHT : name);
  return {
    go: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    run: (script, argument = null) => driver.executeScript(script, argument),
    drag: (from, to) =>
      driver.actions().move(jump(from)).press().move(jump(to)).release().perform(),
    key: (name) => driver.actions().sendKeys(keyNamed(name)).perform(),
  };
}
