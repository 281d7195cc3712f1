// How to play: the rules, the controls and the first techniques, each with a diagram.

import { BoardView } from "../ui/board-view.js";
import { h } from "../ui/dom.js";
import { TECHNIQUES } from "../ui/format.js";
import { coloured } from "./parts/palette.js";
import { Screen } from "./parts/screen.js";
import { aside, section } from "./parts/widgets.js";

/** @import { Square } from "../sync/wire.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} alt
 * @property {string} rows Rows, here and in `marks`, are separated by spaces.
 * @property {string} marks `c` and `x` as on a board, `!` a cat in conflict, `C` and `X` what
 *   follows, `?` a supposed cat and `-` a square that it would rule out.
 * @property {number[]} [regions] To outline.
 */

/** @type {Lesson[]} */
const RULES = [
  {
    title: "One cat each",
    text: "Every row, every column and every coloured region holds exactly one cat.",
    alt: "A solved board, with five cats",
    rows: "AAABB CAABB CCDDB CDDEB CDEEE",
    marks: ".c... ...c. c.... ..c.. ....c",
  },
  {
    title: "Cats need space",
    text: "No two cats may touch, even at a corner.",
    alt: "Two upset cats that touch at a corner",
    rows: "AAABB CAABB CCDDB CDDEB CDEEE",
    marks: "..... .!... ..!.. ..... .....",
  },
  {
    title: "Diagonals are fine",
    text: "Only neighbours mind each other. With a gap between them, cats may share a diagonal.",
    alt: "Two calm cats on one diagonal, with a square between them",
    rows: "AAABB CAABB CCDDB CDDEB CDEEE",
    marks: "..... .c... ..... ...c. .....",
  },
  {
    title: "Crosses are notes",
    text: "Cross the squares where a cat cannot go. Crosses never count for or against you.",
    alt: "A cat with its row, column, region and neighbours crossed",
    rows: "AAABB CAABB CCDDB CDDEB CDEEE",
    marks: "xxx.. xcxxx xxx.. .x... .x...",
  },
];

/** @type {Lesson[]} */
const IDEAS = [
  {
    title: TECHNIQUES.single,
    text: "When a row, column or region has one square left, its cat goes there.",
    alt: "The orange region with three of its four squares crossed, and a cat on the fourth",
    rows: "AAABB CAABB CCDDB CDDEB CDEEE",
    marks: "..... ..... ..... ...x. ..xxC",
    regions: [4],
  },
  {
    title: TECHNIQUES.confinement,
    text: "Yellow fits inside the top row, so that row's cat is yellow's. Cross the rest of the row.",
    alt: "The yellow region in the top row, with the rest of that row crossed",
    rows: "AAABB CCBBB CCDDB CDDEB CDEEE",
    marks: "...XX ..... ..... ..... .....",
    regions: [0],
  },
  {
    title: TECHNIQUES["common-attack"],
    text: "A cat here would touch every yellow square, and leave yellow without one. Cross this square.",
    alt: "A supposed cat that touches all three yellow squares",
    rows: "AAABB CCBBB CCDDB CDDEB CDEEE",
    marks: "---.. .?... ..... ..... .....",
    regions: [0],
  },
  {
    title: TECHNIQUES.pair,
    text: "Yellow and blue both fit in the top two rows, so they take both cats there. It works for three or more as well.",
    alt: "The yellow and blue regions in the top two rows, with the rest of those rows crossed",
    rows: "AACBB ACCCB DDCCC DDEEC DEEEE",
    marks: "..X.. .XXX. ..... ..... .....",
    regions: [0, 1],
  },
];

const CONTROLS = [
  ["Tap", "Puts down the mark that you chose, Mark × or Place cat. Tap again to clear it."],
  ["Double tap", "Places a cat while you are in Mark ×."],
  ["Drag", "Crosses many squares at once. Start on a cross to erase them instead."],
  [
    "Keyboard",
    "Arrows move. Enter or Space marks, C is a cat and X a cross. Ctrl+Z undoes, and with Shift redoes.",
  ],
];

const HELP = [
  [
    "Explain a step",
    "Shows the easiest next deduction, or tells you that a mark is wrong. Any help marks the run Assisted.",
  ],
  [
    "Hearts",
    "Choose them before your first mark to have each cat checked. A wrong one costs one of your three hearts.",
  ],
];

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  new Screen(context, "How to play", { wide: true }).show(
    section("The rules", h("div", { class: "lessons" }, RULES.map(figure))),
    section("Controls", terms(CONTROLS)),
    section(
      "Finding the cats",
      aside("A puzzle has one solution, and you can reason your way to it."),
      h("div", { class: "lessons" }, IDEAS.map(figure)),
    ),
    section("Help and hearts", terms(HELP)),
  );
}

/** @param {Lesson} lesson */
function figure({ title, text, alt, rows, marks, regions }) {
  const puzzle = coloured(rows.split(" "));
  /** @type {(symbol: string) => Square[]} */
  const where = (symbol) =>
    marks
      .split(" ")
      .flatMap((line, row) =>
        [...line].flatMap((each, column) => (each === symbol ? [[row, column]] : [])),
      );
  const board = new BoardView({ label: alt, picture: true });
  board.draw({
    puzzle,
    marks: marks.replaceAll(" ", "").replaceAll("!", "c"),
    conflicts: where("!"),
    solved: where("c").length === puzzle.size,
    highlight: {
      units: regions?.map((index) => ({ kind: "region", index })) ?? [],
      cats: where("C"),
      crosses: where("X"),
      supposedCats: where("?"),
      supposedCrosses: where("-"),
      dim: false,
    },
  });
  return h(
    "figure",
    { class: "card" },
    board.element,
    h("figcaption", {}, h("h3", {}, title), h("p", { class: "small" }, text)),
  );
}

/** @param {string[][]} entries */
function terms(entries) {
  const items = entries.map(([term, meaning]) =>
    h("div", {}, h("dt", {}, term), h("dd", { class: "small" }, meaning)),
  );
  return h("dl", { class: "list terms" }, items);
}
