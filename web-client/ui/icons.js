// Line icons on a 24-unit square, drawn in the colour of the text beside them.

import { svg } from "./dom.js";

export const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  back: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  play: "M8 5v14l11-7z",
  pause: "M9 6v12M15 6v12",
  puzzles: "M5 5h5v5H5zM14 5h5v5h-5zM5 14h5v5H5zM14 14h5v5h-5z",
  heart: "M12 20C6 16 3 12.5 3 9a4.7 4.7 0 0 1 9-2 4.7 4.7 0 0 1 9 2c0 3.5-3 7-9 11z",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM12 9.5a2.5 2.5 0 1 0 .01 0",
};

/**
 * A decorative icon.
 * @param {string} path One of `ICONS`, or other path data on the same square.
 */
export function icon(path) {
  // These two follow the direction of reading.
  const kind = path === ICONS.back || path === ICONS.next ? "icon onward" : "icon";
  const attributes = { class: kind, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}
