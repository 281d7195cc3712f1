// What players call each technique.

/** @type {Record<import("../../sync/wire.js").Technique, string>} */
export const TECHNIQUES = {
  "ruled-out": "Ruled out",
  single: "Last free square",
  confinement: "Confinement",
  "common-attack": "Common attack",
  pair: "Pair",
  set: "Set",
  "what-if": "What if",
  "deep-what-if": "Deep what if",
};
