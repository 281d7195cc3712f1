// The English catalogue, for tests that run the client's wording in Node. Importing it loads it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { addMessages } from "../../web-client/ui/text.js";
import { ROOT } from "./process.js";

const FOLDER = join(ROOT, "web-client/text/en");

/** Each file's messages, by the file's name without `.json`. */
export const CATALOGUE = Object.fromEntries(
  readdirSync(FOLDER).map((file) => [
    file.replace(".json", ""),
    JSON.parse(readFileSync(join(FOLDER, file), "utf8")),
  ]),
);

for (const messages of Object.values(CATALOGUE)) addMessages(messages);
