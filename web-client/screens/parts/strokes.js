// Turns a finger, a mouse or the keyboard on the editor's board into strokes of paint.

import { set } from "../../ui/dom.js";
import { BLANK, LETTERS } from "../model/painting.js";

/**
 * Squares are indexes into the painting.
 * @typedef {object} Painter
 * @property {(from: number, to: number) => void} paint
 * @property {() => void} end Finishes a stroke, which is one step of Undo.
 * @property {() => void} cancel Takes back the stroke under way.
 * @property {(letter: string) => void} choose Picks up a brush.
 */

/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {import("../../ui/board-view.js").BoardView} board
 * @param {Painter} painter
 * @returns {() => void} To be called after each draw, to keep the board one tab stop.
 */
export function listenForStrokes(board, painter) {
  const { grid } = board;
  const size = () => Math.sqrt(board.cells.length);
  /** @type {(row: number, column: number) => number} */
  const nearest = (row, column) => {
    const clamp = (/** @type {number} */ at) => Math.max(0, Math.min(size() - 1, Math.floor(at)));
    return clamp(row) * size() + clamp(column);
  };
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, top, width } = grid.getBoundingClientRect();
    return nearest(((clientY - top) / width) * size(), ((clientX - left) / width) * size());
  };

  let cursor = 0;
  /** @type {number | null} */
  let pointer = null;
  const keepTabStop = () => {
    if (cursor >= board.cells.length) cursor = 0;
    for (const [at, cell] of board.cells.entries()) set(cell, { tabindex: at === cursor ? 0 : -1 });
  };
  /** @type {(from: number, to: number) => void} */
  const stroke = (from, to) => {
    painter.paint(from, to);
    painter.end();
  };
  const cancel = () => {
    if (pointer !== null) painter.cancel();
    pointer = null;
  };

  set(grid, {
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      // A second finger is a pinch.
      if (pointer !== null) return cancel();
      if (event.button !== 0 || !event.isPrimary) return;
      pointer = event.pointerId;
      grid.setPointerCapture(pointer);
      cursor = under(event);
      painter.paint(cursor, cursor);
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== pointer || under(event) === cursor) return;
      const from = cursor;
      cursor = under(event);
      painter.paint(from, cursor);
    },
    onpointerup: (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== pointer) return;
      pointer = null;
      painter.end();
    },
    onpointercancel: cancel,
    // Without this, the tap that follows a flick fires no click.
    ontouchmove: (/** @type {TouchEvent} */ event) => event.cancelable && event.preventDefault(),
    onfocusin: (/** @type {FocusEvent} */ { target }) => {
      if (pointer === null)
        cursor = Math.max(0, board.cells.indexOf(/** @type {HTMLElement} */ (target)));
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const { key } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || pointer !== null) return;
      const arrow = ARROWS[key];
      const erases = key === "Delete" || key === "Backspace";
      const letter = [...LETTERS.slice(0, size())].find((each) => each === key.toUpperCase());
      if (arrow) {
        const from = cursor;
        cursor = nearest(Math.floor(from / size()) + arrow[0], (from % size()) + arrow[1]);
        if (event.shiftKey) stroke(from, cursor);
        keepTabStop();
        board.cells[cursor]?.focus();
      } else if (letter || erases || key === "Enter" || key === " ") {
        if (letter || erases) painter.choose(letter ?? BLANK);
        stroke(cursor, cursor);
      } else return;
      event.preventDefault();
    },
  });
  return keepTabStop;
}
