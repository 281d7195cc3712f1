// Draws a board: regions, marks, conflicts and highlights. It handles no input.

import { fill, h, set, style, svg } from "./dom.js";
import { nameColour } from "./phrase.js";
import { piece } from "./pieces.js";
import { drawRegions, inUnit, outline, regionOf, squaresOf } from "./regions.js";
import { Stamps } from "./stamps.js";
import { t } from "./text.js";

/** @import { Layout, Square, Unit } from "./regions.js" */

/**
 * What an explanation points at. Squares that it does not mention are dimmed, unless `dim` is false.
 * @typedef {object} Highlight
 * @property {Unit[]} [units] Outlined.
 * @property {Unit[]} [targets] Outlined with dashes.
 * @property {Square[]} [squares] Dotted, or ringed if marked.
 * @property {Square[]} [cats] Proposed cats.
 * @property {Square[]} [crosses] Proposed crosses.
 * @property {Square[]} [supposedCats] Cats from earlier in an argument.
 * @property {Square[]} [supposedCrosses] Crosses from earlier in an argument.
 * @property {Square[]} [wrong] Ringed as mistakes.
 * @property {boolean} [dim]
 */

/**
 * @typedef {object} Scene
 * @property {Layout} puzzle
 * @property {string} [marks] One character a square: `.`, `c` or `x`.
 * @property {string | null} [bookmark] The marks before a line was tried. Any others are tentative.
 * @property {import("./pieces.js").Pieces} [pieces]
 * @property {"none" | "letters" | "patterns"} [cues]
 * @property {Square[]} [conflicts] Cats that break a rule.
 * @property {Unit[]} [crowded] Units with more than one cat.
 * @property {Square[]} [misses] Crosses that cost a heart.
 * @property {Square[]} [pending] Cats that the server has yet to check.
 * @property {boolean} [autoCross] Whether to show what the cats rule out.
 * @property {boolean} [solved]
 * @property {Highlight | null} [highlight]
 */

/** The flags that a screen reader adds to a square's name. */
const SPOKEN =
  "tentative conflict miss pending auto wrong reason new-cat new-cross if-cat if-cross".split(" ");

/** A square with a window in it, through which its true colour shows. */
const VEIL = "h1v1h-1zm.36.2q-.16 0-.16.16v.28q0 .16.16.16h.28q.16 0 .16-.16v-.28q0-.16-.16-.16z";

const PATTERNS = 9;

/** A square board that is as wide as its container. */
export class BoardView {
  /** Holds the grid and its drawings. Further layers may be appended. */
  element = h("div", { class: "board", dir: "ltr" });
  /** The ARIA grid, or the image. */
  grid = h("div", { class: "grid" });
  /** @type {HTMLElement[]} Row by row. */
  cells = [];
  #regions = h("div");
  #outlines = svg("svg", { class: "outlines", "aria-hidden": "true" });
  #stamps = new Stamps();
  /** @type {HTMLElement | null | undefined} */
  #pressed;
  #picture;
  #size = 0;
  #sceneKey = "";
  #layoutKey = "";
  #outlinesKey = "";
  /** @type {string[]} What each cell shows, so that a redraw touches only what changed. */
  #drawn = [];

