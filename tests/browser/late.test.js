// Screens load when they are first needed, which may be just as the network fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, press, shows, startProxy, until, untilEqual } from "../support/index.js";
import { PLAIN, usePlay } from "./play.js";

const visit = usePlay();

/** As on plain HTTP, where nothing caches the screens ahead of need. */
const UNCACHED = { serviceWorkers: "block" };

/** Fails a device's requests, but not its socket, while `fails(url)` holds. Returns those failed. */
async function failRequests(device, fails) {
  const failed = [];
  await device.route("**", (route) => {
    const url = route.request().url();
    if (!fails(url)) return route.continue();
    failed.push(url);
    return route.abort();
  });
  return failed;
}

test("a screen that could not load opens once the connection is back", async (t) => {
  const network = await startProxy(t, (await visit.server()).port);
  // With its timers stopped, the page does not fetch Home ahead of need.
  const play = await visit(t, { url: network.url, stopped: true, ...UNCACHED });
  network.cut();
  await play.offline();
  await play.press("Home");
  await play.notice(/needs a connection/);
  network.restore();
  await shows(await play.open("Meowdoku"), "Find a puzzle");
});

test("a guest whose link ends during an outage is told once it is over", async (t) => {
  const host = await visit(t);
  const guest = await visit(t, { url: await host.invitationLink(), ...UNCACHED });
  let down = true;
  const failed = await failRequests(guest.page.context(), () => down);
  await host.press("End invitation");
  await until(() => failed.includes(host.page.url()), "the page to find the server out of reach");
  down = false;
  await guest.sheet("This link has ended").waitFor();
});

test("a file that keeps failing leads to a reload, which still follows the link", async (t) => {
  const { url } = await visit.server();
  const device = await visit.newDevice(t, UNCACHED);
  let broken = true;
  await failRequests(device, (file) => broken && file.endsWith("/verdict.js"));
  const tab = await openTab(device, `${url}#puzzle=${PLAIN.join("-")}`);
  await shows(tab.page, "Part of Meowdoku did not load");
  broken = false;
  await press(tab.page, "Reload");
  await untilEqual(() => tab.rows(), PLAIN);
});

test("a file that never arrives leads to an offer to reload, which goes if it does", async (t) => {
  for (const open of [(play) => play.go("home"), (play) => play.press("Home")]) {
    const play = await visit(t, { stopped: true, ...UNCACHED });
    const { page } = play;
    const held = [];
    await page.route("**/screens/home.js", (route) => held.push(route));
    await open(play);
    await until(() => held.length, "the request for Home");
    await page.clock.runFor(10_000);
    const offer = page.getByRole("button", { name: "Reload" });
    await offer.waitFor();
    await held[0].continue();
    await play.sheet("Meowdoku").waitFor();
    assert.equal(await offer.count(), 0);
  }
});

test("crowns come late, on the board and on pages, and are cats if they cannot", async (t) => {
  const play = await visit(t, UNCACHED);
  const { page } = play;
  await play.choose("Crowns");
  await play.cat(2, 0);
  await play.saved();
  await page.reload();
  await play.square(2, 0).locator("[fill='#ffcf4d']").waitFor();
  await shows(await play.open("Meowdoku"), "Every crown needs its space.");
  assert.equal(await page.locator(".portrait [data-pieces=cats]").count(), 0);
  await play.back();

  await failRequests(page.context(), (file) => file.endsWith("/other-pieces.js"));
  await page.reload();
  await play.square(2, 0).locator(".ear.left").waitFor();
});

test("a page offers to try again only if that can help", async (t) => {
  const play = await visit(t);
  await play.go("level=99999");
  await shows(play.page, "There is no such level.");
  assert.equal(await play.page.getByRole("button", { name: "Try again" }).count(), 0);
  await press(play.page, "Go to Home");
  await play.sheet("Meowdoku").waitFor();
});
