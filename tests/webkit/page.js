// The game in a browser of any make, through the few things that every driver can do.

import { isDeepStrictEqual } from "node:util";
import { marksNamed, until, untilEqual } from "../support/index.js";

export class Page {
  /** Opens `url`, and waits for the server's board. */
  static async open(browser, url) {
    await browser.go(url);
    const page = new Page(browser);
    await page.shows("Saved");
    return page;
  }

  /** `browser` has `go(url)`, `reload()`, `run(script, argument)`, `drag(from, to)` and `key(name)`. */
  constructor(browser) {
    this.browser = browser;
  }

  run = (script, argument) => this.browser.run(script, argument);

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
    // biome-ignore lint/performance/useDomNodeTextContent: hidden words must not count
    const read = () => this.run(() => document.body.innerText);
    let last;
    const isShown = async () => {
      last = await read();
      return last.includes(text);
    };
    return until(isShown, () => `"${text}" in:\n${last}`);
  }

  /** Presses on the first of these squares, and lets go on the last. */
  async stroke(first, last = first) {
    const centre = (square) =>
      this.run(([row, column]) => {
        const cell = document.querySelectorAll("main [role=row]")[row].children[column];
        const { x, y, width } = cell.getBoundingClientRect();
        return { x: Math.round(x + width / 2), y: Math.round(y + width / 2) };
      }, square);
    await this.browser.drag(await centre(first), await centre(last));
  }

  /** Presses the button or link with this name in the top dialog, or the page, once it is at rest. */
  async press(name) {
    const find = (label) => {
      const top = [...document.querySelectorAll("main, dialog[open]")]
        .filter((part) => part.checkVisibility())
        .at(-1);
      const button = [...top.querySelectorAll("button:enabled, a")].find(
        (button) => (button.ariaLabel ?? button.textContent.trim()) === label,
      );
      const ends = (animation) => animation.effect.getComputedTiming().endTime < Infinity;
      const isMoving = (animation) => animation.playState === "running" && ends(animation);
      if (!button || document.getAnimations().some(isMoving)) return null;
      button.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    };
    let point;
    const staysPut = async () => {
      const before = point;
      point = await this.run(find, name);
      return point && isDeepStrictEqual(point, before);
    };
    await until(staysPut, `the button ${name}`);
    await this.browser.drag(point, point);
  }

  /** Types in the field with this label. */
  async type(label, text) {
    await this.run((label) => {
      const labels = [...document.querySelectorAll("label")];
      labels.find(({ textContent }) => textContent.startsWith(label)).control.focus();
    }, label);
    for (const letter of text) await this.browser.key(letter);
  }
}
