// The dialog that shows one square of a screenshot close up, and changes its region or its mark.

import { openDialog } from "../../ui/dialog.js";
import { fill, h, set } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { piece } from "../../ui/pieces.js";
import { t } from "../../ui/text.js";
import { thumbnail } from "../../ui/thumbnail.js";
import { choices } from "../parts/widgets.js";
import { regionOptions } from "./brushes.js";
import { rowsOf, sizeOf } from "./painting.js";
import { cutOut } from "./picture-file.js";
import { rings } from "./rings.js";

/** How many squares the close-up shows each way. */
const SHOWN = 3;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("./reading.js").Reading} reading
 * @param {import("../../sync/wire.js").Square} square
 * @param {() => void} changed
 * @returns {Promise<boolean>} Whether the player changed the square or agreed with it.
 */
export async function mendSquare({ session }, reading, square, changed) {
  const size = sizeOf(reading.painting);
  const index = square[0] * size + square[1];
  const [top, left] = square.map((at) => Math.max(0, Math.min(size - SHOWN, at - 1)));
  const ring = () => rings(SHOWN, [[square[0] - top, square[1] - left]]);
  const [x, y, width, height] = reading.frame;
  const [across, down] = [width / size, height / size];
  const frame = [x + left * across, y + top * down, SHOWN * across, SHOWN * down];
  const picture = set(cutOut(reading.picture, frame, 400), { "aria-hidden": "true" });
  const read = h("div", { class: "cut-out" });
  /** @param {string} squares */
  const near = (squares) =>
    rowsOf(squares)
      .slice(top, top + SHOWN)
      .map((row) => row.slice(left, left + SHOWN));
  const draw = () => {
    const layout = { size: SHOWN, rows: near(reading.painting), colours: reading.colours };
    fill(read, thumbnail(layout, near(reading.marks).join("")), ring());
  };

  let settled = false;
  /** @type {(field: "painting" | "marks", label: string, options: [string, ...import("../../ui/dom.js").Child[]][]) => HTMLElement} */
  const choice = (field, label, options) => {
    const { element, check } = choices(label, options, (value) => {
      reading[field] = reading[field].slice(0, index) + value + reading[field].slice(index + 1);
      settled = true;
      draw();
      changed();
    });
    check(reading[field][index]);
    return element;
  };
  const onclick = () => {
    settled = true;
    dialog.close();
  };
  draw();
  const dialog = openDialog(t("make.mend.title", { row: square[0] + 1, column: square[1] + 1 }), [
    h(
      "div",
      { class: "stack mending" },
      h("div", { class: "close-ups" }, h("div", { class: "cut-out" }, picture, ring()), read),
      h(
        "div",
        { class: "brushes" },
        choice("painting", t("make.mend.region"), regionOptions(reading.colours)),
      ),
      choice("marks", t("make.mend.mark"), [
        [".", t("make.mend.empty")],
        ["x", icon(ICONS.close), t("make.mend.cross")],
        ["c", piece(session.view.settings.pieces), t("make.mend.cat")],
      ]),
      h("button", { class: "button primary", onclick }, t("make.mend.done")),
    ),
  ]);
  dialog.element.classList.add("screen");
  await dialog.closed;
  return settled;
}
