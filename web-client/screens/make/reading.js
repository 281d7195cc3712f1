// What was read in a screenshot, beside the picture, with each square open to mending.

import { BoardView } from "../../ui/board-view.js";
import { fill, h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { openEditor } from "./kept-painting.js";
import { mendSquare } from "./mend-square.js";
import { rowsOf, sizeOf } from "./painting.js";
import { cutOut } from "./picture-file.js";
import { playPosition } from "./play-position.js";
import { rings } from "./rings.js";
import { SquareCursor } from "./square-cursor.js";
import { unsettled, Verdict } from "./verdict.js";

/** @import { Square } from "../../sync/wire.js" */

/**
 * Mending changes it in place.
 * @typedef {object} Reading
 * @property {HTMLCanvasElement} picture
 * @property {number[]} frame Where the board is in the picture.
 * @property {string} painting
 * @property {string} marks
 * @property {import("../../ui/regions.js").Colour[]} colours
 * @property {Square[]} doubtful Those that the player has yet to look at.
 */

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("../parts/screen.js").Screen} screen
 * @param {Reading} reading
 * @param {{ another: HTMLElement, played: () => void }} page
 */
export function showReading(context, screen, reading, { another, played }) {
  const size = sizeOf(reading.painting);
  const verdict = new Verdict(context, screen);
  const board = new BoardView({ label: t("make.shot.read") });
  const cursor = new SquareCursor(board);
  const overlays = [h("div"), board.element.appendChild(h("div"))];
  const doubts = h("div", { class: "callout doubts" });
  const layout = () => ({ size, rows: rowsOf(reading.painting), colours: reading.colours });
  const position = () => ({ marks: reading.marks, colours: reading.colours });
  /** @type {Square[]} Where two solutions differ. */
  let open = [];

  function draw() {
    const { pieces } = context.session.view.settings;
    const { cues } = context.prefs.values;
    board.draw({ puzzle: layout(), marks: reading.marks, pieces, cues });
    cursor.keepTabStop();
    // Doubts come first: settling them usually settles the solution too.
    const ringed = reading.doubtful.length ? reading.doubtful : open;
    for (const overlay of overlays) fill(overlay, rings(size, ringed));
    const count = reading.doubtful.length;
    doubts.hidden = count === 0;
    fill(doubtText, t("make.shot.doubts", { count }));
  }

  /** @param {Square} square */
  async function mend(square) {
    const before = reading.painting;
    if (await mendSquare(context, reading, square, draw))
      reading.doubtful = reading.doubtful.filter((each) => `${each}` !== `${square}`);
    draw();
    if (reading.painting !== before) verdict.checkPainting(reading.painting, layout());
    if (!reading.doubtful.length && !board.element.contains(document.activeElement))
      board.cell(square)?.focus({ preventScroll: true });
  }

  const doubtText = h("p", { role: "status" });
  fill(
    doubts,
    doubtText,
    screen.button(t("make.shot.look"), () => mend(reading.doubtful[0])),
  );
  set(board.grid, {
    "data-once": true,
    onfocusin: (/** @type {FocusEvent} */ { target }) => cursor.follow(target),
    onclick: (/** @type {MouseEvent} */ { target }) => {
      const square = board.squareOf(target);
      if (square) mend(square);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" || event.key === " ") board.cells[cursor.at].click();
      else if (!cursor.step(event.key)) return;
      event.preventDefault();
    },
  });
  verdict.restMs = 0;
  verdict.onChecked = (checked) => {
    open = checked ? unsettled(checked) : [];
    draw();
  };
  verdict.onPlay = async (puzzle) => {
    if (await playPosition(context, puzzle, reading.painting, position())) played();
  };
  verdict.checkPainting(reading.painting, layout());

  const cut = cutOut(reading.picture, reading.frame, 1000);
  set(cut, { role: "img", "aria-label": t("make.shot.picture") });
  const edit = () => openEditor(context, { painting: reading.painting, position: position() });
  /** @type {(label: string, content: HTMLElement) => HTMLElement} */
  const figure = (label, content) => h("figure", {}, h("figcaption", {}, label), content);
  return h(
    "div",
    { class: "reading" },
    figure(t("make.shot.picture"), h("div", { class: "cut-out" }, cut, overlays[0])),
    figure(t("make.shot.read"), board.element),
    h(
      "div",
      { class: "stack" },
      doubts,
      verdict.element,
      h("p", { class: "muted small" }, t("make.shot.mend")),
      h("div", { class: "actions" }, screen.button(t("make.edit"), edit), another),
    ),
  );
}
