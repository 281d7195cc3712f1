// The fixed set of cheers, and the small row in which those that arrive are counted for a moment.
// It covers nothing, makes no sound, and is the same size for ten spectators or ten thousand.

import { fill, h, svg } from "../../ui/dom.js";
import { formatList } from "../../ui/format.js";
import { t } from "../../ui/text.js";
import { shortCount } from "./counts.js";

/** @import { Cheer } from "../../sync/wire.js" */

/** How long a cheer stays after the last of its kind. */
const LINGER_MS = 4000;
/** A screen reader hears of cheers no more often than this. */
const SPEAK_EVERY_MS = 30_000;

/** @type {Record<Cheer, [colour: string, shape: string, lines: string]>} */
const ART = {
  clap: [
    "#f9c79c",
    "M8 21l-4.6-6q-.9-1.6.5-2.3 1-.4 2 .7l.8.9-.5-6.5q0-1.4 1.2-1.4t1.4 1.3q-.1-2.4 1.4-2.4t1.5 1.9q.3-1.3 1.5-1.2t1.2 2.4q.4-1 1.4-.8t.9 1.8l-.4 6.6q-.3 3-2.3 5z",
    "M8.8 7.7l.4 4M11.7 7.2v4.3M14.4 8.4l-.3 3.4M18.5 5l2-2M20 8.5l2.5-.5M4 5L2.5 3.3",
  ],
  heart: [
    "#f4778c",
    "M12 20C6 16 3 12.5 3 9a4.7 4.7 0 0 1 9-2 4.7 4.7 0 0 1 9 2c0 3.5-3 7-9 11z",
    "",
  ],
  wow: ["#ffd75e", "M11 4q1.2 7.8 9 9-7.8 1.2-9 9-1.2-7.8-9-9 7.8-1.2 9-9z", "M19 2.5v5M16.5 5h5"],
  think: [
    "#b9d7f7",
    "M7 16a4.2 4.2 0 0 1-1.2-8.2 4.5 4.5 0 0 1 7-3.3 4.2 4.2 0 0 1 5.7 3.2A4.2 4.2 0 0 1 17 16zM6 18.5a1.6 1.6 0 1 0 .01 0",
    "M8.5 10.5h.1M12 10.5h.1M15.5 10.5h.1",
  ],
  paw: [
    "#b5e6c8",
    "M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12zM4 8.5a1.8 2.3 0 1 0 .01 0M9 3.5a1.9 2.6 0 1 0 .01 0M15 3.5a1.9 2.6 0 1 0 .01 0M20 8.5a1.8 2.3 0 1 0 .01 0",
    "",
  ],
};

export const CHEERS = /** @type {Cheer[]} */ (Object.keys(ART));

/** @param {Cheer} cheer */
export function cheerIcon(cheer) {
  const [colour, shape, lines] = ART[cheer];
  return svg(
    "svg",
    { class: "cheer-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: shape, fill: colour }),
    svg("path", { d: lines, fill: "none" }),
  );
}

export class Cheers {
  element = h("div", { class: "cheers", "aria-hidden": "true" });
  /** @type {Map<Cheer, { chip: HTMLElement, number: HTMLElement, count: number, timer: number }>} */
  #shown = new Map();
  #spokenAt = -Infinity;

  /** @param {Partial<Record<Cheer, number>>} counts Those that are new. */
  add(counts) {
    for (const cheer of CHEERS.filter((each) => counts[each])) {
      const shown = this.#shown.get(cheer) ?? this.#begin(cheer);
      shown.count += counts[cheer] ?? 0;
      fill(shown.number, shown.count > 1 && shortCount(shown.count));
      clearTimeout(shown.timer);
      shown.timer = window.setTimeout(() => this.#end(cheer), LINGER_MS);
    }
  }

  clear() {
    for (const cheer of CHEERS) this.#end(cheer);
  }

  /** What is on show as a sentence, unless one was given lately. */
  report() {
    if (!this.#shown.size || performance.now() - this.#spokenAt < SPEAK_EVERY_MS) return null;
    this.#spokenAt = performance.now();
    const cheers = formatList([...this.#shown.keys()].map((cheer) => t(`company.cheer.${cheer}`)));
    return t("company.cheered", { cheers });
  }

  /** @param {Cheer} cheer */
  #begin(cheer) {
    const number = h("b");
    const chip = h("span", { class: "cheer", "data-cheer": cheer }, cheerIcon(cheer), number);
    const shown = { chip: this.element.appendChild(chip), number, count: 0, timer: 0 };
    this.#shown.set(cheer, shown);
    return shown;
  }

  /** @param {Cheer} cheer */
  #end(cheer) {
    const shown = this.#shown.get(cheer);
    clearTimeout(shown?.timer);
    shown?.chip.remove();
    this.#shown.delete(cheer);
  }
}
