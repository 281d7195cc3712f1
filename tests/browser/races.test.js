// Races as friends meet them: from Race friends to the podium, on phones, a laptop and a projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  press,
  shows,
  solve,
  startProxy,
  startRedis,
  startServer,
  Tab,
  until,
  untilEqual,
  useBrowser,
} from "../support/index.js";
import { PHONE } from "./play.js";

const newDevice = useBrowser();
const SIZE = 5;

/** Text without the marks that keep a name's direction to itself. */
const plain = (text) =>
  text
    .replace(/[\u2068\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim();
const items = async (page, list) =>
  (await page.getByRole("list", { name: list }).getByRole("listitem").allTextContents()).map(plain);

/** A member's tab, which keeps what its screen reader is told of races. */
class Racer extends Tab {
  static async open(t, url, options) {
    const device = await newDevice(t, { reducedMotion: "reduce", ...options });
    await device.addInitScript(() => {
      window.heard = [];
      new MutationObserver((records) => {
        for (const { target, addedNodes } of records) {
          if (!target.matches?.(".race-log, .race-dial")) continue;
          window.heard.push(...[...addedNodes].map((node) => node.textContent));
        }
      }).observe(document, { childList: true, subtree: true });
    });
    const racer = new Racer(await device.newPage());
    await racer.page.goto(url);
    return racer;
  }

  /** Presses Race friends, and returns the fragment of the Group link. */
  async callRace(name) {
    await press(this.page, "Race friends");
    await this.page.getByLabel("Your name").fill(name);
    await this.page.getByRole("radio", { name: `${SIZE}×${SIZE}` }).check();
    await press(this.page, "Open the lobby");
    return this.link("Group link");
  }

  async link(name) {
    const url = new URL(await this.page.getByRole("textbox", { name }).inputValue());
    return url.pathname.slice(1) + url.hash;
  }

  async joinAs(name) {
    await this.page.getByLabel("Your name").fill(name);
    await press(this.page, "Join this group");
    await shows(this.page, /Waiting for .* to press Go/);
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  racing = () => this.button("Give up").waitFor();
  heard = async () => (await this.page.evaluate(() => window.heard)).map(plain);
  lanes = () => items(this.page, "Racers' progress");

  /** Places the first `count` cats of the solution. */
  async place(count = SIZE) {
    const [rows, marks] = [await this.rows(), await this.marks()];
    for (const [row, column] of solve(rows).slice(0, count)) {
      if (marks[row * SIZE + column] !== "c") await this.cat(row, column);
    }
  }

  async finish(verdict) {
    await this.place();
    await this.main.getByRole("heading", { name: verdict }).waitFor();
  }

  async giveUp() {
    await press(this.main, "Give up");
    await press(this.sheet("Give up this race?"), "Give up");
  }
}

const all = (things, work) => Promise.all(things.map(work));

const showsLane = (racer, lane) =>
  until(async () => (await racer.lanes()).includes(lane), `the lane "${lane}"`);

const showsBoard = (page, name, cats) =>
  page.getByRole("img", { name: new RegExp(`^The board of .${name}.: ${cats} of`) }).waitFor();

async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target)}`),
    [],
  );
}

/** Checks that every board is in sight, whatever fraction of a pixel the window's width leaves. */
async function showsEveryBoard(projector) {
  const inSight = (tiles) =>
    tiles.every((tile) => {
      const { top, bottom } = tile.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  const sizes = Array.from({ length: 8 }, (_, more) => ({ width: 1300 + more, height: 560 }));
  for (const size of sizes) {
    await projector.setViewportSize(size);
    await projector.evaluate(async () => {
      for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    });
    const tiles = projector.locator(".race-tile");
    await until(() => tiles.evaluateAll(inSight), `every board at ${size.width} px`);
  }
}

/** Checks that every page has the same results, times included, and returns them without the times. */
async function agreed(pages, list) {
  await all(pages, (page) => page.getByRole("list", { name: list }).waitFor());
  const rows = await items(pages[0], list);
  await all(pages, (page) => untilEqual(() => items(page, list), rows));
  return rows.map((row) => row.replace(/ \d+:\d\d/, ""));
}

test("four friends race three rounds over two nodes, through a change of device and a crash", async (t) => {
  const { url: redisUrl } = await startRedis(t);
  const [near, far] = await all([0, 1], () => startServer(t, { redisUrl }));
  // It stands for a load balancer, which sends the far node's browsers elsewhere when that dies.
  const balancer = await startProxy(t, far.port);

  const laptop = await Racer.open(t, `${near.url}#home`);
  const link = await laptop.callRace("Ann");
  const friends = [];
  for (const [name, site] of [
    ["Bo", balancer],
    ["Çem", near],
    ["דנה", balancer],
  ]) {
    friends.push(await Racer.open(t, site.url + link, PHONE));
    await friends.at(-1).joinAs(name);
  }
  const [bo, cem, dana] = friends;
  await shows(laptop.page, "4 racers in the lobby");
  await laptop.page.getByText("Show races on a big screen").click();
  const projector = await (await newDevice(t, { reducedMotion: "reduce" })).newPage();
  await projector.goto(`${balancer.url}${await laptop.link("Watch link")}&cues=letters`);
  await shows(projector, "4 racers in the lobby");

  // Round 1: racers see counts, and a finisher and the projector see boards.
  await press(laptop.page, "Go");
  await all([laptop, ...friends], (racer) => racer.racing());
  const first = await laptop.rows();
  for (const racer of friends) assert.deepEqual(await racer.rows(), first);
  for (const name of ["Explain a step", "Pause", "Play with hearts"]) {
    assert.equal(await bo.button(name).count(), 0, name);
  }
  await cem.place(2);
  await showsLane(bo, "Çem 22 of 5 cats");
  await bo.finish("You won!");
  await press(bo.page, "Watch the race");
  await cem.place(3);
  await all([bo.page, projector], (page) => showsBoard(page, "Çem", 3));
  assert.equal(await projector.getByRole("img", { name: /^The board of/ }).count(), 4);
  assert.equal(await bo.page.locator(".race-tile", { hasText: "Çem" }).locator(".cat").count(), 3);
  await showsEveryBoard(projector);
  assert.equal(await projector.locator('.race-tile [data-cues="letters"]').count(), 4);
  await laptop.finish("You came 2nd");
  await cem.finish("You came 3rd");
  const heard = await until(async () => {
    const words = await dana.heard();
    return words.at(-1).startsWith("Çem") && words;
  });
  assert.deepEqual(
    heard.filter((words) => !/^(\d|Go!)$/.test(words)).map((words) => words.split(", in")[0]),
    ["Go! The race is on.", "Bo came 1st", "Ann came 2nd", "Çem came 3rd"],
  );
  await dana.giveUp();
  await all([laptop, cem], ({ page }) => press(page, "See the podium"));
  const pagesOf = (ann) => [ann.page, ...friends.map(({ page }) => page), projector];
  assert.deepEqual(await agreed(pagesOf(laptop), "Round 1"), [
    "1 Bo +5",
    "2 Ann +4",
    "3 Çem +3",
    "דנה Gave up +0",
  ]);

  // Round 2: Ann begins on the laptop and finishes on her phone.
  const phone = await Racer.open(t, balancer.url, PHONE);
  await phone.page.goto(balancer.url + new URL(await laptop.pairingLink()).hash);
  await phone.join();
  await phone.page.goto("about:blank");
  await press(laptop.page, "See the podium");
  await press(laptop.page, "Next round");
  await press(laptop.page, "Go");
  await all([laptop, ...friends], (racer) => racer.racing());
  assert.notDeepEqual(await laptop.rows(), first);
  await laptop.place(2);
  await laptop.saved();
  await phone.page.goto(balancer.url);
  await phone.racing();
  await phone.showsMarks(await laptop.marks());
  await laptop.page.close();
  await phone.finish("You won!");
  await dana.finish("You came 2nd");
  await bo.finish("You came 3rd");
  await cem.finish("You came 4th");
  await all([phone, ...friends], ({ page }) => press(page, "See the podium"));
  await agreed(pagesOf(phone), "Round 2");

  // Round 3: the node of three racers and the projector dies, and Bo solves while it is gone.
  await press(phone.page, "Next round");
  await press(phone.page, "Go");
  await all([phone, ...friends], (racer) => racer.racing());
  await far.kill();
  await bo.offline();
  await shows(projector, "Reconnecting");
  await bo.finish("Solved, but not finished");
  await cem.finish("You won!");
  balancer.targetPort = near.port;
  await bo.main.getByRole("heading", { name: "You came 2nd" }).waitFor();
  await dana.finish("You came 3rd");
  await phone.finish("You came 4th");
  await all([phone, ...friends], ({ page }) => press(page, "See the podium"));
  assert.deepEqual(await agreed(pagesOf(phone), "Round 3"), [
    "1 Çem +5",
    "2 Bo +4",
    "3 דנה +3",
    "4 Ann +2",
  ]);
  assert.deepEqual(await agreed(pagesOf(phone), "Score after 3 rounds"), [
    "1 Bo 12 points",
    "2 Ann 11 points",
    "3 Çem 10 points",
    "4 דנה 7 points",
  ]);
});

