// Groups as their members meet them: a morning at the daily table, and a group's comings and goings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { marksIn, press, shows, startProxy, Tab, until, untilEqual } from "../support/index.js";
import { PHONE, usePlay } from "./play.js";

const visit = usePlay();

/** Opens an address on a new device. */
async function arrive(t, url, { time, ...options } = {}) {
  const device = await visit.newDevice(t, { reducedMotion: "reduce", ...options });
  if (time) await device.clock.install({ time });
  const tab = new Tab(await device.newPage());
  await tab.page.goto(url);
  return Object.assign(tab, { group: tab.sheet("Group") });
}

const type = (tab, label, text) => tab.page.getByLabel(label, { exact: true }).fill(text);
const linkOn = (tab) => tab.page.getByRole("textbox", { name: "Group link" }).inputValue();

async function found(t, name, options) {
  const tab = await arrive(t, `${(await visit.server()).url}#home`, options);
  await press(tab.page, "New group");
  await type(tab, "Group name", "The <b>Okafors</b>");
  await type(tab, "Your name", name);
  await press(tab.page, "Make the group");
  return [tab, await linkOn(tab)];
}

async function join(t, link, name, options) {
  const tab = await arrive(t, link, options);
  await shows(tab.page, "The <b>Okafors</b>");
  await type(tab, "Your name", name);
  await press(tab.page, "Join this group");
  await tab.group.waitFor();
  return tab;
}

/** Waits until a list's rows read like this, with every time as `m:ss`. */
function lists(scope, label, rows) {
  const items = scope.getByRole("list", { name: label }).getByRole("listitem");
  const tidy = (text) =>
    text
      .replace(/\d+:\d\d/, "m:ss")
      .replace(/\s+/g, " ")
      .trim();
  return untilEqual(async () => (await items.allInnerTexts()).map(tidy), rows);
}
const seats = (tab, ...rows) => lists(tab.page, "The day's table", rows);

async function begin(tab) {
  await press(tab.group, "Play today's puzzle");
  await press(tab.main, "Start");
}

async function agree(tab, action) {
  await press(tab.page.getByRole("dialog").filter({ hasText: "Cancel" }), action);
}

test("the table fills in live across time zones, and a solver watches and replays the others", async (t) => {
  // At 20:00 UTC it is one day in London and Los Angeles, and the next in Tokyo. The server keeps its
  // own time, by which both days must be under way somewhere: so the first turns at 11:00 UTC.
  const day = new Date(Date.now() - 11 * 3_600_000).toISOString().slice(0, 10);
  const time = new Date(`${day}T20:00Z`);
  const at = (timezoneId) => ({ time, timezoneId, ...PHONE });
  const [ada, link] = await found(t, "Ada", at("Europe/London"));
  const ben = await join(t, link, "Ben", at("America/Los_Angeles"));
  const yui = await join(t, link, "結衣", at("Asia/Tokyo"));
  await seats(ada, "Ada You Not begun", "Ben Not begun", "結衣 Not begun");

  await begin(ben);
  await ben.cross(0, 0);
  await seats(ada, "Ben Playing now", "Ada You Not begun", "結衣 Not begun");
  assert.equal(await ada.page.getByRole("link", { name: /^Watch/ }).count(), 0);

  await begin(ada);
  await ada.solve();
  await press(ada.main, "Group table");
  await ada.page.getByRole("link", { name: /^Watch .Ben/ }).click();
  const watched = ada.sheet("Watching");
  await ben.cross(0, 1);
  await until(async () => (await marksIn(watched)).startsWith("xx."), "Ben's crosses");
  await ben.reveal();
  await until(async () => (await ben.marks()).includes("c"));
  await ben.solve();
  await press(watched, "Replay it beside yours");

  const boards = ada.sheet("Side by side").getByRole("figure");
  const both = async () => [await marksIn(boards.first()), await marksIn(boards.last())];
  const empty = (await ada.marks()).replace(/./g, ".");
  await untilEqual(both, [empty, empty]);
  await ada.page.getByRole("slider").press("End");
  await untilEqual(both, [await ben.marks(), await ada.marks()]);

  // Tokyo's solve belongs to the next day's table, and the others' to its yesterday.
  await begin(yui);
  await yui.solve();
  await press(yui.main, "Group table");
  await seats(yui, "1 結衣 You m:ss", "Ada Not begun", "Ben Not begun");
  await press(yui.group, "Previous day");
  await yui.page.reload();
  await seats(yui, "1 Ada m:ss", "Ben m:ss Assisted", "結衣 You Not begun");
  await press(ben.main, "Group table");
  await seats(ben, "1 Ada m:ss", "Ben You m:ss Assisted", "結衣 Not begun");
  const home = await ben.open("Meowdoku");
  await shows(home, "2 of 3 have solved it.");

  // Midnight turns the table that is on show.
  await press(home, "The <b>Okafors</b>");
  await ben.page.clock.setSystemTime(time.getTime() + 13 * 3_600_000);
  await seats(ben, "1 結衣 m:ss", "Ada Not begun", "Ben You Not begun");
});

