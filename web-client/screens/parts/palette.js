// Colours for boards that the server has not coloured: the editor's, and the diagrams.

import { PALETTE } from "../../sync/palette.js";

/**
 * @param {string[]} rows Regions are lettered from `A`.
 * @returns {import("../../ui/regions.js").Layout}
 */
export function coloured(rows) {
  return { size: rows.length, rows, colours: PALETTE.slice(0, rows.length) };
}
