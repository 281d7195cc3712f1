// Turns a phrase's typed arguments into words: units, squares, colours and counts.

import { knows, LOCALE, parts, t } from "./text.js";

/** @import { Layout, Square, Unit } from "./regions.js" */
/** @import { ColourName, Inflected, RichValues } from "./text.js" */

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
 * The values that a phrase's message may use. Beside the argument `x` in words, a message gets
 * `xKind` and `xCount` for units, `xRow` and `xColumn` for a square, and `xWord` for a number.
 * @param {Phrase} phrase
 * @param {Layout} [puzzle]
 */
function phraseValues({ args = {} }, puzzle) {
  /** @type {RichValues} */
  const values = {};
  for (const [name, { units, squares, number, text, choice } = {}] of Object.entries(args)) {
    /** @type {RichValues} */
    let all = { "": number ?? text ?? choice };
    if (units) all = { "": unitWords(units, puzzle), Kind: units[0].kind, Count: units.length };
    else if (squares) {
      const [row, column] = squares[0];
      all = { "": squareWords(squares[0]), Row: row + 1, Column: column + 1 };
    } else if (number !== undefined) all.Word = (form) => t("engine.count", { number, form });
    for (const [suffix, value] of Object.entries(all)) values[name + suffix] = value;
  }
  return values;
}

/**
 * Like `say`, but in pieces, with each colour's name drawn by `decorate`.
 * @param {{ phrase?: Phrase | null, text?: string, message?: string }} said
 * @param {Layout} [puzzle]
 * @param {Decorate} [decorate]
 */
export function sayParts({ phrase, text, message }, puzzle, decorate = (name) => name) {
  if (!knows(phrase)) return [text ?? message ?? ""];
  return parts(phrase.key, phraseValues(phrase, puzzle)).map((part) => {
    const { colour, region } = /** @type {ColourName} */ (/** @type {unknown} */ (part));
    return colour === undefined ? part : decorate(colour, region);
  });
}

/**
 * `rows 2 and 3`, or `the mint region`. A colour's name takes the form and the number of its noun.
 * @param {Unit[]} units All of one kind.
 * @param {Layout} [puzzle]
 * @returns {Inflected}
 */
function unitWords(units, puzzle) {
  const { 0: first, length: count } = units;
  return (form) => {
    const each = units.map(({ kind, index }) =>
      kind === "region"
        ? { colour: nameColour(puzzle?.colours[index]?.name, { form, count }), region: index }
        : `${index + 1}`,
    );
    const names =
      count === 1
        ? each
        : new Intl.ListFormat(LOCALE)
            .formatToParts(each.map((_, at) => `${at}`))
            .map(({ type, value }) => (type === "element" ? each[Number(value)] : value));
    return parts(`engine.unit.${first.kind}`, { names, count, form });
  };
}

/**
 * `mint`. A colour from a newer node keeps the name that it came with.
 * @param {string} [name]
 * @param {{ form?: string, count?: number }} [agreement]
 */
export function nameColour(name = "", agreement = { form: "alone", count: 1 }) {
  const key = `engine.colour.${name}`;
  return knows({ key }) ? t(key, agreement) : name;
}

/**
 * `row 3, column 5`, as a message's argument.
 * @param {Square} square
 */
export function squareWords([row, column]) {
  return (form = "") => t("engine.square", { row: row + 1, column: column + 1, form });
}
