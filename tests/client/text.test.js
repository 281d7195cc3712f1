// The catalogue against the code that uses it, and our formatter against FormatJS's.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { IntlMessageFormat } from "intl-messageformat";
import { formatMessage, parseMessage } from "../../web-client/ui/message.js";
import { addMessages, parts, say } from "../../web-client/ui/text.js";
import { ROOT } from "../support/process.js";
import { CATALOGUE } from "../support/text.js";

const CLIENT = join(ROOT, "web-client");
const read = (file) => readFileSync(join(CLIENT, file), "utf8");
const SCRIPTS = readdirSync(CLIENT, { recursive: true }).filter((file) => file.endsWith(".js"));
const keysIn = (files) => files.flatMap((file) => Object.keys(CATALOGUE[file]));
const KEYS = keysIn(Object.keys(CATALOGUE));
/** Their keys arrive in phrases, and tests on the Rust side hold them to what is sent. */
const SENT = ["engine", "steps", "server", "formats"];

/** Tests for the keys that a script names: whole in quotes, or as a template with holes. */
function usesIn(file) {
  const families = [...new Set(KEYS.map((key) => key.split(".")[0]))].join("|");
  const code = read(file).replace(/^\s*\/\/.*|\/\*\*[\s\S]*?\*\//gm, "");
  const named = `(?<=\\b(?:t|parts)\\(\\s*["\`])[\\w-]+|(?<=["\`])(?:${families})`;
  const found = code.match(new RegExp(`(?:${named})\\.(?:[\\w.-]|\\$\\{[^}]*\\})+(?=["\`])`, "g"));
  return (found ?? []).map((name) => ({
    name: `${name} in ${file}`,
    pattern: new RegExp(`^${name.replace(/\$\{[^}]*\}/g, "*").replace(/[.*]/g, wild)}$`),
  }));
}
const wild = (sign) => (sign === "*" ? ".+" : "\\.");

const missing = (files, keys) =>
  files
    .flatMap(usesIn)
    .filter(({ pattern }) => !keys.some((key) => pattern.test(key)))
    .map(({ name }) => name);

test("every key that the code names is in the catalogue, once", () => {
  assert.deepEqual(missing(SCRIPTS, KEYS), []);
  assert.deepEqual(
    KEYS.filter((key, at) => KEYS.indexOf(key) !== at),
    [],
  );
});

test("every key in the catalogue is used", () => {
  const uses = SCRIPTS.flatMap(usesIn);
  const pages = readdirSync(CLIENT).filter((file) => /\.(html|webmanifest)$/.test(file));
  const texts = [...pages.map(read), JSON.stringify(CATALOGUE)].join();
  const isPlaced = (key) => texts.includes(`__TEXT(${key})__`) || texts.includes(`{${key}}`);
  const own = keysIn(Object.keys(CATALOGUE).filter((file) => !SENT.includes(file)));
  assert.deepEqual(
    own.filter((key) => !isPlaced(key) && !uses.some(({ pattern }) => pattern.test(key))),
    [],
  );
});

test("the first board's code needs only the words that come with it", () => {
  const files = new Set(["main.js"]);
  for (const file of files) {
    for (const [, path] of read(file).matchAll(/^(?:import .*|\}) from "(.+)";$/gm)) {
      files.add(join(dirname(file), path));
    }
  }
  const first = read("index.html")
    .match(/__WORDS\((.+)\)__/)[1]
    .split(" ");
  assert.deepEqual(missing([...files], keysIn(first)), []);
});

/** The values worth trying for each argument of a parsed message. */
function samples(ast, found = {}) {
  for (const { type, value, options, pluralType } of ast) {
    if (type === 1) found[value] ??= [`<${value}>`];
    if (type === 2 || pluralType) found[value] = [0, 1, 2, 3, 11, 1234];
    else if (options) found[value] = [...(found[value] ?? []), ...Object.keys(options)];
    for (const branch of Object.values(options ?? {})) samples(branch.value, found);
  }
  return found;
}

test("every message is standard ICU, and reads as FormatJS reads it", () => {
  const awkward = [
    "It's '{'quoted'}', isn''t it? '{a''b}' #1",
    "{n, plural, =0 {none} one {# '#'} other {{who, select, me {my #} other {{n, number}}}}}",
    "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}",
  ];
  for (const message of [...awkward, ...Object.values(CATALOGUE).flatMap(Object.values)]) {
    const standard = new IntlMessageFormat(message, "en", undefined, { ignoreTag: true });
    const choices = Object.entries(samples(standard.getAst()));
    const cases = choices.reduce(
      (all, [name, tries]) =>
        all.flatMap((some) => [...new Set(tries)].map((one) => ({ ...some, [name]: one }))),
      [{}],
    );
    for (const values of cases) {
      const ours = formatMessage(parseMessage(message), (name) => values[name], "en").join("");
      assert.equal(ours, standard.format(values), message);
    }
  }
});

test("a value is never read as syntax, and an object stays one", () => {
  addMessages({ "test.met": "{who} met {what}." });
  const what = { nodeType: 1 };
  assert.deepEqual(parts("test.met", { who: "{what}'", what }), ["{what}'", " met ", what, "."]);
});

test("a phrase that is absent or unknown falls back to the English beside it", () => {
  addMessages({ "test.cats": "{count, plural, one {# cat} other {# cats}}" });
  const phrase = { key: "test.cats", args: { count: { number: 2 } } };
  assert.equal(say({ phrase, text: "Old" }), "2 cats");
  assert.equal(say({ phrase: { key: "test.newer" }, text: "Old" }), "Old");
  assert.equal(say({ message: "Old" }), "Old");
});
