// The board's one tab stop and its keys, and the play screen's shortcuts.

/** @import { Mark } from "../sync/wire.js" */
/** @import { BoardView } from "../ui/board-view.js" */
/** @import { Square } from "../ui/regions.js" */

/** @type {Record<string, Square>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/** @type {Record<string, Mark | null>} Null is the current mode. */
const MARKS = { Enter: null, " ": null, C: "cat", X: "cross", Backspace: "empty", Delete: "empty" };

/**
 * @typedef {object} Host
 * @property {(square: Square, mark: Mark | null) => void} mark
 * @property {(square: Square) => void} touched
 * @property {() => unknown} undo
 * @property {() => unknown} redo
 * @property {() => unknown} escape
 * @property {() => unknown} list Shows the list of keys.
 */

/**
 * A key's name, with letters in upper case. Under a layout with no Latin letters, a key counts as
 * the letter that a QWERTY keyboard has in its place.
 * @param {KeyboardEvent} event
 */
export function nameKey({ key = "", code }) {
  if (/^\p{sc=Latin}$|^[ -~]$/u.test(key)) return key.toUpperCase();
  return /^Key.$/.test(code) ? code[3] : key;
}

export class Keyboard {
  #board;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Square} */
  #square = [0, 0];

  /**
   * @param {HTMLElement} main A button in it with `aria-keyshortcuts` is pressed by that key.
   * @param {BoardView} board
   * @param {Host} host
   */
  constructor(main, board, host) {
    this.#board = board;
    const { grid } = board;
    grid.addEventListener("focusin", (event) => {
      const square = board.squareOf(event.target);
      if (square) host.touched(square);
    });
    grid.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = nameKey(event);
      const [move, mark] = [MOVES[key], MARKS[key]];
      const square = board.squareOf(event.target) ?? this.#square;
      if (move) {
        this.moveTo([square[0] + move[0], square[1] + move[1]]);
        this.focus();
      } else if (mark === undefined) return;
      else if (!event.repeat) host.mark(square, mark);
      event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      // In a dialog or on a page, keys belong to its text boxes.
      if (event.altKey || main.hidden || document.querySelector("dialog[open]")) return;
      const key = nameKey(event);
      let act;
      if (event.ctrlKey || event.metaKey) {
        if (key === "Z") act = event.shiftKey ? host.redo : host.undo;
        if (key === "Y" && event.ctrlKey) act = host.redo;
      } else if (event.repeat) return;
      else if (key === "Escape") act = host.escape;
      else if (key === "?") act = host.list;
      else if (key.startsWith("Arrow") && event.target === document.body) act = () => this.focus();
      else {
        const buttons = [...main.querySelectorAll("button")];
        const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === key);
        if (button && !button.hidden) act = () => button.click();
      }
      if (act) event.preventDefault();
      act?.();
    });
    // A screen reader or voice control clicks a square without pressing it.
    grid.addEventListener("click", (event) => {
      const square = event.detail === 0 && board.squareOf(event.target);
      if (square) host.mark(square, null);
    });
  }

  /** Gives new cells their tab stop. Call after each drawing. */
  follow() {
    const { cells } = this.#board;
    if (cells === this.#cells) return;
    this.#cells = cells;
    for (const cell of cells) cell.tabIndex = -1;
    this.moveTo([0, 0]);
  }

  /**
   * Moves the tab stop, no further than the board's edge.
   * @param {Square} square
   */
  moveTo([row, column]) {
    /** @param {number} index */
    const clamp = (index) => Math.max(0, Math.min(Math.sqrt(this.#cells.length) - 1, index));
    this.#board.cell(this.#square)?.setAttribute("tabindex", "-1");
    this.#square = [clamp(row), clamp(column)];
    this.#board.cell(this.#square)?.setAttribute("tabindex", "0");
  }

  focus() {
    const cell = this.#board.cell(this.#square);
    cell?.focus({ preventScroll: true });
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
