// A small picture of a board, cheap enough for long lists.

import { svg } from "./dom.js";
import { pieces } from "./phrase.js";
import { drawRegions, squaresOf } from "./regions.js";

const SILHOUETTES = {
  cats: "m-.3-.33.2.16h.2l.2-.16v.38c0 .36-.6.36-.6 0z",
  bombs: "m.06-.2.13-.17.11.08-.12.15a.28.28 0 1 1-.12-.06z",
  crowns: "m-.27.28-.07-.5.19.17.15-.27.15.27.19-.17-.07.5z",
};
const CROSS = "m-.13-.13.26.26m0-.26-.26.26";

/**
 * A decorative square picture that is as wide as its container.
 * @param {import("./regions.js").Layout} puzzle
 * @param {string} [marks]
 */
export function thumbnail(puzzle, marks = "") {
  /** @type {(mark: string, shape: string) => string} */
  const stamp = (mark, shape) =>
    squaresOf(puzzle.size)
      .map(([row, column], at) => (marks[at] === mark ? `M${column}.5 ${row}.5${shape}` : ""))
      .join("");
  const picture = drawRegions(puzzle);
  picture.classList.add("thumbnail");
  picture.append(
    svg("path", { class: "heads", d: stamp("c", SILHOUETTES[pieces] ?? SILHOUETTES.cats) }),
    svg("path", { class: "crosses", d: stamp("x", CROSS) }),
  );
  return picture;
}
