// What the JavaScript tests share: real servers, real Redis, a real browser and a faulty network.

export { LAN_HOST, launchBrowser, useBrowser } from "./browser.js";
export { Device, mark, saved } from "./device.js";
export { findProgram, freePort, launch, ROOT, tempDir } from "./process.js";
export { startProxy } from "./proxy.js";
export { startRedis } from "./redis.js";
export { binary, meowdoku, solve, startServer } from "./server.js";
export { atBoard, marksIn, marksNamed, openTab, press, shows, Tab } from "./tab.js";
export { until, untilEqual } from "./wait.js";
