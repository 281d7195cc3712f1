// Colours for boards that the server has not coloured: the editor's, and the diagrams.

/** @type {[name: string, light: string, dark: string][]} */
const PAINTS = [
  ["yellow", "#f7dc6f", "#dec663"],
  ["blue", "#7fa8ee", "#7297d6"],
  ["pink", "#f7b3d0", "#dea1bb"],
  ["mint", "#b5ecd0", "#a2d4bb"],
  ["orange", "#f5a054", "#dc904b"],
  ["purple", "#b08be0", "#9e7dc9"],
  ["sky", "#b3e0fa", "#a1c9e1"],
  ["green", "#72bd74", "#66aa68"],
  ["red", "#ee7670", "#d66a64"],
  ["grey", "#b4b4b8", "#a2a2a5"],
  ["brown", "#b98f6e", "#a68063"],
  ["lime", "#c6e265", "#b2cb5a"],
  ["teal", "#52b5b0", "#49a29e"],
  ["lilac", "#dcc8f5", "#c6b4dc"],
  ["magenta", "#e07ad0", "#c96dbb"],
];

/**
 * @param {string[]} rows Regions are lettered from `A`.
 * @returns {import("../../ui/regions.js").Layout}
 */
export function coloured(rows) {
  const colours = PAINTS.slice(0, rows.length).map(([name, light, dark]) => ({
    name,
    light,
    dark,
  }));
  return { size: rows.length, rows, colours };
}
