// Rings around the squares that need a second look, laid over a board or over its picture.

import { svg } from "../../ui/dom.js";

/**
 * @param {number} size
 * @param {import("../../sync/wire.js").Square[]} squares
 */
export function rings(size, squares) {
  const box = { width: 0.92, height: 0.92, rx: 0.24 };
  // Two tones, so that a ring shows on any colour.
  const layer = (/** @type {string} */ name) =>
    svg(
      "g",
      { class: name },
      squares.map(([row, column]) => svg("rect", { x: column + 0.04, y: row + 0.04, ...box })),
    );
  const attributes = { class: "rings", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
  return svg("svg", attributes, layer("under"), layer("over"));
}
