// The catalogue, which holds every word that the client shows. Most of its files arrive after the code
// that uses them has been evaluated, so call `t` inside functions, never at a module's top level.
// docs/languages.md describes how a message bends its words: `{_cat}`, `{unit_dative}`, `{Unit}`.

import { formatMessage, parseMessage } from "./message.js";
import { pieces, sayParts } from "./phrase.js";

/** @import { Pattern } from "./message.js" */
/** @import { Phrase } from "./phrase.js" */
/** @typedef {{ colour: string, region: number }} ColourName Stays apart in a sentence, to be drawn. */
/** @typedef {string | Node | ColourName} Part */
/** @typedef {(form: string) => string | Part[]} Inflected Words in the form that a message asks for. */
/** @typedef {Record<string, string | number | boolean | Inflected | null | undefined>} Values */
/** @typedef {Record<string, Values[string] | Part | Part[]>} RichValues */

/** For dates, lists and numbers. */
export let LOCALE = "en-GB";

/** @type {Map<string, string | Pattern>} A message is parsed when it is first used. */
const catalogue = new Map();

/**
 * Starts the catalogue afresh.
 * @param {string} language
 * @param {Record<string, string>} messages
 */
export function setLanguage(language, messages) {
  // Our English is British, and every language has the digits that number the board.
  LOCALE = language === "en" ? "en-GB" : `${language}-u-nu-latn`;
  catalogue.clear();
  addMessages(messages);
}

/** @param {Record<string, string>} messages */
export function addMessages(messages) {
  for (const [key, message] of Object.entries(messages)) catalogue.set(key, message);
}

// The server writes a page's language and its first words into it. In Node there is no page.
const words = globalThis.document?.getElementById("words")?.textContent;
if (words) setLanguage(document.documentElement.lang, JSON.parse(words));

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
  /** @param {string} written */
  const lookUp = (written) => {
    const name = written.replace(/^_?[A-Z]/, (start) => start.toLowerCase());
    const [argument, form = ""] = name.split("_");
    const given = argument ? all[argument] : parts(name, values);
    const value = typeof given === "function" ? given(form) : given;
    return name === written ? value : capitalised(/** @type {Part[]} */ ([value ?? ""].flat()));
  };
  return /** @type {(string | Node)[]} */ (formatMessage(pattern, lookUp, LOCALE));
}

/** @param {Part[]} pieces */
function capitalised([first = "", ...rest]) {
  /** @param {string} word */
  const raised = (word) => word.replace(/./, (letter) => letter.toLocaleUpperCase(LOCALE));
  if (typeof first !== "object") return [raised(`${first}`), ...rest];
  return ["colour" in first ? { ...first, colour: raised(first.colour) } : first, ...rest];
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
 * @param {Parameters<typeof sayParts>[0]} said
 * @param {import("./regions.js").Layout} [puzzle] Whose colours the phrase may name.
 */
export function say(said, puzzle) {
  return sayParts(said, puzzle).join("");
}
