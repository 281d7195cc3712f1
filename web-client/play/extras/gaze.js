// The cats on the board and beside it look at the square that was last touched.

import { set } from "../../ui/dom.js";

/** They look a moment later, which keeps that work out of the move's own frame. */
const DELAY_MS = 250;

let glance = 0;

/**
 * @param {HTMLElement} main
 * @param {Element | undefined} cell
 */
export function gazeAt(main, cell) {
  clearTimeout(glance);
  if (!cell) return;
  glance = window.setTimeout(() => {
    const to = middleOf(cell);
    // All the measuring comes before any change, so that the page is laid out once.
    const turns = [...main.querySelectorAll(":is(.cell, .mascot) .pupils")].map((pupils) => {
      const from = middleOf(/** @type {Element} */ (pupils.closest(".cell, .mascot")));
      const [right, down] = [to.x - from.x, to.y - from.y];
      const scale = 3 / (Math.hypot(right, down) || 1);
      return {
        pupils,
        transform: `translate(${Math.round(right * scale)} ${Math.round(down * scale)})`,
      };
    });
    for (const { pupils, transform } of turns) set(pupils, { transform });
  }, DELAY_MS);
}

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
