// Which English each message was translated from, as a short hash in translated/LANGUAGE.json.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUE, catalogueOf, messagesOf } from "../support/text.js";

const FOLDER = join(import.meta.dirname, "translated");
const ENGLISH = messagesOf(CATALOGUE);

const fileOf = (language) => join(FOLDER, `${language}.json`);
const read = (language) =>
  existsSync(fileOf(language)) ? JSON.parse(readFileSync(fileOf(language), "utf8")) : {};

/** Writing a term in place of its words changes nothing for a translator. */
function hashOf(key) {
  const spelt = ENGLISH[key].replace(/\{(_\w+)\}/g, (_, term) => ENGLISH[term.toLowerCase()]);
  return createHash("sha256").update(spelt.toLowerCase()).digest("hex").slice(0, 6);
}

const translated = (language) =>
  Object.keys(messagesOf(catalogueOf(language))).filter((key) => key in ENGLISH && key[0] !== "_");

/** The translated keys whose English has changed since they were recorded, each with what it is. */
export function outdated(language) {
  const hashes = read(language);
  return translated(language)
    .filter((key) => hashes[key] && hashes[key] !== hashOf(key))
    .map((key) => `${key}: the English has become "${ENGLISH[key]}"`);
}

/** The translated keys that have not been recorded. */
export function unrecorded(language) {
  const hashes = read(language);
  return translated(language).filter((key) => !hashes[key]);
}

/** Records new translations, and with `revised` the outdated ones too. */
export function record(language, revised) {
  const hashes = revised ? {} : read(language);
  const keys = translated(language).sort();
  const entries = keys.map((key) => [key, hashes[key] ?? hashOf(key)]);
  if (!entries.length) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(fileOf(language), `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`);
}
