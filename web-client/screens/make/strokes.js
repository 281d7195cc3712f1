// Turns a finger, a mouse or the keyboard on the editor's board into strokes of paint.

import { set } from "../../ui/dom.js";
import { BLANK, LETTERS } from "./painting.js";
import { SquareCursor } from "./square-cursor.js";

/**
 * Squares are indexes into the painting.
 * @typedef {object} Painter
 * @property {(from: number, to: number) => void} paint
 * @property {() => void} end Finishes a stroke, which is one step of Undo.
 * @property {() => void} cancel Takes back the stroke under way.
 * @property {(letter: string) => void} choose Picks up a brush.
 */

/**
 * The key's letter, or under a layout with no Latin letters, the one that has its place.
 * @param {KeyboardEvent} event
 */
export const letterOf = ({ key, code }) =>
  /^[ -~]$/.test(key) ? key.toUpperCase() : key.length === 1 ? code.replace("Key", "") : key;

/**
 * @param {import("../../ui/board-view.js").BoardView} board
 * @param {Painter} painter
 */
export function listenForStrokes(board, painter) {
  const { grid } = board;
  const cursor = new SquareCursor(board);
  /** @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, top, width } = grid.getBoundingClientRect();
    const side = width / cursor.size;
    return cursor.nearest((clientY - top) / side, (clientX - left) / side);
  };

  /** @type {number | null} */
  let pointer = null;
  /** @param {number} from */
  const stroke = (from) => {
    painter.paint(from, cursor.at);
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
      cursor.at = under(event);
      painter.paint(cursor.at, cursor.at);
    },
    onpointermove: (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== pointer || under(event) === cursor.at) return;
      const from = cursor.at;
      cursor.at = under(event);
      painter.paint(from, cursor.at);
    },
    onpointerup: (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== pointer) return;
      pointer = null;
      painter.end();
    },
    onpointercancel: cancel,
    // Without this, the tap that follows a flick fires no click.
    ontouchmove: (/** @type {TouchEvent} */ event) => {
      if (event.cancelable && event.touches.length === 1) event.preventDefault();
    },
    onfocusin: (/** @type {FocusEvent} */ { target }) => pointer === null && cursor.follow(target),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const { key } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || pointer !== null) return;
      const from = cursor.at;
      const erases = key === "Delete" || key === "Backspace";
      const letter = [...LETTERS.slice(0, cursor.size)].find((each) => each === letterOf(event));
      if (cursor.step(key)) {
        if (event.shiftKey) stroke(from);
      } else if (letter || erases || key === "Enter" || key === " ") {
        if (letter || erases) painter.choose(letter ?? BLANK);
        stroke(from);
      } else return;
      event.preventDefault();
    },
  });
  return cursor;
}
