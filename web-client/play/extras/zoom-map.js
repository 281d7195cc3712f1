// A zoomed board's map: the whole board in small, with the part in view framed. A drag moves that part.

import { fill, h, style } from "../../ui/dom.js";
import { thumbnail } from "../../ui/thumbnail.js";

export class ZoomMap {
  element = h("div", { class: "map" });
  #window = h("div", { class: "window" });
  #pane;
  #drawn = "";

  /** @param {import("../board-pane.js").BoardPane} pane */
  constructor(pane) {
    const map = this.element;
    this.#pane = pane;
    pane.viewport.addEventListener("scroll", () => this.#drawWindow());
    map.onpointerdown = map.onpointermove = (event) => {
      if (!event.buttons) return;
      map.setPointerCapture(event.pointerId);
      const { left, top, width } = map.getBoundingClientRect();
      pane.centre((event.clientX - left) / width, (event.clientY - top) / width);
    };
  }

  /** @param {import("../../ui/board-view.js").Scene} scene */
  draw({ puzzle, marks }) {
    const { zoomed } = this.#pane;
    const drawn = zoomed ? `${puzzle.rows}${marks}` : "";
    if (drawn !== this.#drawn)
      fill(this.element, zoomed && [thumbnail(puzzle, marks), this.#window]);
    this.#drawn = drawn;
    if (zoomed) this.#drawWindow();
  }

  #drawWindow() {
    const { scrollLeft, scrollTop, scrollWidth, clientWidth } = this.#pane.viewport;
    /** @param {number} pixels */
    const share = (pixels) => `${(pixels / scrollWidth) * 100}%`;
    style(this.#window, {
      left: share(scrollLeft),
      top: share(scrollTop),
      width: share(clientWidth),
    });
  }
}
