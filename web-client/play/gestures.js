// Turns presses on the board into edits: taps, double taps and drags.

import { markAt } from "../sync/rules.js";

/** @import { BoardState, Change, Square } from "../sync/wire.js" */
/** @typedef {"cat" | "cross"} Mode */

const DOUBLE_TAP_MS = 250;

/**
 * @typedef {object} Host
 * @property {() => BoardState | null} target The board on show, or null while it takes no edits.
 * @property {() => Mode} mode
 * @property {() => boolean} doubleTap
 * @property {(target: BoardState, changes: Change[]) => void} commit
 * @property {(square: Square) => void} touched
 * @property {() => void} redraw
 */

/**
 * One pointer, from its press to its release. It keeps the board and the geometry that it began
 * on, so that it lands there even if another device changes the puzzle meanwhile.
 * @typedef {object} Stroke
 * @property {number} pointer
 * @property {BoardState} target
 * @property {number} size
 * @property {DOMRect} box
 * @property {Square} first
 * @property {[number, number]} start
 * @property {[number, number]} last
 * @property {boolean} second Whether it follows a tap on the same square closely.
 * @property {Map<string, Change> | null} painted Null until it becomes a drag.
 */

export class Gestures {
  #grid;
  #viewport;
  #host;
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {{ target: BoardState, square: Square, timer: number } | null} A cross that a second tap may yet replace. */
  #waiting = null;
  /** @type {{ square: Square, at: number } | null} The latest tap in Place cat. */
  #placed = null;

