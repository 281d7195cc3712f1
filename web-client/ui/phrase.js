// Turns a phrase's typed arguments into the values that its message takes.

/** @typedef {{ key: string, args?: Record<string, object> }} Phrase */

/**
 * @param {Phrase} phrase
 * @param {import("./regions.js").Layout} [_puzzle]
 * @returns {import("./text.js").RichValues}
 */
export function phraseValues({ args = {} }, _puzzle) {
  const values = Object.entries(args).map(([name, typed]) => [name, Object.values(typed)[0]]);
  return Object.fromEntries(values);
}
