// A list that changes while it is being read. Each row keeps its element, so a press or the focus
// outlasts an update, and a row that changes place slides there.

import { fill, h, set } from "../../ui/dom.js";

/** @import { Attributes, Child } from "../../ui/dom.js" */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {unknown} shows Whatever `content` depends on. It is drawn again when this differs.
 * @property {Attributes} attributes
 * @property {() => Child[]} content
 */

const SLIDE = { duration: 450, easing: "ease-in-out" };

export class LiveList {
  /** @type {Map<string, { item: HTMLElement, shows: string }>} */
  #rows = new Map();

  /** @param {Attributes} attributes */
  constructor(attributes) {
    this.element = h("ol", attributes);
  }

  /** @param {Row[]} rows */
  draw(rows) {
    const before = this.#rows;
    const reordered = String([...before.keys()]) !== String(rows.map(({ key }) => key));
    const slides = reordered && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const tops = slides
      ? [...before.values()].map(({ item }) => ({ item, ...cornerOf(item) }))
      : [];
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const focusedItem = focused ? focused.closest("li") : null;

    this.#rows = new Map();
    for (const { key, attributes, content, ...row } of rows) {
      const { item = h("li"), shows: shown } = before.get(key) ?? {};
      const shows = JSON.stringify(row.shows);
      if (shows !== shown) fill(item, content());
      this.#rows.set(key, { item: set(item, attributes), shows });
    }
    for (const [key, { item }] of before) if (!this.#rows.has(key)) item.remove();
    for (const [at, { item }] of [...this.#rows.values()].entries()) {
      const there = this.element.children[at] ?? null;
      if (there !== item) this.element.insertBefore(item, there);
    }

    if (focused !== document.activeElement) {
      const heir = /** @type {HTMLElement | null} */ (focusedItem?.querySelector("a, button"));
      heir?.focus({ preventScroll: true });
    }
    for (const { item, x, y } of tops) {
      const now = cornerOf(item);
      if (!item.isConnected || (now.x === x && now.y === y)) continue;
      item.animate({ translate: [`${x - now.x}px ${y - now.y}px`, "0 0"] }, SLIDE);
    }
  }
}

/** @param {HTMLElement} item */
const cornerOf = (item) => ({ x: item.offsetLeft, y: item.offsetTop });