  /** @param {{ label?: string, picture?: boolean }} [options] A picture is one image to a screen reader. */
  constructor({ label = t("play.board"), picture = false } = {}) {
    this.#picture = picture;
    set(this.grid, { role: picture ? "img" : "grid", "aria-label": label });
    this.element.append(this.#regions, this.grid, this.#outlines);
  }

  /** @param {Square} square */
  cell([row, column]) {
    return this.cells[row * this.#size + column];
  }

  /**
   * The square of the cell that is or holds an event's target.
   * @param {EventTarget | null} target
   * @returns {Square | null}
   */
  squareOf(target) {
    const at = this.cells.findIndex((cell) => target instanceof Node && cell.contains(target));
    return at < 0 ? null : [Math.floor(at / this.#size), at % this.#size];
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { puzzle, marks = "", pieces = "cats", solved } = scene;
    // Most views change nothing on the board: an ack, a tick of presence, a choice of mode.
    const key = JSON.stringify(scene);
    if (key === this.#sceneKey) return;
    this.#sceneKey = key;
    this.#layOut(puzzle);
    this.#drawOutlines(scene);
    const placing = Boolean(scene.highlight?.cats?.length);
    set(this.element, {
      "data-cues": scene.cues,
      "data-solved": solved,
      "data-placing": placing,
    });
    const flagsOf = flagger(scene);
    const squares = squaresOf(puzzle.size).map((square, at) => {
      const mark = marks[at] === "c" ? "cat" : marks[at] === "x" ? "cross" : "empty";
      return { square, mark, flags: flagsOf(square, at, mark) };
    });
    this.#stamps.draw(squares, placing);
    let veil = "";
    squares.forEach(({ square, mark, flags }, at) => {
      const cell = /** @type {HTMLElement} */ (this.cells[at]);
      if (flags.includes("dim")) veil += `M${square[1]} ${square[0]}${VEIL}`;
      const drawn = `${mark} ${flags} ${pieces} ${solved}`;
      if (drawn === this.#drawn[at]) return;
      this.#drawn[at] = drawn;

      const conflict = flags.includes("conflict");
      const mood = conflict ? "upset" : solved && "happy";
      set(cell, { class: ["cell", mark, ...flags].join(" "), "data-mood": mood });
      if (mark !== "cat" && !flags.some((flag) => flag.endsWith("-cat"))) fill(cell);
      else if (!cell.querySelector(`[data-pieces="${pieces}"]`)) fill(cell, piece(pieces));
      if (this.#picture) return;
      const colour = puzzle.colours[regionOf(puzzle, square)]?.name;
      const place = { row: square[0] + 1, column: square[1] + 1, region: colour ?? "none" };
      const spoken = SPOKEN.filter((flag) => flags.includes(flag));
      set(cell, {
        "aria-label": t("play.board.square", {
          ...place,
          colour: colour && nameColour(colour),
          mark,
        }),
        "aria-description": spoken.map((flag) => t(`play.board.flag.${flag}`)).join(", ") || null,
        "aria-invalid": conflict && "true",
      });
    });
    set(/** @type {Element} */ (this.#regions.querySelector(".veil")), { d: veil || null });
  }

  /**
   * Shades the square under a finger, which needs no drawing of the rest.
   * @param {Square | null | undefined} square
   */
  press(square) {
    const cell = square && this.cell(square);
    if (cell === this.#pressed) return;
    this.#pressed?.removeAttribute("data-pressed");
    cell?.setAttribute("data-pressed", "");
    this.#pressed = cell;
  }

  /** @param {Layout} puzzle */
  #layOut(puzzle) {
    const { size } = puzzle;
    const key = JSON.stringify([puzzle.rows, puzzle.colours]);
    if (key === this.#layoutKey) return;
    this.#layoutKey = key;
    this.#outlinesKey = "";
    this.#drawn = [];
    fill(this.#regions, drawRegions(puzzle));
    // Cells outlive a change of regions, so that the focus does too.
    if (size !== this.#size) {
      this.#size = size;
      const grid = !this.#picture;
      this.cells = squaresOf(size).map(() => h("div", { role: grid && "gridcell" }));
      const rows = puzzle.rows.map((_, row) =>
        h("div", { role: grid && "row" }, this.cells.slice(row * size, (row + 1) * size)),
      );
      fill(this.grid, rows);
      style(this.element, { "--size": size });
      set(this.#outlines, { viewBox: `0 0 ${size} ${size}` });
    }
    for (const square of squaresOf(size)) {
      const cell = /** @type {HTMLElement} */ (this.cell(square));
      const region = regionOf(puzzle, square);
      set(cell, { "data-letter": puzzle.rows[square[0]]?.[square[1]] });
      style(cell, { ...patternOf(region), "--row": square[0] });
    }
  }

  /** @param {Scene} scene */
  #drawOutlines({ puzzle, highlight, crowded }) {
    const groups = { crowded, target: highlight?.targets, unit: highlight?.units };
    const key = JSON.stringify(groups);
    if (key === this.#outlinesKey) return;
    this.#outlinesKey = key;
    const paths = Object.entries(groups).flatMap(([kind, units]) => {
      const d = units?.map((unit) => outline(puzzle, unit)).join("");
      return d ? [svg("path", { class: "halo", d }), svg("path", { class: kind, d })] : [];
    });
    fill(this.#outlines, this.#stamps.element, paths);
  }
}

/**
 * The style that gives a region its own pattern: nine motifs, at three scales.
 * @param {number} region
 */
export function patternOf(region) {
  const repeats = [3, 5, 2][Math.floor(region / PATTERNS)] ?? 3;
  return { "--motif": `var(--motif-${region % PATTERNS})`, "--tile": `${100 / repeats}%` };
}

/**
 * Makes the function that lists what a square shows besides its mark.
 * @param {Scene} scene
 * @returns {(square: Square, at: number, mark: string) => string[]}
 */
function flagger(scene) {
  const { puzzle, marks = "", conflicts, misses, pending, autoCross, highlight } = scene;
  /** @type {Record<string, Square[] | undefined>} */
  const lists = {
    reason: highlight?.squares,
    wrong: highlight?.wrong,
    "new-cat": highlight?.cats,
    "new-cross": highlight?.crosses,
    "if-cat": highlight?.supposedCats,
    "if-cross": highlight?.supposedCrosses,
    conflict: conflicts,
    miss: misses,
    pending,
  };
  /** @type {string[][]} */
  const listed = [];
  for (const [flag, squares = []] of Object.entries(lists)) {
    for (const at of squares.map(([row, column]) => row * puzzle.size + column)) {
      listed[at] = [...(listed[at] ?? []), flag];
    }
  }
  const cats =
    autoCross && !scene.solved ? squaresOf(puzzle.size).filter((_, at) => marks[at] === "c") : [];
  const units = [...(highlight?.units ?? []), ...(highlight?.targets ?? [])];
  const dims = highlight && highlight.dim !== false;

  return (square, at, mark) => {
    // A proposed mark that has been made is an ordinary mark, though still part of the picture.
    const made = mark === "empty" ? "" : `new-${mark}`;
    const flags = listed[at]?.filter((flag) => flag !== made) ?? [];
    if (dims && !listed[at] && !units.some((unit) => inUnit(puzzle, unit, square))) {
      flags.push("dim");
    }
    if (scene.bookmark && scene.bookmark[at] !== marks[at]) flags.push("tentative");
    if (mark === "empty" && cats.some((cat) => rulesOut(puzzle, cat, square))) flags.push("auto");
    return flags;
  };
}

/**
 * Whether a cat leaves no room for another on a square.
 * @param {Layout} puzzle
 * @param {Square} cat
 * @param {Square} square
 */
export function rulesOut(puzzle, cat, square) {
  const [down, across] = [Math.abs(cat[0] - square[0]), Math.abs(cat[1] - square[1])];
  return down * across <= 1 || regionOf(puzzle, cat) === regionOf(puzzle, square);
}
