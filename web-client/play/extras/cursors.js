// Other people's cursors on the board.

import { h, set, style } from "../../ui/dom.js";
import { namePerson } from "../../ui/names.js";

/** @import { View } from "../../sync/types.js" */

/**
 * A player's other tabs are the same person, and get no cursor.
 * @param {View} view
 */
function cursorsOf({ presence, seat, role, board }) {
  return (presence?.people ?? []).flatMap(({ square, ...person }) => {
    const other = person.seat !== seat && (person.guest || role !== "player");
    const here = square && person.puzzle === board?.puzzle && !person.away && !board.solved;
    const name = person.guest || role === "guest" ? namePerson(person) : "";
    return other && here ? { ...person, name, square } : [];
  });
}

export class Cursors {
  element = h("div", { class: "cursors", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */
  #seats = new Map();

  /** @param {View} view */
  draw(view) {
    const cursors = cursorsOf(view);
    for (const [seat, element] of this.#seats) {
      if (cursors.some((cursor) => cursor.seat === seat)) continue;
      element.remove();
      this.#seats.delete(seat);
    }
    for (const { seat, name, colour, square } of cursors) {
      const element = this.#seats.get(seat) ?? this.element.appendChild(h("div"));
      this.#seats.set(seat, element);
      const [row, column] = square;
      const side = `${row ? "" : " below"}${column * 2 < (view.puzzle?.size ?? 0) ? "" : " leftward"}`;
      set(element, { class: `cursor${side}`, "data-name": name || null });
      style(element, {
        "--person": `var(--person-${colour})`,
        translate: `${column}00% ${row}00%`,
      });
    }
  }
}
