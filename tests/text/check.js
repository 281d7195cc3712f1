// `npm run text -- de`: lists what a language lacks and what is wrong with the rest, and records
// the English of what is new. `--add FILE` first takes in messages from one flat JSON file, and
// `--revised` says that those whose English has changed have been seen to.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CATALOGUE, catalogueOf, messagesOf, TEXT } from "../support/text.js";
import { faultsOf, lacking } from "./faults.js";
import { outdated, record } from "./record.js";

const options = {
  add: { type: "string" },
  revised: { type: "boolean" },
  brief: { type: "boolean" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [language] = positionals;
if (!language || language === "en") {
  console.error("Usage: npm run text -- LANGUAGE [--add FILE] [--revised] [--brief]");
  process.exit(2);
}

/** Puts each message in the file and the place that its English has, and drops any that has none. */
function arrange(messages) {
  const folder = join(TEXT, language);
  const terms = Object.keys(messages).filter((key) => key.startsWith("_"));
  const placed = new Set();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [file, english] of Object.entries(CATALOGUE)) {
    const keys = file === "terms" ? terms : Object.keys(english).filter((key) => key in messages);
    for (const key of keys) placed.add(key);
    const text = JSON.stringify(messages, keys, 2);
    if (keys.length) writeFileSync(join(folder, `${file}.json`), `${text}\n`);
  }
  for (const [key, message] of Object.entries(messages)) {
    if (!placed.has(key)) console.log(`Dropped ${key}, which English lacks: ${message}`);
  }
}

const added = values.add ? JSON.parse(readFileSync(values.add, "utf8")) : {};
const all = Object.entries({ ...messagesOf(catalogueOf(language)), ...added });
if (all.length) arrange(Object.fromEntries(all.filter(([, message]) => message !== null)));
record(language, values.revised);

const [gaps, faults] = [lacking(language), [...faultsOf(language), ...outdated(language)]];
for (const [file, messages] of gaps) {
  console.log(`${file}.json lacks ${Object.keys(messages).length}`);
  if (!values.brief) console.log(JSON.stringify(messages, null, 1));
}
for (const fault of faults) console.log(fault);
if (gaps.length + faults.length) process.exitCode = 1;
else console.log(`${language} is complete.`);
