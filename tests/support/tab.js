// A tab of the game as its user meets it: by roles, labels and what is on the screen.

import { solve } from "./server.js";
import { until, untilEqual } from "./wait.js";

const MARKS = { empty: ".", cat: "c", bomb: "c", crown: "c", cross: "x" };

/** The screens that tests open by their titles, and their addresses. */
const ADDRESSES = {
  Meowdoku: "home",
  Puzzles: "puzzles",
  "Daily puzzle": "calendar",
  "New puzzle": "new",
  "Your own puzzle": "own",
  "From a screenshot": "screenshot",
  Statistics: "stats",
  "Past solves": "solves",
  Replay: "replay",
  Invite: "invite",
  "Add a device": "add-device",
  Devices: "devices",
  Settings: "settings",
  "How to play": "how-to-play",
  Privacy: "privacy",
  "Send feedback": "feedback",
};

/** The bare address opens Home for a player with no board under way. This one never does. */
export const atBoard = (url) => (url.includes("#") ? url : `${url}#board`);

/** Opens `url` in a new tab of a device, and waits for the board. */
export async function openTab(device, url) {
  const tab = new Tab(await device.newPage());
  await tab.page.goto(atBoard(url));
  await tab.main.locator("[role=gridcell]").first().waitFor({ state: "attached" });
  return tab;
}

/** Presses the button or link with exactly this name. */
export function press(scope, name) {
  const named = (role) => scope.getByRole(role, { name, exact: true });
  return named("button").or(named("link")).click();
}

/** Waits for some text to be visible. */
export function shows(scope, text) {
  return scope.getByText(text).filter({ visible: true }).first().waitFor();
}

/** The marks, as the protocol writes them, of squares with these accessible names. */
export function marksNamed(names) {
  return names.map((name) => MARKS[name.split(", ").at(-1)]).join("");
}

/** The marks of the board inside `scope`. */
export async function marksIn(scope) {
  const names = await scope
    .getByRole("gridcell", { includeHidden: true })
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  return marksNamed(names);
}

export class Tab {
  constructor(page) {
    this.page = page;
    this.main = page.locator("main.play");
    // The board's status and name can be read while a page hides them.
    this.status = this.main.getByRole("status", { includeHidden: true });
  }

  square(row, column) {
    const name = new RegExp(`^Row ${row + 1}, column ${column + 1},`);
    return this.main.getByRole("gridcell", { name });
  }

  name = () => this.main.getByRole("heading", { level: 1, includeHidden: true }).textContent();
  marks = () => marksIn(this.main);
  cat = (row, column) => this.square(row, column).press("c");
  cross = (row, column) => this.square(row, column).press("x");
  saved = () => untilEqual(() => this.status.textContent(), "Saved");
  offline = () => shows(this.status, /^Offline/);
  showsPuzzle = (name) => untilEqual(this.name, name);
  /** A page or a dialog, by its title. */
  sheet = (name) =>
    this.page
      .getByRole("dialog", { name, exact: true })
      .or(this.page.getByRole("main", { name, exact: true }));

  /** Waits until the board starts with these marks, and is empty after them. */
  async showsMarks(marks) {
    const trimmed = (all) => all.replace(/\.+$/, "");
    await untilEqual(async () => trimmed(await this.marks()), trimmed(marks));
  }

  /** The puzzle's layout. */
  rows() {
    return this.main
      .getByRole("row", { includeHidden: true })
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((cell) => cell.dataset.letter).join("")),
      );
  }

  /** What the clock shows, in seconds. */
  async seconds() {
    const text = await this.main.locator("[role=timer]").textContent();
    return text.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  }

  /** Places whichever cats of the solution are missing, and waits for the win. */
  async solve() {
    const [rows, marks] = [await this.rows(), await this.marks()];
    for (const [row, column] of solve(rows)) {
      if (marks[row * rows.length + column] !== "c") await this.cat(row, column);
    }
    await this.main.getByRole("heading", { name: /^Solved/ }).waitFor();
  }

  async reveal() {
    await press(this.main, "Menu");
    await press(this.sheet("Menu"), "Reveal one cat (assisted)");
  }

  /** Types a screen's address, keeping the key of a spectator or guest. */
  go(address) {
    return this.page.evaluate((address) => {
      const key = location.hash.match(/(watch|invite)=[^&]+/)?.[0];
      location.hash = key ? `${key}&${address}` : address;
    }, address);
  }

  /** Opens a page by its title, and returns it. */
  async open(label) {
    await this.go(ADDRESSES[label]);
    await this.sheet(label).waitFor();
    return this.sheet(label);
  }

  /** Closes every dialog, and goes back to the board. */
  async back() {
    const sheets = this.page.getByRole("dialog");
    for (let open = await sheets.count(); open > 0; open--) {
      await press(sheets.last(), "Close");
      await until(async () => (await sheets.count()) < open, "a dialog to close");
    }
    if (await this.main.isHidden()) await this.go("board");
    await this.main.waitFor();
  }

  /** Selects one of the site's puzzles by its place in the list, and returns its name. */
  async select(index) {
    const list = await this.page.request.get(new URL("api/puzzles", this.page.url()).href);
    const { name } = (await list.json()).puzzles[index];
    const sheet = await this.open("Puzzles");
    await sheet.getByRole("button", { name }).click();
    await this.main.waitFor();
    await this.showsPuzzle(name);
    return name;
  }

  /** Opens Invite, and chooses one of its ways, and then the `option` with that label. */
  async invite(way, option) {
    const page = await this.open("Invite");
    await press(page, way);
    if (option) {
      await page.getByLabel(option).click();
      await until(() => page.getByLabel(option).isChecked(), option);
    }
    return page;
  }

  async #link(opening, label) {
    const sheet = await opening;
    const link = await sheet.getByRole("textbox", { name: label }).inputValue();
    await this.back();
    return link;
  }

  pairingLink = () => this.#link(this.open("Add a device"), "Pairing link");
  watchLink = () => this.#link(this.invite("Let them watch"), "Watch link");
  fullWatchLink = () => this.#link(this.invite("Let them watch", "Show past solves"), "Watch link");
  invitationLink = (length) => this.#link(this.invite("Play together", length), "Invitation link");

  /** Brings another device into this tab's save, through `site` if given, and returns its tab. */
  async pair(device, site) {
    const link = await this.pairingLink();
    const other = await openTab(device, site ? site + new URL(link).hash : link);
    await other.join();
    return other;
  }

  /** Agrees to join, and waits until the other save is open. */
  async join() {
    await press(this.page, "Join this save");
    await shows(this.page, "This device has joined the save.");
    await this.saved();
  }
}
