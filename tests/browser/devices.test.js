// Adding, listing and removing devices; recovering, downloading and deleting a save.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openTab, press, shows, untilEqual } from "../support/index.js";
import { usePlay } from "./play.js";

const visit = usePlay();

const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

async function begin(t, options) {
  const tab = await visit(t, options);
  await tab.cross(0, 0);
  await tab.saved();
  return { server: await visit.server(), device: tab.page.context(), tab };
}

const shownCode = ({ page }) => page.getByRole("textbox", { name: "Recovery code" }).inputValue();

async function typeCode(tab, code, screen = "Devices") {
  const sheet = await tab.open(screen);
  await sheet.getByLabel("Have a code?").fill(code);
  await press(sheet, "Continue");
  return tab.sheet("Join a save");
}

test("Add a device shows a QR code, a short code and a link to copy", async (t) => {
  const { server, tab } = await begin(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const sheet = await tab.open("Add a device");
  await sheet.getByRole("img", { name: "QR code" }).waitFor();
  await shows(sheet, /^\w{4}-\w{4}$/);
  const box = sheet.getByRole("textbox", { name: "Pairing link" });
  assert.equal(await box.isEditable(), false);
  await press(sheet, "Copy");
  await shows(sheet, "Copied.");
  assert.equal(
    await tab.page.evaluate(() => navigator.clipboard.readText()),
    await box.inputValue(),
  );
  await shows(sheet, `meowdoku serve --listen 0.0.0.0:${server.port}`);
});

test("a pairing link is spent by joining, not by opening, and works once", async (t) => {
  const { device, tab } = await begin(t);
  const sheet = await tab.open("Add a device");
  const link = await sheet.getByRole("textbox", { name: "Pairing link" }).inputValue();

  const own = await openTab(device, link);
  await shows(own.page, "This browser is already in that save.");
  const onlooker = await visit(t, { url: link });
  await shows(onlooker.page, "Join this save");

  const phone = await visit.newDevice(t, { userAgent: FIREFOX });
  const joiner = await openTab(phone, link);
  await joiner.join();
  await joiner.showsMarks("x");
  assert.equal(new URL(joiner.page.url()).hash, "");
  assert.notEqual((await phone.cookies())[0].value, (await device.cookies())[0].value);
  await shows(sheet, "Firefox on Linux has joined this save.");

  await press(onlooker.page, "Join this save");
  await shows(onlooker.page, "That code or link does not work");
  await onlooker.showsMarks("");
});

test("a code on show runs out after ten minutes, and a new one can be made", async (t) => {
  const { server, device } = await begin(t);
  await device.clock.install();
  const tab = await openTab(device, server.url);
  const sheet = await tab.open("Add a device");
  const box = sheet.getByRole("textbox", { name: "Pairing link" });
  const first = await box.inputValue();
  await device.clock.fastForward("10:01");
  await press(sheet, "Make a new code");
  assert.notEqual(await box.inputValue(), first);
});

test("a code that another tab has replaced stops counting down", async (t) => {
  const { server, device, tab } = await begin(t);
  const sheet = await tab.open("Add a device");
  await shows(sheet, "Works once");
  await (await openTab(device, server.url)).pairingLink();
  await shows(sheet, "That code has been replaced");
});

test("joining says what ends, and goes through on a second press if its answer is lost", async (t) => {
  const { tab } = await begin(t);
  const phone = await visit(t);
  await phone.pair(await visit.newDevice(t, { userAgent: FIREFOX }));
  const spectator = await visit(t, { url: await phone.watchLink() });
  const sheet = await typeCode(phone, await tab.pairingLink());
  await shows(sheet, "watch links and invitations of the save that you are leaving will stop");
  await shows(sheet, "Firefox on Linux stays in the old save.");

  const lose = async (route) => {
    const request = route.request();
    const { cookie } = await request.allHeaders();
    const headers = { cookie, "content-type": "application/json" };
    await fetch(request.url(), { method: "POST", headers, body: request.postData() });
    await route.abort();
  };
  await phone.page.context().route("**/api/join", lose, { times: 1 });
  await press(sheet, "Join this save");
  await shows(sheet, "may or may not have gone through");
  await spectator.sheet("This link has ended").waitFor();
  await phone.join();
  await phone.showsMarks("x");
});

test("a recovery code whose answer was lost is not passed off as the old one", async (t) => {
  const { server, device } = await begin(t);
  let losing = false;
  await device.routeWebSocket("**/ws", (socket) => {
    socket.connectToServer().onMessage((text) => {
      if (!losing || !text.includes('"type":"recovery"')) return socket.send(text);
      losing = false;
      socket.close();
    });
  });
  const tab = await openTab(device, server.url);
  const sheet = await tab.open("Devices");
  losing = true;
  await press(sheet, "Make a recovery code");
  await shows(sheet, "The connection was lost before the new code arrived");
  await tab.page.reload();
  await shows(sheet, "never reached this device");
  await press(sheet, "Replace the code");
  await press(tab.page, "Replace it");
  await press(tab.sheet("Keep this code safe"), "Done");
  await shows(sheet, "This save has a recovery code.");
});

test("a device that types the short code brings its progress, and is told first what stays behind", async (t) => {
  const { server, tab } = await begin(t);
  const contested = await tab.name();
  const phone = await visit.newDevice(t);
  const other = await openTab(phone, server.url);
  await other.cross(0, 4);
  const solved = await other.select(1);
  await other.solve();
  await other.select(3);
  await other.cross(0, 2);
  await other.saved();
  const sibling = await openTab(phone, server.url);

  const code = await (await tab.open("Add a device")).getByText(/^\w{4}-\w{4}$/).textContent();
  const sheet = await typeCode(other, "AAAA-AAAA", "Add a device");
  await shows(sheet, "That code does not work");
  assert.equal(await sheet.getByLabel("Have a code?").inputValue(), "AAAA-AAAA");
  await sheet.getByLabel("Have a code?").fill(` ${code.toLowerCase()} `);
  await press(sheet, "Continue");
  await shows(sheet, "Coming along from this browser: 1 solve and 1 board.");
  await shows(sheet, `Your marks on ${contested} will not carry over`);
  await other.join();

  for (const each of [other, sibling]) {
    await each.showsPuzzle(contested);
    await each.showsMarks("x");
    await untilEqual(() => each.page.getByRole("dialog").count(), 0);
  }
  await tab.back();
  await tab.select(3);
  await tab.showsMarks("..x");
  await shows((await tab.open("Puzzles")).getByRole("button", { name: solved }), "Solved in");
});

test("a removed device is disconnected, and can start a save of its own", async (t) => {
  const { tab } = await begin(t);
  const other = await tab.pair(await visit.newDevice(t, { userAgent: FIREFOX }));
  const sheet = await tab.open("Devices");
  const devices = sheet.getByRole("listitem");
  await untilEqual(() => devices.count(), 2);
  await shows(devices.first(), "This device");

  await press(sheet, "Remove Firefox on Linux");
  await press(tab.page, "Remove device");
  await untilEqual(() => devices.count(), 1);
  await press(other.sheet("This device was removed"), "Start a new save");
  await other.saved();
  await other.showsMarks("");
  await other.cross(0, 1);
  await other.saved();
  await tab.showsMarks("x");
});

test("a device that was removed comes back with a new pairing link", async (t) => {
  const { tab } = await begin(t);
  const phone = await visit.newDevice(t, { userAgent: FIREFOX });
  let other = await tab.pair(phone);
  // Closed first, the browser starts from its cached board; told first, it starts from nothing.
  for (const told of [false, true]) {
    if (!told) await other.page.close();
    await press(await tab.open("Devices"), "Remove Firefox on Linux");
    await press(tab.page, "Remove device");
    if (told) await other.sheet("This device was removed").waitFor();
    await untilEqual(() => tab.sheet("Devices").getByRole("listitem").count(), 1);
    await other.page.close();
    await tab.back();
    other = await tab.pair(phone);
    await other.showsMarks("x");
  }
});

test("a recovery code gets the save back after cookies are cleared, until it is turned off", async (t) => {
  const { server, device, tab } = await begin(t);
  await press(await tab.open("Devices"), "Make a recovery code");
  const code = await shownCode(tab);
  await tab.page.mouse.click(2, 2);
  await press(tab.sheet("Keep this code safe"), "Done");
  await shows(tab.page, "This save has a recovery code.");
  await tab.page.close();
  await device.clearCookies();

  const again = await openTab(device, server.url);
  await again.saved();
  await again.showsMarks("");
  await typeCode(again, code);
  await again.join();
  await again.showsMarks("x");

  const sheet = await again.open("Devices");
  await press(sheet, "Turn off");
  await press(again.page, "Turn it off");
  await shows(sheet, "Make a recovery code");
  const late = await visit(t);
  await shows(await typeCode(late, code), "That recovery code does not work");
});

test("removing a device offers a new recovery code, after which it cannot return with the old", async (t) => {
  const { tab } = await begin(t);
  const lost = await tab.pair(await visit.newDevice(t, { userAgent: FIREFOX }));
  await press(await lost.open("Devices"), "Make a recovery code");
  const old = await shownCode(lost);
  await press(lost.page, "Done");

  const sheet = await tab.open("Devices");
  await shows(sheet, "This save has a recovery code.");
  await press(sheet, "Remove Firefox on Linux");
  await press(tab.page, "Remove device");
  await press(tab.sheet("Replace the recovery code?"), "Replace it");
  assert.notEqual(await shownCode(tab), old);

  await press(lost.sheet("This device was removed"), "Start a new save");
  await lost.saved();
  await shows(await typeCode(lost, old), "That recovery code does not work");
});

test("the download holds the save and none of its secrets", async (t) => {
  const { device, tab } = await begin(t);
  const sheet = await tab.open("Devices");
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    press(sheet, "Download save"),
  ]);
  assert.equal(download.suggestedFilename(), "meowdoku-save.json");
  const text = await readFile(await download.path(), "utf8");
  assert.equal(JSON.parse(text).history.boards[0].board.marks, "x".padEnd(25, "."));
  assert.ok(!text.includes((await device.cookies())[0].value.split(".")[1]));
});

test("deleting asks first, then ends the save on every device and for spectators", async (t) => {
  const { tab } = await begin(t);
  const other = await tab.pair(await visit.newDevice(t));
  const spectator = await visit(t, { url: await tab.watchLink() });
  const sheet = await tab.open("Devices");
  await press(sheet, "Delete save");
  await press(tab.page, "Cancel");
  await other.cross(0, 1);
  await tab.showsMarks("xx");

  await press(sheet, "Delete save");
  await press(tab.page, "Delete for good");
  await press(spectator.page, "Play your own game");
  await spectator.saved();
  await other.page.reload();
  for (const each of [tab, other]) {
    await press(each.sheet("This save was deleted"), "Start a new save");
    await each.saved();
    await each.showsMarks("");
  }
});
