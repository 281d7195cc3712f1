// The play screen as a player meets it: by accessible names, with a real mouse, fingers and keys.

import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  atBoard,
  solve,
  startServer,
  Tab,
  until,
  untilEqual,
  useBrowser,
} from "../support/index.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const SIZES = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 1280, height: 800 },
  { width: 768, height: 1024 },
  { width: 390, height: 380 },
];

/** A puzzle without a coach. Its answer is columns 1, 3, 0, 2, 4, counted from 0. */
export const PLAIN = ["AABBB", "CAABB", "CCBBB", "CDDEE", "CCEEE"];

/** A puzzle of the largest size: 25 one-square regions and the rest. */
export const HUGE = Array.from({ length: 26 }, (_, row) => {
  const squares = Array(26).fill("A");
  if (row > 0) squares[(2 * row + 1) % 27] = String.fromCharCode(65 + row);
  return squares.join("");
});

/**
 * Call once at the top of a test file, whose tests then share a browser and a server. Returns
 * `visit(t, options)`, which opens the game on a new device: on the puzzle `rows`, with `prefs` set,
 * with its time `stopped`, and with any other options of a Playwright context.
 */
export function usePlay() {
  const newDevice = useBrowser();
  let starting;
  after(async () => (await starting)?.kill());
  const server = () => (starting ??= startServer(null));
  const visit = async (t, { url, rows, prefs, stopped, ...options } = {}) => {
    url ??= (await server()).url;
    const localStorage = [{ name: "meowdoku.prefs.1", value: JSON.stringify(prefs) }];
    const storageState = prefs && { origins: [{ origin: new URL(url).origin, localStorage }] };
    const device = await newDevice(t, { reducedMotion: "reduce", storageState, ...options });
    if (stopped) await stopTime(device);
    return Play.open(device, url, rows);
  };
  return Object.assign(visit, { server, newDevice });
}

/**
 * Stops the timers of a device's pages from their next load, so that two taps are quick however
 * busy the machine is. Time then passes only through `clock.runFor`.
 */
export async function stopTime({ clock }) {
  const now = Date.now();
  await clock.install({ time: now - 600_000 });
  await clock.pauseAt(now);
}

/** A tab, with what the tests of the play screen need besides. */
export class Play extends Tab {
  /** Opens a tab, on the puzzle with these `rows` if there are any, and waits for its board. */
  static async open(device, url, rows) {
    const play = new Play(await device.newPage());
    await play.page.goto(atBoard(url));
    await play.settled();
    if (rows) await play.openPuzzle(rows);
    return play;
  }

  constructor(page) {
    super(page);
    this.grid = this.main.getByRole("grid");
    this.guide = page.getByRole("region", { name: "Guide" });
  }

  /** Follows a puzzle's link. */
  async openPuzzle(rows) {
    await this.page.goto(new URL(`#puzzle=${rows.join("-")}`, this.page.url()).href);
    await untilEqual(() => this.rows(), rows);
    await until(() => !this.page.url().includes("#"), "the link's screen to close");
    await this.settled();
  }

  anotherTab() {
    return Play.open(this.page.context(), new URL(".", this.page.url()).href);
  }

  button(name) {
    return this.main.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  /** Picks a radio button or turns on a switch in Settings. */
  async choose(label) {
    await (await this.open("Settings")).getByText(label, { exact: true }).click();
    await this.back();
  }

  async reset() {
    await this.press("Reset");
    await this.page.getByRole("button", { name: "Reset puzzle" }).click();
  }

  /** Takes both bites of a hint. */
  async explain() {
    await this.page.keyboard.press("h");
    await this.button("Show why").waitFor();
    await this.settled();
    await this.page.keyboard.press("h");
    await this.button("Apply this step").waitFor();
  }

  /** Two taps, a moment apart, where something is now. */
  async doubleTap(locator) {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    const cdp = await this.page.context().newCDPSession(this.page);
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    const tap = () => [
      cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints }),
      cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
    ];
    // The second does not wait for the first to be handled, so a busy machine cannot part them.
    await Promise.all([...tap(), ...(await sleep(120).then(tap))]);
  }

  /** Waits until the store has everything. */
  settled() {
    return until(async () => /^(Saved|Live)$/.test(await this.status.textContent()), "Saved");
  }

  cell([row, column]) {
    return this.square(row, column);
  }

  /** An attribute of every square, row by row. */
  read(attribute) {
    return this.grid.evaluate(
      (grid, name) =>
        [...grid.querySelectorAll("[role=row]")].map((row) =>
          [...row.children].map((cell) => cell.getAttribute(name) ?? ""),
        ),
      attribute,
    );
  }

  /** The marks row by row, such as "c.x.. ..... ..... ..... .....". */
  async drawing() {
    const marks = await this.marks();
    return marks.match(new RegExp(`.{${Math.sqrt(marks.length)}}`, "g")).join(" ");
  }

  shows(marks) {
    return untilEqual(() => this.drawing(), marks);
  }

  /** The squares whose description, as a screen reader hears it, includes these words. */
  async described(words) {
    const rows = await this.read("aria-description");
    return rows.flatMap((texts, row) =>
      texts.flatMap((text, column) => (text.includes(words) ? [[row, column]] : [])),
    );
  }

  async says(pattern) {
    let text;
    const matches = async () => {
      text = await this.guide.innerText();
      return pattern.test(text);
    };
    await until(matches, () => `${pattern} in ${JSON.stringify(text)}`);
  }

  notice(pattern) {
    return this.page.getByRole("alert").filter({ hasText: pattern }).waitFor();
  }

  /** Starts listening, and returns a function that gives what has been announced since. */
  async listen() {
    const heard = await this.page.getByRole("log").evaluateHandle((log) => {
      const texts = [];
      new MutationObserver((records) => {
        for (const { addedNodes } of records)
          texts.push(...[...addedNodes].map((node) => node.textContent));
      }).observe(log, { childList: true });
      return texts;
    });
    return () => heard.jsonValue();
  }

  /** The middle of a square. Fractions of a row or column move away from it. */
  async point([row, column]) {
    const { x, y, width } = await this.grid.boundingBox();
    const side = width / (await this.grid.getByRole("row").count());
    return { x: x + (column + 0.5) * side, y: y + (row + 0.5) * side };
  }

  async key(square, key) {
    await this.cell(square).focus();
    await this.page.keyboard.press(key);
  }

  async cats(...squares) {
    for (const square of squares) await this.key(square, "c");
  }

  async solution() {
    return solve(await this.rows());
  }

  /** The same three moves for a mouse or, through the DevTools protocol, for a finger. */
  async pointer(kind) {
    const { mouse } = this.page;
    const cdp = kind === "touch" && (await this.page.context().newCDPSession(this.page));
    const touch = async (type, ...squares) => {
      const touchPoints = [];
      for (const [id, square] of squares.entries())
        touchPoints.push({ id, ...(await this.point(square)) });
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    const hover = async (square) => {
      const { x, y } = await this.point(square);
      await mouse.move(x, y);
    };
    const pointer = {
      touch,
      down: (square) =>
        cdp ? touch("touchStart", square) : hover(square).then(() => mouse.down()),
      move: (square) => (cdp ? touch("touchMove", square) : hover(square)),
      up: () => (cdp ? touch("touchEnd") : mouse.up()),
      /** A tap, or with more squares a drag that jumps from each to the next. */
      async stroke(first, ...rest) {
        await pointer.down(first);
        for (const square of rest) await pointer.move(square);
        await pointer.up();
      },
    };
    return pointer;
  }
}
