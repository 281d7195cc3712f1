// The picture of a group: its cats along a table, asleep until they begin and beaming once they have
// solved it. It repeats what the rows below it say, so screen readers are spared it.

import { shortList } from "../../groups/tables.js";
import { h, style, svg } from "../../ui/dom.js";
import { coatOf, face } from "../../ui/person.js";
import { LiveList } from "./live-list.js";

/** @typedef {{ member: string, who: { colour: number }, state: string, place?: number }} Sitter */

const SEATS = 6;

/** @type {Record<string, "happy" | "asleep">} */
const MOODS = { solved: "happy", waiting: "asleep" };

const crown = () =>
  svg(
    "svg",
    { class: "seat-crown", viewBox: "0 0 24 16" },
    svg("path", { d: "M4 15L2 4l6 4 4-7 4 7 6-4-2 11z" }),
  );

export class Seats {
  #list = new LiveList({});
  element = h("div", { class: "seats", "aria-hidden": "true" }, this.#list.element);

  /**
   * @param {Sitter[]} sitters
   * @param {string} [me] Has a seat however many there are.
   */
  draw(sitters, me) {
    const seated = shortList(sitters, SEATS, ({ member }) => member === me);
    this.#list.draw(
      seated.map(({ member, who: { colour }, state, place }) => ({
        key: member,
        shows: [colour, state, place === 1],
        attributes: { "data-state": state },
        content: () => [
          h("span", { class: "seat-cat" }, place === 1 && crown(), face(colour, MOODS[state])),
          style(h("span", { class: "seat-paws" }), { "--coat": coatOf(colour) }),
        ],
      })),
    );
  }
}

/**
 * A table of strangers, for a page that knows only how many there are.
 * @param {number} count
 */
export function someSeats(count) {
  const seats = new Seats();
  const sitter = (/** @type {unknown} */ _, /** @type {number} */ colour) => ({
    member: `${colour}`,
    who: { colour },
    state: colour % 2 ? "begun" : "solved",
  });
  seats.draw(Array.from({ length: count }, sitter));
  return seats.element;
}
