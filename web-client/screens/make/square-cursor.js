// Makes a board on a page one tab stop, within which the arrow keys move.

import { set } from "../../ui/dom.js";

/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class SquareCursor {
  /** The square's place in reading order. */
  at = 0;
  #board;

  /** @param {import("../../ui/board-view.js").BoardView} board */
  constructor(board) {
    this.#board = board;
  }

  get size() {
    return Math.sqrt(this.#board.cells.length);
  }

  /** @type {(row: number, column: number) => number} */
  nearest(row, column) {
    const clamp = (/** @type {number} */ at) =>
      Math.max(0, Math.min(this.size - 1, Math.floor(at)));
    return clamp(row) * this.size + clamp(column);
  }

  /** @param {EventTarget | null} target A square that has been given the focus. */
  follow(target) {
    this.at = Math.max(0, this.#board.cells.indexOf(/** @type {HTMLElement} */ (target)));
  }

  /**
   * Moves if the key is an arrow, and says whether it was.
   * @param {string} key
   */
  step(key) {
    const arrow = ARROWS[key];
    if (!arrow) return false;
    const { at, size } = this;
    this.at = this.nearest(Math.floor(at / size) + arrow[0], (at % size) + arrow[1]);
    this.keepTabStop();
    this.#board.cells[this.at]?.focus();
    return true;
  }

  /** To be called after each draw. */
  keepTabStop() {
    const { cells } = this.#board;
    if (this.at >= cells.length) this.at = 0;
    for (const [at, cell] of cells.entries()) set(cell, { tabindex: at === this.at ? 0 : -1 });
  }
}
