// The editor: paint regions, and hear at once whether they make a puzzle.

import { BoardView } from "../ui/board-view.js";
import { fill, h, set, style } from "../ui/dom.js";
import { capitalise } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { themed } from "../ui/regions.js";
import * as paintings from "./model/painting.js";
import { keep, recall } from "./parts/data.js";
import { coloured } from "./parts/palette.js";
import { Screen } from "./parts/screen.js";
import { listenForStrokes } from "./parts/strokes.js";
import { differing, Verdict } from "./parts/verdict.js";
import { choices } from "./parts/widgets.js";

const { BLANK, LETTERS, MIN_SIZE, MAX_SIZE } = paintings;
const FIRST_SIZE = 6;
const MAX_UNDO = 200;
const ERASER = "M9 19l-4.5-4.5L14 5l6 6-8 8zM9 10l6 6M9 19h10";
const KEYS =
  "Keys: arrows move, a letter or Space paints, Shift with an arrow draws, Delete erases.";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {{ painting: string }} [start] A painting to open in place of the last one, which Undo brings back.
 */
export function show(context, start) {
  const screen = new Screen(context, "Paint a puzzle", { wide: true });
  const verdict = new Verdict(context, screen);
  const board = new BoardView({ label: "Regions" });
  const kept = recall("draft");
  let painting = paintings.isPainting(kept) ? kept : paintings.blank(FIRST_SIZE);
  /** The painting as of the last finished stroke. */
  let settled = painting;
  /** @type {string[]} */
  const earlier = [];
  let brush = "A";
  /** @type {ReturnType<typeof choices<string>> | undefined} */
  let brushes;
  const rack = h("div", { class: "brushes" });
  const layout = () => coloured(paintings.rowsOf(painting));

  /** @param {string} letter */
  const choose = (letter) => {
    brush = letter;
    brushes?.check(letter);
  };
  const keepTabStop = listenForStrokes(board, {
    paint: (from, to) => {
      painting = paintings.paint(painting, from, to, brush);
      draw();
    },
    end: () => change(painting),
    cancel: () => settle(settled),
    choose,
  });

  const sides = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, at) => MIN_SIZE + at);
  const resize = () => change(paintings.resize(painting, Number(sizes.value)));
  /** @type {HTMLSelectElement} */
  const sizes = h(
    "select",
    { class: "field", "aria-label": "Size", onchange: resize },
    sides.map((side) => h("option", { value: side }, `${side}×${side}`)),
  );
  const undo = () => settle(earlier.pop() ?? painting);
  const undoButton = set(screen.button("Undo", undo), { "data-repeats": true });
  const fillButton = screen.button("Fill gaps", () => change(paintings.fillGaps(painting)));
  const clearButton = screen.button("Clear", () =>
    change(paintings.blank(paintings.sizeOf(painting))),
  );

  /** @param {import("../sync/wire.js").Square[]} [squares] To ring. */
  function draw(squares = []) {
    board.draw({ puzzle: layout(), cues: "letters", highlight: { squares, dim: false } });
    keepTabStop();
  }

  /** @param {string} next */
  function change(next) {
    if (next === settled) return;
    if (earlier.push(settled) > MAX_UNDO) earlier.shift();
    settle(next);
  }

  /** @param {string} next */
  function settle(next) {
    painting = settled = next;
    keep("draft", painting);
    const size = paintings.sizeOf(painting);
    if (sizes.value !== String(size) || board.cells.length !== painting.length) layOutBrushes(size);
    sizes.value = String(size);
    draw();
    const empty = painting === paintings.blank(size);
    // Not `disabled`, which would drop the focus of a button that has just been used.
    set(undoButton, { "aria-disabled": String(!earlier.length) });
    set(fillButton, { "aria-disabled": String(empty || !painting.includes(BLANK)) });
    set(clearButton, { "aria-disabled": String(empty) });
    const todo = paintings.unfinished(painting);
    if (todo) verdict.say(todo);
    else verdict.check(paintings.rowsOf(painting).join("\n"), layout());
  }

  /** @param {number} size */
  function layOutBrushes(size) {
    /** @type {(name: string) => HTMLElement} */
    const named = (name) => h("span", { class: "visually-hidden" }, name);
    /** @type {[string, ...Element[]][]} */
    const paints = layout().colours.map((colour, at) => {
      const letter = LETTERS.charAt(at);
      const dab = style(h("span", { class: "dab" }, letter), { background: themed(colour) });
      return [letter, dab, named(`, ${capitalise(colour.name)}`)];
    });
    brushes = choices(
      "Brush",
      [...paints, [BLANK, h("span", { class: "dab" }, icon(ERASER)), named("Eraser")]],
      choose,
    );
    fill(rack, brushes.element);
    choose(LETTERS.indexOf(brush) < size ? brush : "A");
  }

  verdict.onChecked = ({ rivals }) => {
    if (rivals && painting === settled)
      draw([...differing(...rivals), ...differing(rivals[1], rivals[0])]);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    // The play screen must not undo a move of its own as well.
    event.stopPropagation();
    event.preventDefault();
    undo();
  };
  settle(painting);
  if (start) change(start.painting);
  screen.show(
    h(
      "div",
      { class: "bench editor", onkeydown },
      board.element,
      h(
        "div",
        { class: "stack" },
        rack,
        h("div", { class: "actions tools" }, sizes, undoButton, fillButton, clearButton),
        verdict.element,
        h("p", { class: "muted small keys" }, KEYS),
      ),
    ),
  );
}
