// The catalogues, for tests and tools that run the client's wording in Node. Importing it loads English.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setLanguage } from "../../web-client/ui/text.js";
import { ROOT } from "./process.js";

export const TEXT = join(ROOT, "web-client/text");

/** A language's files, each by its name without `.json`. */
export function catalogueOf(language) {
  const folder = join(TEXT, language);
  const read = (file) => {
    try {
      return JSON.parse(readFileSync(join(folder, file), "utf8"));
    } catch (error) {
      throw new Error(`${language}/${file}: ${error.message}`);
    }
  };
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(files.map((file) => [file.replace(".json", ""), read(file)]));
}

export const messagesOf = (catalogue) => Object.assign({}, ...Object.values(catalogue));

export const CATALOGUE = catalogueOf("en");

/** Makes the client's code speak a language, with English in its gaps as the server has it. */
export function speak(language) {
  setLanguage(language, { ...messagesOf(CATALOGUE), ...messagesOf(catalogueOf(language)) });
}

speak("en");