  /**
   * @param {HTMLElement} grid
   * @param {HTMLElement} viewport The part of a zoomed grid that can be seen.
   * @param {Host} host
   */
  constructor(grid, viewport, host) {
    this.#grid = grid;
    this.#viewport = viewport;
    this.#host = host;
    addEventListener("pointerdown", (event) => this.#press(event), true);
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#cancel());
    // A waiting cross lands before anything that might read the board or close the page.
    for (const type of ["keydown", "click", "pagehide", "visibilitychange"]) {
      addEventListener(
        type,
        (event) => {
          if (type !== "click" || !grid.contains(/** @type {Node} */ (event.target))) this.#land();
        },
        true,
      );
    }
    // Without this a flick starts a fling, and the next tap on a button only stops the fling.
    grid.addEventListener(
      "touchmove",
      (event) => {
        if (event.cancelable && event.touches.length === 1 && host.target()) event.preventDefault();
      },
      { passive: false },
    );
    grid.addEventListener("contextmenu", (event) => {
      if (this.#stroke) event.preventDefault();
    });
  }

  /** What the gesture in progress shows ahead of its edit. */
  get preview() {
    const stroke = this.#stroke;
    const gesture = stroke ?? this.#waiting;
    return (
      gesture && {
        target: gesture.target,
        pressed: stroke?.painted ? null : (stroke?.first ?? this.#waiting?.square),
        changes: [...(stroke?.painted?.values() ?? [])],
      }
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#stroke || !event.isPrimary) this.#cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const size = Math.sqrt(this.#host.target()?.marks.length ?? 0);
    const box = this.#grid.getBoundingClientRect();
    const onBoard = size && this.#grid.contains(/** @type {Node} */ (event.target));
    /** @type {[number, number]} */
    const start = [event.clientX, event.clientY];
    const first = onBoard ? squareAt(box, size, start) : null;

    const repeats = String(first) === String(this.#waiting?.square);
    if (repeats) clearTimeout(this.#waiting?.timer);
    else this.#land();
    const target = this.#host.target();
    if (!first || !target) return this.#land();

    const placed = this.#placed;
    const echoes =
      this.#host.mode() === "cat" &&
      String(first) === String(placed?.square) &&
      event.timeStamp - (placed?.at ?? 0) < DOUBLE_TAP_MS;
    const [pointer, second] = [event.pointerId, repeats || echoes];
    this.#stroke = { pointer, target, size, box, first, start, last: start, second, painted: null };
    // The grid outlives its cells, and hears of a release outside the window.
    this.#grid.setPointerCapture(pointer);
    this.#host.touched(first);
    this.#host.redraw();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
      if (stroke.painted || isDrag(stroke, [clientX, clientY])) {
        this.#paint(stroke, [clientX, clientY]);
      }
    }
    if (stroke.painted) this.#host.redraw();
  }

  /**
   * Extends a drag to a point, through every square on the way.
   * @param {Stroke} stroke
   * @param {[number, number]} point
   */
  #paint(stroke, point) {
    const { target, size, box, first, last } = stroke;
    // A tap that runs straight into a drag is part of it.
    this.#waiting = null;
    stroke.painted ??= new Map();
    const erases = markAt(target.marks, first) === "cross";
    const visible = this.#viewport.getBoundingClientRect();
    const [across, down] = [point[0] - last[0], point[1] - last[1]];
    const steps = Math.ceil(Math.hypot(across, down) / 2) || 1;
    let square = null;
    for (let step = 0; step <= steps; step++) {
      /** @type {[number, number]} */
      const at = [last[0] + (across * step) / steps, last[1] + (down * step) / steps];
      square = squareAt(visible, 1, at) && squareAt(box, size, at);
      if (!square) continue;
      const change = toggle(target, square, "cross");
      if (change.from === (erases ? "cross" : "empty")) stroke.painted.set(String(square), change);
    }
    stroke.last = point;
    if (square) this.#host.touched(square);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    this.#move(event);
    this.#stroke = null;
    const { target, first: square, second, painted } = stroke;
    const host = this.#host;
    this.#placed = null;
    if (painted) host.commit(target, [...painted.values()]);
    else if (host.mode() === "cat") {
      if (!second) {
        this.#placed = { square, at: event.timeStamp };
        host.commit(target, [toggle(target, square, "cat")]);
      }
    } else if (second && this.#waiting) {
      this.#waiting = null;
      host.commit(target, [toggle(target, square, "cat")]);
    } else if (host.doubleTap()) {
      const timer = window.setTimeout(() => this.#land(), DOUBLE_TAP_MS);
      this.#waiting = { target, square, timer };
    } else host.commit(target, [toggle(target, square, "cross")]);
    host.redraw();
  }

  #cancel() {
    this.#stroke = null;
    this.#land();
    this.#host.redraw();
  }

  /** Makes the waiting cross an edit. */
  #land() {
    if (!this.#waiting) return;
    const { target, square, timer } = this.#waiting;
    this.#waiting = null;
    clearTimeout(timer);
    this.#host.commit(target, [toggle(target, square, "cross")]);
    this.#host.redraw();
  }
}

/**
 * Puts a mark on a square, or clears the square if it holds that mark already.
 * @param {BoardState} board
 * @param {Square} square
 * @param {Mode} mark
 * @returns {Change}
 */
export function toggle(board, square, mark) {
  const from = markAt(board.marks, square);
  return { square, from, to: from === mark ? "empty" : mark };
}

/**
 * @param {DOMRect} box
 * @param {number} size
 * @param {[number, number]} point
 * @returns {Square | null}
 */
function squareAt(box, size, [x, y]) {
  const row = Math.floor(((y - box.top) / box.height) * size);
  const column = Math.floor(((x - box.left) / box.width) * size);
  return Math.min(row, column) >= 0 && Math.max(row, column) < size ? [row, column] : null;
}

/**
 * A press becomes a drag once it has left its square by more than a finger wobbles.
 * @param {Stroke} stroke
 * @param {[number, number]} point
 */
function isDrag({ box, size, first, start }, point) {
  const wobble = Math.min(14, Math.max(8, (box.width / size) * 0.35));
  return (
    Math.hypot(point[0] - start[0], point[1] - start[1]) > wobble &&
    String(squareAt(box, size, point)) !== String(first)
  );
}