test("a call reaches a member at their board, a wanderer is left alone, and a deserted race is ended", async (t) => {
  const server = await startServer(t);
  const ann = await Racer.open(t, `${server.url}#home`);
  const link = await ann.callRace("Ann");
  const bo = await Racer.open(t, server.url + link, PHONE);
  await bo.joinAs("Bo");
  await press(ann.page, "Call it off");
  await shows(bo.page, "No race is on");
  await bo.back();
  const ownPuzzle = await bo.name();

  // Next time, Race friends offers the same group.
  await ann.go("race-friends");
  await ann.page.getByRole("heading", { name: "Ann's races" }).waitFor();
  await press(ann.page, "Start a race");
  await press(ann.page, "Open the lobby");
  const call = bo.page.getByRole("complementary", { name: "Race" });
  await call.waitFor();
  await audit(bo.page);
  for (const name of ["Home", "Menu", "Explain a step"])
    await bo.button(name).click({ trial: true });
  await press(call, "Join race");
  await shows(ann.page, "2 racers in the lobby");
  await audit(ann.page);
  const address = new URL(ann.page.url()).hash.slice(1);
  await press(ann.page, "Go");
  await all([ann, bo], (racer) => racer.racing());
  const heard = await bo.heard();
  assert.ok(heard.includes("Ann is calling a race in Ann's races."), String(heard));
  assert.match(heard.join(" "), /races\. (\d )+(Go! )?Go! The race is on\./);
  await bo.place(1);
  await bo.page.reload();
  await bo.racing();
  await showsLane(ann, "Bo 11 of 5 cats");
  await audit(bo.page);

  // Bo's other device has never seen the race's board, and still leaves it unselected.
  await bo.select(0);
  await bo.saved();
  const storageState = { cookies: await bo.page.context().cookies(), origins: [] };
  const other = await Racer.open(t, `${server.url}#board`, { storageState });
  await other.button("Back to the race").waitFor();
  await other.cross(0, 0);
  await bo.showsMarks("x");
  await other.saved();
  assert.deepEqual([await other.name(), await bo.name()], [ownPuzzle, ownPuzzle]);
  await press(other.page, "Back to the race");
  await bo.racing();

  await ann.finish("You won!");
  await press(ann.page, "Watch the race");
  await showsBoard(ann.page, "Bo", 1);
  await audit(ann.page);
  await ann.page.close();
  await other.go(address);
  await press(other.page, "Take over");
  await press(other.page, "End the race");
  await press(other.sheet("End the race for everyone?"), "End the race");
  assert.deepEqual(await agreed([other.page], "Round 1"), ["1 Ann +5", "Bo Did not finish +0"]);
  await audit(other.page);

  await shows(bo.main, "You are no longer racing");
  await bo.button("Explain a step").waitFor();
  await bo.solve();
  await shows(bo.main, "not ranked");
  await shows(await bo.open("Past solves"), /^Race, (\d+ \w+|\w+ \d+)$/);
});

