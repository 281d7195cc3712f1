// Who is waiting for a race to start.

import { h, style } from "../ui/dom.js";
import { person } from "../ui/person.js";
import { t } from "../ui/text.js";
import { racersOf } from "./racers.js";

/** @import { GroupView } from "../sync/wire.js" */

export class Roster {
  /** @type {Set<string>} Only a newcomer's cat jumps in. */
  #seen = new Set();

  /**
   * @param {GroupView} view
   * @param {string} [me]
   */
  draw(view, me) {
    const seen = this.#seen;
    const racers = racersOf(view);
    this.#seen = new Set(racers.map(({ member }) => member));
    const seats = racers.map(({ member, who }) => {
      const away = member !== me && !view.here.includes(member);
      const labels = [
        member === me && t("groups.you"),
        member === view.race?.caller && t("race.caller"),
        away && t("race.away"),
      ];
      return h(
        "li",
        { "data-away": away, "data-new": !seen.has(member) },
        person(who, view.members),
        labels.flatMap((label) => (label ? [" ", h("span", { class: "badge" }, label)] : [])),
      );
    });
    const list = h("ul", { class: "race-roster", "aria-label": t("race.racers") }, seats);
    return style(list, { "--count": seats.length });
  }
}
