// The catalogue, which holds every word that the client shows. Its files arrive after the code that
// uses them has been evaluated, so call `t` inside functions, never at a module's top level.

import { formatMessage, parseMessage } from "./message.js";
import { phraseValues, pieces } from "./phrase.js";

/** @import { Pattern } from "./message.js" */
/** @import { Phrase } from "./phrase.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Values */
/** @typedef {Record<string, Values[string] | Node | (string | Node)[]>} RichValues */

export const LANGUAGE = "en";

/** @type {Map<string, string | Pattern>} A message is parsed when it is first used. */
const catalogue = new Map();

/** @param {Record<string, string>} messages */
export function addMessages(messages) {
  for (const [key, message] of Object.entries(messages)) catalogue.set(key, message);
}

/**
 * Adds one file of the catalogue.
 * @param {string | URL} url
 */
export async function loadMessages(url) {
  const response = await fetch(url);
  addMessages(await response.json());
}

/**
 * A message as pieces, in which a value that is a Node stays one.
 * @param {string} key
 * @param {RichValues} [values]
 * @returns {(string | Node)[]}
 */
export function parts(key, values = {}) {
  const found = catalogue.get(key);
  if (found === undefined) throw new Error(`The catalogue has no ${key}`);
  const pattern = typeof found === "string" ? parseMessage(found) : found;
  catalogue.set(key, pattern);
  /** @type {RichValues} */
  const all = { pieces, ...values };
  return formatMessage(pattern, all, LANGUAGE);
}

/**
 * A message as text: `t("common.cancel")`.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values) {
  return parts(key, values).join("");
}

/**
 * Whether this page can word a phrase. One from a newer node may be unknown to it.
 * @param {Phrase | null | undefined} phrase
 * @returns {phrase is Phrase}
 */
export function knows(phrase) {
  return Boolean(phrase && catalogue.has(phrase.key));
}

/**
 * Words a step, refusal, notice or error by its phrase, or else gives the English that came with it.
 * @param {{ phrase?: Phrase | null, text?: string, message?: string }} said
 * @param {import("./regions.js").Layout} [puzzle] Whose colours the phrase may name.
 */
export function say({ phrase, text, message }, puzzle) {
  if (!knows(phrase)) return text ?? message ?? "";
  return parts(phrase.key, phraseValues(phrase, puzzle)).join("");
}
