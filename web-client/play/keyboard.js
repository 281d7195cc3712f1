// The board's one tab stop and its keys, and the shortcuts for Undo and Redo.

/** @import { BoardView } from "../ui/board-view.js" */
/** @import { Square } from "../ui/regions.js" */
/** @import { Mode } from "./gestures.js" */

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

/** @type {Record<string, Mode | null>} Null is the current mode. */
const MARKS = { enter: null, " ": null, c: "cat", x: "cross" };

/**
 * @typedef {object} Host
 * @property {(square: Square, mark: Mode | null) => void} mark
 * @property {(square: Square) => void} touched
 * @property {() => void} undo
 * @property {() => void} redo
 */

export class Keyboard {
  #board;
  #size = 0;
  /** @type {Square} */
  #square = [0, 0];

  /**
   * @param {BoardView} board
   * @param {Host} host
   */
  constructor(board, host) {
    this.#board = board;
    const { grid } = board;
    grid.addEventListener("focusin", (event) => {
      const square = board.squareOf(event.target);
      if (square) host.touched(square);
    });
    grid.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const move = MOVES[event.key];
      const mark = MARKS[event.key.toLowerCase()];
      const square = board.squareOf(event.target) ?? this.#square;
      if (move) {
        this.moveTo([square[0] + move[0], square[1] + move[1]]);
        this.focus();
      } else if (mark === undefined) return;
      else if (!event.repeat) host.mark(square, mark);
      event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      const shortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      // In a dialog or on a page, the shortcut belongs to its text boxes.
      if (!shortcut || event.altKey || document.querySelector("dialog[open], .page")) return;
      event.preventDefault();
      if (event.shiftKey) host.redo();
      else host.undo();
    });
    // A screen reader or voice control clicks a square without pressing it.
    grid.addEventListener("click", (event) => {
      const square = event.detail === 0 && board.squareOf(event.target);
      if (square) host.mark(square, null);
    });
  }

  /**
   * Draws through `draw`, and keeps the tab stop and the focus if that replaces the cells.
   * @param {number} size
   * @param {() => void} draw
   */
  across(size, draw) {
    const focused = this.#board.grid.contains(document.activeElement);
    draw();
    if (size === this.#size) return;
    this.#size = size;
    for (const cell of this.#board.cells) cell.tabIndex = -1;
    this.#square = [0, 0];
    this.moveTo(this.#square);
    if (focused) this.focus();
  }

  /**
   * Moves the tab stop, no further than the board's edge.
   * @param {Square} square
   */
  moveTo([row, column]) {
    /** @param {number} index */
    const clamp = (index) => Math.max(0, Math.min(this.#size - 1, index));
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
