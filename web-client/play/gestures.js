// Turns presses on the board into edits: taps, double taps, right clicks and drags.

import { markAt } from "../sync/rules.js";

/** @import { BoardState, Change, Mark, Square } from "../sync/wire.js" */
/** @typedef {"cat" | "cross"} Mode */

const DOUBLE_TAP_MS = 250;

/**
 * @typedef {object} Host
 * @property {() => BoardState | null} target The board on show, or null while it takes no edits.
 * @property {() => Mode} mode
 * @property {() => boolean} doubleTap
 * @property {(target: BoardState, changes: Change[], dragged?: boolean) => boolean} commit
 * @property {() => unknown} retract Takes back the latest commit.
 * @property {(count: number, erases: boolean) => void} painted A drag has reached a new square.
 * @property {(square: Square) => void} pressed
 * @property {(square: Square) => void} touched
 * @property {() => void} redraw
 */

/**
 * One pointer, from its press to its release. It keeps the board and the geometry that it began
 * on, so that it lands there even if another device changes the puzzle meanwhile.
 * @typedef {object} Stroke
 * @property {number} pointer
 * @property {Mode} mode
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
  /** @type {{ square: Square, at: number, mode: Mode } | null} The latest tap that made an edit. */
  #tapped = null;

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
    addEventListener("mousedown", (event) => this.#count(event), true);
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#cancel());
    // A waiting cross lands before anything that might read the board or close the page.
    for (const type of ["keydown", "click", "pagehide", "visibilitychange"]) {
      addEventListener(
        type,
        (event) => {
          if (type === "click" && grid.contains(/** @type {Node} */ (event.target))) return;
          this.#land();
          this.#tapped = null;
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
      if (host.target()) event.preventDefault();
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
    if (!event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    // On a Mac, a click with Control is a right click.
    const mode = event.button === 2 || event.ctrlKey ? "cat" : this.#host.mode();
    const size = Math.sqrt(this.#host.target()?.marks.length ?? 0);
    const box = this.#grid.getBoundingClientRect();
    const onBoard = size && this.#grid.contains(/** @type {Node} */ (event.target));
    /** @type {[number, number]} */
    const start = [event.clientX, event.clientY];
    const first = onBoard ? squareAt(box, size, start) : null;

    const repeats = mode === "cross" && String(first) === String(this.#waiting?.square);
    if (repeats) clearTimeout(this.#waiting?.timer);
    else this.#land();
    const target = this.#host.target();
    if (!first || !target) return this.#land();

    const pointer = event.pointerId;
    this.#stroke = {
      pointer,
      mode,
      target,
      size,
      box,
      first,
      start,
      last: start,
      second: repeats,
      painted: null,
    };
    if (mode === "cat" && event.timeStamp - (this.#tapped?.at ?? 0) < DOUBLE_TAP_MS) this.#pair();
    // The grid outlives its cells, and hears of a release outside the window.
    this.#grid.setPointerCapture(pointer);
    this.#host.touched(first);
    this.#host.pressed(first);
  }

  /**
   * Only the system knows how slow its double click may be, and it tells by counting the presses.
   * @param {MouseEvent} event
   */
  #count({ detail }) {
    if (detail > 0 && detail % 2 === 0) this.#pair();
  }

  /** Makes the stroke the second of a double, if the latest tap was of its kind and on its square. */
  #pair() {
    const [stroke, tap] = [this.#stroke, this.#tapped];
    if (tap?.mode !== stroke?.mode || String(tap?.square) !== String(stroke?.first)) return;
    if (stroke && (stroke.mode === "cat" || this.#host.doubleTap())) stroke.second = true;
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
    const before = stroke.painted.size;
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
    if (stroke.painted.size > before) this.#host.painted(stroke.painted.size, erases);
    if (square) this.#host.touched(square);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    this.#move(event);
    this.#stroke = null;
    const { target, mode, first: square, second, painted } = stroke;
    const [host, landed] = [this.#host, this.#tapped];
    this.#tapped = null;
    if (painted) host.commit(target, [...painted.values()], true);
    else if (mode === "cat") {
      if (!second) {
        this.#tapped = { square, mode, at: event.timeStamp };
        host.commit(target, [toggle(target, square, "cat")]);
      }
    } else if (second) {
      // The cross of a slow double click has landed already, and is no move of its own.
      if (landed && !this.#waiting) host.retract();
      const board = this.#waiting ? target : host.target();
      this.#waiting = null;
      if (board) host.commit(board, [toggle(board, square, "cat")]);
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
    const made = this.#host.commit(target, [toggle(target, square, "cross")]);
    this.#tapped = made ? { square, mode: "cross", at: 0 } : null;
    this.#host.redraw();
  }
}

/**
 * Puts a mark on a square, or clears the square if it holds that mark already.
 * @param {BoardState} board
 * @param {Square} square
 * @param {Mark} mark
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
