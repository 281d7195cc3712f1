// What the page says and keeps when it cannot save: blocked cookies, an emptied store, no network.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  meowdoku,
  openTab,
  press,
  shows,
  startProxy,
  startRedis,
  startServer,
  until,
  useBrowser,
} from "../support/index.js";

const newDevice = useBrowser();

const installed = ({ page }) =>
  until(() => page.evaluate(() => navigator.serviceWorker.controller !== null), "a service worker");

async function begin(t) {
  const server = await startServer(t);
  return { server, network: await startProxy(t, server.port), device: await newDevice(t) };
}

test("with cookies and storage blocked, the page says so and survives a reconnect", async (t) => {
  const { network, device } = await begin(t);
  network.dropsCookies = true;
  await device.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get: () => window.denied.storage });
  });
  const tab = await openTab(device, network.url);
  const unkept = () => shows(tab.status, /cookies are blocked/);
  await tab.cross(0, 0);
  await unkept();
  network.cut();
  await tab.offline();
  await tab.cross(0, 1);
  network.restore();
  await unkept();
  await tab.showsMarks("xx");

  network.dropsCookies = false;
  await press(await tab.open("Meowdoku"), "Try again");
  await tab.saved();
  await tab.back();
  await tab.page.reload();
  await tab.showsMarks("xx");
});

test("a site that is set up for another path does not blame the browser's cookies", async (t) => {
  const network = await startProxy(t, 0);
  const server = await startServer(t, { args: ["--public-url", `${network.url}cats/`] });
  network.targetPort = server.port;
  const tab = await openTab(await newDevice(t), network.url);
  await tab.cross(0, 0);
  await shows(tab.status, /^Not saved$/);
  for (const place of ["home", "new-group"]) {
    await tab.go(place);
    await shows(tab.page.locator(".callout"), `${network.url}cats/`);
    assert.equal(await tab.page.getByText(/blocks cookies/).count(), 0);
  }
});

test("a press whose answer is lost is not said to have needed a connection", async (t) => {
  const { network, device } = await begin(t);
  const tab = await openTab(device, network.url);
  const invite = await tab.invite("Let them watch");
  const link = await invite.getByRole("textbox", { name: "Watch link" }).inputValue();
  const direct = `http://127.0.0.1:${network.targetPort}/${new URL(link).hash}`;
  const spectator = await openTab(await newDevice(t), direct);
  network.deafen();
  await press(invite, "Stop sharing");
  await spectator.sheet("This link has ended").waitFor();
  network.cut();
  await shows(invite, "The connection was lost before the answer came.");
  await press(invite, "Play together");
  await shows(invite, "That needs a connection.");
});

test("offline, a host is not told that nobody has come", async (t) => {
  const { network, device } = await begin(t);
  const host = await openTab(device, network.url);
  await host.select(5);
  await host.invitationLink();
  await shows(host.main, "Waiting for a friend");
  const invite = await host.open("Invite");
  await shows(invite, "Nobody has joined yet");
  network.cut();
  await invite.getByText("Nobody has joined yet").waitFor({ state: "detached" });
  await host.back();
  await host.offline();
  assert.doesNotMatch(await host.main.innerText(), /Waiting for a friend/);
  network.restore();
  await shows(host.main, "Waiting for a friend");
});

test("a puzzle's link that was made offline is completed when the connection is back", async (t) => {
  const { network, device } = await begin(t);
  const tab = await openTab(device, network.url);
  await installed(tab);
  network.cut();
  await tab.offline();
  await tab.go("send");
  await tab.page.getByRole("textbox", { name: "Puzzle link" }).waitFor();
  network.restore();
  await shows(tab.page, "Only this computer can open this link.");
});

test("after FLUSHALL a laptop and its phone keep their moves for the restore, or start afresh", async (t) => {
  const redis = await startRedis(t);
  const store = ["--redis-url", redis.url];
  const server = await startServer(t, { redisUrl: redis.url });
  const laptop = await openTab(await newDevice(t), server.url);
  await laptop.cross(0, 0);
  const phone = await laptop.pair(await newDevice(t, { viewport: { width: 390, height: 844 } }));
  await phone.back();
  const backup = meowdoku(["export", "-", ...store]);
  const question = (tab) => tab.sheet("Your save is missing");

  await redis.call("FLUSHALL");
  await press(question(phone), "Keep waiting");
  await question(laptop).waitFor();
  await laptop.page.reload();
  await press(question(laptop), "Keep waiting");
  await laptop.cross(0, 1);
  await phone.cross(0, 2);
  for (const tab of [laptop, phone]) await shows(tab.status, "Save missing · 1 edit waiting");
  assert.equal(await redis.call("DBSIZE"), "0", "nothing has taken the save's place");

  meowdoku(["import", "-", ...store], backup);
  for (const { page } of [laptop, phone])
    await page.evaluate(() => dispatchEvent(new Event("online")));
  for (const tab of [laptop, phone]) {
    await tab.showsMarks("xxx");
    await tab.saved();
  }

  await redis.call("FLUSHALL");
  await press(question(phone), "Start afresh");
  await press(phone.page, "Start a new save");
  await phone.saved();
  await phone.showsMarks("");
});

test("offline, a second window counts the first one's edits, and a daily under way reopens", async (t) => {
  const { network, device } = await begin(t);
  const first = await openTab(device, network.url);
  await first.go("daily");
  await press(first.main, "Start");
  await first.cross(0, 0);
  await first.select(1);
  await first.saved();
  await installed(first);
  const second = await openTab(device, network.url);
  network.cut();
  await first.offline();
  for (const column of [0, 1, 2, 3]) await first.cross(0, column);
  await shows(second.status, "Offline · 4 edits waiting");
  await second.showsMarks("xxxx");

  await second.page.reload();
  await second.go("daily");
  await second.showsMarks("x");
});

test("a guest who reloads offline gets their board, and their moves arrive", async (t) => {
  const { server, network, device } = await begin(t);
  const host = await openTab(device, server.url);
  const { hash } = new URL(await host.invitationLink());
  const guest = await openTab(await newDevice(t), network.url + hash);
  await installed(guest);
  network.cut();
  await guest.offline();
  await guest.cross(0, 0);
  await guest.page.reload();
  await guest.showsMarks("x");
  await guest.cross(0, 1);
  network.restore();
  await host.showsMarks("xx");
});