test("members are renamed, removed and handed the group, and each page says what became of it", async (t) => {
  const [ada, link] = await found(t, "Ada");
  const ben = await join(t, link, "Ben");
  const twin = await join(t, link, "Cy");
  await twin.page.goto(link);
  await twin.group.waitFor();
  const settings = await twin.open("Settings");
  await type(twin, "Your name", "B\u0435n");
  await press(settings, "Save");
  await press(ada.group, "Members and links");
  await lists(ada.page, "Members", ["Ada You Maker", "Ben #2", "B\u0435n #3"]);

  await ada.page.getByRole("button", { name: /^Options for .*#3/ }).click();
  await press(ada.page, "Remove from group");
  await agree(ada, "Remove from group");
  await shows(twin.page, /You are no longer in .The <b>Okafors/);
  await until(async () => (await linkOn(ada)) !== link, "a new link");
  await twin.page.goto(link);
  await shows(twin.page, "This Group link does not work.");
  await twin.page.goto(await linkOn(ada));
  await press(twin.page, "Join this group");
  await seats(twin, "Ada Not begun", "Ben #2 Not begun", "B\u0435n #3 You Not begun");

  await type(ada, "Group name", "Cousins");
  await ada.page.keyboard.press("Enter");
  await ben.page.getByRole("heading", { name: "Cousins" }).waitFor();
  await ada.page.getByRole("button", { name: /^Options for .*#2/ }).click();
  await press(ada.page, "Hand the group over");
  await agree(ada, "Hand the group over");
  await ada.page.getByRole("button", { name: "Delete group" }).waitFor({ state: "hidden" });
  await press(ada.page, "Leave group");
  await agree(ada, "Leave group");
  await ada.sheet("Meowdoku").waitFor();

  await press(ben.group, "Members and links");
  await press(ben.page, "Delete group");
  await agree(ben, "Delete group");
  await shows(twin.group, /The group .Cousins. no longer exists/);
});

test("offline at midnight, today's table becomes yesterday's", async (t) => {
  const [, link] = await found(t, "Ada");
  const network = await startProxy(t, (await visit.server()).port);
  const time = new Date();
  const options = { time, timezoneId: "UTC" };
  const ben = await join(t, network.url + new URL(link).hash, "Ben", options);
  await ben.group.getByRole("heading", { name: "Today" }).waitFor();
  network.cut();
  await shows(ben.group, "this may be out of date");
  await ben.page.clock.setSystemTime(time.getTime() + 24 * 3_600_000);
  await ben.group.getByRole("heading", { name: "Yesterday" }).waitFor();
});

test("offline, the table says that it is old, and a daily solved meanwhile still arrives", async (t) => {
  const [ada, link] = await found(t, "Ada");
  const network = await startProxy(t, (await visit.server()).port);
  const ben = await join(t, network.url + new URL(link).hash, "Ben");
  await begin(ben);
  await ben.saved();
  const home = await ben.open("Meowdoku");
  await shows(home, "Continue today's puzzle");
  assert.equal(await home.getByRole("button", { name: /^Continue/ }).count(), 1);
  await ben.back();

  network.cut();
  await ben.offline();
  await ben.solve();
  await press(ben.main, "Group table");
  await shows(ben.group, "this may be out of date");
  await shows(ben.group, "Your solve is on its way");
  network.restore();
  await seats(ada, "1 Ben m:ss", "Ada You Not begun");
  await seats(ben, "1 Ben You m:ss", "Ada Not begun");
  await ben.group.getByText("this may be out of date").waitFor({ state: "hidden" });
});

test("a member's board that is opened offline says so, and comes with the connection", async (t) => {
  const [ada, link] = await found(t, "Ada");
  const network = await startProxy(t, (await visit.server()).port);
  const ben = await join(t, network.url + new URL(link).hash, "Ben");
  await begin(ben);
  await ben.solve();
  await begin(ada);
  await ada.cross(0, 0);
  await press(ben.main, "Group table");
  await ben.page.getByRole("link", { name: /^Watch .Ada/ }).click();
  const watched = ben.sheet("Watching");
  const showsCross = () => until(async () => (await marksIn(watched)).startsWith("x."), "a cross");
  await showsCross();
  await ben.page.goBack();
  network.cut();
  await shows(ben.group, "this may be out of date");
  await ben.page.goForward();
  await shows(watched, "That needs a connection.");
  network.restore();
  await showsCross();
});
