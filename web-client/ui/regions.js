// A puzzle's regions as rounded shapes, one unit to a square.

import { style, svg } from "./dom.js";

/** @typedef {[number, number]} Square */
/** @typedef {{ name: string, light: string, dark: string }} Colour */
/** @typedef {{ size: number, rows: string[], colours: Colour[] }} Layout */
/** @typedef {{ kind: "row" | "column" | "region", index: number }} Unit */

/**
 * The index of a square's region; negative for a `.`, which is in none.
 * @param {Layout} puzzle
 * @param {Square} square
 */
export function regionOf({ rows }, [row, column]) {
  return (rows[row]?.charCodeAt(column) ?? 0) - 65;
}

/**
 * @param {Layout} puzzle
 * @param {Unit} unit
 * @param {Square} square
 */
export function inUnit(puzzle, { kind, index }, square) {
  return index === (kind === "region" ? regionOf(puzzle, square) : square[kind === "row" ? 0 : 1]);
}

/**
 * Every square, row by row.
 * @param {number} size
 * @returns {Square[]}
 */
export function squaresOf(size) {
  return Array.from({ length: size * size }, (_, at) => [Math.floor(at / size), at % size]);
}

/**
 * A CSS colour that follows the theme.
 * @param {Colour} colour
 */
export function themed({ light, dark }) {
  return `color-mix(in srgb,${dark} var(--dark),${light})`;
}

const NO_REGION = ".".charCodeAt(0) - 65;
const CORNER = 0.2;

/**
 * Path data around a unit, with rounded corners.
 * @param {Layout} puzzle
 * @param {Unit} unit
 */
export function outline(puzzle, unit) {
  return trace(puzzle.size, (square) => inUnit(puzzle, unit, square));
}

/**
 * Follows each edge of a set of squares with the set on its right, so holes and separate parts come
 * out as further loops.
 * @param {number} size
 * @param {(square: Square) => boolean} holds
 */
function trace(size, holds) {
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) =>
    Math.min(x, y) > 0 && Math.max(x, y) < size && holds([Math.floor(y), Math.floor(x)]);
  /** @type {(x: number, y: number, dx: number, dy: number) => boolean} */
  const isEdge = (x, y, dx, dy) =>
    has(x + (dx - dy) / 2, y + (dy + dx) / 2) && !has(x + (dx + dy) / 2, y + (dy - dx) / 2);

  const followed = new Set();
  let path = "";
  for (const [top, left] of squaresOf(size)) {
    if (followed.has(top * size + left) || !isEdge(left, top, 1, 0)) continue;
    let [x, y, dx, dy] = [left, top, 1, 0];
    path += `M${x + 0.5} ${y}`;
    do {
      if (dx === 1) followed.add(y * size + x);
      x += dx;
      y += dy;
      const turn = isEdge(x, y, -dy, dx) ? 1 : isEdge(x, y, dx, dy) ? 0 : -1;
      if (turn) {
        path += `L${x - dx * CORNER} ${y - dy * CORNER}Q${x} ${y} `;
        [dx, dy] = [-dy * turn, dx * turn];
        path += `${x + dx * CORNER} ${y + dy * CORNER}`;
      }
    } while (x !== left || y !== top || dx !== 1);
    path += "Z";
  }
  return path;
}

/**
 * The empty board: fills, the grid and the regions' borders.
 * @param {Layout} puzzle
 */
export function drawRegions(puzzle) {
  const { size, colours } = puzzle;
  const shapes = colours.map((_, index) => outline(puzzle, { kind: "region", index }));
  const blank = outline(puzzle, { kind: "region", index: NO_REGION });
  const whole = trace(size, () => true);
  const wall = 0.035 + size * 0.0035;
  let grid = "";
  for (let line = 1; line < size; line++) grid += `M${line} 0V${size}M0 ${line}H${size}`;
  return svg(
    "svg",
    { class: "regions", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    svg("path", { class: "blank", d: blank }),
    colours.map((colour, at) => style(svg("path", { d: shapes[at] }), { fill: themed(colour) })),
    svg("path", { class: "veil" }),
    svg("path", { class: "lines", d: grid }),
    svg("rect", {
      class: "rim",
      width: size,
      height: size,
      rx: CORNER,
      "stroke-width": wall * 1.4,
    }),
    // The fill is the gaps that rounded corners leave where three regions meet.
    svg("path", { class: "gaps", d: `${whole}${blank}${shapes.join("")}` }),
    svg("path", { class: "walls", d: shapes.join(""), "stroke-width": wall }),
  );
}
