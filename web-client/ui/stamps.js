// Crosses and rings on a board. All of one kind are one path, which paints far faster than a box
// each, and prints as ink.

import { set, svg } from "./dom.js";

/** @import { Square } from "./regions.js" */

/** Half the width of each kind of cross, in squares. */
const CROSSES = {
  cross: 0.125,
  faint: 0.125,
  auto: 0.085,
  pencil: 0.125,
  miss: 0.13,
  proposed: 0.15,
  supposed: 0.1,
};
const CIRCLE = "m0-.39a.39 .39 0 0 0 0 .78a.39 .39 0 0 0 0-.78";
const RINGS = {
  wrong: CIRCLE,
  reason: CIRCLE,
  tentative: "m0-.39h.2q.19 0 .19.19v.4q0 .19-.19.19h-.4q-.19 0-.19-.19v-.4q0-.19.19-.19z",
};

/**
 * @param {string[]} flags
 * @param {string} mark
 * @param {boolean} placing Whether the proposed crosses only follow from a proposed cat.
 * @returns {keyof typeof CROSSES | null}
 */
function crossFor(flags, mark, placing) {
  if (mark === "cat") return null;
  if (flags.includes("miss")) return "miss";
  if (flags.includes("new-cross")) return placing ? "supposed" : "proposed";
  if (flags.includes("if-cross")) return "supposed";
  if (mark === "empty") return flags.includes("auto") ? "auto" : null;
  if (flags.includes("tentative")) return "pencil";
  return flags.includes("dim") ? "faint" : "cross";
}

/**
 * @param {string[]} flags
 * @param {string} mark
 * @returns {keyof typeof RINGS | null}
 */
function ringFor(flags, mark) {
  if (flags.includes("wrong")) return "wrong";
  const marked = mark !== "empty" || flags.includes("if-cat");
  if (flags.includes("new-cat") || (marked && flags.includes("reason"))) return "reason";
  return flags.includes("tentative") ? "tentative" : null;
}

export class Stamps {
  #paths = [...Object.keys(CROSSES), ...Object.keys(RINGS)].map((kind) =>
    svg("path", { "data-stamp": kind }),
  );
  element = svg("g", { class: "stamps" }, this.#paths);

  /**
   * @param {{ square: Square, mark: string, flags: string[] }[]} squares All of the board's.
   * @param {boolean} placing
   */
  draw(squares, placing) {
    // On the largest boards, a cross takes more of its square.
    const scale = Math.max(1, Math.sqrt(squares.length) / 14);
    /** @type {Record<string, string>} */
    const drawn = {};
    for (const {
      square: [row, column],
      mark,
      flags,
    } of squares) {
      if (mark === "empty" && flags.length === 0) continue;
      const [cross, ring] = [crossFor(flags, mark, placing), ringFor(flags, mark)];
      const middle = `M${column}.5 ${row}.5`;
      if (ring) drawn[ring] = (drawn[ring] ?? "") + middle + RINGS[ring];
      if (!cross) continue;
      const half = Math.round(CROSSES[cross] * scale * 256) / 256;
      const whole = 2 * half;
      drawn[cross] =
        `${drawn[cross] ?? ""}${middle}m-${half}-${half}l${whole} ${whole}m0-${whole}l-${whole} ${whole}`;
    }
    for (const path of this.#paths) set(path, { d: drawn[path.dataset.stamp ?? ""] });
  }
}
