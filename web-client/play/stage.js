// The board in its frame: row and column numbers, people's cursors, and zoom for large boards.

import { BoardView } from "../ui/board-view.js";
import { fill, h, set, style } from "../ui/dom.js";
import { thumbnail } from "../ui/thumbnail.js";

/** @import { Scene } from "../ui/board-view.js" */
/** @import { Square } from "../ui/regions.js" */
/** @typedef {{ seat: string, name: string, colour: number, square: Square }} Cursor */

/** Squares narrower than this many pixels are hard to hit, so zoom is offered. */
const SMALL_SQUARE = 27;

export class Stage {
  board = new BoardView();
  #columns = h("div", { class: "axis columns", "aria-hidden": "true" });
  #rows = h("div", { class: "axis rows", "aria-hidden": "true" });
  #cursors = h("div", { class: "cursors", "aria-hidden": "true" });
  viewport = h(
    "div",
    { class: "viewport", onscroll: () => this.#drawWindow() },
    h("div", { class: "frame" }, this.#columns, this.#rows, this.board.element),
  );
  element = h("div", { class: "stage" }, this.viewport);
  #window = h("div", { class: "window" });
  /** The whole board in small, with the zoomed part framed. Dragging on it moves that part. */
  map = h("div", { class: "map" });
  #mapKey = "";
  #size = 0;
  #width = Infinity;
  #wantsZoom = false;
  #redraw;
  /** @type {Map<string, HTMLElement>} */
  #seats = new Map();

  /** @param {() => void} redraw Called when `canZoom` or `zoomed` may have changed. */
  constructor(redraw) {
    this.#redraw = redraw;
    this.board.element.append(this.#cursors);
    new ResizeObserver(() => {
      this.#width = Math.min(this.element.clientWidth, this.element.clientHeight);
      redraw();
    }).observe(this.element);
    this.map.onpointerdown = this.map.onpointermove = (event) => {
      if (!event.buttons) return;
      this.map.setPointerCapture(event.pointerId);
      const { left, top, width } = this.map.getBoundingClientRect();
      this.#centre((event.clientX - left) / width, (event.clientY - top) / width);
    };
  }

  get canZoom() {
    return this.#width / this.#size < SMALL_SQUARE;
  }

  get zoomed() {
    return this.#wantsZoom && this.canZoom;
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
    this.#centre((column + 0.5) / this.#size, (row + 0.5) / this.#size);
  }

  /**
   * @param {Scene} scene
   * @param {Cursor[]} cursors
   * @param {boolean} numbered Whether the text beside the board speaks of rows and columns.
   */
  draw(scene, cursors, numbered) {
    const { puzzle, marks } = scene;
    this.board.draw(scene);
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
    set(this.element, { "data-zoomed": this.zoomed, "data-numbered": numbered || this.zoomed });
    this.#drawCursors(cursors);
    if (!this.zoomed) return;
    const mapKey = `${puzzle.rows}${marks}`;
    if (mapKey !== this.#mapKey) fill(this.map, thumbnail(puzzle, marks), this.#window);
    this.#mapKey = mapKey;
    this.#drawWindow();
  }

  /**
   * Zooms out to the whole board, and throws confetti over it.
   * @param {string[]} colours
   */
  celebrate(colours) {
    this.#wantsZoom = false;
    const scraps = Array.from({ length: 28 }, (_, at) =>
      style(h("i"), {
        background: colours[at % colours.length],
        "--angle": `${at * 137.5}deg`,
        "--reach": `${25 + ((at * 7) % 25)}cqmin`,
      }),
    );
    const confetti = this.element.appendChild(h("div", { class: "confetti" }, scraps));
    setTimeout(() => confetti.remove(), 1500);
  }

  /** @param {Cursor[]} cursors */
  #drawCursors(cursors) {
    for (const [seat, element] of this.#seats) {
      if (cursors.some((cursor) => cursor.seat === seat)) continue;
      element.remove();
      this.#seats.delete(seat);
    }
    for (const { seat, name, colour, square } of cursors) {
      const element = this.#seats.get(seat) ?? this.#cursors.appendChild(h("div"));
      this.#seats.set(seat, element);
      const [row, column] = square;
      const side = `${row ? "" : " below"}${column * 2 < this.#size ? "" : " leftward"}`;
      set(element, { class: `cursor${side}`, "data-name": name || null });
      style(element, {
        "--person": `var(--person-${colour})`,
        translate: `${column}00% ${row}00%`,
      });
    }
  }

  /**
   * @param {number} x A fraction of the board's width.
   * @param {number} y
   */
  #centre(x, y) {
    const { scrollWidth, clientWidth } = this.viewport;
    this.viewport.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollWidth - clientWidth / 2);
  }

  #drawWindow() {
    const { scrollLeft, scrollTop, scrollWidth, clientWidth } = this.viewport;
    /** @param {number} pixels */
    const share = (pixels) => `${(pixels / scrollWidth) * 100}%`;
    style(this.#window, {
      left: share(scrollLeft),
      top: share(scrollTop),
      width: share(clientWidth),
    });
  }
}
