// How a step is shown, wherever that is: its name, where to look for it, and its highlight on the board.

import { say, t } from "./text.js";

/** @import { Step } from "../sync/wire.js" */
/** @import { Highlight } from "./board-view.js" */
/** @import { Phrase } from "./phrase.js" */
/** @import { Square, Unit } from "./regions.js" */

/**
 * `A pair`.
 * @param {string} technique
 */
export function nameTechnique(technique) {
  return say({ phrase: { key: `engine.technique.${technique}` }, text: t("engine.step") });
}

/**
 * The first bite of a hint: where to look, in words and as a highlight, without what follows there.
 * @param {Step} step
 * @returns {{ phrase: Phrase, text: string, highlight: { units: Unit[], squares: Square[] } }}
 */
export function whereToLook({ technique, reason: { units, squares } }) {
  /** @type {Phrase["args"]} */
  const args = units.length
    ? { unit: { units } }
    : { square: { squares }, count: { number: squares.length } };
  const key = `engine.look.${technique.replace("deep-", "").replace("pair", "set")}`;
  const highlight = { units, squares: units.length ? [] : squares };
  return { phrase: { key, args }, text: t("engine.look"), highlight };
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
