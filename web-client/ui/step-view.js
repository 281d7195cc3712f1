// Samples of a puzzle's colours, by themselves and beside the colours' names in a sentence.

import { patternOf } from "./board-view.js";
import { h, style } from "./dom.js";
import { sayParts } from "./phrase.js";
import { themed } from "./regions.js";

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
