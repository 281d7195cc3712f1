// The board in its frame: row and column numbers, and zoom for large boards.

import { BoardView } from "../ui/board-view.js";
import { fill, h, set, style } from "../ui/dom.js";

/** @import { Scene } from "../ui/board-view.js" */
/** @import { Square } from "../ui/regions.js" */

/** Squares narrower than this many pixels are hard to hit, so zoom is offered. */
const SMALL_SQUARE = 29;
/** About what the frame takes of the pane's width. */
const FRAME_PIXELS = 30;

export class BoardPane {
  board = new BoardView();
  #columns = h("div", { class: "axis columns", "aria-hidden": "true" });
  #rows = h("div", { class: "axis rows", "aria-hidden": "true" });
  #frame = h("div", { class: "frame" }, this.#columns, this.#rows, this.board.element);
  viewport = h("div", { class: "viewport", dir: "ltr" });
  element = h("div", { class: "pane" }, this.viewport);
  #size = 0;
  #width = Infinity;
  #wantsZoom = false;
  #redraw;

  /** @param {() => void} redraw Called when `canZoom` or `zoomed` may have changed. */
  constructor(redraw) {
    this.#redraw = redraw;
    new ResizeObserver(() => {
      // A pane that a page hides has no size, and keeps the one that it had.
      this.#width = Math.min(this.element.clientWidth, this.element.clientHeight) || this.#width;
      redraw();
    }).observe(this.element);
  }

  get canZoom() {
    return (this.#width - FRAME_PIXELS) / this.#size < SMALL_SQUARE;
  }

  get zoomed() {
    return this.#wantsZoom && this.canZoom && this.#frame.isConnected;
  }

  /** @param {Square | null} around */
  toggleZoom(around) {
    this.#wantsZoom = !this.zoomed;
    set(this.element, { "data-zoomed": this.zoomed });
    this.show(around ?? [0, 0]);
    this.#redraw();
  }

  /**
   * Brings a square to the middle of a zoomed board.
   * @param {Square} square
   */
  show([row, column]) {
    if (!this.zoomed) return;
    this.centre((column + 0.5) / this.#size, (row + 0.5) / this.#size);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} numbered Whether the text beside the board speaks of rows and columns.
   */
  draw(scene, numbered) {
    const { puzzle } = scene;
    this.board.draw(scene);
    if (!this.#frame.parentNode) this.viewport.append(this.#frame);
    this.#fit(puzzle);
    set(this.element, {
      "data-zoomed": this.zoomed,
      "data-numbered": numbered || this.zoomed,
      "data-trying": Boolean(scene.bookmark),
    });
  }

  /** @param {Scene["puzzle"]} puzzle */
  #fit(puzzle) {
    if (puzzle.size !== this.#size) {
      this.#size = puzzle.size;
      style(this.element, { "--size": puzzle.size });
      for (const axis of [this.#columns, this.#rows]) {
        fill(
          axis,
          puzzle.rows.map((_, index) => h("i", { "data-number": index + 1 })),
        );
      }
    }
  }

  /**
   * Takes everything of the board out of the page, until the next drawing.
   * @param {Scene["puzzle"]} puzzle
   */
  hide(puzzle) {
    this.#fit(puzzle);
    this.#frame.remove();
    set(this.element, { "data-zoomed": false });
  }

  zoomOut() {
    this.#wantsZoom = false;
  }

  /**
   * @param {number} x A fraction of the board's width.
   * @param {number} y
   */
  centre(x, y) {
    const { scrollWidth, clientWidth } = this.viewport;
    this.viewport.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollWidth - clientWidth / 2);
  }
}
