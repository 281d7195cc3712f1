// Turns a phrase's typed arguments into words: units, squares, colours and counts.

import { knows, LANGUAGE, parts, say, t } from "./text.js";

/** @import { Layout, Square, Unit } from "./regions.js" */
/** @import { RichValues } from "./text.js" */

/** @typedef {{ number?: number, text?: string, choice?: string, squares?: Square[], units?: Unit[] }} Argument */
/** @typedef {{ key: string, args?: Record<string, Argument | undefined> }} Phrase */
/** @typedef {(name: string, region: number) => string | Node} Decorate Draws a colour's name. */

/** @type {import("./pieces.js").Pieces} What every message gets as `pieces`. */
export let pieces = "cats";

/**
 * Sets what every phrase calls the pieces.
 * @param {typeof pieces} kind
 */
export function setPieces(kind) {
  pieces = kind;
}

/**
 * The values that a phrase's message may use. Beside the argument `x` in words, a message gets what
 * a language needs to inflect it for itself: `xKind`, `xCount` and `xNames` for units, with `xStart`
 * to open a sentence; `xRow` and `xColumn` for a square; and `xWord` for a number.
 * @param {Phrase} phrase
 * @param {Layout} [puzzle]
 * @param {Decorate} [decorate]
 */
export function phraseValues({ args = {} }, puzzle, decorate) {
  /** @type {RichValues} */
  const values = {};
  for (const [name, { units, squares, number, text, choice } = {}] of Object.entries(args)) {
    /** @type {RichValues} */
    let forms = { "": number ?? text ?? choice };
    if (units) forms = unitForms(units, puzzle, decorate);
    else if (squares) {
      const [row, column] = squares[0];
      forms = { "": nameSquare(squares[0]), Row: row + 1, Column: column + 1 };
    } else if (number !== undefined) forms.Word = t("engine.count", { number });
    for (const [form, value] of Object.entries(forms)) values[name + form] = value;
  }
  return values;
}

/**
 * Like `say`, but in pieces, with each colour's name drawn by `decorate`.
 * @param {{ phrase?: Phrase | null, text?: string }} said
 * @param {Layout} puzzle
 * @param {Decorate} decorate
 */
export function sayParts(said, puzzle, decorate) {
  const { phrase } = said;
  return knows(phrase) ? parts(phrase.key, phraseValues(phrase, puzzle, decorate)) : [say(said)];
}

/**
 * @param {Unit[]} units All of one kind.
 * @param {Layout} [puzzle]
 * @param {Decorate} [decorate]
 */
function unitForms(units, puzzle, decorate = (name) => name) {
  const [{ kind }] = units;
  const each = units.map(({ index }) =>
    kind === "region" ? decorate(nameColour(puzzle?.colours[index]?.name), index) : `${index + 1}`,
  );
  // Our English is British, which has no comma before "and".
  const names = new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE)
    .formatToParts(each.map((_, at) => `${at}`))
    .map(({ type, value }) => (type === "element" ? each[Number(value)] : value));
  const words = parts(`engine.unit.${kind}`, { names, count: units.length });
  const start = words.map((word, at) =>
    at || typeof word !== "string" ? word : word[0].toLocaleUpperCase(LANGUAGE) + word.slice(1),
  );
  return { "": words, Start: start, Kind: kind, Count: units.length, Names: names };
}

/**
 * `mint`. A colour from a newer node keeps the name that it came with.
 * @param {string} [name]
 */
export function nameColour(name = "") {
  return say({ phrase: { key: `engine.colour.${name}` }, text: name });
}

/**
 * `row 3, column 5`.
 * @param {Square} square
 */
export function nameSquare([row, column]) {
  return t("engine.square", { row: row + 1, column: column + 1 });
}