test("a latecomer waits for the next round, which a lost answer does not hold up", async (t) => {
  const server = await startServer(t);
  const network = await startProxy(t, server.port);
  const ann = await Racer.open(t, `${network.url}#home`);
  const link = await ann.callRace("Ann");
  await press(ann.page, "Go");
  await ann.racing();
  const bo = await Racer.open(t, server.url + link, PHONE);
  await bo.page.getByLabel("Your name").fill("Bo");
  await press(bo.page, "Join this group");
  await shows(bo.page, "You can join the next one.");
  await ann.finish("You won!");
  await press(ann.page, "See the podium");
  await ann.button("Next round").waitFor();

  network.deafen();
  await press(ann.page, "Next round");
  await bo.button("Join race").waitFor();
  network.cut();
  const failure = ann.page.getByText("The connection was lost before the answer came.");
  await failure.waitFor();
  network.restore();
  await ann.button("Go").waitFor();
  await failure.waitFor({ state: "hidden" });

  // The link leads a member to the lobby, and seats nobody unasked.
  await bo.page.goto(server.url + link);
  await press(bo.page, "Join race");
  await untilEqual(() => items(bo.page, "Score after 1 round"), ["1 Ann 5 points", "Bo 0 points"]);
});

test("the time limit comes into sight, and a solve that arrives after it has no place", async (t) => {
  const server = await startServer(t);
  const network = await startProxy(t, server.port);
  const ann = await Racer.open(t, `${network.url}#home`);
  // The page leaves the limit to the server, whose own is minutes long.
  await ann.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      send.call(this, text.replace('"start-race"', '"start-race","limit":10000'));
    };
  });
  await ann.callRace("Ann");
  await press(ann.page, "Go");
  await shows(ann.main, /^0:\d\d left$/);
  network.cut();
  await ann.finish("Solved, but not finished");
  await shows(ann.main, "Time ran out before your solve reached the server.");
  network.restore();
  await press(ann.page, "See the podium");
  await shows(ann.page, "Nobody finished");
});

