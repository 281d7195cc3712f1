// Chooses the palette's colours that are most like those of a picture.

import { PALETTE } from "../../sync/palette.js";

/**
 * Lightness and two axes of hue. Lightness counts for less, since the palette has no dark colour:
 * dark green should become green, and not whichever colour is darkest.
 * @param {number[]} rgb
 */
function place([red, green, blue]) {
  const lightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  const [across, up] = [red - (green + blue) / 2, 0.87 * (green - blue)];
  // Whether there is a hue at all matters more than how strong it is.
  const scale = 11 / Math.sqrt(Math.hypot(across, up) + 8);
  return [0.6 * lightness, across * scale, up * scale];
}

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/**
 * A different colour for each fill.
 * @param {number[][]} fills Red, green and blue, from 0 to 255.
 */
export function nearestColours(fills) {
  const costs = fills.map(place).map((fill) =>
    PALETTE.map(({ light, dark }) => {
      /** @param {string} hex */
      const cost = (hex) =>
        place(channels(hex)).reduce((sum, part, at) => sum + (part - fill[at]) ** 2, 0);
      return Math.min(cost(light), cost(dark));
    }),
  );
  // The first places in `order` are the fills'. Any two swap while that helps.
  const order = [...PALETTE.keys()];
  /** @type {(fill: number, place: number) => number} */
  const cost = (fill, place) => costs[fill]?.[order[place]] ?? 0;
  for (let swapped = true; swapped; ) {
    swapped = false;
    for (const a of fills.keys()) {
      for (const b of order.keys()) {
        if (cost(a, b) + cost(b, a) >= cost(a, a) + cost(b, b)) continue;
        [order[a], order[b]] = [order[b], order[a]];
        swapped = true;
      }
    }
  }
  return fills.map((_, at) => PALETTE[order[at]]);
}
