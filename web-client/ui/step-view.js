// How a step is shown, wherever that is: its words with swatches, and its highlight on the board.

import { patternOf } from "./board-view.js";
import { h, style } from "./dom.js";
import { sayParts } from "./phrase.js";
import { themed } from "./regions.js";

/** @import { Step } from "../sync/wire.js" */
/** @import { Highlight } from "./board-view.js" */
/** @import { Layout } from "./regions.js" */

/**
 * A sample of a region, with its letter or pattern under a `data-cues` that asks for those.
 * @param {Layout} puzzle
 * @param {number} region
 */
export function swatch({ colours }, region) {
  const sample = h("i", { class: "swatch", "data-letter": String.fromCharCode(65 + region) });
  return style(sample, { ...patternOf(region), background: themed(colours[region]) });
}

/**
 * Words sentences, with a swatch beside each colour's name.
 * @param {Parameters<typeof sayParts>[0][]} sentences
 * @param {Layout} puzzle
 */
export function withSwatches(sentences, puzzle) {
  /** @type {(name: string, region: number) => Node} */
  const decorate = (name, region) => h("b", {}, swatch(puzzle, region), name);
  return sentences.flatMap((each, at) => [at ? " " : "", ...sayParts(each, puzzle, decorate)]);
}

/**
 * A step, or one link of its what-if over the fainter marks of the links before it.
 * @param {Step} step
 * @param {number} [link]
 * @returns {Highlight}
 */
export function highlightOf(step, link = -1) {
  const { chain, squares, ...reason } = step.reason;
  if (!chain[link]) return { ...reason, squares, cats: step.cats, crosses: step.crosses };
  const { cats, crosses, units } = chain[link];
  const earlier = chain.slice(0, link);
  const last = link === chain.length - 1;
  return {
    [last ? "targets" : "units"]: units,
    squares,
    cats,
    crosses: last ? [...crosses, ...step.crosses] : crosses,
    supposedCats: earlier
      .flatMap((each) => each.cats)
      .filter((cat) => !last || String(cat) !== String(step.crosses[0])),
    supposedCrosses: earlier.flatMap((each) => each.crosses),
  };
}
