// How to play: the rules, the controls and the first techniques, each with a diagram, and the aids
// for telling colours apart.

import { BoardView } from "../ui/board-view.js";
import { h } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { pieces } from "../ui/phrase.js";
import { nameTechnique } from "../ui/steps.js";
import { t } from "../ui/text.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { coloured } from "./parts/palette.js";
import { Screen } from "./parts/screen.js";
import { aside, caption, emblem, link, section } from "./parts/widgets.js";

/** @import { Square, Technique } from "../sync/wire.js" */

/**
 * @typedef {object} Diagram
 * @property {string} name Its words in the catalogue.
 * @property {string} [marks] Rows, here and in `rows`, are separated by spaces. `c` and `x` are as
 *   on a board, `!` a cat in conflict, `C` and `X` what follows, `?` a supposed cat and `-` a square
 *   that it would rule out.
 * @property {string} [rows]
 * @property {number[]} [regions] To outline.
 * @property {"letters" | "patterns"} [cues]
 */

const USUAL_ROWS = "AAABB CAABB CCDDB CDDEB CDEEE";
const FLAT_TOP = "AAABB CCBBB CCDDB CDDEB CDEEE";

/** @type {Diagram[]} */
const RULES = [
  { name: "one-each", marks: ".c... ...c. c.... ..c.. ....c" },
  { name: "space", marks: "..... .!... ..!.. ..... ....." },
  { name: "diagonals", marks: "..... .c... ..... ...c. ....." },
  { name: "crosses", marks: "xxx.. xcxxx xxx.. .x... .x..." },
];

/** @type {(Diagram & { name: Technique })[]} */
const IDEAS = [
  { name: "single", marks: "..... ..... ..... ...x. ..xxC", regions: [4] },
  { name: "confinement", rows: FLAT_TOP, marks: "...XX ..... ..... ..... .....", regions: [0] },
  { name: "common-attack", rows: FLAT_TOP, marks: "---.. .?... ..... ..... .....", regions: [0] },
  {
    name: "pair",
    rows: "AACBB ACCCB DDCCC DDEEC DEEEE",
    marks: "..X.. .XXX. ..... ..... .....",
    regions: [0, 1],
  },
];

/** @type {Diagram[]} */
const AIDS = [
  { name: "letters", cues: "letters" },
  { name: "patterns", cues: "patterns" },
];

const CONTROLS = [
  ["tap", ICONS.close, "blue"],
  ["double-tap", PAGE_ICONS.paw, "peach"],
  ["drag", PAGE_ICONS.drag, "mint"],
  ["keys", PAGE_ICONS.keys, "lilac"],
];

const HELP = [
  ["explain", PAGE_ICONS["how-to-play"], "yellow"],
  ["hearts", ICONS.heart, "pink"],
];

const TOGETHER = [
  ["guests", PAGE_ICONS.invite, "pink"],
  ["audience", ICONS.eye, "lilac"],
  ["groups", PAGE_ICONS.table, "blue"],
  ["races", PAGE_ICONS.levels, "peach"],
];

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  /** @type {(figures: HTMLElement[]) => HTMLElement} */
  const gallery = (figures) => h("div", { class: "lessons" }, figures);
  /** @param {Diagram} diagram */
  const titled = (diagram) => figure(diagram, t(`pages.guide.${diagram.name}`));
  new Screen(context, t("pages.place.how-to-play"), { wide: true }).show(
    section(t("pages.guide.rules"), gallery(RULES.map(titled))),
    section(t("pages.guide.controls"), tips(CONTROLS)),
    section(
      t("pages.guide.ideas"),
      h("p", {}, t("pages.guide.ideas.text")),
      gallery(IDEAS.map((idea) => figure(idea, nameTechnique(idea.name)))),
    ),
    section(t("pages.guide.help"), tips(HELP)),
    section(t("pages.guide.together"), tips(TOGETHER)),
    section(
      t("pages.guide.colour"),
      h("p", {}, t("pages.guide.colour.text")),
      gallery(AIDS.map(titled)),
      h("p", {}, link(context, ["settings"], { class: "button" }, t("pages.guide.colour.choose"))),
    ),
    aside(t("pages.guide.browsers")),
  );
}

/**
 * @param {Diagram} diagram
 * @param {string} title
 */
function figure({ name, rows = USUAL_ROWS, marks = "", regions = [], cues }, title) {
  const puzzle = coloured(rows.split(" "));
  /** @type {(symbol: string) => Square[]} */
  const where = (symbol) =>
    marks
      .split(" ")
      .flatMap((line, row) =>
        [...line].flatMap((each, column) => (each === symbol ? [[row, column]] : [])),
      );
  const board = new BoardView({ label: t(`pages.guide.${name}.picture`), picture: true });
  board.draw({
    puzzle,
    cues,
    pieces,
    marks: marks.replaceAll(" ", "").replaceAll("!", "c"),
    conflicts: where("!"),
    solved: where("c").length === puzzle.size,
    highlight: {
      units: regions.map((index) => ({ kind: "region", index })),
      cats: where("C"),
      crosses: where("X"),
      supposedCats: where("?"),
      supposedCrosses: where("-"),
      dim: false,
    },
  });
  const text = h("p", { class: "small" }, t(`pages.guide.${name}.text`));
  const words = h("figcaption", {}, h("h3", {}, title), text);
  return h("figure", { class: "card" }, board.element, words);
}

/** @param {string[][]} entries Each one's name in the catalogue, icon and tint. */
function tips(entries) {
  const items = entries.map(([name, path, tint]) =>
    h(
      "li",
      { class: "card" },
      emblem(path, tint),
      caption(t(`pages.guide.${name}`), t(`pages.guide.${name}.text`)),
    ),
  );
  return h("ul", { class: "tips" }, items);
}