test("a second group for races has a name of its own, and its lobby says when it is deleted", async (t) => {
  const server = await startServer(t);
  const ann = await Racer.open(t, `${server.url}#home`);
  await ann.callRace("Ann");
  await ann.go("race-friends");
  await press(ann.page, "Race other people");
  await press(ann.page, "Open the lobby");
  await shows(ann.page, "Ann's races 2");

  const other = await ann.page.context().newPage();
  await other.goto(ann.page.url().replace("#race=", "#members="));
  await press(other, "Delete group");
  await press(other.getByRole("dialog"), "Delete group");
  await shows(ann.page, /The group .Ann's races 2. no longer exists/);
});

test("the end of a page can be scrolled clear of a call", async (t) => {
  const server = await startServer(t);
  const ann = await Racer.open(t, `${server.url}#home`, PHONE);
  await ann.callRace("Ann");
  await ann.go(`members=${ann.page.url().split("race=")[1]}`);
  await ann.button("To the lobby").waitFor();
  await ann.page.getByRole("textbox", { name: "Group link" }).waitFor();
  await ann.page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  const last = await ann.button("Delete group").boundingBox();
  const call = await ann.page.getByRole("complementary", { name: "Race" }).boundingBox();
  assert.ok(last.y + last.height <= call.y);
});
