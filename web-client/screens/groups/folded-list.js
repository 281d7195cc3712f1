// A list of members that shows its first rows, and the rest on request.

import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { LiveList } from "./live-list.js";

export class FoldedList {
  #redraw = () => {};
  #list;
  #count;
  #more = h("button", { class: "button quiet", hidden: true, onclick: () => this.#unfold() });

  /**
   * @param {string} label
   * @param {number} count
   */
  constructor(label, count) {
    this.#count = count;
    this.#list = new LiveList({ class: "list sitters", "aria-label": label, tabindex: -1 });
    this.element = h("div", { class: "stack folded" }, this.#list.element, this.#more);
  }

  /**
   * @param {number} total
   * @param {(count: number) => import("./live-list.js").Row[]} rowsFor
   */
  draw(total, rowsFor) {
    this.#redraw = () => this.draw(total, rowsFor);
    const rows = rowsFor(this.#count);
    this.#list.draw(rows);
    this.#more.hidden = this.#count >= total || rows.length >= total;
    const label = t("groups.show-all", { count: total });
    if (this.#more.textContent !== label) fill(this.#more, label);
  }

  #unfold() {
    this.#count = Infinity;
    this.#list.element.focus({ preventScroll: true });
    this.#redraw();
  }
}
