// Row and column numbers for a board on a page, whose steps and moves name rows and columns.

import { h, set } from "../../ui/dom.js";

/**
 * @param {import("../../ui/board-view.js").BoardView} board Not yet numbered.
 * @param {number} size
 */
export function numberLines({ element }, size) {
  for (const lines of ["columns", "rows"]) {
    const numbers = Array.from({ length: size }, (_, at) => h("i", { "data-number": at + 1 }));
    element.append(h("div", { class: `axis ${lines}`, "aria-hidden": "true" }, numbers));
  }
  set(element, { "data-numbered": true });
}
