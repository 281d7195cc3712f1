// The editor: paint regions, and hear at once whether they make a puzzle.

import { BoardView } from "../../ui/board-view.js";
import { fill, h, set } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { play } from "../parts/data.js";
import { coloured } from "../parts/palette.js";
import { Screen } from "../parts/screen.js";
import { choices } from "../parts/widgets.js";
import { dab, regionOptions } from "./brushes.js";
import { keepPainting, keptPainting } from "./kept-painting.js";
import * as paintings from "./painting.js";
import { playPosition } from "./play-position.js";
import { rings } from "./rings.js";
import { letterOf, listenForStrokes } from "./strokes.js";
import { unsettled, Verdict } from "./verdict.js";

/** @import { Start } from "./kept-painting.js" */

const { BLANK, LETTERS, MIN_SIZE, MAX_SIZE, blank, sizeOf } = paintings;
const FIRST_SIZE = 6;
const MAX_UNDO = 200;
const ERASER = "M9 19l-4.5-4.5L14 5l6 6-8 8zM9 10l6 6M9 19h10";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {Start | string} [start] Opens in place of the kept painting, which Undo brings back.
 */
export function show(context, start) {
  const screen = new Screen(context, t("make.own.editor"), { wide: true });
  const verdict = new Verdict(context, screen);
  const board = new BoardView({ label: t("make.editor.board") });
  const overlay = board.element.appendChild(h("div"));
  /** @type {Start} As of the last finished stroke. */
  let settled = { painting: keptPainting() ?? blank(FIRST_SIZE) };
  let { painting } = settled;
  /** @type {Start[]} */
  const earlier = [];
  let brush = "A";
  /** @type {ReturnType<typeof choices<string>> | undefined} */
  let brushes;
  const rack = h("div", { class: "brushes" });

  function layout() {
    const plain = coloured(paintings.rowsOf(painting));
    return { ...plain, colours: settled.position?.colours ?? plain.colours };
  }

  /** @param {string} letter */
  const choose = (letter) => {
    brush = letter;
    brushes?.check(letter);
  };
  const cursor = listenForStrokes(board, {
    paint: (from, to) => {
      painting = paintings.paint(painting, from, to, brush);
      draw();
    },
    end: () => change({ ...settled, painting }),
    cancel: () => settle(settled),
    choose,
  });

  const sides = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, at) => MIN_SIZE + at);
  const resize = () => change({ painting: paintings.resize(painting, Number(sizes.value)) });
  /** @type {HTMLSelectElement} */
  const sizes = h(
    "select",
    { class: "field", "aria-label": t("make.editor.size"), onchange: resize },
    sides.map((size) => h("option", { value: size }, t("make.editor.side", { size }))),
  );
  const undo = () => settle(earlier.pop() ?? settled);
  const undoButton = set(screen.button(t("make.editor.undo"), undo), { "data-repeats": true });
  const fillButton = screen.button(t("make.editor.fill"), () =>
    change({ ...settled, painting: paintings.fillGaps(painting) }),
  );
  const clearButton = screen.button(t("make.editor.clear"), () =>
    change({ painting: blank(sizeOf(painting)) }),
  );

  function draw() {
    const { pieces } = context.session.view.settings;
    board.draw({ puzzle: layout(), marks: settled.position?.marks, pieces, cues: "letters" });
    cursor.keepTabStop();
  }

  /** @param {Start} next */
  function change(next) {
    if (next.painting === settled.painting && next.position === settled.position) return;
    if (earlier.push(settled) > MAX_UNDO) earlier.shift();
    settle(next);
  }

  /** @param {Start} next */
  function settle(next) {
    const sameBrushes =
      next.position === settled.position && board.cells.length === next.painting.length;
    settled = next;
    ({ painting } = next);
    keepPainting(painting);
    const size = sizeOf(painting);
    if (!sameBrushes) layOutBrushes(size);
    sizes.value = String(size);
    draw();
    const empty = painting === blank(size);
    // Not `disabled`, which would drop the focus of a button that has just been used.
    set(undoButton, { "aria-disabled": String(!earlier.length) });
    set(fillButton, { "aria-disabled": String(empty || !painting.includes(BLANK)) });
    set(clearButton, { "aria-disabled": String(empty) });
    verdict.checkPainting(painting, layout());
  }

  /** @param {number} size */
  function layOutBrushes(size) {
    const eraser = dab(icon(ERASER), t("make.editor.eraser"));
    const regions = regionOptions(layout().colours);
    brushes = choices(t("make.editor.brush"), [...regions, [BLANK, ...eraser]], choose);
    fill(rack, brushes.element);
    choose(LETTERS.indexOf(brush) < size ? brush : "A");
  }

  verdict.onChecked = (checked) => fill(overlay, checked && rings(cursor.size, unsettled(checked)));
  verdict.onPlay = (puzzle) =>
    settled.position
      ? playPosition(context, puzzle, settled.painting, settled.position)
      : play(context, puzzle);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (letterOf(event) !== "Z" || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    // The play screen must not undo a move of its own as well.
    event.stopPropagation();
    event.preventDefault();
    undo();
  };
  settle(settled);
  if (start && typeof start === "object") change(start);
  const tools = h(
    "div",
    { class: "actions paint-tools" },
    sizes,
    undoButton,
    fillButton,
    clearButton,
  );
  screen.show(
    h(
      "div",
      { class: "bench editor", onkeydown },
      board.element,
      h(
        "div",
        { class: "stack" },
        h("div", { class: "card stack" }, rack, tools),
        verdict.element,
        h("p", { class: "muted small for-keys" }, t("make.editor.keys")),
        h("p", { class: "muted small for-fingers" }, t("make.editor.fingers")),
      ),
    ),
  );
}
