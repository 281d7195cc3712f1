// This page's entries in the browser's history.
//
// A dialog adds a spare entry for Back to take. Only an asynchronous step could remove it again,
// and that would race with whatever the dialog's answer opens. So it stays: the next screen
// takes its place, and Back passes over it.

import { closeTopDialog, whenDialogOpens } from "../ui/dismiss.js";
import { readAddress } from "./address.js";

/** @typedef {{ depth: number, spare?: boolean, afterBoard?: boolean }} Entry */

export class Trail {
  /** Whether the page was opened anew, rather than reloaded or returned to. */
  fresh = !history.state;
  /** @type {Entry} */
  #entry = history.state ?? { depth: 0 };
  #atBoard = false;

  /** @param {() => void} moved Called when the browser has gone to another screen's address. */
  constructor(moved) {
    const { key } = readAddress();
    history.scrollRestoration = "manual";
    this.#write(this.#entry);
    whenDialogOpens(() => this.#entry.spare || this.#addSpare());
    addEventListener("popstate", ({ state }) => {
      const left = this.#entry;
      // Another key is another save, whose screens must not lead back to this one's board.
      const elsewhere = readAddress().key !== key;
      // An address that was typed or pasted has no state yet.
      this.#write(state ?? (elsewhere ? { depth: 0 } : this.#next));
      if (elsewhere || this.#entry.depth !== left.depth) moved();
      else if (left.spare && !closeTopDialog()) history.back();
    });
  }

  /** How many of this page's screens lie behind the one on show. */
  get depth() {
    return this.#entry.depth;
  }

  /** Whether Back leads to the board. */
  get afterBoard() {
    return this.#entry.afterBoard;
  }

  get #next() {
    return { depth: this.depth + 1, afterBoard: this.#atBoard };
  }

  /** @param {string} address */
  push(address) {
    this.#write(this.#next, address, !this.#entry.spare);
  }

  /** @param {string} address */
  replace(address) {
    if (this.#entry.spare) this.push(address);
    else this.#write(this.#entry, address);
  }

  back() {
    history.go(this.#entry.spare ? -2 : -1);
  }

  #addSpare() {
    this.#write({ ...this.#entry, spare: true }, undefined, true);
  }

  /**
   * @param {Entry} entry
   * @param {string} [address]
   * @param {boolean} [added]
   */
  #write(entry, address, added) {
    this.#entry = entry;
    history[added ? "pushState" : "replaceState"](entry, "", address);
    this.#atBoard = !readAddress().name;
  }
}
